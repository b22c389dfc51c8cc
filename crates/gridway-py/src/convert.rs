//! Cells and results, between Python's forms and the library's.

use std::str::FromStr;

use gridway::internal::{Marks, Shape, memory};
use gridway::{Cell, Error, Grid, Length, Places, Result};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::call::{exception, run, warn};

pub type Array<'py, T> = Bound<'py, PyArray2<T>>;
/// Rows and columns, as n x 2.
pub type CellArray<'py> = Array<'py, i64>;
pub type Object<'a, 'py> = &'a Bound<'py, PyAny>;

/// An encoding, a layer or the like, by its name.
pub fn named<T: FromStr<Err = Error>>(name: &str) -> PyResult<T> {
    name.parse().map_err(exception)
}

/// A `(row, column)` pair in any sequence. It may still lie outside the grid.
pub fn cell(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Cell> {
    let Ok([row, col]) = value.extract::<[i128; 2]>() else {
        let message = format!("{name} must be a (row, column) pair of integers, not {}", brief(value)?);
        return Err(PyTypeError::new_err(message));
    };
    match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => Ok(Cell { row, col }),
        _ => Err(PyValueError::new_err(format!(
            "cell ({row}, {col}) is outside the grid; cells count from (0, 0) at the top left"
        ))),
    }
}

/// One cell, or any iterable of cells.
pub fn cells(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
    if is_pair_of_arrays(value) {
        return Err(PyTypeError::new_err(format!(
            "{name} is a tuple of two arrays, which could be two cells, or rows and columns as from np.where; \
             give np.argwhere(mask), or a list of cells"
        )));
    }
    if let Ok(array) = value.extract::<PyReadonlyArray2<'_, i64>>()
        && array.as_array().ncols() == 2
        && array.as_array().iter().all(|&index| index >= 0)
    {
        return cell_list(&array);
    }
    let wrong = || {
        let message = format!("{name} must be a (row, column) pair of integers or a list of them");
        Err(PyTypeError::new_err(format!("{message}, not {}", brief(value)?)))
    };
    let is_type_error = |error: &PyErr| error.is_instance_of::<PyTypeError>(value.py());
    match cell(value, name) {
        Err(error) if is_type_error(&error) => {}
        one => return Ok(vec![one?]),
    }
    let Ok(items) = value.try_iter() else { return wrong() };
    match items.map(|item| value.py().check_signals().and_then(|()| cell(&item?, name))).collect() {
        Err(error) if is_type_error(&error) => wrong(),
        several => several,
    }
}

fn is_pair_of_arrays(value: &Bound<'_, PyAny>) -> bool {
    let is_vector =
        |part: Bound<'_, PyAny>| part.getattr("ndim").and_then(|ndim| ndim.eq(1)).unwrap_or(false);
    value.cast::<PyTuple>().is_ok_and(|pair| pair.len() == 2 && pair.iter().all(is_vector))
}

/// Cells, `"edge"`, or a symbol of the grid's text.
pub fn places(value: &Bound<'_, PyAny>, name: &str, marks: &Marks) -> PyResult<Places> {
    let Ok(word) = value.cast::<PyString>() else { return cells(value, name).map(Places::Cells) };
    match word.extract() {
        Ok(symbol) => marks.find(symbol).map(Places::Cells).map_err(exception),
        Err(_) if word == "edge" => Ok(Places::Edge),
        Err(_) => Err(PyValueError::new_err(format!(
            "{name} must be a cell, several cells or \"edge\", or a symbol of the grid, not {}",
            brief(value)?
        ))),
    }
}

/// A length with its unit, such as `"0.25m"`.
pub fn length(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Length> {
    match value.extract::<String>() {
        Ok(text) => named(&text),
        // A bare number gets the advice that the same as text would.
        Err(_) if value.extract::<f64>().is_ok() => named(&value.str()?.to_string_lossy()),
        Err(_) => Err(PyTypeError::new_err(format!(
            "{name} must be a length such as \"0.25m\" or \"3cells\", not {}",
            brief(value)?
        ))),
    }
}

/// A result that the library has made, as an array that NumPy owns. Warns of its notes.
pub fn array_of_grid<'py, T: Element + Copy>(py: Python<'py>, grid: &Grid<T>) -> PyResult<Array<'py, T>> {
    warn(py, grid.metadata().notes())?;
    let copy = |values: &mut [T]| {
        values.copy_from_slice(grid.as_slice());
        Ok(())
    };
    Ok(filled(py, grid.shape().into(), copy)?.0)
}

