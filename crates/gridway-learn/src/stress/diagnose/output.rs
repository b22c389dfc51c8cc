//! Mistakes that show in every output, whatever the grid.

use super::evidence::Evidence;
use crate::judge::{Answer, Question};
use crate::language::Language;
use crate::messages::{self, Phrase};
use crate::say;
use crate::stress::crash::Crash;
use crate::stress::runner::Ending;
use crate::stress::tester::Trial;

pub fn prints_nothing(evidence: &Evidence) -> Option<Phrase> {
    let is_silent = |trial: &Trial| {
        trial.run.ending == Ending::Success
            && Crash::of(&trial.run).is_none()
            && trial.run.output.trim().is_empty()
    };
    let options = evidence.tester.options;
    let fix = match options.language {
        _ if evidence.problem.method().is_some() && options.source.is_empty() => messages::PRINT_BY_DRIVER,
        Some(Language::Python) => messages::PRINT_IN_PYTHON,
        Some(Language::Java | Language::Kotlin) => messages::PRINT_IN_JAVA,
        _ => messages::PRINT_ELSEWHERE,
    };
    evidence.trials().all(is_silent).then(|| say!(HINT_NO_OUTPUT, fix))
}

/// Where among the output the answer may stand. It must be the same place each time, or it could be luck.
const PLACES: [fn(&str, usize) -> Vec<Answer>; 3] = [
    |output, len| numbers(output).rchunks_exact(len).take(1).map(<[_]>::to_vec).collect(),
    |output, len| numbers(output).chunks_exact(len).take(1).map(<[_]>::to_vec).collect(),
    |output, _| output.lines().map(numbers).collect(),
];

pub fn prints_more(evidence: &Evidence) -> Option<Phrase> {
    let question = evidence.problem.question;
    let holds_answer = |place: &fn(&str, usize) -> Vec<Answer>, trial: &Trial| {
        let (board, expected) = (trial.board(), &trial.expected[0]);
        let candidates = place(&trial.run.output, expected.len());
        trial.run.ending == Ending::Success
            && candidates.iter().any(|given| question.accepts(board, expected, given))
    };
    if !PLACES.iter().any(|place| evidence.trials().all(|trial| holds_answer(place, trial))) {
        return None;
    }
    // With several grids, a right first answer and a wrong second look the same.
    if evidence.shrunk.case.len() > 1 && evidence.is_right_when_small() {
        return None;
    }
    let output = evidence.shrunk.run.output.trim();
    if output.contains('.') && output.parse::<f64>().is_ok() {
        return Some(say!(HINT_FRACTION));
    }
    let hidden =
        evidence.shrunk.run.output.chars().find(|&symbol| is_hidden(symbol) && !symbol.is_ascii_whitespace());
    Some(hidden.map_or(say!(HINT_EXTRA_OUTPUT), |mark| {
        say!(HINT_HIDDEN_OUTPUT, mark = format!("U+{:04X}", u32::from(mark)))
    }))
}

/// The whole numbers in some text. One with a fraction counts if that is nought, and colour codes do not.
fn numbers(text: &str) -> Answer {
    let plain = text.split("\x1b[").enumerate().map(|(index, part)| match index {
        0 => part,
        _ => part.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ';'),
    });
    let words =
        plain.flat_map(|part| part.split(|symbol: char| !symbol.is_ascii_digit() && !"-.".contains(symbol)));
    let values = words.filter_map(|word| word.trim_end_matches('.').parse::<f64>().ok());
    values.filter(|value| value.fract() == 0.0).map(|value| value as i64).collect()
}

pub fn is_off_by_one(evidence: &Evidence) -> Option<Phrase> {
    let question = evidence.problem.question;
    let shifts: &[&[i64]] = match question {
        Question::LastCell => &[&[1, 1], &[1, 0], &[0, 1]],
        Question::LongestPath => &[&[0, 0, 1], &[1, 1, 0], &[1, 0, 0], &[0, 1, 0], &[1, 1, 1]],
        _ => &[&[1]],
    };
    let is_shifted = |trial: &Trial, shift: &[i64], sign: i64| {
        let expected = &trial.expected[0];
        // The -1 that stands for a loop is no count.
        if expected.len() != shift.len() {
            return trial.passed();
        }
        let Some(printed) = trial.printed().filter(|printed| printed.len() == shift.len()) else {
            return false;
        };
        let mended: Answer =
            printed.iter().zip(shift).map(|(number, by)| number.wrapping_sub(sign * by)).collect();
        question.accepts(trial.board(), expected, &mended)
    };
    // A single cell is often a case of its own in the program.
    let trials = evidence.trials().filter(|trial| trial.case.len() == 1 && trial.board().codes.len() > 1);
    let mut all = shifts.iter().flat_map(|&shift| [(shift, 1), (shift, -1)]);
    let (shift, sign) =
        all.find(|&(shift, sign)| trials.clone().all(|trial| is_shifted(trial, shift, sign)))?;
    Some(match (shift, sign) {
        ([1, _, ..] | [_, 1, ..], _) => say!(HINT_CELL_OFF_BY_ONE),
        (_, 1) => say!(HINT_ONE_TOO_HIGH),
        _ => say!(HINT_ONE_TOO_LOW),
    })
}

/// Whether a character looks like nothing, or like a plain space that it is not.
pub fn is_hidden(symbol: char) -> bool {
    !matches!(symbol, '\t' | '\\' | '"' | '\'') && symbol.escape_debug().len() > 1
}
