//! `gridway._native`: the bindings beneath the Python package, and nothing else.
//!
//! The classes that users see are in `python/gridway`. They bring arrays into the forms that `raster` takes.

mod arguments;
mod arrows;
mod blocks;
mod call;
mod convert;
mod costs;
mod editable;
mod height_blocks;
mod heights;
mod metadata;
mod picture;
mod raster;
mod rivers;
mod walls;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrows::ArrowGrid,
        blocks::{decode_block, finish, merge, nodata_of, orientation_of, push_down, reduce},
        call::warn_caller,
        convert::prepare,
        costs::CostGrid,
        height_blocks::{HeightBlock, meet_tilts, merge_heights, push_down_heights},
        heights::HeightGrid,
        metadata::{Metadata, is_place},
        picture::Picture,
        rivers::{CatchmentList, GaugeList, ReachList, hand, order},
        walls::WallGrid,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Sets how many threads later calls may use, throughout the process. 0, the default, means all cores.
    ///
    /// Results are the same for every number of threads.
    ///
    /// >>> gridway.set_threads(0)
    #[pyfunction]
    fn set_threads(threads: &Bound<'_, PyAny>) -> PyResult<()> {
        gridway::set_threads(crate::convert::count(threads, "threads")?.try_into().unwrap_or(usize::MAX));
        Ok(())
    }

    /// The text in some bytes, as a file of them would be read.
    #[pyfunction]
    fn decode_text(content: &[u8]) -> PyResult<String> {
        gridway::internal::decode_text(content).map_err(crate::call::exception)
    }

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| gridway_cli::run(args))
    }
}
