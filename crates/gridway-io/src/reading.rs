//! One reading of one file: what is asked of it, and the limits that follow.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridway_core::arrows::Orientation;
use gridway_core::numbers::{NumberType, Raster};
use gridway_core::walls::WallDecoder;
use gridway_core::{Error, ErrorKind, Machine, Message, Note, Result, Shape};

use crate::input::Input;
use crate::marks::Marks;
use crate::options::{ArrowOptions, MAX_CELLS, MAX_CELLS_OF_SMALL_FILE, ReadOptions, WallOptions};
use crate::store::Stamp;
use crate::wall_codes::WallCodes;

const SMALL_FILE: u64 = 16 << 20;

/// No format spends more bytes than this on a cell.
const BYTES_PER_CELL: u64 = 64;

/// What the caller expects a file to hold.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Want<'a> {
    Arrows(&'a ArrowOptions),
    Walls(&'a WallOptions),
    /// `what` they are and the `formats` that hold numbers, for the error if this file does not.
    Numbers {
        what: &'a str,
        formats: &'a str,
    },
    /// The numbers of a text that is no drawing of walls, where [`Reading::keeps_numbers`].
    Costs,
}

/// What is asked, and what is learnt on the way.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    /// `None` for a string.
    pub input: Option<&'a Input>,
    pub want: Want<'a>,
    /// Whether walls are wanted only of a map, and numbers are wanted as they are.
    pub keeps_numbers: bool,
    /// Whether the file is one of those of a mosaic.
    pub is_source: bool,
    pub options: ReadOptions,
    pub machine: Machine,
    /// The shape that the grid should have, if that is known.
    pub shape: Option<Shape>,
    /// The length of the file as it is stored, unless it is a pipe.
    pub stored_len: Option<u64>,
    /// Whether a header or the user has said how large the grid may be.
    pub is_bounded: Arc<AtomicBool>,
    /// How the file was when it was opened, if it is on a disk.
    pub stamp: Option<Stamp>,
    pub marks: Marks,
    pub notes: Vec<Note>,
}

impl<'a> Reading<'a> {
    pub fn new(want: Want<'a>, options: ReadOptions, machine: Machine) -> Self {
        Self {
            input: None,
            want,
            keeps_numbers: false,
            is_source: false,
            options,
            machine,
            shape: None,
            stored_len: None,
            is_bounded: Arc::new(options.max_cells.is_some().into()),
            stamp: None,
            marks: Marks::default(),
            notes: Vec::new(),
        }
    }

    pub fn for_costs(walls: &'a WallOptions, options: ReadOptions, machine: Machine) -> Self {
        let keeps_numbers = walls.legend.is_empty() && walls.given_symbols().next().is_none();
        Self { keeps_numbers, ..Self::new(Want::Walls(walls), options, machine) }
    }

    /// The options for walls, or the error that a file of this sort holds nothing else.
    pub fn wall_options(&self, what: &str) -> Result<&'a WallOptions> {
        match self.want {
            Want::Walls(options) => Ok(options),
            want => Err(holds_walls(what, want)),
        }
    }

    pub fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(Note::new(note));
    }

    pub fn warn(&mut self, warning: impl Into<Message>) {
        self.notes.push(Note::warning(warning));
    }

    /// Whether a value means anything. Any number is a weight.
    pub fn knows(&self, value: f64) -> bool {
        match self.want {
            Want::Arrows(options) => {
                let meaning = options.meaning(Orientation::default());
                options.nodata.contains(&value) || meaning.compass_point(value, NumberType::F64).is_some()
            }
            Want::Walls(options) => options.knows(value),
            Want::Numbers { .. } | Want::Costs => true,
        }
    }

    /// Reads numbers as walls.
    pub fn decode_walls(&mut self, raster: &dyn Raster, options: &WallOptions) -> Result<WallCodes> {
        let priced = options.offers_prices().then(|| Vec::from_iter(options.priced_values()));
        let decoder = WallDecoder::with_prices(raster, &options.legend, priced.as_deref(), self.machine)?;
        let codes = WallCodes::from_source(&decoder, options, self.machine)?;
        self.notes.extend(raster.declared().unscaled_note().into_iter().chain(decoder.warning()));
        Ok(codes)
    }

    pub fn max_cells(&self) -> u64 {
        let is_small = self.stored_len.is_some_and(|len| len < SMALL_FILE);
        self.options.max_cells.unwrap_or(if is_small { MAX_CELLS_OF_SMALL_FILE } else { MAX_CELLS })
    }

    /// Checks the size that a header declares.
    pub fn declared(&self, rows: u64, cols: u64) -> Result<Shape> {
        let cells = u128::from(rows) * u128::from(cols);
        let limit = self.max_cells();
        if cells > u128::from(limit) {
            let cause = format!("the file declares {rows} x {cols} cells, more than the limit of {limit}");
            return Err(too_large(cause, u64::try_from(cells).ok()));
        }
        self.is_bounded.store(true, Relaxed);
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        Shape::new(side(rows), side(cols))
    }

    /// Checks the cells met so far in a file that declares no size.
    pub fn check_cells(&self, cells: usize) -> Result<()> {
        let limit = self.max_cells();
        if cells as u64 <= limit {
            return Ok(());
        }
        Err(too_large(format!("the file holds more than the limit of {limit} cells"), None))
    }

    /// How many bytes a stream may give.
    pub fn max_bytes(&self, declared: Option<Shape>) -> u64 {
        let declared = declared.filter(|_| self.options.max_cells.is_none());
        let cells = declared.map_or(self.max_cells(), |shape| shape.cells() as u64);
        cells.saturating_mul(BYTES_PER_CELL).saturating_add(16 << 20)
    }
}

/// An error for a file past the limit, which names the setting that raises it.
pub(crate) fn too_large(cause: String, needed: Option<u64>) -> Error {
    let message = Message::new(cause).text("; if it really is that large, raise the limit with ");
    let value = needed.map_or_else(|| "N".to_owned(), |cells| cells.to_string());
    Error::new(ErrorKind::Limit, message.setting("max_cells", value))
}

/// The error for a file of walls where arrows or weights are wanted. `what` says what the file is.
pub(crate) fn holds_walls(what: &str, want: Want<'_>) -> Error {
    let message = Message::new(format!("this is {what}, which holds walls and not "));
    Error::input(match want {
        Want::Numbers { what, formats } => message.text(format!("{what}; give those as {formats}")),
        Want::Costs => message.text("costs; remove the lines above its first row"),
        _ => message.text("arrows; use ").each("`Walls`", "`gridway breach`", "`gridway.Walls`"),
    })
}
