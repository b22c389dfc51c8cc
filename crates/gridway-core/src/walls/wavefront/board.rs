//! A bit for each cell of a tile of 32 by 32, in four vectors.
//!
//! Vector `k` holds the rows `k`, `k + 4`, `k + 8` and so on. A row's neighbours are thus in the same lane
//! of another vector, and only one vector in four has to move across lanes.

use std::ops::{BitAnd, BitOr, Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u32x8};

/// The rows, and the columns, of a tile.
pub(in crate::walls) const SIDE: usize = 32;

// The sides of a tile. A side and its opposite differ in the lowest bit.
pub(super) const TOP: usize = 0;
pub(super) const BOTTOM: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

/// The cells along each side. On the left and the right, bit `8 * k + lane` is that lane of vector `k`.
pub(super) type Edges = [u32; 4];

/// A [`Board`] in memory. Indexing it by a row gives a bit for each column.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(in crate::walls) struct Bits([[u32; 8]; 4]);

impl Index<usize> for Bits {
    type Output = u32;

    #[inline(always)]
    fn index(&self, row: usize) -> &u32 {
        &self.0[row % 4][row / 4 % 8]
    }
}

impl IndexMut<usize> for Bits {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut u32 {
        &mut self.0[row % 4][row / 4 % 8]
    }
}

/// A set of a tile's cells, in registers.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Board<S: Simd>([u32x8<S>; 4]);

/// Builds a board from an expression for vector `$k`. `array::map` is not always inlined, which costs dear.
macro_rules! board {
    ($k:ident => $vector:expr) => {
        Board([
            {
                let $k = 0;
                $vector
            },
            {
                let $k = 1;
                $vector
            },
            {
                let $k = 2;
                $vector
            },
            {
                let $k = 3;
                $vector
            },
        ])
    };
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn load(simd: S, bits: &Bits) -> Self {
        board!(k => u32x8::load_array_ref(simd, &bits.0[k]))
    }

    #[inline(always)]
    pub fn store(self, bits: &mut Bits) {
        for k in 0..4 {
            self.0[k].store_array(&mut bits.0[k]);
        }
    }

    /// All cells, or none.
    #[inline(always)]
    pub fn splat(simd: S, all: bool) -> Self {
        Self([u32x8::splat(simd, u32::from(all).wrapping_neg()); 4])
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        board!(k => self.0[k] & !other.0[k])
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        board!(k => self.0[k] ^ other.0[k])
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        ((self.0[0] | self.0[1]) | (self.0[2] | self.0[3])).simd_eq(0).any_false()
    }

    /// The cells of vector `k`, and those next to a cell of the board.
    #[inline(always)]
    fn around<const SQUEEZE: bool>(&self, k: usize) -> u32x8<S> {
        let above = if k == 0 { self.0[3].shift_elements_right::<1>(0) } else { self.0[k - 1] };
        let below = if k == 3 { self.0[0].shift_elements_left::<1>(0) } else { self.0[k + 1] };
        let (own, column) = (self.0[k], self.0[k] | above | below);
        let beside = if SQUEEZE { column } else { own };
        (beside << 1 | beside >> 1) | column
    }

    /// The cells, and their neighbours within the tile.
    #[inline(always)]
    pub fn dilate<const SQUEEZE: bool>(self) -> Self {
        board!(k => self.around::<SQUEEZE>(k))
    }

    /// Grows the cells through `room` as far as they go. Returns them, and their dilation.
    #[inline(always)]
    pub fn flood<const SQUEEZE: bool>(mut self, room: Self) -> (Self, Self) {
        let room = room | self;
        loop {
            let around = self.dilate::<SQUEEZE>();
            if !(around & room).without(self).any() {
                return (self, around);
            }
            self = around & room;
            for _ in 0..2 {
                // Moving across lanes is slow, so every other step keeps to its own four rows.
                self = board!(k => {
                let (own, near) = (self.0[k], self.0[usize::saturating_sub(k, 1)] | self.0[usize::min(k + 1, 3)]);
                // The carry of an addition runs along a row as far as there is room.
                                   (own | near | own >> 1 | (own + room.0[k]) ^ room.0[k]) & room.0[k]
                               });
                self = self.dilate::<SQUEEZE>() & room;
            }
        }
    }

    #[inline(always)]
    pub fn edges(self) -> Edges {
        let (mut left, mut right) = (0, 0);
        for k in 0..4 {
            left |= top_bits(self.0[k] << 31) << (8 * k);
            right |= top_bits(self.0[k]) << (8 * k);
        }
        [self.0[0][0], self.0[3][7], left, right]
    }

    /// The inverse of [`edges`](Self::edges).
    #[inline(always)]
    pub fn from_edges(simd: S, edges: Edges) -> Self {
        let (left, right) = (u32x8::splat(simd, edges[LEFT]), u32x8::splat(simd, edges[RIGHT]));
        let mut board = board!(k => {
            let own = u32x8::from_fn(simd, |lane| 1 << (8 * k + lane));
            let has = |side: u32x8<S>| (side & own).simd_eq(own).to_vector().cast_unsigned();
            has(left) >> 31 | has(right) << 31
        });
        board.0[0] |= u32x8::load_array(simd, [u32::MAX, 0, 0, 0, 0, 0, 0, 0]) & edges[TOP];
        board.0[3] |= u32x8::load_array(simd, [0, 0, 0, 0, 0, 0, 0, u32::MAX]) & edges[BOTTOM];
        board
    }
}

/// Adds the neighbours along each side to its cells.
#[inline(always)]
pub(super) fn dilate_edges([top, bottom, left, right]: Edges) -> Edges {
    let across = |row: u32| row | row << 1 | row >> 1;
    let down =
        |column: u32| column | column << 8 | column >> 8 | (column >> 23 & 0xfe) | (column & 0xfe) << 23;
    [across(top), across(bottom), down(left), down(right)]
}

#[inline(always)]
fn top_bits<S: Simd>(lanes: u32x8<S>) -> u32 {
    lanes.cast_signed().simd_lt(0).to_bitmask() as u32
}

impl<S: Simd> BitAnd for Board<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        board!(k => self.0[k] & other.0[k])
    }
}

impl<S: Simd> BitOr for Board<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        board!(k => self.0[k] | other.0[k])
    }
}
