//! The ways to read an arrow grid.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::OnceLock;

use gridway_core::arrows::{ArrowDecoder, ArrowGrid, Encoding};
use gridway_core::numbers::{MemoryRaster, Number, Raster};
use gridway_core::window::Source;
use gridway_core::{Error, Machine, Result};
use gridway_io::{ArrowFile, ArrowOptions, Place, parse_arrows};

use super::encoding_check::{doubt, is_suspect};
use super::grid::Arrows;
use crate::metadata::Metadata;
use crate::note::Note;
use crate::settings::{Settings, settings_methods};

/// Says how numbers are read as arrows, and then reads them.
///
/// ```
/// use gridway::{Arrows, Encoding};
///
/// let arrows = Arrows::builder().encoding(Encoding::Taudem).nodata(-9999).slice(1, 2, &[1, -9999])?;
/// assert_eq!((arrows.summary()?.escaping, arrows.summary()?.void), (1, 1));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ArrowsBuilder {
    pub(crate) options: ArrowOptions,
    pub(crate) settings: Settings,
}

impl ArrowsBuilder {
    /// The encoding of the numbers. Without this it is `esri`, and a grid that looks like
    /// `whitebox` gets a [note](Arrows::notes).
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().encoding("whitebox".parse()?).slice(1, 1, &[2])?;
    /// assert_eq!(arrows.get((0, 0)), Some(gridway::Arrow::East));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// The value of void cells, in place of the file's own. It is void even if the encoding uses it.
    ///
    /// ```
    /// assert_eq!(gridway::Arrows::builder().nodata(0).slice(1, 2, &[1, 0])?.escaping()?, 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn nodata(mut self, value: impl Number) -> Self {
        self.options.nodata = Some(value.widen_to_f64());
        self
    }

    settings_methods!();

    /// Reads numbers in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is no code of the encoding. The message then ranks
    /// the encodings that fit.
    ///
    /// ```
    /// let error = gridway::Arrows::builder().slice(1, 2, &[5, 1]).unwrap_err();
    /// assert!(error.to_string().contains("Encoding::Taudem"));
    /// ```
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<Arrows> {
        self.raster(&MemoryRaster::new(rows, cols, T::wrap(values))?)
    }

    /// Reads numbers that lie in memory in any way.
    #[doc(hidden)]
    pub fn raster(self, raster: &dyn Raster) -> Result<Arrows> {
        let machine = Machine::current()?;
        let metadata = Metadata::new(raster.shape(), self.settings.place(Place::default())?, []);
        let ArrowOptions { encoding, nodata } = self.options;
        let decoder = ArrowDecoder::new(raster, encoding.unwrap_or_default(), nodata, machine);
        let mut arrows = Arrows::new(ArrowGrid::from_source(&decoder, machine)?, metadata);
        if encoding.is_none() && is_suspect(&arrows.grid, machine)? {
            let warning = doubt(Some(raster), self.options, arrows.summary()?)?;
            arrows.metadata = arrows.metadata.with_notes(warning);
        }
        Ok(arrows)
    }

    /// Reads text in any supported form.
    ///
    /// # Errors
    /// If the text is no arrow grid. The message shows the line and the column.
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().encoding(gridway::Encoding::Ldd).parse("6,6,5\n8,8,8")?;
    /// assert_eq!(arrows.summary()?.stopping, 6);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn parse(self, text: &str) -> Result<Arrows> {
        let mut file = parse_arrows(text, &self.options, Machine::current()?)?;
        file.place = self.settings.place(file.place)?;
        self.load(file, None)
    }

    /// Brings the cells of an opened file into memory, and checks their encoding.
    pub(crate) fn load(&self, mut file: ArrowFile, path: Option<PathBuf>) -> Result<Arrows> {
        let machine = Machine::current()?;
        let metadata = Metadata::new(file.shape(), std::mem::take(&mut file.place), path);
        let mut notes: Vec<Note> = file.notes.drain(..).map(Note::new).collect();
        let mut counted = None;
        if self.options.encoding.is_none() && file.raster().is_some() {
            let summary = *counted.insert(file.load(machine)?.summary(machine)?);
            notes.extend(doubt(file.raster(), self.options, summary)?);
        }
        let arrows = Arrows::new(file.into_grid(machine)?, metadata.with_notes(notes));
        Ok(Arrows { summary: counted.map_or_else(OnceLock::new, OnceLock::from), ..arrows })
    }
}

impl Arrows {
    /// Chooses how numbers are read as arrows.
    ///
    /// ```
    /// use gridway::{Arrows, Encoding};
    ///
    /// let arrows = Arrows::builder().encoding(Encoding::Ldd).slice(1, 3, &[6, 5, 4])?;
    /// assert_eq!(arrows.summary()?.stopping, 3);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn builder() -> ArrowsBuilder {
        ArrowsBuilder::default()
    }

    /// Reads numbers in row order, in the `esri` encoding. For another, see [`builder`](Self::builder).
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is no code of the encoding.
    ///
    /// ```
    /// assert_eq!(gridway::Arrows::from_slice(2, 2, &[1u8, 4, 64, 16])?.escaping()?, 0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }
}

/// Reads text in any supported form, such as a judge's input.
impl FromStr for Arrows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().parse(text)
    }
}
