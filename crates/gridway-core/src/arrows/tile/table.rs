//! Storage for a value at each cell of a tile.

use std::ops::{Index, IndexMut};

use bytemuck::Zeroable;

/// The most cells in a tile: every `u16` is an index.
pub(in crate::arrows) const CAPACITY: usize = 1 << 16;
/// The cells that a vector loop takes at a time: a byte each in a vector, or a bit each in a `u64`.
pub(super) const SPAN: usize = 64;

/// A value for each cell of a tile. Indexing needs no bounds check.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub(in crate::arrows) struct Table<T>(pub [T; CAPACITY]);

impl<T: bytemuck::Pod> Table<T> {
    /// Memory is mapped only as it is touched, so an unused table costs nothing.
    pub fn boxed() -> Box<Self> {
        bytemuck::allocation::zeroed_box()
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index)]
    }
}
