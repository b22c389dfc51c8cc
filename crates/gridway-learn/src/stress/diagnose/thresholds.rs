//! Mistakes that show only past some number, which bisection finds.

use std::ops::RangeInclusive;

use gridway_core::{Cell, Shape};

use super::evidence::{Evidence, SMALL_SIDE};
use super::strain::longest_path;
use crate::board::{Alphabet, Board, OPEN, WALL};
use crate::error::Result;
use crate::generate::Random;
use crate::generate::patterns::{self, Pattern};
use crate::judge::Question;
use crate::messages::Phrase;
use crate::say;
use crate::stress::tester::{Trial, Verdict};

/// The greatest value of each type that is too small, with its bits and its name.
const SMALL_TYPES: [(usize, u32, &str); 4] =
    [(127, 8, "char"), (255, 8, "unsigned char"), (32_767, 16, "short"), (65_535, 16, "unsigned short")];
/// The other side of a board that is long in one direction only.
const NARROW: usize = 4;

/// The last number whose boards the program is right on, if it is right on the first and fails on a later one.
async fn last_right(
    evidence: &Evidence<'_>,
    numbers: RangeInclusive<usize>,
    boards: impl Fn(usize) -> Vec<Board>,
) -> Result<Option<usize>> {
    let (first, last) = numbers.into_inner();
    let mut right = None;
    let mut wrong = None;
    let mut next = first;
    while first < last && right != Some(last) && wrong != Some(right.map_or(first, |right| right + 1)) {
        let failure = evidence.tester.probes(boards(next)).find(|trial| !trial.passed()).await?;
        match failure.map(|trial| trial.verdict) {
            None => right = Some(next),
            Some(Verdict::WrongAnswer | Verdict::RuntimeError) => wrong = Some(next),
            Some(_) => return Ok(None),
        }
        next = wrong.map_or((2 * next).min(last), |wrong| right.unwrap_or(first).midpoint(wrong));
    }
    Ok(wrong.and(right))
}

/// The number that an answer ends in, which is the one that grows.
fn magnitude(answer: &[i64]) -> usize {
    answer.last().map_or(0, |&number| number.max(0) as usize)
}

/// The highest answer that the program gets right, and its trials on some higher ones, if it is the answer that
/// trips it and not the size of the grid.
async fn highest_right_answer(evidence: &Evidence<'_>) -> Result<Option<(usize, Vec<Trial>)>> {
    let question = evidence.problem.question;
    let generator = evidence.problem.generator();
    let highest = generator.highest_answer(question);
    let board = |number: usize| generator.with_answer(question, number.min(highest));
    let failed_at = evidence.shrunk.expected.iter().map(|answer| magnitude(answer)).max().unwrap_or(0);
    if evidence.shrunk.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let Some(most) = last_right(evidence, 2..=failed_at.min(highest), |number| vec![board(number)]).await?
    else {
        return Ok(None);
    };
    let is_explained = |trial: &Trial| trial.passed() || magnitude(&trial.expected[0]) > most;
    let higher = [most + 2, most + 5, most + most / 3 + 7].map(board);
    let low_answer: Pattern = match question {
        Question::FewestWalls { .. } => patterns::direct,
        Question::Loops | Question::FewestTurns => patterns::snake,
        Question::Escaping | Question::LongestPath | Question::LastCell => patterns::loops,
    };
    let control = generator.board(low_answer, higher[2].shape, &mut Random::new(0));
    if !evidence.survey.iter().all(is_explained)
        || !evidence.tester.probes([control]).all(is_explained).await?
    {
        return Ok(None);
    }
    let trials = evidence.tester.probes(higher).collect().await?;
    Ok(trials.iter().all(|trial| trial.verdict == Verdict::WrongAnswer).then_some((most, trials)))
}

pub async fn stays_at_answer(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let Some((most, trials)) = highest_right_answer(evidence).await? else { return Ok(None) };
    let Some(&[output]) = trials[0].printed().as_deref() else { return Ok(None) };
    let stays = trials.iter().chain([evidence.shrunk]).all(|trial| trial.printed() == Some(vec![output]));
    let highest = evidence.problem.generator().highest_answer(evidence.problem.question);
    let is_the_bound = output == -1 || output.abs_diff(most as i64) <= 1;
    Ok((stays && is_the_bound).then(|| say!(HINT_SMALL_INFINITY, most, output, highest)))
}

