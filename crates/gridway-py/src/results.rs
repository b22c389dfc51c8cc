//! The grids that an arrow job yields, written straight into new NumPy arrays.

use gridway_core::arrows::blocks::{self, Block, Context, Sinks, Wants};
use gridway_core::arrows::{Count, Request, counts_fit};
use gridway_core::window::{Sink, SliceSink};
use gridway_core::{Cell, Machine, Result};
use numpy::Element;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::filled;

/// A result with a value for every cell. Python names it by a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fates,
    Basins,
    Steps,
    Accumulation,
}

impl FromPyObject<'_, '_> for Kind {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match name.extract()? {
            "fates" => Ok(Self::Fates),
            "basins" => Ok(Self::Basins),
            "steps" => Ok(Self::Steps),
            "accumulation" => Ok(Self::Accumulation),
            other => Err(PyValueError::new_err(format!("there is no result named {other:?}"))),
        }
    }
}

impl Kind {
    pub fn wants(self) -> Wants {
        let (basins, steps) = (self == Self::Basins, self == Self::Steps);
        Wants { basins, steps, accumulation: self == Self::Accumulation, ..Wants::default() }
    }
}

/// What a block is.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// A whole grid, perhaps with outlets.
    Whole(Option<&'a [Cell]>),
    /// One chunk of a Dask array.
    Chunk(&'a Context),
}

/// Works out one result for a block. If the block has weights, it is their accumulation.
pub fn solve<'py>(
    py: Python<'py>,
    kind: Kind,
    block: Block<'_>,
    scope: Scope<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    if counts_fit::<u32>(block.grid) {
        solve_as::<u32>(py, kind, block, scope)
    } else {
        solve_as::<u64>(py, kind, block, scope)
    }
}

fn solve_as<'py, T: Count + Element>(
    py: Python<'py>,
    kind: Kind,
    block: Block<'_>,
    scope: Scope<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let run = |sinks: Sinks<'_, T>, machine| match scope {
        Scope::Whole(outlets) => {
            Request { sinks, outlets, weights: block.weights, ..Request::new(block.cells) }
                .run(machine)
                .map(drop)
        }
        Scope::Chunk(context) => blocks::finish(block, context, &sinks, for_one_task(machine)),
    };
    macro_rules! into {
        ($field:ident) => {
            through_sink(py, block, |sink, machine| {
                run(Sinks { $field: Some(sink), ..Sinks::default() }, machine)
            })
        };
    }
    match kind {
        Kind::Fates => into!(fates),
        Kind::Basins => into!(basins),
        Kind::Steps => into!(steps),
        Kind::Accumulation if block.weights.is_some() => into!(weighted),
        Kind::Accumulation => into!(accumulation),
    }
}

fn through_sink<'py, T: Element + Copy>(
    py: Python<'py>,
    block: Block<'_>,
    fill: impl FnOnce(&dyn Sink<T>, Machine) -> Result<()> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let shape = block.cells.shape();
    Ok(filled(py, shape, |values, machine| fill(&SliceSink::new(shape, values), machine))?.into_any())
}

/// Dask runs a task on each core already.
pub fn for_one_task(machine: Machine) -> Machine {
    Machine { threads: 1, ..machine }
}
