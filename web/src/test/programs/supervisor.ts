// Keeps the worker of one language, and replaces it when a program has hung or spoilt it.

import { type Remote, wrap } from "comlink";
import type { Files, Run } from "../../engine/module";
import type { Program } from "./program";

interface Language {
  start(): Worker;
  /** How long past its limit a run has to stop by itself. */
  graceSeconds: number;
}

/** By their extensions. */
const LANGUAGES: Record<string, Language> = {
  py: {
    start: () => new Worker(new URL("./python.worker.ts", import.meta.url), { type: "module" }),
    graceSeconds: 2,
  },
  js: {
    start: () => new Worker(new URL("./javascript.worker.ts", import.meta.url), { type: "module" }),
    graceSeconds: 0.1,
  },
};

export function canRun(extension: string): boolean {
  return Object.hasOwn(LANGUAGES, extension);
}

export class Supervisor {
  readonly #language: Language;
  #worker: Worker | null = null;
  #program: Promise<Remote<Program>> | null = null;
  /** The files that the worker must be given before its next run. */
  #files: Files | null = null;
  #hasFiles = false;
  #watchdog: number | undefined;

  constructor(extension: string) {
    this.#language = LANGUAGES[extension];
  }

  /** Rejects if the language cannot be fetched. */
  load(): Promise<Remote<Program>> {
    this.#program ??= new Promise((resolve, reject) => {
      this.#worker = this.#language.start();
      this.#worker.addEventListener("error", reject);
      const program = wrap<Program>(this.#worker);
      program.load(document.baseURI).then(() => resolve(program), reject);
    });
    return this.#program;
  }

  async compile(files: Files): Promise<string | undefined> {
    const program = await this.load();
    this.#files = files;
    this.#hasFiles = true;
    return program.compile(files);
  }

  async run(input: string, seconds: number): Promise<Run> {
    if (!this.#hasFiles && this.#files) await this.compile(this.#files);
    const program = await this.load();
    const hung = new Promise<Run & { isSpent: boolean }>((resolve) => {
      const run = { ending: "time", number: 0, output: "", errors: "", seconds, isSpent: true } as const;
      this.#watchdog = window.setTimeout(resolve, 1000 * (seconds + this.#language.graceSeconds), run);
    });
    const run = await Promise.race([program.run(input, seconds), hung]);
    clearTimeout(this.#watchdog);
    if (run.isSpent) this.end();
    return run;
  }

  /** What is under way is never answered. */
  end(): void {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = this.#program = null;
    this.#hasFiles = false;
  }
}
