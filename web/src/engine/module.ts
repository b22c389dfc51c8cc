// The WebAssembly module of `crates/gridway-web`, which `scripts/build-web` puts beside the sources.

export * from "../../wasm/gridway_web";
