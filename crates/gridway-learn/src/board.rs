//! A judge's grid, in one set of codes whatever symbols the judge writes.
//!
//! A *board* is one such grid. A *case* is all the boards that a program gets at once, and an *input* is
//! the text of a case. A *run* is the program's work on one input.

use gridway_core::arrows::{ARROWS, Arrow, ArrowGrid, STEPS};
use gridway_core::walls::{Query, Terrain, WallGrid};
use gridway_core::window::View;
use gridway_core::{Cell, Grid, Machine, Result, Shape};

// Of two codes the lower is the plainer, which is what shrinking aims for.
pub const RIGHT: u8 = 0;
pub const DOWN: u8 = 1;
pub const LEFT: u8 = 2;
pub const UP: u8 = 3;

pub const OPEN: u8 = 0;
pub const WALL: u8 = 1;
pub const START: u8 = 2;
pub const GOAL: u8 = 3;

/// What the codes of a board mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    Arrows,
    Walls,
    /// Walls, with one start and one goal among the cells.
    WallsAndEnds,
}

/// The change of row and of column that an arrow's code stands for.
pub fn direction(code: u8) -> (isize, isize) {
    STEPS[2 * usize::from(code)]
}

/// An arrow's code as the engine's arrow.
fn arrow_of(code: u8) -> Arrow {
    ARROWS[2 * usize::from(code)]
}

/// The code of an arrow that points up, down, left or right.
pub fn code_of(arrow: Arrow) -> Option<u8> {
    (RIGHT..=UP).find(|&code| arrow_of(code) == arrow)
}

/// A grid with at least one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub shape: Shape,
    /// In row order.
    pub codes: Vec<u8>,
}

impl Board {
    pub fn from_fn(shape: Shape, code: impl FnMut(Cell) -> u8) -> Self {
        let mut codes = Vec::with_capacity(shape.cells());
        cells(shape).map(code).for_each(|code| codes.push(code));
        Self { shape, codes }
    }

    /// A board written in the source code, such as `RD/UL`. Each symbol's index in `symbols` is its code.
    pub fn sketch(text: &str, symbols: &str) -> Self {
        let codes: Vec<u8> =
            text.chars().filter_map(|symbol| symbols.find(symbol)).map(|index| index as u8).collect();
        let rows = text.split('/').count();
        Self { shape: Shape { rows, cols: codes.len() / rows }, codes }
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.codes[self.shape.index(cell)]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.codes.chunks(self.shape.cols)
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.shape)
    }

    /// The first cell with this code.
    pub fn find(&self, code: u8) -> Option<Cell> {
        self.codes.iter().position(|&other| other == code).map(|index| self.shape.cell(index))
    }

    /// The bottom right cell.
    pub fn corner(&self) -> Cell {
        self.shape.cell(self.codes.len() - 1)
    }

    /// Where a search starts and ends: on the marked cells of a wall board, or else in its corners.
    pub fn ends(&self, alphabet: Alphabet) -> (Cell, Cell) {
        let marked = self.find(START).zip(self.find(GOAL)).filter(|_| alphabet == Alphabet::WallsAndEnds);
        marked.unwrap_or((Cell::default(), self.corner()))
    }

    /// The arrow of a cell, as the engine names it.
    pub fn arrow(&self, cell: Cell) -> Arrow {
        arrow_of(self.get(cell))
    }

    /// The cell that an arrow points at, unless it points off the grid.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.shape.step(cell, direction(self.get(cell)))
    }

    /// The board as the engine's arrow grid.
    pub fn arrows(&self) -> Result<ArrowGrid> {
        let codes = self.codes.iter().map(|&code| arrow_of(code) as u8).collect();
        ArrowGrid::from_codes(Grid::from_vec(self.shape.rows, self.shape.cols, codes)?)
    }

    /// The board as the engine's wall grid, and the search between its marked cells or else its corners.
    pub fn walls(&self) -> Result<(WallGrid, Query)> {
        let terrain = |&code| if code == WALL { Terrain::Wall } else { Terrain::Open } as u8;
        let values: Vec<u8> = self.codes.iter().map(terrain).collect();
        let grid = WallGrid::from_source(&View { shape: self.shape, values: &values }, Machine::current()?)?;
        let (start, goal) = self.ends(Alphabet::WallsAndEnds);
        Ok((grid, Query { starts: start.into(), goals: goal.into(), ..Query::corners(self.shape) }))
    }
}

fn cells(shape: Shape) -> impl Iterator<Item = Cell> {
    (0..shape.rows).flat_map(move |row| (0..shape.cols).map(move |col| Cell { row, col }))
}

/// How many cells the boards of a case hold in all.
pub fn total_cells(case: &[Board]) -> usize {
    case.iter().map(|board| board.codes.len()).sum()
}
