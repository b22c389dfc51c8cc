//! Finds the tight moves in a square of the wavefront, and cuts it into chips.

use fearless_simd::Simd;

use super::{CHIP, Chip, EAST, SOUTH, WEST};
use crate::simd::vectorize;
use crate::walls::atlas::Atlas;
use crate::walls::bits::SIDE;
use crate::walls::route::residues::{Direction, PathCosts};
use crate::walls::wavefront::Board;
use crate::{Cell, InstructionSet};

/// The chips along a side of a square.
pub(super) const ACROSS: usize = SIDE / CHIP;

/// Makes the chips of one square after another.
pub(super) struct Cutter<'a> {
    /// The cost of each cell.
    costs: &'a PathCosts<'a>,
    /// Which way the search will go.
    direction: Direction,
    /// The instruction set that cuts.
    set: InstructionSet,
    /// How the grid's squares are numbered.
    atlas: Atlas,
    /// The chips in a row. The last is empty, and stands for all that is off the grid.
    pub stride: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(costs: &'a PathCosts<'a>, direction: Direction, set: InstructionSet) -> Self {
        let atlas = Atlas::new(costs.grid.shape());
        Self { costs, direction, set, atlas, stride: atlas.shape.cols.div_ceil(SIDE) * ACROSS + 1 }
    }

    /// The chips in a **band**, which is a row of squares.
    pub fn band_len(&self) -> usize {
        ACROSS * self.stride
    }

    /// The chips of the whole grid.
    pub fn len(&self) -> usize {
        self.atlas.shape.rows.div_ceil(SIDE) * self.band_len()
    }

    /// Cuts all the squares of the band that begins at an index.
    pub fn cut_band(&self, first: usize, band: &mut [Chip]) {
        (0..self.stride).step_by(ACROSS).for_each(|col| self.cut(first, col, band));
    }

    /// Cuts the square that holds the chip at an index.
    #[cold]
    pub fn cut_around(&self, index: usize, chips: &mut [Chip]) {
        let first = index - index % self.band_len();
        self.cut(first, index % self.stride / ACROSS * ACROSS, &mut chips[first..][..self.band_len()]);
    }

    /// Cuts the square of a band that begins at a column of chips.
    fn cut(&self, first: usize, col: usize, band: &mut [Chip]) {
        let square = self.atlas.square(Cell { row: first / self.stride * CHIP, col: col * CHIP });
        let rows = band.chunks_exact_mut(self.stride).map(|row| &mut row[col..]);
        if col + 1 == self.stride {
            return rows.for_each(|row| row[0].is_cut = true);
        }
        vectorize!(self.set, simd => {
            let ([east, south, west, north], usable) = self.ways(simd, square);
            let [east, south, west, north] = [east.to_chips(), south.to_chips(), west.to_chips(), north.to_chips()];
            let usable = usable.to_chips();
            for (row, chips) in rows.enumerate() {
                for (col, chip) in chips[..ACROSS].iter_mut().enumerate() {
                    let ways = [east[row][col], south[row][col], west[row][col], north[row][col]];
                    *chip = Chip { ways, fresh: usable[row][col], waiting: 0, is_cut: true };
                }
            }
        });
    }

    /// For each side, the cells of a square that a tight move towards it can enter; and all that may lie on a path.
    #[inline(always)]
    fn ways<S: Simd>(&self, simd: S, square: usize) -> ([Board<S>; 4], Board<S>) {
        // A path's move is tight if it comes from the cost that its cell has before its own wall is paid.
        let is_forward = self.direction == Direction::Forward;
        let own = self.costs.of_square(simd, square);
        let [entered, left] = [own.cost_if(!is_forward), own.cost_if(is_forward)];
        let stride = self.atlas.stride;
        let mut ways = [own.usable; 4];
        for (side, behind) in
            [square - 1, square - stride, square + 1, square + stride].into_iter().enumerate()
        {
            let behind = self.costs.of_square(simd, behind).cost_if(is_forward);
            for bit in 0..2 {
                let moved = match side {
                    EAST => left[bit].moved_right(behind[bit]),
                    SOUTH => left[bit].moved_down(behind[bit]),
                    WEST => left[bit].moved_left(behind[bit]),
                    _ => left[bit].moved_up(behind[bit]),
                };
                ways[side] = ways[side].without(moved.xor(entered[bit]));
            }
        }
        (ways, own.usable)
    }
}
