//! The ways to read an arrow grid.

use std::path::PathBuf;
use std::str::FromStr;

use gridway_core::arrows::{
    ArrowDecoder, ArrowGrid, Encoding, FirstRow, Known, Meaning, Orientation, Summary, doubt,
};
use gridway_core::numbers::{MemoryRaster, Number, Raster};
use gridway_core::window::Source;
use gridway_core::{Error, Machine, Note, Result};
use gridway_io::{ArrowFile, ArrowOptions, Place, parse_arrows};

use super::compass::{Compass, Settled};
use super::encoding_check::is_suspect;
use super::grid::Arrows;
use crate::metadata::Metadata;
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
    pub(crate) first_row: Option<FirstRow>,
    /// How an array lies whose coordinates make no transform.
    axes: Option<Orientation>,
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
    pub fn nodata(self, value: impl Number) -> Self {
        self.nodata_values([value])
    }

    /// The same, for a grid with several such values.
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().nodata_values([-1, -9]).slice(1, 3, &[-1, 1, -9])?;
    /// assert_eq!(arrows.summary()?.void, 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn nodata_values(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.nodata = values.into_iter().map(Number::widen_to_f64).collect();
        self
    }

    /// Which edge the first row is, for the sake of the direction codes.
    ///
    /// Without this the grid's place decides, with a [note](Arrows::notes). But where the stored order traps
    /// fewer cells, or as many and makes fewer basins, that is kept.
    pub fn first_row(self, first_row: FirstRow) -> Self {
        Self { first_row: Some(first_row), ..self }
    }

    #[doc(hidden)]
    pub fn axes(self, axes: Orientation) -> Self {
        Self { axes: Some(axes), ..self }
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
        let meaning = self.options.meaning(self.compass(&metadata.place, false).expected());
        let notes = meaning.notes(raster).collect();
        let grid = ArrowGrid::from_source(&ArrowDecoder::new(raster, meaning, machine), machine)?;
        self.finish(grid, Some(raster), metadata, notes, |grid| is_suspect(grid, machine))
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
        self.load(self.placed(parse_arrows(text, &self.options, Machine::current()?)?)?, None)
    }
}

/// The steps of reading, which the jobs take too.
impl ArrowsBuilder {
    pub(crate) fn compass(&self, place: &Place, has_symbols: bool) -> Compass {
        let place = place.transform().map(Orientation::of).or(self.axes);
        Compass { place, first_row: self.first_row, has_symbols }
    }

    pub(crate) fn compass_of(&self, file: &ArrowFile) -> Compass {
        self.compass(&file.place, file.raster().is_none())
    }

    /// Gives a file the place that the user has set, and the orientation that is to be expected there.
    pub(crate) fn placed(&self, mut file: ArrowFile) -> Result<ArrowFile> {
        file.place = self.settings.place(file.place)?;
        let orientation = self.compass_of(&file).expected();
        Ok(file.oriented(orientation, Machine::current()?))
    }

    /// Brings the cells of a placed file into memory.
    pub(crate) fn load(&self, mut file: ArrowFile, path: Option<PathBuf>) -> Result<Arrows> {
        let files = path.into_iter().chain(std::mem::take(&mut file.named_files));
        let metadata = Metadata::new(file.shape(), std::mem::take(&mut file.place), files);
        let (raster, notes) = (file.raster(), std::mem::take(&mut file.notes));
        self.finish(file.into_grid(Machine::current()?)?, raster.as_deref(), metadata, notes, |_| Ok(true))
    }

    /// Settles a grid's orientation, and checks its encoding. `is_suspect` may spare a grid with no place that.
    fn finish(
        &self,
        mut grid: ArrowGrid,
        numbers: Option<&dyn Raster>,
        mut metadata: Metadata,
        mut notes: Vec<Note>,
        is_suspect: impl FnOnce(&ArrowGrid) -> Result<bool>,
    ) -> Result<Arrows> {
        let machine = Machine::current()?;
        let compass = self.compass(&metadata.place, numbers.is_none());
        let Settled { orientation, note, mut summary } =
            compass.settle(&grid, |cells| Summary::of(cells, machine))?;
        if orientation != compass.expected() {
            grid.orient(compass.expected().inverse(), machine);
        }
        notes.extend(note);
        if let Some(numbers) = numbers
            && (compass.place.is_some() || (self.options.encoding.is_none() && is_suspect(&grid)?))
        {
            let counted = *summary.insert(summary.map_or_else(|| grid.summary(machine), Ok)?);
            notes.extend(self.doubt(numbers, &self.options.meaning(orientation), compass, counted)?);
        }
        // Codes are written as they were read, and else as the place has them.
        if numbers.is_some() || self.first_row.is_some() {
            metadata.orientation = orientation;
        }
        Ok(Arrows::counted(grid, metadata.with_notes(notes), summary))
    }

    /// The warning for a grid that traps too many cells, if one is due.
    pub(crate) fn doubt(
        &self,
        numbers: &dyn Raster,
        meaning: &Meaning,
        compass: Compass,
        summary: Summary,
    ) -> Result<Option<Note>> {
        let known = Known { is_named: self.options.encoding.is_some(), place: compass.place };
        doubt(numbers, meaning, &summary, known, Machine::current()?)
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
