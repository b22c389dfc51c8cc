//! Replays the events of an algorithm, a frame for each. There is a narrator for each family of algorithms.

mod backwards;
mod endings;
mod recursion;
mod searches;
mod sets;
mod walks;

use gridway_core::arrows::ArrowGrid;
use gridway_core::classic::{EscapeAlgorithm, Event};
use gridway_core::walls::WallGrid;
use gridway_core::{Cell, Shape};

use super::draft::Draft;
use super::lessons::Method;
use super::story::TERRAIN_SYMBOLS;
use crate::board::{Alphabet, Board};
use crate::error::Result;
use crate::judge::Question;
use crate::judge::drawing::arrow_symbol;
use crate::mistakes::models::traps::{SharedVisited, unguarded};
use walks::Memory;

/// The grid that an algorithm works on.
pub enum Ground {
    /// To be followed.
    Arrows(ArrowGrid),
    /// With the start and the goal.
    Walls(WallGrid, (Cell, Cell)),
    /// Arrows that may be turned.
    Turns(Board),
}

impl Ground {
    pub fn of(question: Question, board: Board) -> Result<Self> {
        Ok(match question {
            Question::FewestWalls { .. } => Self::Walls(board.walls()?.0, board.ends(Alphabet::WallsAndEnds)),
            Question::FewestTurns => Self::Turns(board),
            _ => Self::Arrows(board.arrows()?),
        })
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Arrows(grid) => grid.shape(),
            Self::Walls(grid, _) => grid.shape(),
            Self::Turns(board) => board.shape,
        }
    }

    pub fn symbol(&self, cell: Cell) -> char {
        match self {
            Self::Arrows(grid) => arrow_symbol(grid.get(cell)),
            Self::Walls(grid, _) => TERRAIN_SYMBOLS[grid.get(cell) as usize],
            Self::Turns(board) => arrow_symbol(board.arrow(cell)),
        }
    }
}

/// Runs a method, and writes all its frames.
pub fn tell(draft: &mut Draft, method: Method, question: Question, ground: &Ground) -> Result<()> {
    let Ground::Arrows(grid) = ground else { return searches::tell(draft, method, question, ground) };
    let mut events = Vec::new();
    let count = match method {
        Method::Unguarded => unguarded(grid, &mut events),
        Method::SharedVisited => {
            let trap = SharedVisited::default();
            Some(trap.escaping(&trap.walks(grid, &mut events)))
        }
        // One walk is the first of any algorithm's, and `simulate` would go on to make a great many more.
        Method::Simulate if question == Question::Escaping => {
            Some(EscapeAlgorithm::Simulate.observe(grid, &mut events)?)
        }
        Method::Bfs => Some(EscapeAlgorithm::Bfs.observe(grid, &mut events)?),
        Method::ReverseBfs => Some(EscapeAlgorithm::ReverseBfs.observe(grid, &mut events)?),
        Method::UnionFind => Some(EscapeAlgorithm::UnionFind.observe(grid, &mut events)?),
        _ => Some(EscapeAlgorithm::Dfs.observe(grid, &mut events)?),
    };
    if question == Question::LastCell {
        events.truncate(
            events.iter().position(|event| matches!(event, Event::Finish(_))).unwrap_or(events.len()),
        );
    }
    super::check_steps(events.len())?;

    match method {
        Method::Dfs => recursion::tell(draft, grid, &events, question),
        Method::Bfs => walks::tell(draft, grid, &events, Memory::FatesAndQueue),
        Method::SharedVisited => walks::tell(draft, grid, &events, Memory::Visits),
        Method::ReverseBfs => backwards::tell(draft, grid, &events),
        Method::UnionFind => sets::tell(draft, &events, question),
        _ if question == Question::LastCell => walks::tell(draft, grid, &events, Memory::OneWalk),
        _ => walks::tell(draft, grid, &events, Memory::Nothing),
    }
    endings::of_walks(draft, method, question, grid, count)
}
