//! Reads a text that has no header to tell its format, with the reader that its layout calls for.

use std::sync::Arc;

use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::WallGridBuilder;
use gridway_core::{Grid, Result, Shape};

use super::fixed_rows::FixedRows;
use super::layout::{Body, Layout};
use super::lines::Lines;
use super::symbols::SymbolReader;
use super::{json, spaces, table};
use crate::alphabet::Style;
use crate::content::{ArrowCodes, Cells};
use crate::reading::{Reading, Want};
use crate::store::{Bytes, Spool};

pub(crate) fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<Cells> {
    let sample = lines.sample()?;
    let layout = if let Some((start, size)) = json::find(sample, reading) {
        lines = json::rows(lines, start, reading.max_bytes(None));
        Layout::of_list(lines.sample()?, size, reading)?
    } else {
        Layout::of_text(sample, reading)?
    };
    reading.notes.extend(layout.title_note());
    lines.skip(layout.start, layout.skipped_lines);
    match layout.body {
        Body::Table => table::read(&mut lines, &layout, reading),
        Body::Spaces => spaces::read(&mut lines, &layout, reading),
        Body::Symbols(alphabet) => {
            let mut cells = Gatherer::new(&layout, reading);
            let mut reader = SymbolReader::new(alphabet, layout.outline(&mut lines, reading)?, reading)?;
            reader.may_be_arrows = !layout.has_walls;
            let shape = reader.read(&mut lines, &mut |codes| cells.push(codes))?;
            cells.finish(shape, layout.style(reader.alphabet(), shape), reading)
        }
    }
}

/// Gathers the codes of a grid of symbols.
enum Gatherer {
    Arrows(Spool),
    Walls(WallGridBuilder),
}

impl Gatherer {
    fn new(layout: &Layout, reading: &Reading<'_>) -> Self {
        match reading.want {
            Want::Walls(_) => Self::Walls(WallGridBuilder::new(reading.machine.simd)),
            _ => {
                let mut spool = Spool::for_cells(reading.options);
                if let Some(shape) = layout.size.as_ref().and_then(|size| size.check(reading).ok()) {
                    spool.expect(shape.cells());
                }
                Self::Arrows(spool)
            }
        }
    }

    fn push(&mut self, codes: &[u8]) -> Result<()> {
        match self {
            Self::Arrows(spool) => spool.push(codes),
            Self::Walls(builder) => builder.push(codes),
        }
    }

    fn finish(self, shape: Shape, style: Style, reading: &Reading<'_>) -> Result<Cells> {
        let arrows = match self {
            Self::Walls(builder) => return builder.finish(shape).map(Cells::Walls),
            Self::Arrows(spool) => match spool.finish()? {
                Bytes::Memory(codes) => {
                    let codes = Grid::from_vec(shape.rows, shape.cols, Arc::unwrap_or_clone(codes))?;
                    ArrowCodes::Held(ArrowGrid::from_codes(codes)?)
                }
                file => ArrowCodes::Lazy(Box::new(FixedRows::of_codes(file, shape, reading))),
            },
        };
        Ok(Cells::Arrows(arrows, style))
    }
}
