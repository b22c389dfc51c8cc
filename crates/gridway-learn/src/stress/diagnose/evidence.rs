//! What every experiment starts from: the failure, and the program's work on a fixed set of small boards.

use std::collections::HashSet;

use gridway_core::Cell;

use crate::board::{Alphabet, Board};
use crate::error::Result;
use crate::generate::{Random, patterns};
use crate::judge::Answer;
use crate::mistakes::models::Edges;
use crate::mistakes::{self, Mistake};
use crate::problems::Problem;
use crate::stress::tester::{Tester, Trial};

/// The longest side of a small board.
pub const SMALL_SIDE: usize = 9;
/// How many small boards there are to choose from, less the repeats.
const POOL: usize = 600;
/// How many of them every failing program is given.
const SURVEY: usize = 24;
/// The survey ends after so many runs that had to be stopped, which are slow and all alike.
const SURVEY_STOPS: usize = 4;

pub struct Evidence<'a> {
    pub tester: &'a Tester<'a>,
    pub problem: &'static Problem,
    pub mistakes: Vec<Mistake>,
    pub found: &'a Trial,
    pub shrunk: &'a Trial,
    /// Varied small boards and their answers. They do not depend on the seed, so neither does a hint.
    pub pool: Vec<(Board, Answer)>,
    /// The trials of the first of those.
    pub survey: Vec<Trial>,
}

impl<'a> Evidence<'a> {
    pub async fn gather(tester: &'a Tester<'a>, found: &'a Trial, shrunk: &'a Trial) -> Result<Self> {
        let problem = tester.problem;
        let answered = |board| problem.question.answer(&board).map(|answer| (board, answer));
        let pool: Vec<_> = small_boards(problem).map(answered).collect::<Result<_>>()?;
        let mut survey = Vec::new();
        let mut trials =
            tester.probes(Vec::from_iter(pool.iter().take(SURVEY).map(|(board, _)| board.clone())));
        while let Some(trial) = trials.next().await? {
            survey.push(trial);
            if survey.iter().filter(|trial| trial.run.ending.was_stopped()).count() == SURVEY_STOPS {
                break;
            }
        }
        Ok(Self { tester, problem, mistakes: mistakes::of(problem), found, shrunk, pool, survey })
    }

    /// The shrunk failure, and then the survey.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> + Clone {
        std::iter::once(self.shrunk).chain(&self.survey)
    }

    pub fn is_right_when_small(&self) -> bool {
        self.survey.iter().all(Trial::passed)
    }

    /// Whether a search that is too simple is right here all the same. A program may have that mistake as well
    /// as the one in question, and on such boards it does not get in the way.
    pub fn needs_no_detour(&self, board: &Board) -> Result<bool> {
        let expected = self.problem.question.answer(board)?;
        let simple = self.mistakes.iter().filter(|mistake| mistake.misses_detours);
        for model in simple.flat_map(|mistake| &mistake.must_defeat) {
            if model.predict(board)?.is_wrong(&expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn small_boards(problem: &'static Problem) -> impl Iterator<Item = Board> {
    let generator = problem.generator();
    let mut random = Random::new(0);
    let boards = (0..POOL).map(move |index| {
        let board = generator.any_board([3, 6, SMALL_SIDE][index % 3], &mut random);
        match index % 4 {
            1 if generator.alphabet == Alphabet::Arrows && !problem.question.is_search() => {
                generator.limits.conform(sealed(board, Edges::LIKELY[random.below(Edges::LIKELY.len())]))
            }
            1 if board.shape.rows >= 7 => generator.board(patterns::hooks, board.shape, &mut random),
            _ => board,
        }
    });
    let mut seen = HashSet::new();
    // A single cell trips many programs that are otherwise true to a model.
    boards.filter(move |board| board.codes.len() > 1 && seen.insert(board.clone()))
}

/// The board with no way out by some edges, which a random one seldom is.
fn sealed(board: Board, edges: Edges) -> Board {
    let leaves = |cell: Cell| board.next(cell).is_none() && edges.has(board.get(cell));
    Board::from_fn(board.shape, |cell| if leaves(cell) { (board.get(cell) + 2) % 4 } else { board.get(cell) })
}
