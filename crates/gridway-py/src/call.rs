//! The one way into the engine, and the one place where its errors and notes become Python's.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridway_core::{Dialect, Error, ErrorKind, Machine, Message, Result};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// Runs `work` while other Python threads go on. A panic becomes an ordinary exception.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(Machine) -> Result<T> + Send) -> PyResult<T> {
    match py.detach(|| catch_unwind(AssertUnwindSafe(|| work(Machine::current()?)))) {
        Ok(result) => result.map_err(exception),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(PyRuntimeError::new_err(format!("gridway has a bug; please report it: {cause}")))
        }
    }
}

pub fn exception(error: Error) -> PyErr {
    let message = error.render(Dialect::Python);
    match error.kind() {
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Io => {
            // The kind picks the subclass, such as `FileNotFoundError`.
            let kind = error.io_source().map_or(std::io::ErrorKind::Other, std::io::Error::kind);
            std::io::Error::new(kind, message).into()
        }
        _ => PyValueError::new_err(message),
    }
}

/// Issues each note as a warning about the line that called the package.
pub fn warn(py: Python<'_>, notes: impl IntoIterator<Item = Message>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        let text = CString::new(note.render(Dialect::Python).replace('\0', " "))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)
    })
}
