//! A set of the cells of a square, in four vectors of eight rows. A row is a `u32` with a bit for each
//! column.
//!
//! ```text
//! lane:      0  1   2   3   4   5   6   7
//! vector 0:  0  4   8  12  16  20  24  28     <- the row in each lane
//! vector 1:  1  5   9  13  17  21  25  29
//! vector 2:  2  6  10  14  18  22  26  30
//! vector 3:  3  7  11  15  19  23  27  31
//! ```
//!
//! The rows above and below a row are thus in the same lane of another vector. Only between vectors 3 and 0
//! does anything move across lanes, which is slow. Shifting left by a bit moves a cell one column right.

use std::ops::{BitAnd, BitOr};

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

use crate::walls::bits::{Bits, SIDE};

// The sides of a square, as indices into `Sides`.
pub(super) const TOP: usize = 0;
pub(super) const BOTTOM: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

/// A bit for each cell along each side. At the top and the bottom, that is the row itself. On the left and
/// the right, bit `8 * k + lane` stands for that lane of vector `k`, which is row `4 * lane + k`.
pub(super) type Sides = [u32; 4];

/// The shift between the first and the last column of a row.
pub(super) const LAST_COLUMN: u32 = SIDE as u32 - 1;

/// A set of a square's cells, in registers.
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

    #[inline(always)]
    pub fn to_bits(self) -> Bits {
        let mut bits = Bits::default();
        self.store(&mut bits);
        bits
    }

    /// The square cut into 4 x 4 of 8 x 8 cells, each of which is a word with a byte for each row.
    ///
    /// ```text
    /// interleave the bytes of vectors 0 and 1, and of 2 and 3; then the pairs of bytes of those
    ///     (each lane is now 4 rows of 8 columns, and each vector 8 rows of all 32)
    /// interleave the upper and the lower 4 rows of each vector
    /// ```
    #[inline(always)]
    pub fn to_chips(self) -> [[u64; 4]; 4] {
        let bytes = |k: usize| self.0[k].bitcast::<u8x32<S>>();
        let upper: [_; 2] = bytes(0).interleave(bytes(1)).into();
        let lower: [_; 2] = bytes(2).interleave(bytes(3)).into();
        let mut chips = [[0; 4]; 4];
        for half in 0..2 {
            let rows: [_; 2] =
                upper[half].bitcast::<u16x16<S>>().interleave(lower[half].bitcast::<u16x16<S>>()).into();
            for (chips, rows) in chips[2 * half..].iter_mut().zip(rows) {
                let (upper, lower) = rows.bitcast::<u32x8<S>>().split();
                let (left, right) = upper.interleave(lower);
                left.combine(right).store_slice(bytemuck::cast_slice_mut(chips));
            }
        }
        chips
    }

    /// The cells moved a column to the right, with the last column of the square on the left.
    #[inline(always)]
    pub fn moved_right(self, left: Self) -> Self {
        board!(k => self.0[k] << 1 | left.0[k] >> LAST_COLUMN)
    }

    /// The cells moved a column to the left, with the first column of the square on the right.
    #[inline(always)]
    pub fn moved_left(self, right: Self) -> Self {
        board!(k => self.0[k] >> 1 | right.0[k] << LAST_COLUMN)
    }

    /// The cells moved a row down, with the last row of the square above.
    #[inline(always)]
    pub fn moved_down(self, above: Self) -> Self {
        Self([self.0[3].shift_elements_right::<1>(above.0[3][7]), self.0[0], self.0[1], self.0[2]])
    }

    /// The cells moved a row up, with the first row of the square below.
    #[inline(always)]
    pub fn moved_up(self, below: Self) -> Self {
        Self([self.0[1], self.0[2], self.0[3], self.0[0].shift_elements_left::<1>(below.0[0][0])])
    }

    /// All cells, or none.
    #[inline(always)]
    pub fn splat(simd: S, all: bool) -> Self {
        Self([u32x8::splat(simd, u32::from(all).wrapping_neg()); 4])
    }

    /// The cells that are not in `other`.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        board!(k => self.0[k] & !other.0[k])
    }

    /// The cells that are in just one of the two.
    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        board!(k => self.0[k] ^ other.0[k])
    }

    /// Whether there is any cell.
    #[inline(always)]
    pub fn any(self) -> bool {
        ((self.0[0] | self.0[1]) | (self.0[2] | self.0[3])).simd_eq(0).any_false()
    }

    /// Vector `k` of the dilation: each row with the rows above and below it, and with itself shifted a
    /// column each way. With `SQUEEZE`, all three rows are shifted, which adds the diagonals.
    #[inline(always)]
    fn around<const SQUEEZE: bool>(&self, k: usize) -> u32x8<S> {
        let above = if k == 0 { self.0[3].shift_elements_right::<1>(0) } else { self.0[k - 1] };
        let below = if k == 3 { self.0[0].shift_elements_left::<1>(0) } else { self.0[k + 1] };
        let own = self.0[k];
        let column = own | above | below;
        let beside = if SQUEEZE { column } else { own };
        (beside << 1 | beside >> 1) | column
    }

    /// The cells, and their neighbours within the square.
    #[inline(always)]
    pub fn dilate<const SQUEEZE: bool>(self) -> Self {
        board!(k => self.around::<SQUEEZE>(k))
    }

    /// Grows the cells through `room` as far as they go. Returns them, and their dilation.
    ///
    /// ```text
    /// until a dilation adds no cell of the room:
    ///     keep what it added
    ///     twice: rush, and dilate within the room
    /// ```
    ///
    /// Dilating alone would be right. The rest only gets there in fewer iterations.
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
                self = self.rush(room);
                self = self.dilate::<SQUEEZE>() & room;
            }
        }
    }

    /// Grows the cells within `room` in the ways that are cheap: a row up and down within their lane, a
    /// column to the left, and to the right as far as there is room. The cells must be in the room.
    ///
    /// Adding a cell's bit to a stretch of set bits sends a carry up through the stretch, and flips each bit
    /// on its way. Written as numbers, so with the columns running from right to left:
    ///
    /// ```text
    /// room                         0 1 1 1 1 0 1
    /// own                          0 0 0 1 0 0 0
    /// own + room                   1 0 0 0 1 0 1
    /// ((own + room) ^ room) & room 0 1 1 1 0 0 0
    /// ```
    #[inline(always)]
    fn rush(self, room: Self) -> Self {
        debug_assert!(!self.without(room).any());
        board!(k => {
            let own = self.0[k];
            let near = self.0[usize::saturating_sub(k, 1)] | self.0[usize::min(k + 1, 3)];
            let carried = (own + room.0[k]) ^ room.0[k];
            (own | near | own >> 1 | carried) & room.0[k]
        })
    }

    /// The cells along the sides. Those of a column are moved to the top bit, which one instruction gathers.
    #[inline(always)]
    pub fn sides(self) -> Sides {
        let mut left = 0;
        let mut right = 0;
        for k in 0..4 {
            left |= top_bits(self.0[k] << LAST_COLUMN) << (8 * k);
            right |= top_bits(self.0[k]) << (8 * k);
        }
        [self.0[0][0], self.0[3][7], left, right]
    }

    /// The board of just these cells along its sides.
    #[inline(always)]
    pub fn from_sides(simd: S, sides: Sides) -> Self {
        let left = u32x8::splat(simd, sides[LEFT]);
        let right = u32x8::splat(simd, sides[RIGHT]);
        let mut board = board!(k => {
            // Each lane picks its own bit out of the left and the right side.
            let own = u32x8::from_fn(simd, |lane| 1 << (8 * k + lane));
            let has = |side: u32x8<S>| (side & own).simd_eq(own).to_vector().cast_unsigned();
            has(left) >> LAST_COLUMN | has(right) << LAST_COLUMN
        });
        board.0[0] |= u32x8::load_array(simd, [u32::MAX, 0, 0, 0, 0, 0, 0, 0]) & sides[TOP];
        board.0[3] |= u32x8::load_array(simd, [0, 0, 0, 0, 0, 0, 0, u32::MAX]) & sides[BOTTOM];
        board
    }
}

/// Adds the neighbours along each side to its cells.
#[inline(always)]
pub(super) fn dilate_sides([top, bottom, left, right]: Sides) -> Sides {
    let across = |row: u32| row | row << 1 | row >> 1;
    // Rows that differ by 1 are 8 bits apart. But vector 3, in the top byte, lies above the next lane of
    // vector 0, in the bottom byte: 23 bits apart. Lane 0 of vector 0 is the top row, and has none above.
    const LANES_1_TO_7: u32 = 0xfe;
    let down = |column: u32| {
        column | column << 8 | column >> 8 | (column >> 23 & LANES_1_TO_7) | (column & LANES_1_TO_7) << 23
    };
    [across(top), across(bottom), down(left), down(right)]
}

/// A bit for each lane whose top bit is set.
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
