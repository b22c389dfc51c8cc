//! The grid that is drawn, and its answer.

use gridway::internal::Dialect;
use gridway::{Arrows, Input, Note, Walls};
use gridway_learn::sketch::{self, Fill, Mark};
use gridway_learn::{PROBLEMS, Phrase, Problem, say};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::MOST_CELLS;
use crate::json::{Result, phrase, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Fill = "blank" | "snake" | "maze" | "caves" | "noise";
export interface Answer { number: number | null; meaning: Phrase; details: Phrase }
"#;

/// Cells are numbered from 0 in row order.
#[wasm_bindgen]
pub struct Sketch(sketch::Sketch);

#[wasm_bindgen]
impl Sketch {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Self> {
        Ok(Self(sketch::Sketch::from_link(link)?))
    }

    /// The link of the grid that a visitor sees first.
    pub fn example(has_walls: bool) -> String {
        if has_walls { sketch::Sketch::breach_example() } else { sketch::Sketch::escape_example() }.to_link()
    }

    #[wasm_bindgen(js_name = mostSide)]
    pub fn most_side() -> usize {
        sketch::Sketch::MOST_SIDE
    }

    #[wasm_bindgen(js_name = fromInput, unchecked_return_type = "{ link: string; how: Phrase }")]
    pub fn from_input(text: &str, likely_problem: &str) -> Result<JsValue> {
        let (sketch, how) = sketch::Sketch::from_input(text, Problem::find(likely_problem)?)
            .or_else(|error| plain_grid(text).unwrap_or(Err(error)))?;
        Ok(to_js(&json!({"link": sketch.to_link(), "how": phrase(&how)})))
    }

    #[wasm_bindgen(js_name = toInput, unchecked_return_type = "{ text: string; warning: Phrase | null }")]
    pub fn to_input(&self, problem: &str) -> Result<JsValue> {
        let (text, warning) = self.0.to_input(Problem::find(problem)?)?;
        Ok(to_js(&json!({"text": text, "warning": warning.as_ref().map(phrase)})))
    }

    /// The names of the problems that have such grids.
    pub fn problems(&self) -> Vec<String> {
        PROBLEMS
            .iter()
            .filter(|problem| self.0.suits(problem))
            .map(|problem| problem.name.to_owned())
            .collect()
    }

    #[wasm_bindgen(getter)]
    pub fn link(&self) -> String {
        self.0.to_link()
    }

    #[wasm_bindgen(getter)]
    pub fn rows(&self) -> usize {
        self.0.shape().rows
    }

    #[wasm_bindgen(getter)]
    pub fn cols(&self) -> usize {
        self.0.shape().cols
    }

    /// The start and the goal, or nothing for arrows.
    #[wasm_bindgen(getter)]
    pub fn ends(&self) -> Vec<usize> {
        self.0.ends().into_iter().flatten().map(|end| self.0.shape().index(end)).collect()
    }

    pub fn code(&self, cell: usize) -> u8 {
        self.0.codes().get(cell).copied().unwrap_or_default()
    }

    pub fn paint(&mut self, cell: usize, code: u8) {
        self.0.paint(cell, code);
    }

    #[wasm_bindgen(js_name = moveEnd)]
    pub fn move_end(&mut self, end: usize, cell: usize) {
        self.0.move_end(end, cell);
    }

    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        self.0 = self.0.resized((rows, cols).into())?;
        Ok(())
    }

    pub fn fill(&mut self, #[wasm_bindgen(unchecked_param_type = "Fill")] fill: &str, seed: u32) {
        let fill = match fill {
            "snake" => Fill::Snake,
            "maze" => Fill::Maze,
            "caves" => Fill::Caves,
            "noise" => Fill::Noise,
            _ => Fill::Blank,
        };
        self.0 = self.0.filled(fill, seed.into());
    }

    pub fn solve(&self, repairs: bool) -> Result<Solved> {
        Ok(Solved(if repairs { self.0.repair() } else { self.0.solve() }?))
    }
}

/// The sketch of a text that the command reads as walls or as arrows, and how it was read.
fn plain_grid(text: &str) -> Option<gridway_learn::Result<(sketch::Sketch, Phrase)>> {
    let input = Input::bytes(text.as_bytes().to_vec());
    let how = |notes: &[Note]| {
        let notes = notes.iter().map(|note| Phrase::from_fn(|_| note.render(Dialect::CommandLine)));
        Phrase::join(&Vec::from_iter([say!(READ_AS_GRID)].into_iter().chain(notes)), '\n')
    };
    let (how, sketch) = if let Ok(walls) = Walls::builder().max_cells(MOST_CELLS).read_from(&input) {
        let ends = [walls.start(), walls.goal()];
        (how(walls.metadata().notes()), sketch::Sketch::from_walls(&walls.into_engine_grid(), ends))
    } else {
        let arrows = Arrows::builder().max_cells(MOST_CELLS).read_from(&input).ok()?;
        (how(arrows.metadata().notes()), sketch::Sketch::from_arrows(&arrows.into_engine_grid()))
    };
    Some(sketch.map(|sketch| (sketch, how)))
}

#[wasm_bindgen]
pub struct Solved(sketch::Solved);

#[wasm_bindgen]
impl Solved {
    /// The link of the grid as it is shown.
    #[wasm_bindgen(getter)]
    pub fn link(&self) -> String {
        self.0.sketch.to_link()
    }

    #[wasm_bindgen(getter)]
    pub fn codes(&self) -> Vec<u8> {
        self.0.sketch.codes().to_vec()
    }

    /// For each cell, an index into `markNames()`.
    #[wasm_bindgen(getter)]
    pub fn marks(&self) -> Vec<u8> {
        self.0.marks.iter().map(|&mark| mark as u8).collect()
    }

    #[wasm_bindgen(getter)]
    pub fn route(&self) -> Vec<usize> {
        self.0.route.iter().map(|&cell| self.0.sketch.shape().index(cell)).collect()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Answer")]
    pub fn answer(&self) -> JsValue {
        let sketch::Solved { number, meaning, details, .. } = &self.0;
        to_js(&json!({"number": number, "meaning": phrase(meaning), "details": phrase(details)}))
    }
}

#[wasm_bindgen(js_name = markNames, unchecked_return_type = "Phrase[]")]
pub fn mark_names() -> JsValue {
    to_js(&Mark::ALL.iter().map(|mark| phrase(&mark.name())).collect())
}
