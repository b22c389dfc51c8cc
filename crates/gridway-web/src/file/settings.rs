//! How a file is to be read. Each setting has the name and the spelling of the command's flag.

use gridway::internal::{Maybe, moves_for};
use gridway::{
    Arrows, ArrowsBuilder, Cell, CostMap, CostMapBuilder, Encoding, Error, Heights, HeightsBuilder, Moves,
    Result, Terrain, Walls, WallsBuilder,
};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::MOST_CELLS;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Kind = "walls" | "arrows" | "heights" | "costs";
export type Cell = [row: number, col: number];
export type Flag =
  "encoding" | "nodata" | "first-row" | "wall" | "open" | "solid" | "threshold" | "layer" | "wall-property" | "cost";
export type Settings = Partial<Record<Flag, string> & { kind: Kind; from: Cell; to: Cell; diagonal: boolean }>;
"#;

/// The names that the setting `encoding` takes.
#[wasm_bindgen]
pub fn encodings() -> Vec<String> {
    Encoding::ALL.iter().map(ToString::to_string).collect()
}

pub struct Settings(pub Value);

impl Settings {
    pub fn text(&self, flag: &str) -> Option<&str> {
        self.0[flag].as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    /// The start and the goal, in place of the grid's own.
    pub fn ends(&self, own: (Cell, Cell)) -> [Cell; 2] {
        let cell = |flag: &str| {
            let [row, col] = [0, 1].map(|axis| usize::try_from(self.0[flag][axis].as_u64()?).ok());
            Some(Cell { row: row?, col: col? })
        };
        [cell("from").unwrap_or(own.0), cell("to").unwrap_or(own.1)]
    }

    pub fn moves(&self) -> Moves {
        moves_for(self.0["diagonal"] == true, false)
    }

    pub fn walls(&self) -> Result<WallsBuilder> {
        let mut builder = Walls::builder().max_cells(MOST_CELLS);
        for (flag, terrain) in [("wall", Terrain::Wall), ("open", Terrain::Open), ("solid", Terrain::Solid)] {
            builder = self
                .text(flag)
                .into_iter()
                .try_fold(builder, |builder, list| builder.words(terrain, list))?;
        }
        let threshold = self.text("threshold").map(|word| number("threshold", word, "128")).transpose()?;
        Ok(builder
            .maybe(threshold, WallsBuilder::threshold)
            .maybe(self.text("layer"), WallsBuilder::layer)
            .maybe(self.text("wall-property"), WallsBuilder::wall_property))
    }

    pub fn costs(&self) -> Result<CostMapBuilder> {
        self.text("cost")
            .into_iter()
            .try_fold(CostMap::builder().walls(self.walls()?), CostMapBuilder::cost_list)
    }

    pub fn arrows(&self) -> Result<ArrowsBuilder> {
        let encoding = self.text("encoding").map(str::parse).transpose()?;
        let first_row = self.text("first-row").map(str::parse).transpose()?;
        let builder = Arrows::builder().max_cells(MOST_CELLS).maybe(encoding, ArrowsBuilder::encoding);
        Ok(builder.maybe(first_row, ArrowsBuilder::first_row).nodata_values(self.nodata()?))
    }

    pub fn heights(&self) -> Result<HeightsBuilder> {
        Ok(Heights::builder().max_cells(MOST_CELLS).nodata_values(self.nodata()?))
    }

    fn nodata(&self) -> Result<Vec<f64>> {
        let words = self.text("nodata").into_iter().flat_map(|list| list.split(','));
        words.map(|word| number("nodata", word, "-9999")).collect()
    }
}

fn number(flag: &str, word: &str, example: &str) -> Result<f64> {
    let refusal = || format!("--{flag} cannot take {word:?}; expected a number, such as {example}");
    word.trim().parse().map_err(|_| Error::argument(refusal()))
}
