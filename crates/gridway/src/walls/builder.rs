//! The ways to read a wall grid.

use std::path::PathBuf;
use std::str::FromStr;

use gridway_core::numbers::{MemoryRaster, Number, Raster};
use gridway_core::walls::Terrain;
use gridway_core::{Error, Machine, Result};
use gridway_io::{Place, WallFile, WallOptions, decode_walls, parse_walls};

use super::grid::Walls;
use crate::metadata::Metadata;
use crate::settings::{Settings, settings_methods};

/// Says which numbers mean what, and then reads them.
///
/// With no value named, 0 is open and 1 a wall. Given just one of [`wall`](Self::wall) and
/// [`open`](Self::open), every value not named is the other. Any other value is an error.
///
/// ```
/// let walls = gridway::Walls::builder().open([-1]).solid([7]).slice(1, 3, &[-1, 0, 7])?;
/// assert_eq!(walls.wall_cells(), 1);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WallsBuilder {
    pub(crate) options: WallOptions,
    pub(crate) settings: Settings,
}

impl WallsBuilder {
    /// Names values that are walls.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().wall([0]).slice(1, 3, &[0, 1, 2])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn wall(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.wall.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// Names values that are open.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().open(0..2).slice(1, 3, &[0, 1, 2])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn open(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.open.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// Names values that are solid.
    ///
    /// ```
    /// let walls = gridway::Walls::builder().solid([2]).slice(1, 3, &[0, 1, 2])?;
    /// assert_eq!(walls.get((0, 2)), Some(gridway::Terrain::Solid));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn solid(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.solid.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// Names the symbols of a text that are walls. Each character is one.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().wall_symbols("+-|").parse("+-+\n|_|")?.wall_cells(), 5);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn wall_symbols(self, symbols: &str) -> Self {
        self.symbols(Terrain::Wall, symbols)
    }

    /// Names the symbols of a text that are open.
    pub fn open_symbols(self, symbols: &str) -> Self {
        self.symbols(Terrain::Open, symbols)
    }

    /// Names the symbols of a text that are solid.
    pub fn solid_symbols(self, symbols: &str) -> Self {
        self.symbols(Terrain::Solid, symbols)
    }

    /// Names what a user has typed: a number, or else symbols.
    #[doc(hidden)]
    pub fn word(self, terrain: Terrain, word: &str) -> Result<Self> {
        match word.trim().parse() {
            Ok(value) => Ok(self.value(terrain, value)),
            // `1O` or `0-9` is a slip, or something that is not meant symbol by symbol.
            Err(_) if word.is_empty() || word.contains(|it: char| it.is_ascii_digit()) => {
                Err(Error::argument(format!(
                    "{word:?} names no cells; expected a number, such as 255, or symbols, such as X"
                )))
            }
            Err(_) => Ok(self.symbols(terrain, word)),
        }
    }

    /// The same for words with commas between. A comma alone is a symbol.
    #[doc(hidden)]
    pub fn words(self, terrain: Terrain, list: &str) -> Result<Self> {
        list.split(|symbol| symbol == ',' && list != ",")
            .try_fold(self, |builder, word| builder.word(terrain, word))
    }

    fn symbols(self, terrain: Terrain, symbols: &str) -> Self {
        symbols.chars().fold(self, |mut builder, symbol| match symbol.to_digit(10) {
            Some(digit) => builder.value(terrain, digit.into()),
            None => {
                builder.options.symbols.push((symbol, terrain));
                builder
            }
        })
    }

    #[doc(hidden)]
    pub fn value(self, terrain: Terrain, value: f64) -> Self {
        match terrain {
            Terrain::Open => self.open([value]),
            Terrain::Wall => self.wall([value]),
            Terrain::Solid => self.solid([value]),
        }
    }

    /// What the unknown cells of a ROS map are, in place of walls.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// use gridway::{Terrain, Walls};
    ///
    /// let known = Walls::builder().unknown(Terrain::Solid).read("samples/office.yaml")?;
    /// assert!(known.wall_cells() < Walls::read("samples/office.yaml")?.wall_cells());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn unknown(mut self, terrain: Terrain) -> Self {
        self.options.unknown = Some(terrain);
        self
    }

    /// The grey, from 0 to 255, below which a pixel of an image is a wall.
    ///
    /// ```
    /// let path = std::env::temp_dir().join("gridway-greys.pgm");
    /// std::fs::write(&path, "P2 3 1 255 0 205 254")?;
    /// assert_eq!(gridway::Walls::builder().threshold(250).read(&path)?.wall_cells(), 2);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn threshold(mut self, grey: impl Number) -> Self {
        self.options.threshold = Some(grey.widen_to_f64());
        self
    }

    /// The tile layer of a Tiled map, by its name or as `group/name`. Its tiles are walls and its empty cells
    /// are open, unless values or a [property](Self::wall_property) say otherwise.
    ///
    /// A value is a tile's ID plus its tileset's `firstgid`, however it is flipped. An empty cell is 0.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Walls::builder().layer("Things").read("samples/level.tmx")?.shape(), (12, 20));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.options.layer = Some(name.into());
        self
    }

    /// The property that makes a wall of a tile of a Tiled map, unless it is false or 0. With no
    /// [`layer`](Self::layer), a cell is a wall if any layer has such a tile there.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// let walls = gridway::Walls::builder().wall_property("blocks").read("samples/level.tmx")?;
    /// assert_eq!(walls.get((0, 9)), Some(gridway::Terrain::Wall));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn wall_property(mut self, name: impl Into<String>) -> Self {
        self.options.wall_property = Some(name.into());
        self
    }

    settings_methods!();

    /// Reads numbers in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one has no meaning.
    ///
    /// ```
    /// let error = gridway::Walls::builder().slice(1, 2, &[0, 5]).unwrap_err();
    /// assert!(error.to_string().starts_with("cell (0, 1) holds 5"));
    /// ```
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<Walls> {
        self.raster(&MemoryRaster::new(rows, cols, T::wrap(values))?)
    }

    /// Reads numbers that lie in memory in any way.
    #[doc(hidden)]
    pub fn raster(self, raster: &dyn Raster) -> Result<Walls> {
        let WallFile { grid, notes, .. } = decode_walls(raster, &self.options, Machine::current()?)?;
        let metadata = Metadata::new(grid.shape(), self.settings.place(Place::default())?, []);
        Ok(Walls::new(grid, if notes.is_empty() { metadata } else { metadata.with_notes(notes) }))
    }

    /// Reads text in any supported form.
    ///
    /// # Errors
    /// If the text is no wall grid. The message shows the line and the column.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().wall([0]).parse("110\n011")?.wall_cells(), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn parse(self, text: &str) -> Result<Walls> {
        self.load(parse_walls(text, &self.options, Machine::current()?)?, None)
    }

    pub(crate) fn load(&self, file: WallFile, path: Option<PathBuf>) -> Result<Walls> {
        let files = path.into_iter().chain(file.named_files);
        let metadata = Metadata::new(file.grid.shape(), self.settings.place(file.place)?, files);
        Ok(Walls { grid: file.grid, metadata: metadata.with_notes(file.notes), marks: file.marks })
    }
}

impl Walls {
    /// Chooses which numbers mean what.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().open([254]).slice(1, 3, &[254, 205, 0])?.wall_cells(), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn builder() -> WallsBuilder {
        WallsBuilder::default()
    }

    /// Reads numbers in row order: 0 is open and 1 a wall. For other values, see [`builder`](Self::builder).
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is neither 0 nor 1.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::from_slice(1, 3, &[0u8, 1, 0])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }
}

/// Reads text in any supported form, such as a judge's input.
impl FromStr for Walls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().parse(text)
    }
}
