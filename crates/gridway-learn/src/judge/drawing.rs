//! Drawings of a right answer: the grid, with brackets round the cells that matter.

use gridway_core::arrows::{Arrow, Fate};
use gridway_core::{Cell, Grid, Machine};

use super::question::{Question, best_start, turns};
use crate::board::Board;
use crate::error::Result;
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
    pub fn of(question: Question, board: &Board) -> Result<Self> {
        let legend = match question {
            Question::Escaping => messages::DRAWN_ESCAPING,
            Question::Loops => messages::DRAWN_LOOPS,
            Question::LongestPath => messages::DRAWN_LONGEST,
            Question::LastCell => messages::DRAWN_PATH,
            Question::FewestWalls { .. } => messages::DRAWN_ROUTE,
            Question::FewestTurns => messages::DRAWN_TURNS,
        };
        let symbol = |cell| match question {
            Question::FewestWalls { .. } => ['.', '#', 'S', 'G'][usize::from(board.get(cell))],
            _ => arrow_symbol(board.arrow(cell)),
        };
        let mut cells = Grid::from_fn(board.shape.rows, board.shape.cols, |cell| [' ', symbol(cell), ' '])?;
        for cell in cells_that_matter(question, board)? {
            cells[cell] = ['[', symbol(cell), ']'];
        }
        if question == Question::FewestTurns {
            for (cell, arrow) in turns(board)? {
                cells[cell] = ['(', arrow_symbol(arrow), ')'];
            }
        }
        Ok(Self { legend, cells })
    }

    pub fn render(&self) -> String {
        self.cells
            .rows()
            .map(|row| format!("{}\n", String::from_iter(row.as_flattened()).trim_end()))
            .collect()
    }
}

/// The cells that are counted, or the path or way that the answer is about.
fn cells_that_matter(question: Question, board: &Board) -> Result<Vec<Cell>> {
    let machine = Machine::current()?;
    Ok(match question {
        Question::Escaping => {
            let fates = board.arrows()?.fates(machine)?;
            board.cells().filter(|&cell| fates[cell] == Fate::Escapes as u8).collect()
        }
        Question::Loops => board.arrows()?.loops(machine)?.into_iter().flat_map(|ring| ring.cells).collect(),
        Question::LongestPath => board.arrows()?.trace(best_start(board).0)?,
        Question::LastCell => board.arrows()?.trace(Cell::default())?,
        Question::FewestWalls { .. } => {
            let (grid, query) = board.walls()?;
            grid.route(&query, machine)?.into_iter().flat_map(|route| route.cells).collect()
        }
        Question::FewestTurns => {
            let path = board.arrows()?.turned(&turns(board)?, machine)?.trace(Cell::default())?;
            path.into_iter().take_while(|&cell| cell != board.corner()).chain([board.corner()]).collect()
        }
    })
}
