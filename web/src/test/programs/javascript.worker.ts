// Runs JavaScript as Node.js would. Nothing can interrupt it from within, so a run that hangs costs the worker.

import { expose } from "comlink";
import type { Files, Run } from "../../engine/module";
import { evaluate, HALT, NodeProcess } from "./node";
import { type Program, tellsOfFullStack } from "./program";

/** Four times the cells of the largest input. */
const MOST_ITEMS = 1 << 24;
const SHOWN_FRAMES = 10;

let files: Files;
/** Hears what the present run throws from a promise or a microtask. */
let onThrown: (thrown: unknown, line?: number) => void = () => {};

// A worker that runs out of memory takes the whole page with it. A queue or a path that grows for ever is the usual way.
const push = Array.prototype.push;
Array.prototype.push = function (this: unknown[], ...items: unknown[]): number {
  if (this.length > MOST_ITEMS)
    throw new RangeError(`heap out of memory: an array has over ${MOST_ITEMS} items`);
  return push.apply(this, items);
};

addEventListener("error", (event) => {
  event.preventDefault();
  // Only Safari's errors have a `line`, and it is one of this script and not of the program.
  onThrown(event.error, event.error?.line ? undefined : event.lineno);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  onThrown(event.reason);
});

/** Lets the program's promises settle. Unlike a timer, a message is never held back. */
const { port1, port2 } = new MessageChannel();
function settle(): Promise<unknown> {
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** A file as a function, as Node.js makes of it. Its first line stays the first. */
function wrap(name: string): (...values: unknown[]) => void {
  const text = files.texts[name].replace(/^\uFEFF?#!/, "//");
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
  return evaluate(wrapped, name) as () => void;
}

function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `Uncaught ${String(thrown)}\n`;
  const frames = (thrown.stack ?? "").split("\n").filter((frame) => frame.includes(`${files.source}:`));
  return `${[`${thrown.name}: ${thrown.message}`, ...frames.slice(0, SHOWN_FRAMES)].join("\n")}\n`;
}

/** Gives the program its globals, and afterwards takes away those and any that it has made. */
async function withGlobals(globals: Record<string, unknown>, work: () => Promise<void>): Promise<void> {
  const before = Object.getOwnPropertyDescriptors(globalThis);
  // A worker's `location` and `navigator` ignore assignment, and a program may use those names undeclared.
  for (const [name, value] of Object.entries({ location: undefined, navigator: undefined, ...globals })) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  await work();
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!Object.hasOwn(before, name)) Reflect.deleteProperty(globalThis, name);
  }
  Object.defineProperties(globalThis, before);
}

/** Every method and constant of the built-ins that programs add to. */
function builtIns(): unknown[] {
  const classes = [Array, String, Number, BigInt, Object, Function, Map, Set];
  const properties = [Math, ...classes, ...classes.map((it) => it.prototype)].flatMap((holder) =>
    Object.values(Object.getOwnPropertyDescriptors(holder)),
  );
  return properties.map(({ get, value }) => get ?? value);
}

const pristine = builtIns();

/** Not every such change can be taken back, so the next run gets a new worker. */
function hasChangedBuiltIns(): boolean {
  const now = builtIns();
  return now.length !== pristine.length || now.some((value, index) => !Object.is(value, pristine[index]));
}

const program: Program = {
  async load() {},

  compile(given) {
    files = given;
    // Only an error that nothing catches says on which line it is.
    return new Promise((resolve) => {
      onThrown = (thrown, line) => {
        if (!line) return resolve(`${thrown}`);
        const text = files.texts[files.source].split("\n")[line - 1] ?? "";
        resolve(`${files.source}:${line}\n${text}\n\n${thrown}`);
      };
      setTimeout(() => resolve(void wrap(files.source)));
    });
  },

  async run(input) {
    const node = new NodeProcess(input, files.texts);
    let ending: Run["ending"] = "exit";
    onThrown = (thrown) => {
      if (thrown === HALT || node.status !== null) return;
      node.status = 1;
      node.printed.addErrors(describe(thrown));
      if (tellsOfFullStack(node.printed.errors)) ending = "stack";
    };
    const attempt = async (work: () => void) => {
      try {
        work();
      } catch (thrown) {
        onThrown(thrown);
      }
      // The second time, the browser has told of any promise that was rejected.
      await settle();
      await settle();
    };

    const started = performance.now();
    await withGlobals(node.globals(), async () => {
      const module = { exports: {} };
      const require = Object.assign(node.require, { main: module });
      await attempt(() => wrap(files.entry)(module.exports, require, module, `/${files.entry}`, "/"));
      while (!node.loop.isIdle && node.status === null && !node.printed.isTooMuch) {
        await attempt(() => node.loop.turn());
      }
      if (node.status === null) await attempt(() => node.process.emit("exit"));
    });
    const number = Number(node.status ?? node.process.exitCode) & 255;
    return { ...node.printed.toRun({ ending, number }, started), isSpent: hasChangedBuiltIns() };
  },
};

expose(program);
