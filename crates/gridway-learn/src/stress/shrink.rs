//! Cuts a failing case down until no board, row or column can go, and no cell can be made plainer.
//!
//! Edits go from coarse to fine: half of the rows, then a quarter, and so on down to one. Every candidate
//! is first made to keep the judge's promises, so the result is as valid as the original.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use gridway_core::{Cell, Shape};

use crate::board::{Alphabet, Board, START, total_cells};
use crate::error::{Error, Result};
use crate::generate::Generator;

/// Up to this many cells, it pays to try cutting a row and a column at once.
const FEW_CELLS: usize = 150;
/// A case with more cells is too large to read, however plain they are.
const READABLE_CELLS: usize = 400;
/// How many candidates are tried while the case is that large. One that can get small needs far fewer.
const LARGE_ATTEMPTS: usize = 150;

/// What came of trying some candidates in order.
#[derive(Clone, Debug)]
pub enum Search {
    /// This is the first that fails.
    Found {
        position: usize,
        case: Vec<Board>,
    },
    NoneFails,
    GaveUp,
}

/// A test is given many, so that it can try several at once.
type Candidates<'a> = dyn Iterator<Item = Vec<Board>> + 'a;

/// Shrinks `case`, of which the last version that `test` found is the result. Returns whether it got to the end.
pub async fn shrink(
    generator: Generator<'_>,
    case: Vec<Board>,
    test: impl AsyncFnMut(&mut Candidates<'_>) -> Result<Search>,
) -> Result<bool> {
    let mut shrinker = Shrinker { generator, case, test, passed: HashSet::new(), large_attempts: 0 };
    match shrinker.edit_until_stuck().await {
        Ok(()) => Ok(true),
        Err(Halt::GaveUp) => Ok(false),
        Err(Halt::Error(error)) => Err(error),
    }
}

enum Halt {
    GaveUp,
    Error(Error),
}

#[derive(Clone, Debug)]
enum Edit {
    DropBoards(Range<usize>),
    Cut {
        board: usize,
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Lowers the codes of some cells to `plain`.
    Flatten {
        board: usize,
        cells: Range<usize>,
        plain: u8,
    },
}

struct Shrinker<'a, Test> {
    generator: Generator<'a>,
    case: Vec<Board>,
    test: Test,
    /// The hashes of the candidates that did not fail.
    passed: HashSet<u64>,
    large_attempts: usize,
}

impl<Test: AsyncFnMut(&mut Candidates<'_>) -> Result<Search>> Shrinker<'_, Test> {
    async fn edit_until_stuck(&mut self) -> Result<(), Halt> {
        loop {
            let before = weight(&self.case);
            let mut pieces = 1;
            while pieces < 2 * total_cells(&self.case) {
                self.keep_those_that_fail(split(self.case.len(), pieces).map(Edit::DropBoards).collect())
                    .await?;
                for board in 0..self.case.len() {
                    self.keep_those_that_fail(self.cuts(board, pieces)).await?;
                    self.keep_those_that_fail(self.flattenings(board, pieces)).await?;
                }
                pieces *= 2;
            }
            if weight(&self.case) == before {
                for board in 0..self.case.len() {
                    self.keep_those_that_fail(self.crosses(board)).await?;
                }
            }
            if weight(&self.case) == before {
                return Ok(());
            }
        }
    }

    fn cuts(&self, board: usize, pieces: usize) -> Vec<Edit> {
        let shape = self.case[board].shape;
        let square = self.generator.limits.square;
        let rows = split(shape.rows, pieces).map(|rows| (rows.clone(), if square { rows } else { 0..0 }));
        let cols = split(shape.cols, pieces).map(|cols| (0..0, cols));
        rows.chain(cols).map(|(rows, cols)| Edit::Cut { board, rows, cols }).collect()
    }

    /// To the plainest code; for a single cell, to any plainer one.
    fn flattenings(&self, board: usize, pieces: usize) -> Vec<Edit> {
        let edits = |cells: Range<usize>| {
            let codes = 0..if cells.len() == 1 { 3 } else { 1 };
            codes.map(move |plain| Edit::Flatten { board, cells: cells.clone(), plain })
        };
        split(self.case[board].codes.len(), pieces).flat_map(edits).collect()
    }

    /// The edits for when nothing simpler works: any row with any column, and any two neighbouring lines.
    fn crosses(&self, board: usize) -> Vec<Edit> {
        let shape = self.case[board].shape;
        if shape.cells() > FEW_CELLS && !self.generator.limits.square {
            return Vec::new();
        }
        let cols = || (0..shape.cols).rev();
        let with_row = |row: usize| {
            [(row..row + 2, 0..0)].into_iter().chain(cols().map(move |col| (row..row + 1, col..col + 1)))
        };
        let cuts = (0..shape.rows).rev().flat_map(with_row).chain(cols().map(|col| (0..0, col..col + 2)));
        cuts.map(|(rows, cols)| Edit::Cut { board, rows, cols }).collect()
    }

    /// Tries the edits in order, each on the case as the earlier ones have left it.
    async fn keep_those_that_fail(&mut self, edits: Vec<Edit>) -> Result<(), Halt> {
        let mut next = 0;
        loop {
            let is_large = total_cells(&self.case) > READABLE_CELLS;
            let allowed = if is_large { LARGE_ATTEMPTS - self.large_attempts } else { usize::MAX };
            if allowed == 0 {
                return Err(Halt::GaveUp);
            }
            let heaviest = weight(&self.case);
            // The edit and the hash of each candidate that the test has asked for.
            let mut offered = Vec::new();
            let candidates = (next..edits.len()).filter_map(|index| {
                // Keeping a promise can undo an edit. Only a strict gain is sure to bring shrinking to an end.
                let case =
                    edits[index].apply(&self.case, self.generator).filter(|case| weight(case) < heaviest)?;
                let hash = self.passed.hasher().hash_one(&case);
                (!self.passed.contains(&hash)).then(|| offered.push((index, hash))).map(|()| case)
            });
            let search = (self.test)(&mut candidates.take(allowed)).await.map_err(Halt::Error)?;
            let (passed, found) = match search {
                Search::Found { position, case } => (position, Some(case)),
                Search::NoneFails => (offered.len(), None),
                Search::GaveUp => return Err(Halt::GaveUp),
            };
            self.passed.extend(offered[..passed].iter().map(|&(_, hash)| hash));
            self.large_attempts += if is_large { passed + usize::from(found.is_some()) } else { 0 };
            let Some(case) = found else { return if passed == allowed { Err(Halt::GaveUp) } else { Ok(()) } };
            self.case = case;
            next = offered[passed].0 + 1;
        }
    }
}

impl Edit {
    /// The edited case, if the edit still applies and the judge might give the result.
    fn apply(&self, case: &[Board], generator: Generator) -> Option<Vec<Board>> {
        let (index, board) = match self {
            Self::DropBoards(boards) => {
                return (boards.len() < case.len())
                    .then(|| [&case[..boards.start], &case[boards.end..]].concat());
            }
            Self::Cut { board, rows, cols } => (*board, cut(&case[*board], rows, cols, generator)?),
            Self::Flatten { board, cells, plain } => {
                (*board, flatten(&case[*board], cells, *plain, generator)?)
            }
        };
        Some([&case[..index], &[generator.limits.conform(board)], &case[index + 1..]].concat())
    }
}

fn cut(board: &Board, rows: &Range<usize>, cols: &Range<usize>, generator: Generator) -> Option<Board> {
    if rows.end > board.shape.rows || cols.end > board.shape.cols {
        return None;
    }
    let shape = Shape { rows: board.shape.rows - rows.len(), cols: board.shape.cols - cols.len() };
    let skip = |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
    let code = |cell: Cell| board.get(Cell { row: skip(cell.row, rows), col: skip(cell.col, cols) });
    generator.limits.shape_fault(shape).is_none().then(|| Board::from_fn(shape, code))
}

fn flatten(board: &Board, cells: &Range<usize>, plain: u8, generator: Generator) -> Option<Board> {
    let can_drop =
        |code: u8| code > plain && !(generator.alphabet == Alphabet::WallsAndEnds && code >= START);
    let mut board = board.codes[cells.clone()].iter().any(|&code| can_drop(code)).then(|| board.clone())?;
    board.codes[cells.clone()].iter_mut().filter(|code| can_drop(**code)).for_each(|code| *code = plain);
    Some(board)
}

fn weight(case: &[Board]) -> (usize, usize) {
    (total_cells(case), case.iter().flat_map(|board| &board.codes).map(|&code| usize::from(code)).sum())
}

/// Cuts `0..len` into about so many pieces, the last first: dropping one does not move the others.
fn split(len: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let size = len.div_ceil(pieces);
    (0..len).step_by(size).rev().map(move |start| start..len.min(start + size))
}

#[cfg(test)]
mod tests {
    use pollster::FutureExt;

    use super::*;
    use crate::PROBLEMS;
    use crate::generate::Random;

    /// An arbitrary rule for what fails, so that the shrinker gets no help from the problem.
    fn fails(case: &[Board]) -> bool {
        case.iter().any(|board| board.codes.windows(3).filter(|codes| codes == &[1, 0, 1]).count() >= 2)
    }

    #[test]
    fn the_result_is_valid_and_no_row_column_or_cell_can_go() {
        let mut random = Random::new(1);
        for problem in PROBLEMS {
            let generator = problem.generator();
            let limits = &problem.limits;
            let cases =
                std::iter::repeat_with(|| vec![generator.any_board(9, &mut random); limits.boards.min(2)]);
            for mut best in cases.filter(|case| fails(case)).take(10) {
                let finished = shrink(generator, best.clone(), async |candidates| {
                    let valid = candidates.inspect(|case| assert_eq!(limits.fault(case), None));
                    let Some((position, case)) = valid.enumerate().find(|(_, case)| fails(case)) else {
                        return Ok(Search::NoneFails);
                    };
                    best = case.clone();
                    Ok(Search::Found { position, case })
                });
                assert!(finished.block_on().unwrap());
                let [board] = &best[..] else { panic!("a board could have gone") };
                for smaller in one_edit_from(board, generator.alphabet).map(|board| [board]) {
                    assert!(limits.fault(&smaller).is_some() || !fails(&smaller), "{best:?} to {smaller:?}");
                }
            }
        }
    }

    fn one_edit_from(board: &Board, alphabet: Alphabet) -> impl Iterator<Item = Board> {
        let Shape { rows, cols } = board.shape;
        let without = move |shape, gone: &dyn Fn(Cell) -> bool| {
            let kept = (0..rows * cols).filter(|&index| !gone(board.shape.cell(index)));
            Board { shape, codes: kept.map(|index| board.codes[index]).collect() }
        };
        let no_row = (0..rows).map(move |row| without((rows - 1, cols).into(), &|cell| cell.row == row));
        let no_col = (0..cols).map(move |col| without((rows, cols - 1).into(), &|cell| cell.col == col));
        let free =
            (0..rows * cols).filter(move |&index| alphabet == Alphabet::Arrows || board.codes[index] < START);
        let plainer = free.flat_map(move |index| {
            (0..board.codes[index]).map(move |code| {
                let mut board = board.clone();
                board.codes[index] = code;
                board
            })
        });
        no_row.chain(no_col).chain(plainer)
    }

    #[test]
    fn a_case_that_stays_large_is_given_up_on() {
        let case = vec![Board::from_fn((100, 100).into(), |_| 3)];
        let mut attempts = 0;
        let finished = shrink(PROBLEMS[0].generator(), case, async |candidates| {
            attempts += candidates.count();
            Ok(Search::NoneFails)
        });
        assert_eq!((finished.block_on().unwrap(), attempts), (false, LARGE_ATTEMPTS));
    }
}
