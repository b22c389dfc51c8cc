// Loads the engine once. The page uses it for the drawn grid, and workers use it for whatever may take long.

import { type Remote, wrap } from "comlink";
import { XzReadableStream } from "xz-decompress";
import address from "../../wasm/engine.xz?url";
import instantiate from "../../wasm/gridway_web";
import { WORDS } from "../page/words";
import type { Jobs } from "./worker";

let compiled: WebAssembly.Module;

export async function startEngine(): Promise<void> {
  const packed = await (await fetch(address)).blob();
  compiled = await WebAssembly.compile(
    await new Response(new XzReadableStream(packed.stream())).arrayBuffer(),
  );
  await instantiate({ module_or_path: compiled });
}

/** The engine on a thread of its own. Ending it frees its memory, and what was asked of it is never answered. */
export class EngineWorker {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #jobs: Remote<Jobs> = wrap(this.#worker);
  readonly #started = new Promise((resolve, reject) => {
    this.#worker.addEventListener("error", () => reject(WORDS.cannotLoad));
    this.#jobs.start(compiled).then(resolve, reject);
  });

  /** Rejects if the worker cannot be fetched. */
  async ask<Result>(job: (jobs: Remote<Jobs>) => Promise<Result>): Promise<Result> {
    await this.#started;
    return job(this.#jobs);
  }

  end(): void {
    this.#worker.terminate();
  }
}
