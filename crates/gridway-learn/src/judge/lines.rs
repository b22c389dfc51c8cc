//! The lines of an input, and errors that point into them.

use crate::error::{Error, Result};
use crate::messages::{Phrase, Text, Value};
use crate::say;

/// Refuses an input that has no line to point at.
pub fn check_is_text(text: &str) -> Result<()> {
    if text.contains('\0') {
        return Err(say!(INPUT_IS_BINARY).into());
    }
    if text.trim().is_empty() {
        return Err(say!(INPUT_IS_EMPTY).into());
    }
    Ok(())
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = (1..).zip(text.split(ending)).map(|(number, text)| Line { number, text: text.trim_end() });
    lines.filter(|line| !line.text.is_empty())
}

impl Line<'_> {
    /// The symbols on the line, each with its column from 0.
    pub fn symbols(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace())
    }

    /// The line as exactly `N` whole numbers above 0, which `names` describes.
    pub fn numbers<const N: usize>(&self, names: Text) -> Result<[usize; N]> {
        let number = |word: &str| word.parse().ok().filter(|&number| number > 0);
        let numbers: Option<Vec<usize>> = self.text.split_whitespace().take(N + 1).map(number).collect();
        let expected = || self.error(0, say!(EXPECTED_NUMBERS, names));
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(expected)
    }

    /// An error that shows the line and points at a column, counted from 0.
    pub fn error(&self, column: usize, cause: Phrase) -> Error {
        let first = column.saturating_sub(40);
        let visible = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        let shown: String = self.text.chars().skip(first).take(70).map(visible).collect();
        let pointer = " ".repeat(column - first);
        let said = say!(AT_LINE, line = self.number, column = column + 1, cause);
        Phrase::join(&[said, format!("  {shown}\n  {pointer}^").phrase()], '\n').into()
    }
}
