//! What travels with a grid and its results, besides the cells.

use std::path::PathBuf;
use std::sync::Arc;

use gridway_core::arrows::Orientation;
use gridway_core::{Cell, Error, Message, Result, Shape, Transform};
use gridway_io::Place;

use gridway_core::Note;

/// A grid's shape, place, files and notes. Each grid that is made from another inherits all but the notes.
#[derive(Clone, Debug)]
pub struct Metadata {
    shape: Shape,
    pub(crate) place: Arc<Place>,
    /// How the direction codes that are written for this grid lie on it.
    pub(crate) orientation: Orientation,
    /// The files that the grid was read from, which no result may replace.
    #[cfg_attr(not(feature = "io"), allow(dead_code))]
    pub(crate) files: Vec<PathBuf>,
    notes: Vec<Note>,
    /// The notes in Rust's words, kept since `notes()` lends them.
    note_texts: Vec<String>,
}

impl Metadata {
    /// For a grid that lies nowhere.
    pub(crate) fn plain(shape: Shape) -> Self {
        Self::new(shape, Place::default(), [])
    }

    pub(crate) fn new(shape: Shape, place: Place, files: impl IntoIterator<Item = PathBuf>) -> Self {
        // The working directory may have changed by the time of a write.
        let files = files.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect();
        let orientation = place.transform().map(Orientation::of).unwrap_or_default();
        Self { shape, place: place.into(), orientation, files, notes: Vec::new(), note_texts: Vec::new() }
    }

    /// The metadata of something that was made from this grid.
    pub(crate) fn inherited(&self) -> Self {
        self.with_notes([])
    }

    /// The same, where making it brought up these notes.
    pub(crate) fn with_notes(&self, notes: impl IntoIterator<Item = Note>) -> Self {
        let notes: Vec<Note> = notes.into_iter().collect();
        Self {
            shape: self.shape,
            place: self.place.clone(),
            orientation: self.orientation,
            files: self.files.clone(),
            note_texts: note_texts(&notes),
            notes,
        }
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What making the grid brought up.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn note_texts(&self) -> &[String] {
        &self.note_texts
    }

    /// See [`Arrows::transform`](crate::Arrows::transform).
    pub fn transform(&self) -> Option<[f64; 6]> {
        self.place.transform().map(Transform::numbers)
    }

    /// See [`Arrows::crs`](crate::Arrows::crs).
    pub fn crs(&self) -> Option<String> {
        self.place.crs()
    }

    /// See [`Arrows::cell`](crate::Arrows::cell).
    pub fn cell(&self, x: f64, y: f64) -> Result<Cell> {
        self.needed_transform()?.cell(x, y, self.shape)
    }

    /// See [`Arrows::xy`](crate::Arrows::xy).
    pub fn xy(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Vec<(f64, f64)>> {
        let transform = self.needed_transform()?;
        cells.into_iter().map(|cell| self.shape.check(cell).map(|()| transform.xy(cell))).collect()
    }

    fn needed_transform(&self) -> Result<Transform> {
        self.place.transform().ok_or_else(|| {
            let message = Message::new("the grid has no place, so its cells have no coordinates; ");
            Error::argument(message.text("read it from a file that has one, or give ").each(
                ".transform()",
                "a row and a column",
                "transform=",
            ))
        })
    }
}

/// Notes in Rust's words.
pub(crate) fn note_texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}

/// Gives a type with a field `metadata` the methods that every grid has.
macro_rules! metadata_methods {
    () => {
        /// The numbers of rows and of columns.
        pub fn shape(&self) -> (usize, usize) {
            (self.metadata.shape().rows, self.metadata.shape().cols)
        }

        /// What making this grid brought up, such as a title that was skipped or a weight that was missing.
        pub fn notes(&self) -> &[String] {
            self.metadata.note_texts()
        }

        /// Where the grid lies, as six numbers `a` to `f` in rasterio's order; `None` if it has no place.
        ///
        /// The outer corner of cell `(row, col)` is at `x = a * col + b * row + c`, `y = d * col + e * row + f`.
        pub fn transform(&self) -> Option<[f64; 6]> {
            self.metadata.transform()
        }

        /// The coordinate system, as a code such as `EPSG:32632` or as well-known text.
        pub fn crs(&self) -> Option<String> {
            self.metadata.crs()
        }

        /// The cell that holds a point, which is given in the grid's own coordinate system.
        ///
        /// # Errors
        /// If the point is outside the grid, or the grid has no place.
        pub fn cell(&self, x: f64, y: f64) -> $crate::Result<$crate::Cell> {
            self.metadata.cell(x, y)
        }

        /// The centres of cells, as `(x, y)`.
        ///
        /// # Errors
        /// If a cell is outside the grid, or the grid has no place.
        pub fn xy(
            &self,
            cells: impl IntoIterator<Item = impl Into<$crate::Cell>>,
        ) -> $crate::Result<Vec<(f64, f64)>> {
            self.metadata.xy(cells.into_iter().map(Into::into))
        }

        #[doc(hidden)]
        pub fn metadata(&self) -> &$crate::metadata::Metadata {
            &self.metadata
        }
    };
}
pub(crate) use metadata_methods;
