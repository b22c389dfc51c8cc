//! Lists the turns of a repair.

use std::io::{self, Write};

use gridway_core::arrows::{ARROWS, Arrow, encode};
use gridway_core::window::{Source, read_range};
use gridway_core::{Cell, Result};
use serde_json::{Value, json};

use super::output::{Output, OutputKind};
use crate::read::{ArrowFile, StoredAs};
use crate::save::Finished;

/// Where a list of turns can go.
pub const TURNS_FILE: OutputKind = OutputKind::Other(&["csv", "json", "txt"]);

/// Writes each turned cell with its old and its new arrow, as the input spells those.
pub fn write_turns(output: &Output, input: &ArrowFile, turns: &[(Cell, Arrow)]) -> Result<Finished> {
    let meaning = input.meaning();
    let spell = |arrow| match (&input.stored_as, meaning.orientation.inverse().apply(arrow)) {
        (StoredAs::Symbols(style), compass) => Ok(Value::from(style.symbol(compass))),
        (StoredAs::Numbers(_), compass) => encode(meaning.encoding, compass).map(Value::from),
    };
    output.destination.write_with(|out| {
        let is_json = output.extension() == "json";
        out.write_all(if is_json { b"[" } else { b"row,col,old,new\n" })?;
        for (nth, &(cell @ Cell { row, col }, arrow)) in turns.iter().enumerate() {
            let mut code = [0];
            read_range(input, input.shape().index(cell), &mut code).map_err(io::Error::other)?;
            let [old, new] =
                [ARROWS[usize::from(code[0])], arrow].map(|arrow| spell(arrow).map_err(io::Error::other));
            let (old, new) = (old?, new?);
            if is_json {
                let turn = json!({"row": row, "col": col, "old": old, "new": new});
                write!(out, "{}\n{turn}", if nth == 0 { "" } else { "," })?;
            } else {
                let [old, new] =
                    [old, new].map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
                writeln!(out, "{row},{col},{old},{new}")?;
            }
        }
        out.write_all(if is_json { b"\n]\n" } else { b"" })
    })
}
