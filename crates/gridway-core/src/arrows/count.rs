//! The types in which cells are counted.

use std::ops::Add;

use crate::numbers::Number;
use crate::{Error, ErrorKind, Result, Shape};

/// `u32` or `u64`: the type of a basin's number, a number of steps or an accumulation.
///
/// `u32` serves grids of fewer than 2^32 - 1 cells. Only gridway implements this trait.
///
/// ```
/// fn total<T: gridway::Count>(counts: &[T]) -> u64 {
///     counts.iter().map(|&count| count.into()).sum()
/// }
/// assert_eq!(total(&[1u32, 2]), total(&[3u64]));
/// ```
pub trait Count: Number + Ord + Add<Output = Self> + From<bool> + Into<u64> {
    /// The largest value, which stands for "no steps" at a void cell.
    const MAX: Self;
    #[doc(hidden)]
    fn narrow(count: u64) -> Self;
}

impl Count for u32 {
    const MAX: Self = Self::MAX;

    #[inline]
    fn narrow(count: u64) -> Self {
        count as Self
    }
}

impl Count for u64 {
    const MAX: Self = Self::MAX;

    #[inline]
    fn narrow(count: u64) -> Self {
        count
    }
}

/// Whether every count over a grid of this shape fits in `T`, short of its largest value.
pub fn counts_fit<T: Count>(shape: Shape) -> bool {
    // With 32-bit addresses no grid is that large, and saying so leaves the wider kernels out of the program.
    usize::BITS <= 32 || (shape.cells() as u64) < T::MAX.into()
}

/// Refuses a type that is too narrow for the counts over a grid of this shape.
pub fn check_counts_fit<T: Count>(shape: Shape) -> Result<()> {
    if counts_fit::<T>(shape) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Limit, format!("counts over {shape} may not fit in u32; ask for u64")))
}
