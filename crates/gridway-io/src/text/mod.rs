//! Grids as text, in all the ways that people save them.
//!
//! [`lines`] turns a stream into lines, [`layout`] tells from the first few what the rest must be, and
//! one reader for each kind of body takes it from there. [`clean`] reads the judges' form by window.

mod alphabet;
mod clean;
mod esri_ascii;
mod fields;
mod json;
mod layout;
mod lines;
mod moving_ai;
mod outline;
mod spaces;
mod symbols;
mod table;
mod unicode;

use std::io::Read;
use std::sync::Arc;

use gridway_core::numbers::Raster;
use gridway_core::walls::{WallGrid, WallGridBuilder};
use gridway_core::window::Source;
use gridway_core::{Error, Grid, Result, Shape, arrows::ArrowGrid};

pub(crate) use alphabet::Style;
use layout::{Body, Layout};
use lines::Lines;
pub use unicode::decode_text;
#[cfg(feature = "files")]
pub(crate) use {
    clean::open_clean,
    lines::{SAMPLE, quote},
    unicode::to_utf8,
};

use crate::options::{Reading, Want};
use crate::store::{Bytes, Spool};

/// What a file turned out to hold.
pub(crate) enum Content {
    Arrows(Arrows, Style),
    Walls(WallGrid),
    Numbers(Arc<dyn Raster>),
}

/// Arrow codes.
pub(crate) enum Arrows {
    Held(ArrowGrid),
    Lazy(Box<dyn Source<u8> + Send>),
}

/// Reads a stream of text in any form.
pub(crate) fn read<'a>(stream: Box<dyn Read + 'a>, reading: &mut Reading<'_>) -> Result<Content> {
    let mut lines = Lines::new(unicode::to_utf8(stream)?, reading.max_bytes(None));
    let sample = lines.sample()?;
    if esri_ascii::begins(sample) {
        return esri_ascii::read(&mut lines, reading);
    }
    if moving_ai::begins(sample) {
        return moving_ai::read(&mut lines, reading);
    }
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
            let mut cells = Cells::new(&layout, reading);
            let mut reader = symbols::Reader::new(alphabet, layout.outline(&mut lines, reading)?, reading)?;
            reader.may_be_arrows = !layout.has_walls;
            let shape = reader.read(&mut lines, &mut |codes| cells.push(codes))?;
            cells.finish(shape, layout.style(reader.alphabet(), shape), reading)
        }
    }
}

/// Gathers the codes of a grid of symbols.
enum Cells {
    Arrows(Spool),
    Walls(WallGridBuilder),
}

impl Cells {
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

    fn finish(self, shape: Shape, style: Style, reading: &Reading<'_>) -> Result<Content> {
        let arrows = match self {
            Self::Walls(builder) => return builder.finish(shape).map(Content::Walls),
            Self::Arrows(spool) => match spool.finish()? {
                Bytes::Memory(codes) => {
                    let codes = Grid::from_vec(shape.rows, shape.cols, Arc::unwrap_or_clone(codes))?;
                    Arrows::Held(ArrowGrid::from_codes(codes)?)
                }
                file => Arrows::Lazy(Box::new(clean::FixedRows::of_codes(file, shape, reading))),
            },
        };
        Ok(Content::Arrows(arrows, style))
    }
}

/// The error for a file of walls where arrows or weights are wanted. `what` says what the file is.
pub(crate) fn holds_walls(what: &str, want: Want<'_>) -> Error {
    let message = gridway_core::Message::new(format!("this is {what}, which holds walls and not "));
    Error::input(match want {
        Want::Numbers => message.text("weights; give those as .npy, GeoTIFF, ESRI ASCII or CSV"),
        _ => message.text("arrows; use ").each("`Walls`", "`gridway breach`", "`gridway.Walls`"),
    })
}
