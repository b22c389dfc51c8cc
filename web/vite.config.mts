import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Pyodide's files, with their names on the site. Not every host knows that `.mjs` is JavaScript. */
const PYODIDE = {
  "pyodide.mjs": "pyodide.js",
  "pyodide.asm.mjs": "pyodide.asm.js",
  "pyodide.asm.wasm": "pyodide.asm.wasm",
  "pyodide-lock.json": "pyodide-lock.json",
  "python_stdlib.zip": "python_stdlib.zip",
};

const copyPyodide: Plugin = {
  name: "copy-pyodide",
  writeBundle({ dir = "" }) {
    mkdirSync(join(dir, "pyodide"), { recursive: true });
    for (const [name, copy] of Object.entries(PYODIDE)) {
      copyFileSync(join(import.meta.dirname, "../node_modules/pyodide", name), join(dir, "pyodide", copy));
    }
  },
};

export default defineConfig({
  // Relative addresses let the site lie in any folder.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  worker: { format: "es" },
  plugins: [copyPyodide],
});
