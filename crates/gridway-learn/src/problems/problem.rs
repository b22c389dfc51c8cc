//! What every problem has, and what can be done with one.

use std::time::Duration;

use gridway_core::{Error, Result, Shape};

use crate::board::Board;
use crate::generate::{self, CaseKind, Generator, Random};
use crate::judge::answers::Answer;
use crate::judge::drawing::Drawing;
use crate::judge::{Format, Limits};
use crate::mistakes::Mistake;

/// Says whether the numbers given for a grid are as good as the ones expected.
type Checker = fn(board: &Board, expected: &[i64], given: &[i64]) -> bool;

/// A problem of an online judge.
#[derive(Debug)]
pub struct Problem {
    /// The name on the command line: the judge's initials and its number.
    pub name: &'static str,
    /// What it asks, in a line.
    pub summary: &'static str,
    /// Several times what a right program in a slow language needs.
    pub time_limit: Duration,
    pub(crate) format: Format,
    pub(crate) limits: Limits,
    pub(crate) solver: fn(&Board) -> Result<Answer>,
    /// For a problem with several right answers.
    pub(crate) checker: Option<Checker>,
    pub(crate) drawing: fn(&Board) -> Result<Drawing>,
    /// The inputs that the judge publishes.
    pub(crate) samples: &'static [&'static str],
    pub(crate) mistakes: &'static [Mistake],
}

/// The output for one input.
#[derive(Debug)]
pub struct Solution {
    /// Exactly what the judge expects.
    pub output: String,
    /// Why the judge would never give this input, if so.
    pub warning: Option<String>,
}

impl Problem {
    /// Answers an input in the judge's format, even one beyond the judge's limits.
    pub fn solve(&self, input: &str) -> Result<Solution> {
        let case = self.format.read(input)?;
        Ok(Solution { output: write_answers(&self.answers(&case)?), warning: self.limits.fault(&case) })
    }

    /// The name and a description of each kind of input that [`generate`](Self::generate) can write.
    pub fn kinds(&self) -> Vec<(&'static str, &'static str)> {
        self.all_kinds().map(|kind| (kind.name, kind.about)).collect()
    }

    /// A valid input. A kind, size and seed give the same text in every release.
    pub fn generate(
        &self,
        kind: &str,
        (rows, cols): (Option<usize>, Option<usize>),
        seed: u64,
    ) -> Result<String> {
        let Some(kind) = self.all_kinds().find(|known| known.name == kind) else {
            let names = self.all_kinds().map(|known| known.name).collect::<Vec<_>>().join(", ");
            return Err(Error::argument(format!(
                "{} has no kind {kind:?}; choose one of {names}",
                self.name
            )));
        };
        let shape = self.generator().shape(kind, rows, cols)?;
        Ok(self.format.write(&self.case(kind, shape, &mut Random::new(seed))?))
    }

    pub(crate) fn generator(&self) -> Generator<'_> {
        Generator { alphabet: self.format.alphabet, limits: &self.limits }
    }

    pub(super) fn all_kinds(&self) -> impl Iterator<Item = &'static CaseKind> {
        self.generator().kinds().chain(self.mistakes.iter().map(|mistake| &mistake.kind))
    }

    /// A case of one kind. If the kind is named after a mistake, the case is checked to defeat it.
    pub(crate) fn case(&self, kind: &CaseKind, shape: Shape, random: &mut Random) -> Result<Vec<Board>> {
        let mistake = self.mistakes.iter().find(|mistake| mistake.kind.name == kind.name);
        let Some(model) = mistake.and_then(Mistake::model) else {
            return Ok(self.generator().case(kind, shape, random));
        };
        for _ in 0..generate::ATTEMPTS {
            let case = self.generator().case(kind, shape, random);
            if model.always_fails(&case[0], &(self.solver)(&case[0])?)? {
                return Ok(case);
            }
        }
        let name = kind.name;
        let usual = self.generator().shape(kind, None, None)?;
        Err(Error::argument(format!("no grid of {shape} was found that defeats `{name}`; try {usual}")))
    }

    pub(crate) fn answers(&self, case: &[Board]) -> Result<Vec<Answer>> {
        case.iter().map(|board| (self.solver)(board)).collect()
    }

    /// Compares word by word, as a judge does: spaces and line ends do not matter, but `07` is not `7`.
    pub(crate) fn accepts(&self, case: &[Board], expected: &[Answer], output: &str) -> bool {
        let mut words = output.split_ascii_whitespace();
        let all_right = case.iter().zip(expected).all(|(board, expected)| {
            let given: Answer = words.by_ref().take(expected.len()).map_while(read_number).collect();
            given == *expected || self.checker.is_some_and(|checker| checker(board, expected, &given))
        });
        all_right && words.next().is_none()
    }
}

/// The number that a word spells in the usual way.
pub(crate) fn read_number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

/// A line for each grid.
pub(crate) fn write_answers(answers: &[Answer]) -> String {
    let line = |answer: &Answer| answer.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    answers.iter().map(line).collect()
}
