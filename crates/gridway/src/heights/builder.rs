//! The ways to read an elevation model.

use std::sync::Arc;

use gridway_core::arrows::Orientation;
use gridway_core::numbers::{HeldRaster, MemoryRaster, Number, Raster, Scaled};
use gridway_core::{Machine, Note, Result};
use gridway_io::Place;

use super::grid::Heights;
use crate::metadata::Metadata;
use crate::settings::{Settings, settings_methods};

/// Says how numbers are read as heights, and then reads them.
///
/// ```
/// let heights = gridway::Heights::builder().nodata(-9999).slice(1, 2, &[12, -9999])?;
/// assert_eq!((heights.get((0, 0)), heights.get((0, 1))), (Some(12.0), None));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct HeightsBuilder {
    pub(crate) nodata: Vec<f64>,
    pub(crate) settings: Settings,
    /// How an array lies whose coordinates make no transform.
    axes: Option<Orientation>,
}

/// Heights that have been opened, and perhaps not yet read.
pub(crate) struct Opened<'a> {
    pub raster: Box<dyn Raster + 'a>,
    pub nodata: Vec<f64>,
    pub metadata: Metadata,
}

impl HeightsBuilder {
    /// The value of void cells, in place of the file's own. NaN and infinity are always void.
    pub fn nodata(self, value: impl Number) -> Self {
        self.nodata_values([value])
    }

    /// The same, for a grid with several such values.
    pub fn nodata_values(self, values: impl IntoIterator<Item = impl Number>) -> Self {
        Self { nodata: values.into_iter().map(Number::widen_to_f64).collect(), ..self }
    }

    #[doc(hidden)]
    pub fn axes(self, axes: Orientation) -> Self {
        Self { axes: Some(axes), ..self }
    }

    settings_methods!();

    /// Copies numbers that are in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values.
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<Heights> {
        self.raster(&MemoryRaster::new(rows, cols, T::wrap(values))?)
    }

    /// Copies numbers that lie in memory in any way.
    #[doc(hidden)]
    pub fn raster(self, raster: &dyn Raster) -> Result<Heights> {
        self.interpret(raster, Place::default(), Vec::new(), Vec::new())?.load()
    }

    /// Settles the place, the nodata and the scale of some numbers.
    pub(crate) fn interpret<'a>(
        &self,
        raster: impl Raster + 'a,
        place: Place,
        files: Vec<std::path::PathBuf>,
        mut notes: Vec<Note>,
    ) -> Result<Opened<'a>> {
        let mut metadata = Metadata::new(raster.shape(), self.settings.place(place)?, files);
        metadata.orientation =
            self.axes.filter(|_| metadata.transform().is_none()).unwrap_or(metadata.orientation);
        notes.extend(raster.declared().scale_and_offset.map(|(scale, offset)| {
            Note::new(format!("the heights were multiplied by their scale of {scale}, and their offset of {offset} was added"))
        }));
        let (raster, nodata) = self.meaning_of(raster);
        Ok(Opened { raster, nodata, metadata: metadata.with_notes(notes) })
    }

    /// Some numbers with their scale applied, and those of them that are then nodata.
    #[doc(hidden)]
    pub fn meaning_of<'a>(&self, raster: impl Raster + 'a) -> (Box<dyn Raster + 'a>, Vec<f64>) {
        let declared = raster.declared();
        let nodata = declared.nodata_given(&self.nodata);
        match declared.scale_and_offset {
            Some(_) => (Box::new(Scaled { raster, nodata }), Vec::new()),
            None => (Box::new(raster), nodata),
        }
    }
}

impl Opened<'_> {
    /// Brings the heights into memory.
    pub fn load(self) -> Result<Heights> {
        let numbers = Arc::new(HeldRaster::load(&*self.raster, Machine::current()?)?);
        Ok(Heights { numbers, nodata: self.nodata, sinks: Vec::new(), metadata: self.metadata })
    }
}

impl Heights {
    /// Chooses how numbers are read as heights.
    pub fn builder() -> HeightsBuilder {
        HeightsBuilder::default()
    }

    /// Copies numbers that are in row order. For a nodata or a place, see [`builder`](Self::builder).
    ///
    /// # Errors
    /// If there are not `rows * cols` values.
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }
}
