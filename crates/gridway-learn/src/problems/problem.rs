//! What every problem has, and how its answers are written and checked.

use std::time::Duration;

use crate::board::Board;
use crate::error::Result;
use crate::generate::Generator;
use crate::judge::{Answer, Format, Judge, Limits, Question, Quota};
use crate::language::Language;
use crate::messages::{Phrase, Text, Value};
use crate::say;

/// A problem of an online judge.
#[derive(Debug)]
pub struct Problem {
    /// The name on the command line: the judge's initials and its number.
    pub name: &'static str,
    /// What it asks, in a line.
    pub summary: Text,
    /// Several times what a right program in a slow language needs.
    pub time_limit: Duration,
    pub(crate) question: Question,
    pub(crate) judge: Judge,
    pub(crate) format: Format,
    pub(crate) limits: Limits,
    /// The inputs that the judge publishes.
    pub samples: &'static [&'static str],
}

/// The output for one input.
#[derive(Debug)]
pub struct Solution {
    /// Exactly what the judge expects.
    pub output: String,
    /// Why the judge would never give this input, if so.
    pub warning: Option<Phrase>,
}

impl Problem {
    /// Such as `Baekjoon 1261`.
    pub fn title(&self) -> Phrase {
        let number = self.number().to_uppercase();
        match self.name.strip_suffix(self.number()) {
            Some("boj") => say!(ON_BAEKJOON, number),
            Some("lc") => format!("LeetCode {number}").phrase(),
            Some("cf") => format!("Codeforces {number}").phrase(),
            _ => format!("AtCoder {}", self.name.to_uppercase()).phrase(),
        }
    }

    /// Its name without the judge's initials.
    pub(super) fn number(&self) -> &'static str {
        self.name.trim_start_matches(char::is_alphabetic)
    }

    /// Answers an input in the judge's format, even one beyond the judge's limits.
    pub fn solve(&self, input: &str) -> Result<Solution> {
        let case = self.format.read(input)?;
        Ok(Solution { output: write_answers(&self.answers(&case)?), warning: self.limits.fault(&case) })
    }

    /// What the judge allows a program in some language, if that is known.
    pub fn quota(&self, language: Option<Language>) -> Option<Quota> {
        self.judge.quota(language)
    }

    /// The method that the judge calls, if it takes a bare solution and not a whole program.
    pub fn method(&self) -> Option<&'static str> {
        if let Judge::LeetCode { method } = self.judge { Some(method) } else { None }
    }

    pub(crate) fn generator(&self) -> Generator<'_> {
        Generator { alphabet: self.format.alphabet, limits: &self.limits }
    }

    pub(crate) fn answers(&self, case: &[Board]) -> Result<Vec<Answer>> {
        case.iter().map(|board| self.question.answer(board)).collect()
    }

    /// Compares word by word, as a judge does: spaces and line ends do not matter, but `07` is not `7`.
    pub(crate) fn accepts(&self, case: &[Board], expected: &[Answer], output: &str) -> bool {
        let mut words = output.split_ascii_whitespace();
        let all_right = case.iter().zip(expected).all(|(board, expected)| {
            let given: Answer = words.by_ref().take(expected.len()).map_while(read_number).collect();
            self.question.accepts(board, expected, &given)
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
