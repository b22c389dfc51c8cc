// Paints a solved grid on the canvas.

import { contextOf } from "../page/dom";
import { type Theme, theme } from "../page/theme";
import { drawCell, INKS } from "./looks";

export interface Scene {
  rows: number;
  cols: number;
  codes: Uint8Array;
  marks: Uint8Array;
  route: Uint32Array;
  ends: Uint32Array;
  /** The keyboard's cell, while it has the focus. */
  cursor: number | null;
}

/** In CSS pixels. */
export const LEAST_PIN_RADIUS = 9;
/** More pixels to a CSS pixel would cost time, and hardly show. */
const MOST_DENSITY = 2;

export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  #image = new ImageData(1, 1);
  #sprites: { side: number; theme: Theme; pixels: Uint32Array[] } = { side: 0, theme: "light", pixels: [] };

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#pen = contextOf(canvas);
  }

  paint(scene: Scene): void {
    this.canvas.style.cssText = `--rows: ${scene.rows}; --cols: ${scene.cols}`;
    const shownSide = this.canvas.getBoundingClientRect().width / scene.cols;
    if (shownSide === 0) return;
    const side = Math.ceil(shownSide * Math.min(devicePixelRatio, MOST_DENSITY));
    this.#paintCells(scene, side);

    // From here on a cell is 1 wide, with its centre on whole numbers.
    this.#pen.setTransform(side, 0, 0, side, side / 2, side / 2);
    this.#paintRoute(scene, 1 / shownSide);
    for (const [end, cell] of scene.ends.entries()) this.#paintPin(scene, end, cell, 1 / shownSide);
    if (scene.cursor !== null) this.#paintCursor(scene, scene.cursor, 1 / shownSide);
  }

  /** Copies each cell's pixels into one image, so that 40,000 cells are one call to the canvas. */
  #paintCells({ rows, cols, codes, marks }: Scene, side: number): void {
    const width = cols * side;
    if (this.#image.width !== width || this.#image.height !== rows * side) {
      this.#image = new ImageData(width, rows * side);
      this.canvas.width = width;
      this.canvas.height = rows * side;
    }
    if (this.#sprites.side !== side || this.#sprites.theme !== theme()) {
      this.#sprites = { side, theme: theme(), pixels: [] };
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let cell = 0; cell < codes.length; cell++) {
      const sprite = this.#sprite(marks[cell], codes[cell]);
      const corner = Math.floor(cell / cols) * side * width + (cell % cols) * side;
      for (let y = 0; y < side; y++) {
        for (let x = 0; x < side; x++) pixels[corner + y * width + x] = sprite[y * side + x];
      }
    }
    this.#pen.putImageData(this.#image, 0, 0);
  }

  #sprite(mark: number, code: number): Uint32Array {
    const { side, theme, pixels } = this.#sprites;
    pixels[4 * mark + code] ??= new Uint32Array(
      contextOf(drawCell(mark, code, side, theme)).getImageData(0, 0, side, side).data.buffer,
    );
    return pixels[4 * mark + code];
  }

  #paintRoute({ route, cols }: Scene, pixel: number): void {
    const pen = this.#pen;
    pen.beginPath();
    for (const [index, cell] of route.entries()) {
      const isStraight = cell - route[index - 1] === route[index + 1] - cell;
      if (!isStraight) pen.lineTo(cell % cols, Math.floor(cell / cols));
    }
    pen.lineCap = pen.lineJoin = "round";
    pen.lineWidth = Math.max(0.2, Math.min(0.6, 2 * pixel));
    pen.strokeStyle = INKS[theme()].route;
    pen.stroke();
  }

  /** A pin that is larger than its cell is moved in from the edge. */
  #paintPin({ rows, cols }: Scene, end: number, cell: number, pixel: number): void {
    const pen = this.#pen;
    const inks = INKS[theme()];
    const radius = Math.max(0.42, LEAST_PIN_RADIUS * pixel);
    const inside = (at: number, cells: number) => Math.max(radius - 0.5, Math.min(at, cells - 0.5 - radius));
    pen.save();
    pen.translate(inside(cell % cols, cols), inside(Math.floor(cell / cols), rows));
    pen.scale(radius / 10, radius / 10);
    pen.beginPath();
    pen.arc(0, 0, 10, 0, 2 * Math.PI);
    pen.fillStyle = end === 0 ? inks.start : inks.goal;
    pen.fill();
    pen.fillStyle = inks.halo;
    pen.font = "bold 13px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillText("SG"[end], 0, 4.7);
    pen.restore();
  }

  #paintCursor({ cols }: Scene, cell: number, pixel: number): void {
    const half = Math.max(0.5 - 2 * pixel, 5 * pixel);
    for (const [ink, pixels] of [
      ["halo", 6],
      ["cursor", 3],
    ] as const) {
      this.#pen.strokeStyle = INKS[theme()][ink];
      this.#pen.lineWidth = pixels * pixel;
      this.#pen.strokeRect((cell % cols) - half, Math.floor(cell / cols) - half, 2 * half, 2 * half);
    }
  }
}
