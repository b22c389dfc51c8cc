// What a program is still to do, in the order of Node.js's event loop. Timers fire in turn, but nobody waits for them.

interface Task {
  at: number;
  work: () => void;
}

export class EventLoop {
  readonly #tasks = new Map<number, Task>();
  #lastId = 0;
  #now = 0;

  get isIdle(): boolean {
    return this.#tasks.size === 0;
  }

  /** Gives the number that `cancel` takes. */
  later(work: () => void, delay = 0): number {
    this.#tasks.set(++this.#lastId, { at: this.#now + delay, work });
    return this.#lastId;
  }

  cancel(id: number): void {
    this.#tasks.delete(id);
  }

  /** Does the task that is due first. */
  turn(): void {
    const [id, { at, work }] = [...this.#tasks].reduce((first, other) =>
      other[1].at < first[1].at ? other : first,
    );
    this.cancel(id);
    this.#now = at;
    work();
  }
}
