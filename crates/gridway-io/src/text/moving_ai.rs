//! Reads the maps of the MovingAI benchmarks.

use gridway_core::walls::WallGridBuilder;
use gridway_core::{Error, Result};

use super::alphabet::Alphabet;
use super::lines::{Line, Lines};
use super::outline::Outline;
use super::symbols::Reader;
use super::{Content, holds_walls};
use crate::options::{Reading, Want};

pub(super) fn begins(sample: &[u8]) -> bool {
    let head = Line::new(1, &sample[..sample.len().min(256)]).text.to_ascii_lowercase();
    let words: Vec<&str> = head.split_ascii_whitespace().take(3).collect();
    matches!(*words, ["type", _, "height" | "width"])
}

pub(super) fn read(lines: &mut Lines<'_>, reading: &mut Reading<'_>) -> Result<Content> {
    if !matches!(reading.want, Want::Walls(_)) {
        return Err(holds_walls("a MovingAI map", reading.want));
    }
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
    let mut builder = WallGridBuilder::new(reading.machine.simd);
    let mut reader = Reader::new(Alphabet::MovingAi, Outline::new(None), reading)?;
    let shape = reader.read(lines, &mut |codes| builder.push(codes))?;
    if shape != declared {
        return Err(Error::input(format!("the header declares {declared}, but the map has {shape}")));
    }
    builder.finish(shape).map(Content::Walls)
}
