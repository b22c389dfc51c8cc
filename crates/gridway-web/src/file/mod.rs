//! A grid from a file: its answer, its picture, and its results as files.

mod grid;
mod results;
mod settings;
mod solution;

use gridway::internal::{Dialect, Rect};
use gridway::{Cell, Input};
use gridway_learn::{Error, Phrase, messages, say};
use serde_json::json;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::MOST_CELLS;
use crate::json::{Result, from_js, phrase, to_js};
use grid::{Grid, is_too_large};
use settings::Settings;
use solution::{Solution, timed};

const MOST_MEGABYTES: u32 = 512;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Outline {
  kind: Kind;
  rows: number;
  cols: number;
  answer: Answer;
  ends: [Cell, Cell] | null;
  notes: string[];
  milliseconds: { reading: number; solving: number };
  key: [name: string, colours: [number, number, number][]][];
  results: string[];
}
/** What opening a file throws. It has a kind if that is the one that could not be read. */
export interface Refusal { cause: Phrase; kind: Kind | null }
"#;

/// The size of the largest file that is opened.
#[wasm_bindgen(js_name = mostFileBytes)]
pub fn most_file_bytes() -> u32 {
    MOST_MEGABYTES << 20
}

/// What to say of a larger one, and when the browser itself runs out of memory.
#[wasm_bindgen(js_name = tooLarge, unchecked_return_type = "Phrase")]
pub fn too_large_to_js() -> JsValue {
    to_js(&phrase(&too_large()))
}

fn too_large() -> Phrase {
    say!(TOO_LARGE_FOR_BROWSER, megabytes = MOST_MEGABYTES, side = MOST_CELLS.isqrt())
}

/// The page names the file, which the library knows only as bytes.
fn explained(text: messages::Text, error: gridway::Error) -> Error {
    if is_too_large(&error) {
        return too_large().into();
    }
    Error::about(text, &gridway::Error::new(error.kind(), error.into_message()))
}

#[wasm_bindgen]
pub struct GridFile {
    settings: Settings,
    grid: Grid,
    reading_milliseconds: f64,
    solution: Solution,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Detail {
    pub width: usize,
    pub pixels: Clamped<Vec<u8>>,
}

#[wasm_bindgen]
impl GridFile {
    /// Reads, solves and draws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: &JsValue,
    ) -> std::result::Result<Self, JsValue> {
        let refusal = |kind: &str, error: gridway::Error| {
            let kind = Some(kind).filter(|_| !is_too_large(&error));
            to_js(&json!({"cause": phrase(&explained(messages::CANNOT_READ_GRID, error)), "kind": kind}))
        };
        let (input, settings) = (Input::bytes(bytes), Settings(from_js(settings)));
        let (grid, reading_milliseconds) = timed(|| Grid::read(&input, &settings));
        let grid = grid.map_err(|(kind, error)| refusal(kind, error))?;
        let solution = Solution::of(&grid, &settings).map_err(|error| refusal(grid.kind(), error))?;
        Ok(Self { settings, grid, reading_milliseconds, solution })
    }

    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self) -> JsValue {
        let Solution { number, meaning, details, ends, drainage, milliseconds, picture, .. } = &self.solution;
        let metadata = self.grid.metadata();
        let notes =
            metadata.notes().iter().chain(drainage.iter().flat_map(|arrows| arrows.metadata().notes()));
        to_js(&json!({
            "kind": self.grid.kind(),
            "rows": metadata.shape().rows,
            "cols": metadata.shape().cols,
            "answer": {"number": number, "meaning": phrase(meaning), "details": phrase(details)},
            "ends": ends.map(|ends| ends.map(|Cell { row, col }| [row, col])),
            "notes": notes.map(|note| note.render(Dialect::CommandLine)).collect::<Vec<_>>(),
            "milliseconds": {"reading": self.reading_milliseconds, "solving": milliseconds},
            "key": picture.key(),
            "results": results::names(&self.grid),
        }))
    }

    /// The picture of some cells.
    pub fn detail(&self, top: usize, left: usize, rows: usize, cols: usize) -> Result<Detail> {
        let detail =
            self.solution.picture.detail(Rect { top, left, rows, cols }, self.solution.arrows(&self.grid))?;
        Ok(Detail { width: detail.width, pixels: Clamped(detail.pixels) })
    }

    /// The bytes of `picture.png`, or of a result with an extension that names its format.
    pub fn save(&self, file: &str) -> Result<Vec<u8>> {
        if file == "picture.png" {
            return Ok(self.solution.picture.png());
        }
        let written = results::write(file, &self.grid, &self.settings, &self.solution);
        Ok(written.map_err(|error| explained(messages::CANNOT_WRITE, error))?)
    }
}
