//! Drawings of a right answer: the grid, with brackets round the cells that matter.

use gridway_core::arrows::{Arrow, Fate};
use gridway_core::{Cell, Grid, Machine, Result};

use crate::board::Board;
use crate::messages::{self, Text};

/// The symbol of each kind of cell of an arrow grid.
pub fn arrow_symbol(arrow: Arrow) -> char {
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗', 'o', '.'][arrow as usize]
}

#[derive(Debug)]
pub struct Drawing {
    /// Says what the brackets mean.
    pub legend: Text,
    cells: Grid<[char; 3]>,
}

impl Drawing {
    /// The arrows of a board, with square brackets round some.
    pub fn of_arrows(board: &Board, legend: Text, marked: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let grid = board.arrows()?;
        Self::new(board, legend, |cell| arrow_symbol(grid.get(cell)), marked)
    }

    fn new(
        board: &Board,
        legend: Text,
        symbol: impl Fn(Cell) -> char,
        marked: impl IntoIterator<Item = Cell>,
    ) -> Result<Self> {
        let mut cells = Grid::from_fn(board.shape.rows, board.shape.cols, |cell| [' ', symbol(cell), ' '])?;
        for cell in marked {
            cells[cell] = ['[', symbol(cell), ']'];
        }
        Ok(Self { legend, cells })
    }

    /// Shows that a cell's arrow has been turned.
    pub fn turn(&mut self, cell: Cell, arrow: Arrow) {
        self.cells[cell] = ['(', arrow_symbol(arrow), ')'];
    }

    pub fn render(&self) -> String {
        self.cells
            .rows()
            .map(|row| format!("{}\n", String::from_iter(row.as_flattened()).trim_end()))
            .collect()
    }
}

pub fn escaping_cells(board: &Board) -> Result<Drawing> {
    let fates = board.arrows()?.fates(Machine::current()?)?;
    let cells = (0..board.codes.len()).map(|index| board.shape.cell(index));
    Drawing::of_arrows(
        board,
        messages::DRAWN_ESCAPING,
        cells.filter(|&cell| fates[cell] == Fate::Escapes as u8),
    )
}

pub fn loops(board: &Board) -> Result<Drawing> {
    let cells = board.arrows()?.loops(Machine::current()?)?.into_iter().flat_map(|ring| ring.cells);
    Drawing::of_arrows(board, messages::DRAWN_LOOPS, cells)
}

pub fn route(board: &Board) -> Result<Drawing> {
    let (grid, query) = board.walls()?;
    let cells = grid.route(&query, Machine::current()?)?.into_iter().flat_map(|route| route.cells);
    Drawing::new(
        board,
        messages::DRAWN_ROUTE,
        |cell| ['.', '#', 'S', 'G'][usize::from(board.get(cell))],
        cells,
    )
}
