// Pans and zooms a picture. The whole grid is drawn once, and what is in view again whenever the view comes to rest.

import type { Cell } from "../engine/module";
import type { Area } from "../engine/worker";
import { contextOf } from "../page/dom";

interface Layer {
  area: Area;
  image: ImageBitmap;
}

/** In CSS pixels. */
const LARGEST_CELL = 48;
const KEY_STEP = 60;
/** A press that moves less is a tap. */
const TAP_SLACK = 5;
const MILLISECONDS_TO_REST = 120;

export class Viewer {
  /** Hears a tap on a cell. */
  onTap: (cell: Cell) => void = () => {};
  readonly #canvas: HTMLCanvasElement;
  #render: (area: Area) => Promise<ImageBitmap> = () => Promise.reject();
  #whole: Layer | null = null;
  #detail: Layer | null = null;
  /** 1 when the whole picture just fits. */
  #zoom = 1;
  /** The point of the picture that is in the middle, with each side from 0 to 1. */
  #centre = { x: 0.5, y: 0.5 };
  #timer: number | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#listenToPointers();
    this.#listenToKeys();
    new ResizeObserver(() => this.#move(0, 0)).observe(canvas);
  }

  async show(rows: number, cols: number, render: (area: Area) => Promise<ImageBitmap>): Promise<void> {
    const area = { top: 0, left: 0, rows, cols };
    this.#render = render;
    this.#whole = { area, image: await render(area) };
    this.#detail = null;
    this.#move(0, 0);
  }

  fit(): void {
    this.#zoom = 1;
    this.#move(0, 0);
  }

  /** The point that is so far from the middle stays where it is. */
  zoomBy(factor: number, x = 0, y = 0): void {
    if (!this.#whole) return;
    const before = this.#zoom;
    const most = (before * LARGEST_CELL * this.#whole.area.cols) / this.#size().width;
    this.#zoom = Math.max(1, Math.min(before * factor, most));
    const grown = this.#zoom / before - 1;
    this.#move(-x * grown, -y * grown);
  }

  /** Of the whole picture as it is shown, in CSS pixels. */
  #size(): { width: number; height: number } {
    const { width, height } = this.#whole?.image ?? { width: 1, height: 1 };
    const scale = this.#zoom * Math.min(this.#canvas.clientWidth / width, this.#canvas.clientHeight / height);
    return { width: width * scale, height: height * scale };
  }

  /** The row and the column, not rounded, at a point that is so far from the middle. */
  #cellAt({ rows, cols }: Area, x: number, y: number): Cell {
    const { width, height } = this.#size();
    return [(this.#centre.y + y / height) * rows, (this.#centre.x + x / width) * cols];
  }

  #move(right: number, down: number): void {
    if (!this.#whole || this.#canvas.clientWidth === 0) return;
    const { width, height } = this.#size();
    const inView = (at: number, shown: number) => {
      const half = Math.min(0.5, shown / 2);
      return Math.max(half, Math.min(1 - half, at));
    };
    this.#centre = {
      x: inView(this.#centre.x - right / width, this.#canvas.clientWidth / width),
      y: inView(this.#centre.y - down / height, this.#canvas.clientHeight / height),
    };
    this.#paint(this.#whole);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#refine(), MILLISECONDS_TO_REST);
  }

  #paint(whole: Layer): void {
    const { clientWidth, clientHeight } = this.#canvas;
    this.#canvas.width = clientWidth * devicePixelRatio;
    this.#canvas.height = clientHeight * devicePixelRatio;
    const pen = contextOf(this.#canvas);
    const { width, height } = this.#size();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(clientWidth / 2 - this.#centre.x * width, clientHeight / 2 - this.#centre.y * height);
    pen.scale(width / whole.area.cols, height / whole.area.rows);
    pen.imageSmoothingQuality = "high";
    for (const { area, image } of this.#detail && this.#zoom > 1 ? [whole, this.#detail] : [whole]) {
      pen.drawImage(image, area.left, area.top, area.cols, area.rows);
    }
  }

  async #refine(): Promise<void> {
    const whole = this.#whole;
    if (!whole || this.#zoom === 1) return;
    const [x, y] = [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2];
    // A cell more on each side hides the cut ends of the lines that leave the view.
    const [top, left] = this.#cellAt(whole.area, -x, -y).map((at) => Math.max(0, Math.floor(at) - 1));
    const [bottom, right] = this.#cellAt(whole.area, x, y).map((at) => Math.ceil(at) + 1);
    const rows = Math.min(bottom, whole.area.rows) - top;
    const area = { top, left, rows, cols: Math.min(right, whole.area.cols) - left };
    const image = await this.#render(area);
    if (this.#whole !== whole) return;
    this.#detail?.image.close();
    this.#detail = { area, image };
    this.#paint(whole);
  }

  #listenToPointers(): void {
    const canvas = this.#canvas;
    const pressed = new Map<number, { x: number; y: number }>();
    let travel = 0;
    const fromMiddle = ({ offsetX, offsetY }: MouseEvent) => ({
      x: offsetX - canvas.clientWidth / 2,
      y: offsetY - canvas.clientHeight / 2,
    });

    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (pressed.size === 0) travel = 0;
      pressed.set(event.pointerId, fromMiddle(event));
    });
    canvas.addEventListener("pointermove", (event) => {
      const [from, to] = [pressed.get(event.pointerId), fromMiddle(event)];
      if (!from) return;
      const other = [...pressed.values()].find((point) => point !== from);
      pressed.set(event.pointerId, to);
      travel += Math.hypot(to.x - from.x, to.y - from.y);
      if (!other) return this.#move(to.x - from.x, to.y - from.y);
      const apart = ({ x, y }: typeof to) => Math.max(1, Math.hypot(x - other.x, y - other.y));
      this.zoomBy(apart(to) / apart(from), other.x, other.y);
    });
    canvas.addEventListener("pointerup", (event) => {
      const point = pressed.get(event.pointerId);
      pressed.delete(event.pointerId);
      if (!point || !this.#whole || travel > TAP_SLACK) return;
      const { rows, cols } = this.#whole.area;
      const [row, col] = this.#cellAt(this.#whole.area, point.x, point.y).map(Math.floor);
      if (row >= 0 && row < rows && col >= 0 && col < cols) this.onTap([row, col]);
    });
    canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { x, y } = fromMiddle(event);
        this.zoomBy(2 ** (-event.deltaY / 300), x, y);
      },
      { passive: false },
    );
  }

  #listenToKeys(): void {
    const keys: Record<string, () => void> = {
      ArrowLeft: () => this.#move(KEY_STEP, 0),
      ArrowRight: () => this.#move(-KEY_STEP, 0),
      ArrowUp: () => this.#move(0, KEY_STEP),
      ArrowDown: () => this.#move(0, -KEY_STEP),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
    };
    this.#canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]();
    });
  }
}
