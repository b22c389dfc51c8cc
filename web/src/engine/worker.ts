// What an `EngineWorker` can be asked.

import { expose, transfer } from "comlink";
import { GridFile, initSync, player, type Settings, test } from "./module";

export interface Area {
  top: number;
  left: number;
  rows: number;
  cols: number;
}

let opened: GridFile;

const jobs = {
  start: (module: WebAssembly.Module) => void initSync({ module }),
  player,
  test,

  async open(file: Blob, settings: Settings) {
    opened = new GridFile(new Uint8Array(await file.arrayBuffer()), settings);
    return opened.outline();
  },

  detail({ top, left, rows, cols }: Area): Promise<ImageBitmap> {
    const detail = opened.detail(top, left, rows, cols);
    const image = new ImageData(detail.pixels as ImageDataArray, detail.width);
    detail.free();
    return createImageBitmap(image).then((bitmap) => transfer(bitmap, [bitmap]));
  },

  save: (name: string) => new Blob([opened.save(name) as Uint8Array<ArrayBuffer>]),
};

export type Jobs = typeof jobs;

expose(jobs);
