//! A sketch as the input of a judge, and back.

use gridway_core::Cell;

use super::{Sketch, check_shape};
use crate::board::{Alphabet, Board, GOAL, OPEN, START, WALL};
use crate::error::Result;
use crate::judge::Question;
use crate::messages::Phrase;
use crate::problems::{PROBLEMS, Problem};
use crate::say;

impl Sketch {
    /// Reads an input of the problem `likely`, or else of the first problem that it fits. Also says how it was read.
    pub fn from_input(text: &str, likely: &'static Problem) -> Result<(Self, Phrase)> {
        let text = text.trim_start_matches('\u{feff}');
        let as_problem = |problem: &'static Problem| problem.format.read(text).map(|case| (problem, case));
        let fit = [likely].into_iter().chain(PROBLEMS).find_map(|problem| as_problem(problem).ok());
        let (problem, case) = fit.map_or_else(|| as_problem(nearest(text, likely)), Ok)?;
        let how = match case.len() {
            1 => say!(READ_AS_INPUT, problem = problem.title()),
            grids => say!(READ_FIRST_GRID, problem = problem.title(), grids),
        };
        let asks_the_same =
            matches!(problem.question, Question::Escaping | Question::FewestWalls { extra: 0 });
        let caveat = (!asks_the_same).then(|| say!(ASKS_OTHERWISE, summary = problem.summary));
        Ok((
            Self::of(&case[0], problem.format.alphabet)?,
            Phrase::join(&Vec::from_iter([how].into_iter().chain(caveat)), ' '),
        ))
    }

    fn of(board: &Board, alphabet: Alphabet) -> Result<Self> {
        check_shape(board.shape)?;
        if alphabet == Alphabet::Arrows {
            return Ok(Self { board: board.clone(), ends: None });
        }
        let walls = Board::from_fn(board.shape, |cell| if board.get(cell) == WALL { WALL } else { OPEN });
        Ok(Self { board: walls, ends: Some(board.ends(alphabet).into()) })
    }

    /// Whether the problem's inputs are grids of this sort.
    pub fn suits(&self, problem: &Problem) -> bool {
        self.ends.is_none() == (problem.format.alphabet == Alphabet::Arrows)
    }

    /// The input of a problem that it [`suits`](Self::suits), and a warning if the judge would not give it, or
    /// if it cannot hold the start and the goal.
    pub fn to_input(&self, problem: &Problem) -> Result<(String, Option<Phrase>)> {
        if !self.suits(problem) {
            return Err(say!(OTHER_SORT_OF_GRID, problem = problem.title()).into());
        }
        let mut board = self.board.clone();
        let mut ends_are_lost = false;
        match self.ends {
            Some(ends) if problem.format.alphabet == Alphabet::WallsAndEnds => {
                for (end, code) in ends.into_iter().zip([START, GOAL]) {
                    board.codes[self.shape().index(end)] = code;
                }
            }
            Some(ends) => ends_are_lost = ends != [Cell::default(), board.corner()],
            None => {}
        }
        let case = [board];
        let warning = problem.limits.fault(&case).or(ends_are_lost.then(|| say!(ENDS_ARE_CORNERS)));
        Ok((problem.format.write(&case), warning))
    }
}

/// The problem whose error to show for a text that fits none: `likely`, unless the text looks more like the other
/// sort of grid.
fn nearest(text: &str, likely: &'static Problem) -> &'static Problem {
    let has_arrows = |problem: &Problem| problem.format.alphabet == Alphabet::Arrows;
    let known = |problem: &Problem| text.bytes().filter(|byte| problem.format.symbols.contains(byte)).count();
    let other = PROBLEMS.into_iter().find(|other| has_arrows(other) != has_arrows(likely));
    other.filter(|other| known(other) > known(likely)).unwrap_or(likely)
}