/// A whole number from 0 up. One past the type's range is as good as its maximum.
pub fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    let message =
        || Ok::<_, PyErr>(format!("{name} must be a whole number from 0 up, not {}", brief(value)?));
    match value.extract() {
        Ok(count) => Ok(count),
        Err(_) if !value.hasattr("__index__")? => Err(PyTypeError::new_err(message()?)),
        Err(_) if value.gt(0)? => Ok(u64::MAX),
        Err(_) => Err(PyValueError::new_err(message()?)),
    }
}

fn brief(value: &Bound<'_, PyAny>) -> PyResult<String> {
    value.py().import("reprlib")?.call_method1("repr", (value,))?.extract()
}

/// An array that NumPy owns. Unlike `PyArray::zeros`, this raises `MemoryError` rather than panic.
fn zeros<T: Element>(py: Python<'_>, rows: usize, cols: usize) -> PyResult<Array<'_, T>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ZEROS.import(py, "numpy", "zeros")?.call1(((rows, cols), T::get_dtype(py)))?.cast_into()?)
}

/// A new array of zeros, which the library fills in place, and what else that gives.
pub fn filled<T: Element, R: Send>(
    py: Python<'_>,
    shape: Shape,
    fill: impl FnOnce(&mut [T]) -> Result<R> + Send,
) -> PyResult<(Array<'_, T>, R)> {
    fill_in(zeros(py, shape.rows, shape.cols)?, fill)
}

/// The same for a call that writes every cell and reads none, which need not wait for one thread to clear them.
pub fn overwritten<T: Element, R: Send>(
    py: Python<'_>,
    shape: Shape,
    fill: impl FnOnce(&mut [T]) -> Result<R> + Send,
) -> PyResult<(Array<'_, T>, R)> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = EMPTY.import(py, "numpy", "empty")?.call1(((shape.rows, shape.cols), T::get_dtype(py)))?;
    fill_in(array.cast_into()?, fill)
}

fn fill_in<T: Element, R: Send>(
    array: Array<'_, T>,
    fill: impl FnOnce(&mut [T]) -> Result<R> + Send,
) -> PyResult<(Array<'_, T>, R)> {
    let py = array.py();
    let mut writable = array.try_readwrite()?;
    let values = writable.as_slice_mut()?;
    let more = run(py, || memory::secure(values).and_then(|()| fill(values)))?;
    drop(writable);
    Ok((array, more))
}

/// Cells as an array of n x 2.
pub fn cell_array(
    py: Python<'_>,
    len: usize,
    cells: impl IntoIterator<Item = Cell>,
) -> PyResult<Array<'_, i64>> {
    let array = zeros(py, len, 2)?;
    let mut writable = array.try_readwrite()?;
    let pairs = writable.as_slice_mut()?.as_chunks_mut().0;
    memory::secure(pairs).map_err(exception)?;
    pairs.iter_mut().zip(cells).for_each(|(pair, cell)| *pair = [cell.row as i64, cell.col as i64]);
    drop(writable);
    Ok(array)
}

/// A list of cells as an array of n x 2.
pub fn array_of<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<CellArray<'py>> {
    cell_array(py, cells.len(), cells.iter().copied())
}

/// The reverse of [`cell_array`].
pub fn cell_list(array: &PyReadonlyArray2<'_, i64>) -> PyResult<Vec<Cell>> {
    let pairs = array.as_array();
    let mut cells = memory::with_capacity(pairs.nrows()).map_err(exception)?;
    cells.extend(pairs.rows().into_iter().map(|pair| Cell { row: pair[0] as usize, col: pair[1] as usize }));
    Ok(cells)
}

/// Does now what the first call would do once, under a lock. A `fork` during that would hang its child.
#[pyfunction]
pub fn prepare(py: Python<'_>) -> PyResult<()> {
    let array = zeros::<i64>(py, 1, 2)?;
    cells(array.as_any(), "").and(cells(&[(0, 0)].into_pyobject(py)?, "")).map(drop)
}
