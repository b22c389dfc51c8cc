//! The answer to a sketch, in words and as a mark on each cell.

use gridway_core::arrows::Fate;
use gridway_core::walls::Query;
use gridway_core::{Cell, Machine};

use super::Sketch;
use crate::board::code_of;
use crate::error::Result;
use crate::messages::Phrase;
use crate::say;

/// What the answer makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Mark {
    Escapes,
    Trapped,
    OnLoop,
    /// It was trapped before a repair.
    Freed,
    Turned,
    Open,
    Wall,
    Broken,
}

impl Mark {
    /// Every mark, in the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self::Escapes,
        Self::Trapped,
        Self::OnLoop,
        Self::Freed,
        Self::Turned,
        Self::Open,
        Self::Wall,
        Self::Broken,
    ];

    /// What a key calls it.
    pub fn name(self) -> Phrase {
        match self {
            Self::Escapes => say!(MARK_ESCAPES),
            Self::Trapped => say!(MARK_TRAPPED),
            Self::OnLoop => say!(MARK_ON_LOOP),
            Self::Freed => say!(MARK_FREED),
            Self::Turned => say!(MARK_TURNED),
            Self::Open => say!(MARK_OPEN),
            Self::Wall => say!(MARK_WALL),
            Self::Broken => say!(MARK_BROKEN),
        }
    }
}

/// A sketch with its answer.
#[derive(Debug)]
pub struct Solved {
    /// The grid to show, which a repair has changed.
    pub sketch: Sketch,
    /// One for each cell, in row order.
    pub marks: Vec<Mark>,
    /// From the start to the goal, if these are walls.
    pub route: Vec<Cell>,
    /// The answer.
    pub number: u64,
    /// What it counts.
    pub meaning: Phrase,
    /// Further counts.
    pub details: Phrase,
}

impl Sketch {
    /// The cells that escape, or the fewest walls.
    pub fn solve(&self) -> Result<Solved> {
        self.ends.map_or_else(|| self.escape(), |ends| self.breach(ends))
    }

    /// The fewest arrows to turn so that every cell escapes. Walls are solved as they are.
    pub fn repair(&self) -> Result<Solved> {
        if self.ends.is_some() {
            return self.solve();
        }
        let Solved { mut sketch, mut marks, .. } = self.escape()?;
        marks.iter_mut().filter(|mark| **mark != Mark::Escapes).for_each(|mark| *mark = Mark::Freed);
        let freed = marks.iter().filter(|&&mark| mark == Mark::Freed).count();
        let turns = self.board.arrows()?.repair(false, None, Machine::current()?)?;
        for &(cell, arrow) in &turns {
            let index = self.shape().index(cell);
            marks[index] = Mark::Turned;
            sketch.board.codes[index] = code_of(arrow).expect("the repair was asked for no diagonals");
        }
        let (meaning, details) = (say!(COUNTS_TURNS), say!(REPAIR_DETAILS, freed));
        Ok(Solved { sketch, marks, route: Vec::new(), number: turns.len() as u64, meaning, details })
    }

    fn escape(&self) -> Result<Solved> {
        let (grid, machine) = (self.board.arrows()?, Machine::current()?);
        let (summary, fates, steps) =
            (grid.summary(machine)?, grid.fates(machine)?, grid.steps::<u32>(machine)?);
        let mark = |(&fate, &steps)| match steps {
            _ if fate == Fate::Escapes as u8 => Mark::Escapes,
            0 => Mark::OnLoop,
            _ => Mark::Trapped,
        };
        Ok(Solved {
            sketch: self.clone(),
            marks: fates.as_slice().iter().zip(steps.as_slice()).map(mark).collect(),
            route: Vec::new(),
            number: summary.escaping,
            meaning: say!(COUNTS_ESCAPING),
            details: say!(ESCAPE_DETAILS, trapped = summary.trapped, loops = summary.loops),
        })
    }

    fn breach(&self, [start, goal]: [Cell; 2]) -> Result<Solved> {
        let (grid, corners) = self.board.walls()?;
        let query = Query { starts: start.into(), goals: goal.into(), ..corners };
        let route = grid.route(&query, Machine::current()?)?.expect("with no solid cell, there is a way");
        let mut marks: Vec<Mark> =
            self.codes().iter().map(|&code| [Mark::Open, Mark::Wall][usize::from(code)]).collect();
        route.broken.iter().for_each(|&cell| marks[self.shape().index(cell)] = Mark::Broken);
        Ok(Solved {
            sketch: self.clone(),
            marks,
            number: route.walls,
            meaning: say!(COUNTS_WALLS),
            details: say!(ROUTE_DETAILS, moves = route.cells.len() - 1),
            route: route.cells,
        })
    }
}
