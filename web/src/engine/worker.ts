// What an `EngineWorker` can be asked.

import { expose, transfer } from "comlink";
import { GridFile, initSync, player, type Settings, test, tooLarge } from "./module";

export interface Area {
  top: number;
  left: number;
  rows: number;
  cols: number;
}

/** A module that stops with less memory than this has failed for another cause than the lack of more. */
const MUCH_MEMORY = 256 << 20;

let memory: WebAssembly.Memory;
let opened: GridFile;

/** Where the browser has no more memory to give, the module just stops, and a buffer throws a `RangeError`. */
async function withinMemory<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    const hasStopped = thrown instanceof WebAssembly.RuntimeError && memory.buffer.byteLength > MUCH_MEMORY;
    throw hasStopped || thrown instanceof RangeError ? tooLarge() : thrown;
  }
}

const jobs = {
  start(module: WebAssembly.Module) {
    memory = initSync({ module }).memory;
  },
  player,
  test,

  async open(file: Blob, settings: Settings) {
    opened = await withinMemory(async () => new GridFile(new Uint8Array(await file.arrayBuffer()), settings));
    return opened.outline();
  },

  detail({ top, left, rows, cols }: Area): Promise<ImageBitmap> {
    const detail = opened.detail(top, left, rows, cols);
    const image = new ImageData(detail.pixels as ImageDataArray, detail.width);
    detail.free();
    return createImageBitmap(image).then((bitmap) => transfer(bitmap, [bitmap]));
  },

  save: (name: string) => withinMemory(() => new Blob([opened.save(name) as Uint8Array<ArrayBuffer>])),
};

export type Jobs = typeof jobs;

expose(jobs);
