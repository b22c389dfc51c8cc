//! Reads a judge's input. It forgives stray spaces and blank lines, but never what the input says.

use gridway_core::{Cell, Shape};

use super::format::{Format, Header};
use super::lines::{Line, check_is_text, lines};
use crate::board::{Board, GOAL, START};
use crate::error::Result;
use crate::messages::{self, Phrase, Text};
use crate::say;

impl Format {
    /// The case that an input spells.
    pub fn read(&self, text: &str) -> Result<Vec<Board>> {
        check_is_text(text)?;
        if self.header == Header::Json {
            return Ok(vec![self.read_json(text)?]);
        }
        let mut lines = lines(text);
        let [count] = match self.header {
            Header::Count => expect(&mut lines, say!(THE_COUNT))?.numbers(messages::NAMES_COUNT)?,
            _ => [1],
        };
        let case = (0..count).map(|_| self.read_board(&mut lines)).collect::<Result<_>>()?;
        match lines.next() {
            Some(line) => Err(line.error(0, say!(GOES_ON))),
            None => Ok(case),
        }
    }

    fn read_board<'a>(&self, lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Result<Board> {
        let size = expect(lines, say!(THE_SIZE))?;
        let order = self.order_of_sizes();
        let (rows, cols) = match self.header {
            Header::Side => size.numbers(messages::NAMES_SIDE).map(|[side]| (side, side))?,
            _ if self.cols_first => size.numbers(order).map(|[cols, rows]| (rows, cols))?,
            _ => size.numbers(order).map(|[rows, cols]| (rows, cols))?,
        };
        let has_ends = self.header == Header::SizesAndEnds;
        let ends = has_ends.then(|| expect(lines, say!(THE_ENDS))).transpose()?;

        let full_rows = lines.clone().take_while(|line| line.symbols().count() == rows);
        if rows != cols && full_rows.take(cols).count() == cols {
            let fixed = size.text.split_whitespace().rev().collect::<Vec<_>>().join(" ");
            return Err(size.error(0, say!(LOOKS_SWAPPED, order, fixed)));
        }

        // The size is only a claim, so nothing is allocated for it.
        let mut codes = Vec::new();
        for row in 1..=rows {
            let line = lines.next().ok_or_else(|| say!(ENDS_BEFORE, what = say!(THE_ROW, row, rows)))?;
            self.read_row(line, cols, &mut codes)?;
        }
        let board = Board { shape: Shape { rows, cols }, codes };
        ends.map_or(Ok(()), |line| check_ends(&board, line))?;
        Ok(board)
    }

    fn read_row(&self, line: Line, cols: usize, codes: &mut Vec<u8>) -> Result<()> {
        let before = codes.len();
        for (column, symbol) in line.symbols() {
            let unknown =
                || say!(UNKNOWN_SYMBOL, symbol = format!("{symbol:?}"), symbols = self.all_symbols());
            codes.push(self.code(symbol).ok_or_else(|| line.error(column, unknown()))?);
        }
        let found = codes.len() - before;
        if found == cols {
            return Ok(());
        }
        let column = line.symbols().nth(cols).map_or(line.text.chars().count(), |(column, _)| column);
        Err(line.error(column, say!(ROW_LENGTH, found, cols)))
    }

    fn read_json(&self, text: &str) -> Result<Board> {
        // The judge's own examples are written `Input: grid = [[...]]`, with `Output:` on the next line.
        // Blanks in place of the name keep the lines and columns as they were.
        let text = text.split_once("Output:").map_or(text, |(input, _)| input);
        let (name, list) =
            text.split_once('=').filter(|(name, _)| name.trim_end().ends_with("grid")).unwrap_or(("", text));
        let blank = name.replace(|symbol| symbol != '\n', " ") + if name.is_empty() { "" } else { " " };
        let text = blank + &list.replace('\u{a0}', " ");
        let rows: Vec<Vec<u32>> = serde_json::from_str(&text).map_err(|cause| say!(NOT_JSON, cause))?;
        let cols = rows.first().map(Vec::len).filter(|&cols| cols > 0).ok_or_else(|| say!(JSON_IS_EMPTY))?;
        let mut codes = Vec::new();
        for (row, values) in rows.iter().enumerate() {
            if values.len() != cols {
                return Err(say!(JSON_ROW_LENGTH, row, found = values.len(), cols).into());
            }
            for (col, &value) in values.iter().enumerate() {
                let unknown =
                    || say!(UNKNOWN_VALUE, cell = Cell { row, col }, value, symbols = self.all_symbols());
                codes.push(
                    char::from_digit(value, 10).and_then(|digit| self.code(digit)).ok_or_else(unknown)?,
                );
            }
        }
        Ok(Board { shape: Shape { rows: rows.len(), cols }, codes })
    }

    /// `rows cols`, or the reverse.
    pub fn order_of_sizes(&self) -> Text {
        if self.cols_first { messages::NAMES_COLS_ROWS } else { messages::NAMES_ROWS_COLS }
    }

    fn code(&self, symbol: char) -> Option<u8> {
        self.symbols.iter().position(|&known| char::from(known) == symbol).map(|index| index as u8)
    }

    fn all_symbols(&self) -> Phrase {
        let mut symbols: Vec<char> = self.symbols.iter().copied().map(char::from).collect();
        symbols.sort_unstable();
        Phrase::join(&symbols, ' ')
    }
}

fn expect<'a>(lines: &mut impl Iterator<Item = Line<'a>>, what: Phrase) -> Result<Line<'a>> {
    lines.next().ok_or_else(|| say!(ENDS_BEFORE, what).into())
}

/// The start and the goal are given twice, by number and by symbol. The two must agree.
fn check_ends(board: &Board, line: Line) -> Result<()> {
    let [start_row, start_col, goal_row, goal_col] = line.numbers(messages::NAMES_ENDS)?;
    for (code, name, row, col) in
        [(START, messages::START_MARK, start_row, start_col), (GOAL, messages::GOAL_MARK, goal_row, goal_col)]
    {
        let marks = board.codes.iter().filter(|&&other| other == code).count();
        let cause = match board.find(code) {
            Some(cell) if marks == 1 && (cell.row + 1, cell.col + 1) == (row, col) => continue,
            Some(cell) if marks == 1 => {
                let found = format!("{} {}", cell.row + 1, cell.col + 1);
                say!(END_ELSEWHERE, name, found, given = format!("{row} {col}"))
            }
            _ => say!(END_COUNT, name, marks),
        };
        return Err(line.error(0, cause));
    }
    Ok(())
}