pub async fn wraps_at_answer(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let Some((most, trials)) = highest_right_answer(evidence).await? else { return Ok(None) };
    let wraps = |trial: &Trial, bits: u32| {
        let printed = trial.printed().and_then(|numbers| numbers.last().copied());
        printed.is_some_and(|number| number.abs_diff(magnitude(&trial.expected[0]) as i64) % (1 << bits) == 0)
    };
    // A value that has wrapped may be compared with others before it is printed. No array has such a size.
    let fits = |&(greatest, bits, _): &(usize, u32, &str)| {
        most == greatest || (most.abs_diff(greatest) <= 2 && trials.iter().any(|trial| wraps(trial, bits)))
    };
    let highest = evidence.problem.generator().highest_answer(evidence.problem.question);
    Ok(SMALL_TYPES
        .into_iter()
        .find(fits)
        .map(|(_, bits, name)| say!(HINT_OVERFLOW, most, bits, name, highest)))
}

/// Boards of about this shape, with short paths.
fn boards_of(evidence: &Evidence, rows: usize, cols: usize) -> Vec<Board> {
    let generator = evidence.problem.generator();
    let limits = generator.limits;
    // Where the cells are too many, it is the short side that gives way.
    let shape = match limits.square {
        true => limits.fit((rows.max(cols), 0).into()),
        false => limits
            .fit(Shape { rows: if cols > rows { rows.min(limits.cells.end() / cols) } else { rows }, cols }),
    };
    let plain: Pattern =
        if evidence.problem.question.is_search() { patterns::dearest } else { patterns::direct };
    let mut random = Random::new(0);
    [plain, patterns::noise, patterns::noise, patterns::loops]
        .map(|it| generator.board(it, shape, &mut random))
        .to_vec()
}

fn widest(evidence: &Evidence, side: impl Fn(Shape) -> usize) -> usize {
    evidence.shrunk.case.iter().map(|board| side(board.shape)).max().unwrap_or(0)
}

pub async fn overflows_on_row(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    // No type holds more than 20 digits.
    let widths = SMALL_SIDE..=widest(evidence, |shape| shape.cols).min(21);
    let Some(most) = last_right(evidence, widths, |cols| boards_of(evidence, NARROW, cols)).await? else {
        return Ok(None);
    };
    let keep_the_end = |board: Board| {
        let is_dropped = |cell: Cell| board.get(cell) == WALL && cell.col + 6 < board.shape.cols;
        Board::from_fn(board.shape, |cell| if is_dropped(cell) { OPEN } else { board.get(cell) })
    };
    let with_leading_noughts = boards_of(evidence, NARROW, 2 * most).into_iter().map(keep_the_end);
    let fits = evidence.is_right_when_small()
        && evidence.tester.probes(with_leading_noughts).all(Trial::passed).await?;
    Ok(fits.then(|| say!(HINT_DIGITS_OVERFLOW, most)))
}

pub async fn fails_past_size(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    if !evidence.is_right_when_small()
        || !matches!(evidence.shrunk.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    {
        return Ok(None);
    }
    let limits = &evidence.problem.limits;
    let hint = |size: Phrase, largest: Phrase| Ok(Some(say!(HINT_SIZE_LIMIT, size, largest)));
    let passes = |boards| evidence.tester.probes(boards).all(Trial::passed);

    // If twice the width makes no difference, it is the side that counts, and not the cells.
    let rows = SMALL_SIDE..=widest(evidence, |shape| shape.rows);
    if !limits.square
        && let Some(size) = last_right(evidence, rows, |rows| boards_of(evidence, rows, NARROW)).await?
        && passes(boards_of(evidence, size * 3 / 4, 2 * NARROW)).await?
    {
        return hint(say!(SIZE_ROWS, size), say!(SIZE_ROWS, size = limits.sides.end()));
    }
    let cols = SMALL_SIDE..=widest(evidence, |shape| shape.cols);
    if !limits.square
        && let Some(size) = last_right(evidence, cols, |cols| boards_of(evidence, NARROW, cols)).await?
        && passes(boards_of(evidence, 2 * NARROW, size * 3 / 4)).await?
    {
        return hint(say!(SIZE_COLS, size), say!(SIZE_COLS, size = limits.sides.end()));
    }

    let largest = limits.cells.end().isqrt();
    let sides = SMALL_SIDE..=(widest(evidence, Shape::cells).isqrt() + 1).min(largest);
    let square = |size: usize| say!(SIZE_SQUARE, size, cells = size * size);
    if widest(evidence, Shape::cells) > SMALL_SIDE * SMALL_SIDE
        && let Some(side) = last_right(evidence, sides, |side| boards_of(evidence, side, side)).await?
    {
        return hint(square(side), square(largest));
    }

    if evidence.problem.format.alphabet != Alphabet::Arrows {
        return Ok(None);
    }
    let lengths = SMALL_SIDE * SMALL_SIDE..=longest_path(&evidence.shrunk.case) as usize;
    match last_right(evidence, lengths, |length| vec![evidence.problem.generator().with_path(length)]).await?
    {
        Some(size) => hint(say!(SIZE_PATH, size), say!(SIZE_PATH, size = limits.cells.end())),
        None => Ok(None),
    }
}
