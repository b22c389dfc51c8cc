//! Reads the maps of the MovingAI benchmarks.

use gridway_core::window::Source;
use gridway_core::{Error, Result};

use super::reader::{Holds, ReadMethod, Reader};
use crate::alphabet::Alphabet;
use crate::content::{Cells, Content};
use crate::reading::Reading;
use crate::text::{Line, Lines, Outline, SymbolReader};

pub(super) const READER: Reader = Reader { begins, holds: Holds::Walls, method: ReadMethod::Lines(read) };

fn begins(sample: &[u8]) -> bool {
    let head = Line::new(1, &sample[..sample.len().min(256)]).text.to_ascii_lowercase();
    let words: Vec<&str> = head.split_ascii_whitespace().take(3).collect();
    matches!(*words, ["type", _, "height" | "width"])
}

fn read(lines: &mut Lines<'_>, reading: &mut Reading<'_>) -> Result<Content> {
    reading.wall_options("a MovingAI map")?;
    let (mut rows, mut cols) = (None, None);
    let declared = loop {
        let line = lines.next()?.ok_or_else(|| Error::input("the MovingAI header has no line 'map'"))?;
        let text = line.text.to_ascii_lowercase();
        let side = |word: &str| word.parse().map_err(|_| line.error(0, "expected a whole number of cells"));
        match (&*text.split_ascii_whitespace().take(3).collect::<Vec<_>>(), rows, cols) {
            ([] | ["type", _], ..) => {}
            (["height", word], ..) => rows = Some(side(word)?),
            (["width", word], ..) => cols = Some(side(word)?),
            (["map"], Some(rows), Some(cols)) => break reading.declared(rows, cols)?,
            _ => return Err(line.error(0, "expected the lines 'height N', 'width N' and then 'map'")),
        }
    };
    lines.max_bytes = reading.max_bytes(Some(declared));
    let cells = SymbolReader::new(Alphabet::MovingAi, reading).read(lines, Outline::plain(), reading)?;
    match &cells {
        Cells::Walls(grid) if grid.shape() != declared => {
            Err(Error::input(format!("the header declares {declared}, but the map has {}", grid.shape())))
        }
        _ => Ok(cells.into()),
    }
}
