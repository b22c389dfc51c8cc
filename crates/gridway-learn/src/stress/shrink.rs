//! Cuts a failing case down until no board, row or column can go, and no cell can be made plainer.
//!
//! Edits go from coarse to fine: half of the rows, then a quarter, and so on down to one. Every candidate
//! is first made to keep the judge's promises, so the result is as valid as the original.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::Instant;

use gridway_core::{Cell, Error, Result, Shape};

use crate::board::{Alphabet, Board, START, total_cells};
use crate::generate::Generator;

/// Up to this many cells, it pays to try cutting a row and a column at once.
const FEW_CELLS: usize = 150;

/// What became of a candidate.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Fails,
    Passes,
    GiveUp,
}

type Test<'a> = dyn FnMut(&[Board]) -> Result<Outcome> + 'a;

/// Shrinks `case`, of which the last version that `test` saw fail is the result.
/// Returns whether it got to the end before the deadline.
pub fn shrink(generator: Generator, case: Vec<Board>, deadline: Instant, test: &mut Test) -> Result<bool> {
    let mut shrinker = Shrinker { generator, case, deadline, test, passed: HashSet::new(), kept: 0 };
    match shrinker.edit_until_stuck() {
        Ok(()) => Ok(true),
        Err(Halt::OutOfTime) => Ok(false),
        Err(Halt::Error(error)) => Err(error),
    }
}

enum Halt {
    OutOfTime,
    Error(Error),
}

struct Shrinker<'a, 'b> {
    generator: Generator<'a>,
    case: Vec<Board>,
    deadline: Instant,
    test: &'a mut Test<'b>,
    /// The hashes of the candidates that did not fail.
    passed: HashSet<u64>,
    /// How many edits have been kept.
    kept: usize,
}

impl Shrinker<'_, '_> {
    fn edit_until_stuck(&mut self) -> Result<(), Halt> {
        loop {
            let before = self.kept;
            let mut pieces = 1;
            while pieces < 2 * total_cells(&self.case) {
                self.drop_boards(pieces)?;
                for board_index in 0..self.case.len() {
                    self.drop_lines(board_index, pieces)?;
                    self.flatten(board_index, pieces)?;
                }
                pieces *= 2;
            }
            if self.kept == before {
                (0..self.case.len()).try_for_each(|board_index| self.drop_crosses(board_index))?;
            }
            if self.kept == before {
                return Ok(());
            }
        }
    }

    fn drop_boards(&mut self, pieces: usize) -> Result<(), Halt> {
        for range in split(self.case.len(), pieces) {
            if range.len() < self.case.len() {
                self.attempt([&self.case[..range.start], &self.case[range.end..]].concat())?;
            }
        }
        Ok(())
    }

    fn drop_lines(&mut self, board_index: usize, pieces: usize) -> Result<(), Halt> {
        let shape = self.case[board_index].shape;
        let square = self.generator.limits.square;
        for rows in split(shape.rows, pieces) {
            self.cut(board_index, rows.clone(), if square { rows } else { 0..0 })?;
        }
        split(shape.cols, pieces).try_for_each(|cols| self.cut(board_index, 0..0, cols))
    }

    /// The edits for when nothing simpler works: any row with any column, and any two neighbouring lines.
    fn drop_crosses(&mut self, board_index: usize) -> Result<(), Halt> {
        let shape = self.case[board_index].shape;
        if shape.cells() > FEW_CELLS && !self.generator.limits.square {
            return Ok(());
        }
        for row in (0..shape.rows).rev() {
            self.cut(board_index, row..row + 2, 0..0)?;
            (0..shape.cols).rev().try_for_each(|col| self.cut(board_index, row..row + 1, col..col + 1))?;
        }
        (0..shape.cols).rev().try_for_each(|col| self.cut(board_index, 0..0, col..col + 2))
    }

    fn cut(&mut self, board_index: usize, rows: Range<usize>, cols: Range<usize>) -> Result<(), Halt> {
        let board = &self.case[board_index];
        if rows.end > board.shape.rows || cols.end > board.shape.cols {
            return Ok(());
        }
        let shape = Shape { rows: board.shape.rows - rows.len(), cols: board.shape.cols - cols.len() };
        if self.generator.limits.shape_fault(shape).is_some() {
            return Ok(());
        }
        let skip = |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
        let code = |cell: Cell| board.get(Cell { row: skip(cell.row, &rows), col: skip(cell.col, &cols) });
        self.replace(board_index, Board::from_fn(shape, code))
    }

    /// Lowers the codes of a range of cells to the plainest; for a single cell, to any plainer one.
    fn flatten(&mut self, board_index: usize, pieces: usize) -> Result<(), Halt> {
        let has_ends = self.generator.alphabet == Alphabet::WallsAndEnds;
        for range in split(self.case[board_index].codes.len(), pieces) {
            for plain in 0..if range.len() == 1 { 3 } else { 1 } {
                let can_drop = |code: u8| code > plain && !(has_ends && code >= START);
                if self.case[board_index].codes[range.clone()].iter().any(|&code| can_drop(code)) {
                    let mut board = self.case[board_index].clone();
                    board.codes[range.clone()]
                        .iter_mut()
                        .filter(|code| can_drop(**code))
                        .for_each(|code| *code = plain);
                    self.replace(board_index, board)?;
                }
            }
        }
        Ok(())
    }

    fn replace(&mut self, board_index: usize, board: Board) -> Result<(), Halt> {
        let mut case = self.case.clone();
        case[board_index] = self.generator.limits.conform(board);
        self.attempt(case)
    }

    fn attempt(&mut self, case: Vec<Board>) -> Result<(), Halt> {
        if Instant::now() >= self.deadline {
            return Err(Halt::OutOfTime);
        }
        // Keeping a promise can undo an edit. Only a strict gain is sure to bring shrinking to an end.
        let hash = self.passed.hasher().hash_one(&case);
        if weight(&case) >= weight(&self.case) || self.passed.contains(&hash) {
            return Ok(());
        }
        match (self.test)(&case).map_err(Halt::Error)? {
            Outcome::Fails => {
                self.case = case;
                self.kept += 1;
            }
            Outcome::Passes => _ = self.passed.insert(hash),
            Outcome::GiveUp => return Err(Halt::OutOfTime),
        }
        Ok(())
    }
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
    use std::time::Duration;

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
        let deadline = Instant::now() + Duration::from_secs(3600);
        for problem in PROBLEMS {
            let generator = problem.generator();
            let limits = &problem.limits;
            let cases =
                std::iter::repeat_with(|| vec![generator.any_board(9, &mut random); limits.boards.min(2)]);
            for mut best in cases.filter(|case| fails(case)).take(10) {
                let finished = shrink(generator, best.clone(), deadline, &mut |case| {
                    assert_eq!(limits.fault(case), None);
                    if !fails(case) {
                        return Ok(Outcome::Passes);
                    }
                    best = case.to_vec();
                    Ok(Outcome::Fails)
                });
                assert!(finished.unwrap());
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
    fn nothing_is_tried_after_the_deadline() {
        let generator = PROBLEMS[0].generator();
        let case = vec![Board::sketch("UUUU/UUUU/UUUU", "RDLU")];
        assert!(!shrink(generator, case, Instant::now(), &mut |_| panic!("tried")).unwrap());
    }
}
