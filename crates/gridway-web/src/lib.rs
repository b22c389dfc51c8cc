//! The engine of the site in `web`, with a module for each of its four parts.
//!
//! This crate only translates: values cross as JSON, whose types stand beside the code that makes them. All words come
//! in both languages, and so does whatever is thrown.

mod draw;
mod file;
mod json;
mod test;
mod watch;

use wasm_bindgen::prelude::*;

/// WebAssembly has 4 GB, which must hold the grid, the engine's state and the picture.
const MOST_CELLS: u64 = 8192 * 8192;

/// The name of the kernels in use.
#[wasm_bindgen(js_name = instructionSet)]
pub fn instruction_set() -> Result<String, json::Thrown> {
    Ok(gridway::internal::instruction_set()?.to_owned())
}
