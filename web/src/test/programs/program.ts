// What the worker of each language offers, and what both share.

import type { Files, Run } from "../../engine/module";

export interface Program {
  /** Gets the language ready. `site` is the address of the site's folder. */
  load(site: string): Promise<void>;
  /** Takes a program, and gives the compiler's words if it refuses it. */
  compile(files: Files): Promise<string | undefined>;
  /** A worker that `isSpent` must not run anything more. */
  run(input: string, seconds: number): Promise<Run & { isSpent: boolean }>;
}

/** As for the command. */
export const OUTPUT_MEGABYTES = 4;
const KEPT_ERROR_CHARACTERS = 64 << 10;

/** What one run has printed. */
export class Printed {
  output = "";
  errors = "";

  get isTooMuch(): boolean {
    return this.output.length > OUTPUT_MEGABYTES << 20;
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
