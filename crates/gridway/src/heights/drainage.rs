//! Drains some heights, wherever they are kept: the one place where the engine is asked.

use gridway_core::arrows::layers::NumberSink;
use gridway_core::heights::{Census, Drain, Relief, Results, Slopes};
use gridway_core::numbers::{Number, NumberType, Raster};
use gridway_core::window::Sink;
use gridway_core::{Cell, Machine, Note, Result, Spacing};

use super::doubts::{directions_warning, nodata_warning};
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
        let warnings =
            nodata_warning(census, drain.relief).into_iter().chain(directions_warning(drain.relief)?);
        Ok((census, self.notes.iter().cloned().chain(warnings).collect()))
    }
}

/// What filled heights declare as their nodata: the first value that their type holds, or NaN for floats with none.
pub(crate) fn declared_nodata<T: Number>(raster: &dyn Raster, nodata: &[f64]) -> Option<T> {
    let is_float = matches!(T::TYPE, NumberType::F32 | NumberType::F64);
    let is_held = |&value: &f64| is_float || T::cast_from_f64(value).widen_to_f64() == value;
    let first = nodata.iter().map(|&value| raster.number_type().round(value)).find(is_held);
    first.or(is_float.then_some(f64::NAN)).map(T::cast_from_f64)
}
