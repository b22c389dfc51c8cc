//! What the user asks of a reader.

use gridway_core::arrows::{Encoding, Meaning, Orientation};
use gridway_core::walls::{Legend, Terrain};
use gridway_core::{Error, ErrorKind, Message, Result, memory};

use crate::prices::Priced;

/// The most cells that a file may hold, unless [`ReadOptions::max_cells`] says otherwise.
pub const MAX_CELLS: u64 = 100_000_000_000;

/// The same for a file under 16 MB, which can only declare or inflate to that many.
pub const MAX_CELLS_OF_SMALL_FILE: u64 = 5_000_000_000;

/// How any file is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The most cells to accept, in place of [`MAX_CELLS`] and [`MAX_CELLS_OF_SMALL_FILE`].
    pub max_cells: Option<u64>,
    /// Under a limit, what cannot be read by window goes to an unnamed temporary file, and never to memory.
    pub memory: Option<MemoryLimit>,
    /// Tells how many bytes of memory are at hand. It is asked only once a stream has proved large.
    pub at_hand: Option<fn() -> u64>,
}

/// A limit that the user has set on the whole process's memory.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimit {
    /// The limit.
    pub bytes: u64,
    /// How much of it is taken before any file is read.
    pub held: u64,
}

impl MemoryLimit {
    /// Whether there is room for a part of a file that takes so many bytes to read.
    pub(crate) fn allows(self, needed: u64) -> bool {
        self.held + needed <= self.bytes
    }

    /// The error for a part that there is no room for. `what` names it.
    pub(crate) fn refusal(self, needed: u64, what: &str) -> Error {
        let cause = format!(
            " is too little for {what}; save the grid as .npy or as a tiled, deflated GeoTIFF, or use "
        );
        Error::new(
            ErrorKind::Memory,
            Self::setting(self.bytes).text(cause).then(Self::enough_for(self.held + needed)),
        )
    }

    /// The setting that serves the next run of a job that needs so much. The starting size of a process varies.
    pub fn enough_for(bytes: u64) -> Message {
        Self::setting(bytes + (2 << 20))
    }

    /// A limit as the user would set it.
    pub fn setting(bytes: u64) -> Message {
        let size = if bytes < 1 << 20 { format!("{bytes} (bytes)") } else { memory::describe(bytes) };
        Message::default().each(
            &format!(".memory({bytes})"),
            &format!("--memory {size}"),
            &format!("memory={bytes}"),
        )
    }
}

/// How numbers are read as arrows.
#[derive(Clone, Debug, Default)]
pub struct ArrowOptions {
    /// The encoding that the user named.
    pub encoding: Option<Encoding>,
    /// The values of void cells, in place of the file's own.
    pub nodata: Vec<f64>,
}

impl ArrowOptions {
    /// What they make of the numbers of a grid.
    pub fn meaning(&self, orientation: Orientation) -> Meaning {
        Meaning { encoding: self.encoding.unwrap_or_default(), nodata: self.nodata.clone(), orientation }
    }
}

/// How numbers, symbols and pixels are read as walls.
#[derive(Clone, Debug, Default)]
pub struct WallOptions {
    /// The values that the user named.
    pub legend: Legend,
    /// The grey, from 0 to 255, below which a pixel is a wall.
    pub threshold: Option<f64>,
    /// The symbols that the user named, none of them a digit.
    pub symbols: Vec<(char, Terrain)>,
    /// The symbols whose cells are asked for. They are open unless they are named.
    pub marks: Vec<char>,
    /// What the unknown cells of a map are.
    pub unknown: Option<Terrain>,
    /// The same where `unknown` is not given, for a ROS map alone. No other format minds it.
    pub default_unknown: Option<Terrain>,
    /// The name of a Tiled map's layer, alone or after those of its groups.
    pub layer: Option<String>,
    /// The property that makes a wall of a tile of a Tiled map.
    pub wall_property: Option<String>,
    /// What has a cost of its own. It changes the meaning of no other cell.
    pub priced: Vec<Priced>,
    /// Whether the user could price things, though perhaps none are. Errors then offer that.
    pub can_price: bool,
}

impl WallOptions {
    /// Refuses a value or a symbol that is named twice with different meanings.
    pub fn check(&self) -> Result<()> {
        match self.symbols.iter().find(|&&(symbol, terrain)| self.named(symbol) != Some(terrain)) {
            Some((symbol, _)) => {
                Err(Error::argument(format!("the symbol {symbol:?} is named twice; give it one meaning")))
            }
            None => self.legend.check().and_then(|()| self.check_prices()),
        }
    }

    /// Refuses what only a text can have, for a grid that is none.
    pub(crate) fn refuse_symbols(&self) -> Result<()> {
        let Some(symbol) = self.given_symbols().next() else { return Ok(()) };
        Err(Error::argument(format!(
            "{symbol:?} is a symbol, but this grid holds none; name its values as numbers"
        )))
    }

    /// Refuses what only a Tiled map can have, for a grid that is none.
    pub(crate) fn refuse_tile_settings(&self) -> Result<()> {
        let name = match (&self.layer, &self.wall_property) {
            (None, None) => return Ok(()),
            (Some(_), _) => "layer",
            (None, Some(_)) => "wall_property",
        };
        let message =
            Message::default().setting(name, "").text(" is for the files of Tiled maps (.tmx, .tmj); ");
        Err(Error::argument(
            message.text("for this grid, name the values of walls with ").setting("wall", ""),
        ))
    }

    /// The symbols that are named or priced.
    pub(crate) fn given_symbols(&self) -> impl Iterator<Item = char> {
        self.symbols.iter().map(|named| named.0).chain(self.priced_symbols().map(|priced| priced.0))
    }

    /// Whether a symbol is named or priced.
    pub(crate) fn gives_symbol(&self, symbol: char) -> bool {
        self.given_symbols().any(|given| given == symbol)
    }

    /// Whether a value is named or priced.
    pub(crate) fn gives_value(&self, value: f64) -> bool {
        self.legend.named(value).is_some() || self.priced_value(value).is_some()
    }

    /// Whether a value means anything.
    pub(crate) fn knows(&self, value: f64) -> bool {
        self.legend.terrain(value).is_some() || self.priced_value(value).is_some()
    }

    /// Whether any value or symbol is named or priced.
    pub(crate) fn gives_any(&self) -> bool {
        !(self.legend.is_empty() && self.symbols.is_empty() && self.priced.is_empty())
    }

    pub(crate) fn named(&self, symbol: char) -> Option<Terrain> {
        self.symbols.iter().find(|named| named.0 == symbol).map(|named| named.1)
    }

    /// What a symbol is that has no meaning of its own, if others are named as just one of walls and open cells.
    pub(crate) fn other_symbols(&self) -> Option<Terrain> {
        let names =
            |terrain, numbers: &[f64]| !numbers.is_empty() || self.symbols.iter().any(|it| it.1 == terrain);
        match (names(Terrain::Wall, &self.legend.wall), names(Terrain::Open, &self.legend.open)) {
            _ if self.symbols.is_empty() => None,
            (true, false) => Some(Terrain::Open),
            (false, true) => Some(Terrain::Wall),
            _ => None,
        }
    }

    /// Whether some symbol's cells must be looked at one by one.
    pub(crate) fn needs_key(&self) -> bool {
        !self.symbols.is_empty() || !self.marks.is_empty() || !self.priced.is_empty()
    }
}
