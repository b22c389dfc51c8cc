//! A picture, ready to be shown or written.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::call::run;

#[pyclass(frozen, module = "gridway._native")]
pub struct Picture(pub gridway::Picture);

#[pymethods]
impl Picture {
    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run(py, || Ok(self.0.png()))
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        run(py, || self.0.write(path))
    }
}
