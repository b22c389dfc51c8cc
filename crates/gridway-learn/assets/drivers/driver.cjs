// Calls a bare solution as LeetCode does, with the queues that it supplies.

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

/** @template T */
class Deque {
  /** @type {Map<number, T>} */
  #items = new Map();
  #first = 0;

  /** @param {T[]} items */
  constructor(items = []) {
    for (const item of items) this.pushBack(item);
  }
  size = () => this.#items.size;
  isEmpty = () => this.size() === 0;
  front = () => this.#items.get(this.#first) ?? null;
  back = () => this.#items.get(this.#first + this.size() - 1) ?? null;
  toArray = () => Array.from({ length: this.size() }, (_, index) => this.#items.get(this.#first + index));
  clear = () => this.#items.clear();

  /** @param {T} item */
  pushFront(item) {
    this.#items.set(--this.#first, item);
    return this;
  }
  /** @param {T} item */
  pushBack(item) {
    this.#items.set(this.#first + this.size(), item);
    return this;
  }
  popFront() {
    const item = this.front();
    this.#items.delete(this.#first++);
    return item;
  }
  popBack() {
    const item = this.back();
    this.#items.delete(this.#first + this.size() - 1);
    return item;
  }
}

/** @template T @extends {Deque<T>} */
class Queue extends Deque {
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

/** @template T @typedef {(a: T, b: T) => number} Compare */

/** @template T */
class PriorityQueue {
  /** @type {T[]} */
  #heap = [];
  #compare;

  /** @param {Compare<T> | {compare: Compare<T>}} order */
  constructor(order) {
    this.#compare = typeof order === "function" ? order : order.compare;
  }
  size = () => this.#heap.length;
  isEmpty = () => this.size() === 0;
  front = () => this.#heap[0] ?? null;
  back = () => this.toArray().at(-1) ?? null;
  toArray = () => [...this.#heap].sort(this.#compare);
  clear = () => void this.#heap.splice(0);
  push = this.enqueue;
  pop = this.dequeue;

  /** @param {T} item */
  enqueue(item) {
    const heap = this.#heap;
    let index = heap.length;
    for (; index > 0 && this.#compare(heap[(index - 1) >> 1], item) > 0; index = (index - 1) >> 1) {
      heap[index] = heap[(index - 1) >> 1];
    }
    heap[index] = item;
    return this;
  }
  dequeue() {
    const heap = this.#heap;
    const [first, item] = [this.front(), /** @type {T} */ (heap.pop())];
    let index = 0;
    for (let child = 1; child < heap.length; index = child, child = 2 * child + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (this.#compare(item, heap[child]) <= 0) break;
      heap[index] = heap[child];
    }
    if (heap.length > 0) heap[index] = item;
    return first;
  }
}

/**
 * A queue that orders its items by a value of each, or by a comparison.
 * @param {number} sign
 */
const ordered = (sign) =>
  /** @extends {PriorityQueue<unknown>} */
  class extends PriorityQueue {
    /** @param {((item: unknown) => number) | {compare: Compare<unknown>}} value */
    constructor(value = Number) {
      super(typeof value === "function" ? (a, b) => sign * (value(a) - value(b)) : value);
    }
  };

// As properties, and not as declarations, they let a solution have classes of the same names.
Object.assign(globalThis, {
  Deque,
  Queue,
  PriorityQueue,
  MinPriorityQueue: ordered(1),
  MaxPriorityQueue: ordered(-1),
});
Object.assign(globalThis, { require, module, exports });

const grid = JSON.parse(readFileSync(0, "utf8"));
const solve = runInThisContext(`${readFileSync("Main.js", "utf8")}\n;GRIDWAY_METHOD`, "Main.js");
console.log(`\nGRIDWAY_MARK${solve(grid)}`);
