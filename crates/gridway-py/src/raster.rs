//! NumPy arrays as rasters: read in place, whatever their strides, with their masks.

use gridway::internal::{
    Declared, Masked, MemoryRaster, NumberType, Raster, Rect, Redeclared, Shape, View, Visit,
};
use gridway::{Number, Result};
use numpy::ndarray::{ArrayView2, ArrayViewMut2, Axis, Slice};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::exception;

/// Cells gathered at a time: few enough to stay in the cache.
const PIECE_CELLS: usize = 1 << 14;
const PIECE_COLS: usize = 128;

/// Calls a macro once with each type that an array may have.
macro_rules! for_each_number_type {
    ($call:ident) => {
        $crate::raster::for_each_number_type!($call: u8, i8, u16, i16, u32, i32, u64, i64, f32, f64)
    };
    ($call:ident: $($type:ty),*) => {{ $($call!($type);)* }};
}
pub(crate) use for_each_number_type;

/// An array that must be in row order, as a source.
pub fn view_of<'a, T: Element>(array: &'a PyReadonlyArray2<'_, T>) -> PyResult<View<'a, T>> {
    let (rows, cols) = array.as_array().dim();
    let values =
        array.as_array().to_slice().ok_or_else(|| PyTypeError::new_err("expected an array in C order"))?;
    Ok(View { shape: Shape::new(rows, cols).map_err(exception)?, values })
}

/// An array of any number type.
trait AnyArray {
    fn raster(&self) -> Result<Box<dyn Raster + '_>>;
}

impl<T: Number + Element> AnyArray for PyReadonlyArray2<'_, T> {
    fn raster(&self) -> Result<Box<dyn Raster + '_>> {
        let view = self.as_array();
        let (rows, cols) = view.dim();
        Shape::new(rows, cols)?;
        // Unlike NumPy's `as_slice`, this refuses Fortran order.
        Ok(match view.to_slice() {
            Some(values) => Box::new(MemoryRaster::new(rows, cols, T::wrap(values))?),
            None => Box::new(Strided(view)),
        })
    }
}

/// A nodata, and a scale with its offset.
type Stated = (Option<f64>, Option<(f64, f64)>);

/// Python's `Numbers`: an array, its mask if it has one, and what it says of its values.
pub struct Numbers<'py> {
    array: Box<dyn AnyArray + 'py>,
    mask: Option<PyReadonlyArray2<'py, u8>>,
    declared: Declared,
}

impl<'py> FromPyObject<'_, 'py> for Numbers<'py> {
    type Error = PyErr;

    fn extract(fields: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (array, mask, is_boolean, stated): (Bound<'py, PyAny>, _, _, Option<Stated>) =
            fields.extract()?;
        let (nodata, scale_and_offset) = stated.unwrap_or_default();
        let declared =
            Declared { nodata, is_in_gaps: false, has_gaps: stated.is_some(), is_boolean, scale_and_offset };
        macro_rules! try_type {
            ($type:ty) => {
                if let Ok(array) = array.cast::<PyArray2<$type>>() {
                    return Ok(Self { array: Box::new(array.try_readonly()?), mask, declared });
                }
            };
        }
        for_each_number_type!(try_type);
        Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
    }
}

impl Numbers<'_> {
    /// The raster, in which masked cells hold NaN.
    pub fn raster(&self) -> PyResult<Box<dyn Raster + '_>> {
        let raster = Redeclared(self.array.raster().map_err(exception)?, self.declared);
        Ok(match &self.mask {
            Some(mask) => {
                Box::new(Masked { raster, mask: mask.raster().map_err(exception)?, zero_hides: false })
            }
            None => Box::new(raster),
        })
    }
}

fn pieces(area: Rect) -> impl Iterator<Item = Rect> {
    let cols = area.cols.min(PIECE_COLS.max(PIECE_CELLS / area.rows));
    area.split(Shape { rows: PIECE_CELLS / cols, cols })
}

fn window<T>(mut view: ArrayView2<'_, T>, area: Rect) -> ArrayView2<'_, T> {
    view.slice_axis_inplace(Axis(0), Slice::from(area.top..area.bottom()));
    view.slice_axis_inplace(Axis(1), Slice::from(area.left..area.right()));
    view
}

/// An array that is not in row order. Gathering it in squares is several times as fast as NumPy's copy.
struct Strided<'a, T>(ArrayView2<'a, T>);

impl<T: Number> Raster for Strided<'_, T> {
    fn shape(&self) -> Shape {
        self.0.dim().into()
    }

    fn number_type(&self) -> NumberType {
        T::TYPE
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let mut buffer = vec![T::default(); PIECE_CELLS.min(area.cells())];
        for piece in pieces(area) {
            let from = window(self.0, piece);
            let values = &mut buffer[..piece.cells()];
            let mut to = ArrayViewMut2::from_shape(from.dim(), &mut *values).expect("the sizes agree");
            // Read along the axis on which the array's cells lie closest.
            let along = Axis(usize::from(self.grain().rows == 1));
            to.lanes_mut(along)
                .into_iter()
                .zip(from.lanes(along))
                .for_each(|(mut to, from)| to.assign(&from));
            visit(piece, T::wrap(values))?;
        }
        Ok(())
    }

    fn grain(&self) -> Shape {
        let by_columns = self.0.strides()[0].unsigned_abs() < self.0.strides()[1].unsigned_abs();
        Shape { rows: if by_columns { PIECE_CELLS / PIECE_COLS } else { 1 }, cols: 1 }
    }
}
