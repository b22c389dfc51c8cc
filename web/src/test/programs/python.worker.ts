// Runs Python on Pyodide. Starting that again takes seconds, so a run is interrupted from within where it can be.

import { expose } from "comlink";
import type { loadPyodide, PyodideAPI } from "pyodide";
import harnessSource from "./harness.py?raw";
import { type End, FLOODED, Printed, type Program, tellsOfFullStack } from "./program";

interface Harness {
  prepare(inputFile: string): void;
  refusal(name: string): string | undefined;
  execute(entry: string): void;
  conclude(): number;
  clean_up(): void;
}

const INPUT_FILE = "/tmp/input";
const MEMORY_MEGABYTES = 1024;
const OUT_OF_STACK = -1;
const SIGINT = 2;
/** Python asks whether it is interrupted every few microseconds, and the clock is slower than that. */
const ASKS_PER_LOOK = 8;

let python: PyodideAPI;
let harness: Harness;
let entry = "";
let printed = new Printed();
let deadline: number | null = null;
/** Why the present run is being interrupted. */
let stopped: End | null = null;
let asks = 0;

function reasonToStop(): End | null {
  if (deadline === null) return null;
  if (printed.isTooMuch) return FLOODED;
  if (++asks % ASKS_PER_LOOK !== 0) return null;
  const { HEAP8 } = (python as unknown as { _module: { HEAP8: Int8Array } })._module;
  if (HEAP8.length > MEMORY_MEGABYTES << 20) return { ending: "memory", number: MEMORY_MEGABYTES };
  return performance.now() > deadline ? { ending: "time", number: 0 } : null;
}

/** Pyodide expects memory that another thread writes, but a static host cannot give the headers for sharing any. */
const interrupts = {
  get 0(): number {
    stopped ??= reasonToStop();
    return stopped && deadline !== null ? SIGINT : 0;
  },
  set 0(_: number) {},
};

function writer(add: (text: string) => void): { write(bytes: Uint8Array): number } {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return {
    write(bytes) {
      add(decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  };
}

function execute(seconds: number): void {
  deadline = performance.now() + 1000 * seconds;
  try {
    harness.execute(entry);
  } catch (thrown) {
    // An interrupt may land in the harness itself.
    if (!stopped || (thrown as Error).name !== "PythonError") throw thrown;
  } finally {
    deadline = null;
  }
}

/** How a run ends, and whether the interpreter is lost with it. */
function runToEnd(seconds: number): { end: End; isSpent: boolean } {
  let end: End | null = null;
  try {
    execute(seconds);
    const number = harness.conclude();
    end = stopped ?? { ending: number === OUT_OF_STACK ? "stack" : "exit", number };
    harness.clean_up();
    // WebAssembly never gives memory back.
    return { end, isSpent: end.ending === "memory" };
  } catch (thrown) {
    // The interpreter itself has failed, most likely since the browser's stack was full, and has printed its state.
    printed.output = printed.output.split("Stack (most recent call first):")[0];
    const { name, message } = thrown as Error;
    const isStack = tellsOfFullStack(message);
    if (!end) printed.errors = `${isStack ? "RecursionError" : name}: ${message}\n`;
    return { end: end ?? stopped ?? { ending: isStack ? "stack" : "exit", number: 1 }, isSpent: true };
  }
}

const program: Program = {
  async load(site) {
    const indexURL = new URL("pyodide/", site).href;
    const [loader, runtime] = await Promise.all(
      ["pyodide.js", "pyodide.asm.js"].map((name) => import(/* @vite-ignore */ indexURL + name)),
    );
    python = await (loader.loadPyodide as typeof loadPyodide)({
      indexURL,
      createPyodideModule: runtime.default,
    });
    // Pyodide logs it when a program fills the browser's stack, which the report says better.
    console.error = () => {};
    python.setStdout(writer((text) => printed.addOutput(text)));
    python.setStderr(writer((text) => printed.addErrors(text)));
    python.FS.writeFile("harness.py", harnessSource);
    harness = python.pyimport("harness");
    harness.prepare(INPUT_FILE);
    python.setInterruptBuffer(interrupts as unknown as Uint8Array);
  },

  async compile(files) {
    for (const [name, text] of Object.entries(files.texts)) python.FS.writeFile(name, text);
    entry = files.entry;
    return harness.refusal(files.source);
  },

  async run(input, seconds) {
    python.FS.writeFile(INPUT_FILE, input);
    printed = new Printed();
    stopped = null;
    const started = performance.now();
    const { end, isSpent } = runToEnd(seconds);
    return { ...printed.toRun(end, started), isSpent };
  },
};

expose(program);
