//! A sketch as a grid of the engine, and back.

use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::{Terrain, WallGrid};
use gridway_core::{Cell, Shape};

use super::{Sketch, check_shape};
use crate::board::{Board, OPEN, WALL, code_of};
use crate::error::Result;
use crate::explain::GridReader;
use crate::say;

/// Stands for a cell that a sketch has no code for.
const UNDRAWABLE: u8 = u8::MAX;

impl Sketch {
    /// The sketch of arrows that all point up, down, left or right.
    pub fn from_arrows(grid: &ArrowGrid) -> Result<Self> {
        Self::from_codes(grid.shape(), None, &|cell| code_of(grid.get(cell)).unwrap_or(UNDRAWABLE))
    }

    /// The sketch of walls that can all be broken, with a start and a goal.
    pub fn from_walls(grid: &WallGrid, ends: [Cell; 2]) -> Result<Self> {
        Self::from_codes(grid.shape(), Some(ends), &|cell| match grid.get(cell) {
            Terrain::Open => OPEN,
            Terrain::Wall => WALL,
            _ => UNDRAWABLE,
        })
    }

    fn from_codes(shape: Shape, ends: Option<[Cell; 2]>, code: &dyn Fn(Cell) -> u8) -> Result<Self> {
        check_shape(shape)?;
        let board = Board::from_fn(shape, code);
        match board.find(UNDRAWABLE) {
            Some(cell) => Err(say!(CELL_CANNOT_BE_DRAWN, cell).into()),
            None => Ok(Self { board, ends }),
        }
    }
}

impl GridReader for Sketch {
    fn arrows(&self) -> Result<ArrowGrid> {
        Ok(self.board.arrows()?)
    }

    fn walls(&self) -> Result<(WallGrid, (Cell, Cell))> {
        Ok((self.board.walls()?.0, self.ends.unwrap_or_default().into()))
    }
}
