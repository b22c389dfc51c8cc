// The drawn grid and its history. Each state is kept as its link.

import { Sketch } from "../engine/module";
import { writeAddress } from "../page/address";

const MOST_UNDOS = 200;

export class Drawing extends EventTarget {
  sketch = new Sketch(Sketch.example(true));
  /** The state that the last finished edit left. */
  #committed = this.sketch.link;
  #undos: string[] = [];
  #redos: string[] = [];
  /** The latest grid of each question. */
  #latest = { walls: this.#committed, arrows: Sketch.example(false) };

  get hasWalls(): boolean {
    return this.sketch.ends.length > 0;
  }

  get canUndo(): boolean {
    return this.#undos.length > 0;
  }

  get canRedo(): boolean {
    return this.#redos.length > 0;
  }

  /** Changes the grid as one step of an edit, which `commit` finishes. */
  change(step: (sketch: Sketch) => void): void {
    step(this.sketch);
    this.dispatchEvent(new Event("change"));
  }

  /** Takes back the steps of the unfinished edit. */
  rewind(): void {
    this.#read(this.#committed);
  }

  commit(): void {
    if (this.sketch.link === this.#committed) return;
    this.#undos = [...this.#undos.slice(-MOST_UNDOS), this.#committed];
    this.#redos = [];
    this.#settle();
  }

  /** Throws if the link is damaged. */
  open(link: string): void {
    this.#read(link);
    this.commit();
  }

  ask(hasWalls: boolean): void {
    this.open(hasWalls ? this.#latest.walls : this.#latest.arrows);
  }

  undo(): void {
    this.#travel(this.#undos, this.#redos);
  }

  redo(): void {
    this.#travel(this.#redos, this.#undos);
  }

  #travel(from: string[], to: string[]): void {
    const link = from.pop();
    if (!link) return;
    to.push(this.#committed);
    this.#read(link);
    this.#settle();
  }

  #read(link: string): void {
    const sketch = new Sketch(link);
    this.sketch.free();
    this.sketch = sketch;
  }

  #settle(): void {
    this.#committed = this.sketch.link;
    this.#latest[this.hasWalls ? "walls" : "arrows"] = this.#committed;
    writeAddress({ grid: this.#committed });
    this.dispatchEvent(new Event("change"));
  }
}
