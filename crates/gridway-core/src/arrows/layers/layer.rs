//! What a row of the table of layers says.

use std::fmt;

use crate::arrows::{ArrowGrid, counts_fit};
use crate::numbers::{Number, NumberType};
use crate::window::Source;
use crate::{Cell, Result, Shape, Spacing};

/// A result with a value for every cell of an arrow grid.
///
/// ```
/// use gridway::Layer;
///
/// assert_eq!("steps".parse::<Layer>()?, Layer::STEPS);
/// assert!(Layer::ALL.iter().any(|layer| layer.name() == "basins"));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Layer {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) nodata: Nodata,
    pub(super) method: Method,
}

/// What a layer holds at a void cell.
#[derive(Clone, Copy, Debug)]
pub enum Nodata {
    /// 0.
    Zero,
    /// The greatest value of an integer type.
    Greatest,
    /// Not a number.
    Nan,
}

/// How a layer is worked out.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Tiled(Tiled),
    Measured(Measured),
    Whole(Whole),
}

/// The layers that need the sizes of the cells. Each takes passes of its own, a window at a time.
#[derive(Clone, Copy)]
pub(super) enum Measured {
    Area,
    Length,
}

/// The layers that the tile kernels give, a window at a time and so for a grid of any size.
#[derive(Clone, Copy)]
pub(super) enum Tiled {
    Fates,
    Basins,
    Steps,
    Accumulation,
    WeightedAccumulation,
}

/// A function from a grid in memory to a value for each cell, in row order.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Whole {
    U8(Compute<u8>),
    U32(Compute<u32>),
    F32(Compute<f32>),
    F64(Compute<f64>),
}

type Compute<T> = fn(&ArrowGrid, Given<'_>) -> Result<Vec<T>>;

/// What the user gives besides the grid. A layer passes over what it has no use for.
#[derive(Clone, Copy, Default)]
pub struct Given<'a> {
    /// A weight for each cell, none of them NaN.
    pub weights: Option<&'a dyn Source<f64>>,
    /// The cells by which to number the basins.
    pub outlets: Option<&'a [Cell]>,
    /// The sizes of the cells.
    pub spacing: Option<&'a Spacing>,
}

impl Layer {
    /// The name of its flag on the command line, and of its method.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it holds, in a line for people.
    pub fn about(self) -> &'static str {
        self.about
    }
}

// For gridway's own crates: hidden, and so not promised.
#[doc(hidden)]
impl Layer {
    /// A row for a layer that needs the whole grid in memory.
    pub const fn whole(name: &'static str, about: &'static str, nodata: Nodata, compute: Whole) -> Self {
        Self { name, about, nodata, method: Method::Whole(compute) }
    }

    pub fn needs_whole_grid(self) -> bool {
        matches!(self.method, Method::Whole(_))
    }

    pub fn needs_spacing(self) -> bool {
        matches!(self.method, Method::Measured(_))
    }

    /// The narrowest type that holds the layer for any grid of this shape.
    pub fn number_type(self, grid: Shape) -> NumberType {
        self.number_type_with(if counts_fit::<u32>(grid) { NumberType::U32 } else { NumberType::U64 })
    }

    /// The layer's type, where cells are counted in `counts`.
    pub fn number_type_with(self, counts: NumberType) -> NumberType {
        match self.method {
            Method::Tiled(Tiled::Basins | Tiled::Steps | Tiled::Accumulation) => counts,
            Method::Tiled(Tiled::Fates) | Method::Whole(Whole::U8(_)) => NumberType::U8,
            Method::Tiled(Tiled::WeightedAccumulation)
            | Method::Measured(_)
            | Method::Whole(Whole::F64(_)) => NumberType::F64,
            Method::Whole(Whole::U32(_)) => NumberType::U32,
            Method::Whole(Whole::F32(_)) => NumberType::F32,
        }
    }

    /// What a void cell holds, in the layer's type.
    pub fn nodata<T: Number>(self) -> T {
        T::cast_from_f64(match self.nodata {
            Nodata::Zero => 0.0,
            // The cast saturates.
            Nodata::Greatest => f64::INFINITY,
            Nodata::Nan => f64::NAN,
        })
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Layer {}

impl fmt::Debug for Layer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Layer").field(&self.name).finish()
    }
}
