//! What crosses the border of a block of heights: its [`Rim`] goes out, and its [`Context`] comes in.
//!
//! A hollow that holds a cell of the border is a *gate*. Only the rest of the grid can tell how high its water
//! stands. Every other hollow spills, in the end, into a gate. Gate 0 is the outside: void, the sinks, and all that
//! lies off the grid.

use super::height::Height;
use crate::arrows::{Border, STEPS};
use crate::{Cell, Rect, Shape};

/// A step from a cell to a neighbour: the cell's index in the grid, and then the code of the arrow in three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Step(u64);

impl Step {
    const BITS: u32 = 48;
    /// The most cells that a grid may have.
    pub const MOST_CELLS: u64 = 1 << (Self::BITS - 3);

    pub fn new(from: Cell, arrow: u8, grid: Shape) -> Self {
        Self(grid.index(from) as u64 * 8 + u64::from(arrow))
    }

    pub fn from(self, grid: Shape) -> Cell {
        grid.cell((self.0 / 8) as usize)
    }

    pub fn arrow(self) -> u8 {
        (self.0 % 8) as u8
    }

    pub fn to(self, grid: Shape) -> Cell {
        self.from(grid).moved(STEPS[usize::from(self.arrow())])
    }

    pub fn reversed(self, grid: Shape) -> Self {
        let (down, right) = STEPS[usize::from(self.arrow())];
        // A step off the grid has no way back, and wraps round to one that no other is.
        let to = (self.0 / 8).wrapping_add_signed((down * grid.cols as isize + right) as i64);
        Self(to.wrapping_mul(8) + u64::from(opposite(self.arrow())))
    }
}

#[inline(always)]
pub(super) fn opposite(arrow: u8) -> u8 {
    arrow ^ 4
}

/// A step down from one hollow into another.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Saddle {
    /// The height of the upper cell. An arrow that leaves its tile is a saddle lower than any.
    pub height: f64,
    /// The upper cell's tilt, and then the step.
    pub tie: u64,
    /// The gate of the upper cell, and that of the lower.
    pub ends: [u32; 2],
}

impl Saddle {
    pub fn new(height: f64, tilt: u16, step: Step, ends: [u32; 2]) -> Self {
        Self { height, tie: u64::from(tilt) << Step::BITS | step.0, ends }
    }

    pub fn step(self) -> Step {
        Step(self.tie % (1 << Step::BITS))
    }

    /// Saddles are ordered alike in every tile and block.
    #[inline]
    pub fn key(self) -> u128 {
        self.height.key(0) | u128::from(self.tie)
    }
}

/// All that the rest of the grid needs to know of a block of heights.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Rim {
    pub(super) grid: Shape,
    pub(super) area: Rect,
    /// How many gates there are.
    pub(super) gates: u32,
    /// The gate of each slot of the border.
    pub(super) slots: Vec<u32>,
    /// The lowest saddles that join the gates within the block.
    pub(super) saddles: Vec<Saddle>,
    /// The saddles that lead into other blocks. Their second ends are not known yet.
    pub(super) crossings: Vec<Saddle>,
}

impl Rim {
    /// The gate of a cell of the border.
    #[inline]
    pub(super) fn gate(&self, cell: Cell) -> u32 {
        self.slots[Border::new(self.area, self.grid).slot(cell)]
    }
}

/// What becomes of the water in a gate.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Spill {
    /// How high it stands.
    pub waterline: f64,
    /// Where it leaves the gate and the hollows that spill into that. The outside has no way out.
    pub way_out: Option<Step>,
}

impl Spill {
    pub const OUTSIDE: Self = Self { waterline: f64::VOID, way_out: None };
}

/// All that a block of heights needs to know of the rest of the grid.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Context {
    pub(super) area: Rect,
    /// For each gate of the block's rim.
    pub(super) spills: Vec<Spill>,
    /// The waterline at each cell of the [`Ring`](super::ring::Ring).
    pub(super) ring: Vec<f64>,
}
