// What the worker of each language offers, and what both share.

import type { Files, Run } from "../../engine/module";

export type End = Pick<Run, "ending" | "number">;

export interface Program {
  /** Gets the language ready. `site` is the address of the site's folder. */
  load(site: string): Promise<void>;
  /** Takes a program, and gives the compiler's words if it refuses it. */
  compile(files: Files): Promise<string | undefined>;
  /** A worker that `isSpent` must not run anything more. */
  run(input: string, seconds: number): Promise<Run & { isSpent: boolean }>;
}

/** As for the command. */
const OUTPUT_MEGABYTES = 4;
export const FLOODED: End = { ending: "output", number: OUTPUT_MEGABYTES };
const KEPT_ERROR_CHARACTERS = 64 << 10;

/** Whether an error has any browser's words for a full stack. */
export function tellsOfFullStack(error: string): boolean {
  return /call stack size|too much recursion/.test(error);
}

/** What one run has printed. */
export class Printed {
  output = "";
  errors = "";

  get isTooMuch(): boolean {
    return this.output.length > OUTPUT_MEGABYTES << 20;
  }

  /** The run that printed this, which began at `started` by the worker's clock. */
  toRun(end: End, started: number): Run {
    const { output, errors, isTooMuch } = this;
    return { ...(isTooMuch ? FLOODED : end), output, errors, seconds: (performance.now() - started) / 1000 };
  }

  addOutput(text: string): void {
    if (!this.isTooMuch) this.output += text.slice(0, (OUTPUT_MEGABYTES << 20) + 1);
  }

  /** The end is kept, since that says what went wrong. */
  addErrors(text: string): void {
    this.errors += text;
    if (this.errors.length > 2 * KEPT_ERROR_CHARACTERS)
      this.errors = this.errors.slice(-KEPT_ERROR_CHARACTERS);
  }
}
