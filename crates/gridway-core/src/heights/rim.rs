//! What crosses the border of a block of heights: its [`Rim`] goes out, and its [`Context`] comes in.
//!
//! A hollow that holds a cell of the border is a *gate*. Only the rest of the grid can tell how high its water
//! stands. Every other hollow spills, in the end, into a gate. Gate 0 is the outside: void, the sinks, and all that
//! lies off the grid.

use super::height::Height;
use crate::arrows::{Border, STEPS};
use crate::{Cell, Rect, Shape};

/// A step from a cell to a neighbour.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Step {
    pub from: Cell,
    pub arrow: u8,
}

impl Step {
    pub fn to(self) -> Cell {
        self.from.moved(STEPS[usize::from(self.arrow)])
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to(), arrow: opposite(self.arrow) }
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
    /// The upper cell's tilt, its index in the grid and the arrow, from the highest bits down.
    pub tie: u64,
    /// The gate of the upper cell, and that of the lower.
    pub ends: [u32; 2],
}

impl Saddle {
    const ARROW_BITS: u32 = 3;
    const STEP_BITS: u32 = u64::BITS - u16::BITS;
    /// The most cells that a grid may have.
    pub const MOST_CELLS: u64 = 1 << (Self::STEP_BITS - Self::ARROW_BITS);

    pub fn new(height: f64, tilt: u16, step: Step, grid: Shape, ends: [u32; 2]) -> Self {
        let step = (grid.index(step.from) as u64) << Self::ARROW_BITS | u64::from(step.arrow);
        Self { height, tie: u64::from(tilt) << Self::STEP_BITS | step, ends }
    }

    pub fn step(self, grid: Shape) -> Step {
        let index = (self.tie >> Self::ARROW_BITS) % Self::MOST_CELLS;
        Step { from: grid.cell(index as usize), arrow: (self.tie % (1 << Self::ARROW_BITS)) as u8 }
    }

    /// Saddles are ordered alike in every tile and block.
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

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.slots) + size_of_val(&*self.saddles) + size_of_val(&*self.crossings)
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
