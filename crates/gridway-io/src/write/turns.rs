//! Lists the turns of a repair.

use std::io::{self, Write};

use gridway_core::arrows::{ARROWS, Arrow, encode};
use gridway_core::window::{Source, read_range};
use gridway_core::{Cell, Result};
use serde_json::Value;

use super::output::{Output, OutputKind};
use crate::read::{ArrowFile, StoredAs};
use crate::save::Finished;

/// Where a list of turns can go.
pub const TURNS_FILE: OutputKind = OutputKind::Other(&["csv", "json", "txt"]);

/// Writes each turned cell with its old and its new arrow, as the input spells those, and on a placed grid its centre.
pub fn write_turns(output: &Output, input: &ArrowFile, turns: &[(Cell, Arrow)]) -> Result<Finished> {
    let meaning = input.meaning();
    let spell = |arrow| match (&input.stored_as, meaning.orientation.inverse().apply(arrow)) {
        (StoredAs::Symbols(style), compass) => Ok(Value::from(style.symbol(compass))),
        (StoredAs::Numbers(_), compass) => encode(meaning.encoding, compass).map(Value::from),
    };
    output.destination.write_with(|out| {
        let is_json = output.extension() == "json";
        let transform = input.place.transform();
        let header = if transform.is_some() { "row,col,old,new,x,y\n" } else { "row,col,old,new\n" };
        out.write_all(if is_json { "[" } else { header }.as_bytes())?;
        for (nth, &(cell @ Cell { row, col }, arrow)) in turns.iter().enumerate() {
            let mut code = [0];
            read_range(input, input.shape().index(cell), &mut code).map_err(io::Error::other)?;
            let [old, new] =
                [ARROWS[usize::from(code[0])], arrow].map(|arrow| spell(arrow).map_err(io::Error::other));
            let mut fields = vec![("row", row.into()), ("col", col.into()), ("old", old?), ("new", new?)];
            if let Some((x, y)) = transform.map(|transform| transform.xy(cell)) {
                fields.extend([("x", x.into()), ("y", y.into())]);
            }
            if is_json {
                write!(out, "{}\n{}", if nth == 0 { "" } else { "," }, Value::from_iter(fields))?;
            } else {
                let text = |(_, it): (_, Value)| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
                writeln!(out, "{}", Vec::from_iter(fields.into_iter().map(text)).join(","))?;
            }
        }
        out.write_all(if is_json { b"\n]\n" } else { b"" })
    })
}
