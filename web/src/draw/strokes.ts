// Turns the moves of a mouse, a finger or the keyboard into edits of the drawing.

import type { Sketch } from "../engine/module";
import { letterOf } from "../page/dom";
import type { Drawing } from "./drawing";
import { LEAST_PIN_RADIUS } from "./painter";

/** A cell, which may lie outside the grid. */
interface Spot {
  row: number;
  col: number;
}

/** The keys and the moves of the four codes of arrows. */
const WAYS = [
  { key: "ArrowRight", down: 0, right: 1 },
  { key: "ArrowDown", down: 1, right: 0 },
  { key: "ArrowLeft", down: 0, right: -1 },
  { key: "ArrowUp", down: -1, right: 0 },
];

function cellAt({ rows, cols }: Sketch, { row, col }: Spot): number | null {
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
}

function moved({ row, col }: Spot, way: number): Spot {
  return { row: row + WAYS[way].down, col: col + WAYS[way].right };
}

function nearest({ rows, cols }: Sketch, { row, col }: Spot): Spot {
  return { row: Math.max(0, Math.min(rows - 1, row)), col: Math.max(0, Math.min(cols - 1, col)) };
}

/** Turns an arrow, or builds or clears a wall: the engine takes a code modulo how many there are. */
function cycle(sketch: Sketch, cell: number): void {
  sketch.paint(cell, sketch.code(cell) + 1);
}

/** One press of a pointer. */
interface Stroke {
  move(to: Spot): void;
  end?(): void;
}

/** Calls `step` for each move to a neighbour on the way, since a quick pointer leaps over cells. */
function walk(from: Spot, to: Spot, step: (from: Spot, way: number) => void): void {
  for (let at = from; at.row !== to.row || at.col !== to.col; ) {
    const [down, right] = [to.row - at.row, to.col - at.col];
    const isAcross =
      Math.abs(right) * Math.abs(to.row - from.row) >= Math.abs(down) * Math.abs(to.col - from.col);
    const way = isAcross && right !== 0 ? 1 - Math.sign(right) : 2 - Math.sign(down);
    step(at, way);
    at = moved(at, way);
  }
}

function wallStroke(drawing: Drawing, at: Spot, first: number): Stroke {
  const code = 1 - drawing.sketch.code(first);
  drawing.change((sketch) => sketch.paint(first, code));
  return {
    move(to) {
      drawing.change((sketch) =>
        walk(at, to, (from, way) => {
          const cell = cellAt(sketch, moved(from, way));
          if (cell !== null) sketch.paint(cell, code);
        }),
      );
      at = to;
    },
  };
}

function arrowStroke(drawing: Drawing, at: Spot, first: number): Stroke {
  const painted = new Set<number>();
  return {
    move(to) {
      drawing.change((sketch) =>
        walk(at, to, (from, way) => {
          const [left, entered] = [cellAt(sketch, from), cellAt(sketch, moved(from, way))];
          // A stroke that comes back to itself closes a loop, so the arrow that it meets stays.
          for (const cell of entered !== null && painted.has(entered) ? [left] : [left, entered]) {
            if (cell === null) continue;
            sketch.paint(cell, way);
            painted.add(cell);
          }
        }),
      );
      at = to;
    },
    end() {
      if (painted.size === 0) drawing.change((sketch) => cycle(sketch, first));
    },
  };
}

function pinStroke(drawing: Drawing, end: number): Stroke {
  return {
    move(to) {
      // The walls that it passes over come back.
      drawing.rewind();
      drawing.change((sketch) => sketch.moveEnd(end, cellAt(sketch, nearest(sketch, to)) ?? 0));
    },
  };
}

export function listenToPointer(canvas: HTMLCanvasElement, drawing: Drawing): void {
  let stroke: (Stroke & { pointer: number }) | null = null;
  const cellSide = () => canvas.getBoundingClientRect().width / drawing.sketch.cols;

  function spotOf({ clientX, clientY }: PointerEvent): Spot {
    const { left, top } = canvas.getBoundingClientRect();
    return { row: Math.floor((clientY - top) / cellSide()), col: Math.floor((clientX - left) / cellSide()) };
  }

  /** The start (0) or the goal (1), if its pin covers the spot, or else -1. */
  function endAt({ row, col }: Spot): number {
    const { ends, cols } = drawing.sketch;
    const reach = Math.floor((1.5 * LEAST_PIN_RADIUS) / cellSide());
    return ends.findIndex((cell) => Math.hypot(Math.floor(cell / cols) - row, (cell % cols) - col) <= reach);
  }

  function finish(event: PointerEvent): void {
    if (stroke?.pointer !== event.pointerId) return;
    if (event.type === "pointerup") stroke.end?.();
    stroke = null;
    drawing.commit();
  }

  canvas.addEventListener("pointerdown", (event) => {
    const spot = spotOf(event);
    const cell = cellAt(drawing.sketch, spot);
    if (stroke || event.button !== 0 || cell === null) return;
    canvas.setPointerCapture(event.pointerId);
    const end = endAt(spot);
    const paint = drawing.hasWalls ? wallStroke : arrowStroke;
    stroke = {
      ...(end < 0 ? paint(drawing, spot, cell) : pinStroke(drawing, end)),
      pointer: event.pointerId,
    };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (stroke?.pointer === event.pointerId) stroke.move(spotOf(event));
    else if (!stroke) canvas.classList.toggle("on-pin", endAt(spotOf(event)) >= 0);
  });
  canvas.addEventListener("pointerup", finish);
  canvas.addEventListener("pointercancel", finish);
}

/** Gives a function that says which cell the keyboard is on. */
export function listenToKeys(canvas: HTMLCanvasElement, drawing: Drawing): () => number {
  let spot: Spot = { row: 0, col: 0 };
  const cursor = () => cellAt(drawing.sketch, nearest(drawing.sketch, spot)) ?? 0;

  function move(sketch: Sketch, way: number, paints: boolean): void {
    const from = cursor();
    spot = nearest(sketch, moved(nearest(sketch, spot), way));
    if (paints && drawing.hasWalls) sketch.paint(cursor(), sketch.code(from));
    else if (paints) sketch.paint(from, way);
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = WAYS.findIndex(({ key }) => key === event.key);
    const end = ["S", "G"].indexOf(letterOf(event));
    if (way >= 0) drawing.change((sketch) => move(sketch, way, event.shiftKey));
    else if (end >= 0) drawing.change((sketch) => sketch.moveEnd(end, cursor()));
    else if (event.key === " " || event.key === "Enter") drawing.change((sketch) => cycle(sketch, cursor()));
    else return;
    event.preventDefault();
    drawing.commit();
  });
  return cursor;
}
