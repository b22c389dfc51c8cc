//! Drains some heights, wherever they are kept: the one place where the engine is asked.

use gridway_core::arrows::layers::NumberSink;
use gridway_core::heights::{Census, Drain, Relief, Results, Slopes};
use gridway_core::numbers::{Number, NumberType, Raster};
use gridway_core::window::Sink;
use gridway_core::{Cell, Machine, Message, Note, Result, Spacing};

use crate::metadata::Metadata;

/// Heights with their sinks, and the sizes of their cells.
pub(crate) struct Drainage<'a> {
    pub relief: Relief<'a>,
    metadata: &'a Metadata,
    /// Only arrows need it.
    spacing: Option<Spacing>,
    notes: Vec<Note>,
}

/// Sinks as the engine takes them.
pub(crate) fn in_row_order(sinks: impl IntoIterator<Item = impl Into<Cell>>) -> Vec<Cell> {
    let mut sinks: Vec<Cell> = sinks.into_iter().map(Into::into).collect();
    sinks.sort_unstable();
    sinks.dedup();
    sinks
}

impl<'a> Drainage<'a> {
    pub fn new(relief: Relief<'a>, metadata: &'a Metadata, with_arrows: bool) -> Result<Self> {
        let slopes = with_arrows.then(|| metadata.proportions(relief.grid.rect())).transpose()?;
        let (spacing, note) = slopes.unzip();
        Ok(Self { relief, metadata, spacing, notes: note.into_iter().flatten().collect() })
    }

    /// The fastest way to some results.
    pub fn drain<'b>(
        &'b self,
        filled: Option<&'b dyn NumberSink>,
        arrows: Option<&'b dyn Sink<u8>>,
    ) -> Drain<'b> {
        let slopes =
            self.spacing.as_ref().map(|spacing| Slopes { spacing, orientation: self.metadata.orientation });
        Drain::new(self.relief, Results { filled, arrows: arrows.zip(slopes), ..Results::default() })
    }

    /// Returns what the user should hear of too.
    pub fn run(&self, drain: Drain<'_>, machine: Machine) -> Result<(Census, Vec<Note>)> {
        let census = drain.run(machine)?;
        let warning = nodata_warning(census, self.relief);
        Ok((census, self.notes.iter().cloned().chain(warning).collect()))
    }
}

/// The warning for a height that more likely stands for no data.
pub(crate) fn nodata_warning(census: Census, relief: Relief<'_>) -> Option<Note> {
    let number_type = relief.raster.number_type();
    let value = census.likely_nodata?;
    let cause = format!(
        "some cells hold {}, which was taken as a height; if it means no data, use ",
        number_type.show(value)
    );
    let all: Vec<f64> = relief.nodata.iter().copied().filter(|it| !it.is_nan()).chain([value]).collect();
    Some(Note::warning(Message::new(cause).setting("nodata", number_type.show_all(&all))))
}

/// What filled heights declare as their nodata: the first value that their type holds, or NaN for floats with none.
pub(crate) fn declared_nodata<T: Number>(raster: &dyn Raster, nodata: &[f64]) -> Option<T> {
    let is_float = matches!(T::TYPE, NumberType::F32 | NumberType::F64);
    let is_held = |&value: &f64| is_float || T::cast_from_f64(value).widen_to_f64() == value;
    let first = nodata.iter().map(|&value| raster.number_type().round(value)).find(is_held);
    first.or(is_float.then_some(f64::NAN)).map(T::cast_from_f64)
}
