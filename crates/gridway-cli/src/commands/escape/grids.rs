//! The results of `gridway escape` that have a value for every cell.

use gridway_core::Result;
use gridway_core::arrows::blocks::Sinks;
use gridway_core::arrows::{Count, Fate};
use gridway_core::numbers::Number;
use gridway_core::window::{Sink, Source};
use gridway_io::{ArrowFile, GridWriter, Output, OutputKind};

use super::ResultArgs;
use crate::results::Results;

pub struct GridOutputs {
    fates: Option<Output>,
    basins: Option<Output>,
    steps: Option<Output>,
    accumulation: Option<Output>,
}

impl GridOutputs {
    pub(super) fn plan(wanted: &ResultArgs, results: &mut Results) -> Result<Self> {
        Ok(Self {
            fates: results.plan(&wanted.fates, OutputKind::Grid)?,
            basins: results.plan(&wanted.basins, OutputKind::Grid)?,
            steps: results.plan(&wanted.steps, OutputKind::Grid)?,
            accumulation: results.plan(&wanted.accumulation, OutputKind::Grid)?,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Output> {
        [&self.fates, &self.basins, &self.steps, &self.accumulation].into_iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

pub struct GridWriters<T> {
    fates: Option<GridWriter<u8>>,
    basins: Option<GridWriter<T>>,
    steps: Option<GridWriter<T>>,
    accumulation: Option<GridWriter<T>>,
    weighted: Option<GridWriter<f64>>,
}

impl<T: Count> GridWriters<T> {
    /// Each file declares what its result holds at a void cell as its nodata.
    pub fn new(outputs: &GridOutputs, input: &ArrowFile, is_weighted: bool) -> Result<Self> {
        let accumulation = outputs.accumulation.as_ref();
        Ok(Self {
            fates: writer(outputs.fates.as_ref(), input, Fate::Void as u8)?,
            basins: writer(outputs.basins.as_ref(), input, T::default())?,
            steps: writer(outputs.steps.as_ref(), input, T::MAX)?,
            accumulation: writer(accumulation.filter(|_| !is_weighted), input, T::default())?,
            weighted: writer(accumulation.filter(|_| is_weighted), input, f64::NAN)?,
        })
    }

    pub fn sinks(&self) -> Sinks<'_, T> {
        Sinks {
            fates: sink(&self.fates),
            basins: sink(&self.basins),
            steps: sink(&self.steps),
            accumulation: sink(&self.accumulation),
            weighted: sink(&self.weighted),
            loop_ends: None,
        }
    }

    /// The size of one cell of all the results together.
    pub fn cell_bytes(&self) -> u64 {
        let counts = [&self.basins, &self.steps, &self.accumulation].into_iter().flatten().count();
        (self.fates.iter().len() + counts * size_of::<T>() + self.weighted.iter().len() * size_of::<f64>())
            as u64
    }

    pub fn finish(self, outputs: &GridOutputs, results: &mut Results) -> Result<()> {
        finish(self.fates, &outputs.fates, results)?;
        finish(self.basins, &outputs.basins, results)?;
        finish(self.steps, &outputs.steps, results)?;
        finish(self.accumulation, &outputs.accumulation, results)?;
        finish(self.weighted, &outputs.accumulation, results)
    }
}

fn writer<T: Number>(output: Option<&Output>, input: &ArrowFile, nodata: T) -> Result<Option<GridWriter<T>>> {
    output.map(|output| GridWriter::new(output, input.shape(), Some(nodata), &input.place)).transpose()
}

fn sink<T: Number>(writer: &Option<GridWriter<T>>) -> Option<&dyn Sink<T>> {
    writer.as_ref().map(|writer| writer as _)
}

fn finish<T: Number>(
    writer: Option<GridWriter<T>>,
    output: &Option<Output>,
    results: &mut Results,
) -> Result<()> {
    writer.map_or(Ok(()), |writer| results.write(output, |_| writer.finish()))
}
