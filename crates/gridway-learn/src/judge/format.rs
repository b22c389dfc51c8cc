//! How a judge writes its input.

use std::borrow::Cow;

use gridway_core::Shape;

use crate::board::{Alphabet, Board, GOAL, START};

/// What comes before the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The two sizes.
    Sizes,
    /// One number, for a square.
    Side,
    /// The two sizes, then the row and column of the start and of the goal, from 1.
    SizesAndEnds,
    /// A count of grids; before each, a blank line and the two sizes.
    Count,
    /// Nothing: the grid is a JSON list of lists.
    Json,
}

#[derive(Clone, Debug)]
pub struct Format {
    pub header: Header,
    /// Whether the sizes are `cols rows`, and not `rows cols`.
    pub cols_first: bool,
    pub alphabet: Alphabet,
    /// The judge's symbol for each code of the alphabet, in order.
    pub symbols: Cow<'static, [u8]>,
}

impl Format {
    pub const fn new(header: Header, alphabet: Alphabet, symbols: &'static str) -> Self {
        Self { header, cols_first: false, alphabet, symbols: Cow::Borrowed(symbols.as_bytes()) }
    }

    pub const fn with_cols_first(mut self) -> Self {
        self.cols_first = true;
        self
    }

    /// The input exactly as the judge gives it.
    pub fn write(&self, case: &[Board]) -> String {
        self.write_parted(case, "")
    }

    /// The same, with a separator between the cells of a row.
    pub fn write_parted(&self, case: &[Board], separator: &str) -> String {
        let (open, separator, between_rows, close) = match self.header {
            Header::Json => ("[[", ",", "],[", "]]\n"),
            _ => ("", separator, "\n", "\n"),
        };
        let mut text = if self.header == Header::Count { format!("{}\n", case.len()) } else { String::new() };
        for board in case {
            text += &self.size_lines(board);
            for (index, row) in board.rows().enumerate() {
                text += if index == 0 { open } else { between_rows };
                text.push(self.symbol(row[0]));
                for &code in &row[1..] {
                    text += separator;
                    text.push(self.symbol(code));
                }
            }
            text += close;
        }
        text
    }

    pub fn symbol(&self, code: u8) -> char {
        self.symbols[usize::from(code)].into()
    }

    fn size_lines(&self, board: &Board) -> String {
        let Shape { rows, cols } = board.shape;
        let row_and_col = |code| {
            let cell = board.find(code).unwrap_or_default();
            format!("{} {}", cell.row + 1, cell.col + 1)
        };
        let sizes = if self.cols_first { format!("{cols} {rows}") } else { format!("{rows} {cols}") };
        match self.header {
            Header::Sizes => format!("{sizes}\n"),
            Header::Side => format!("{rows}\n"),
            Header::SizesAndEnds => format!("{sizes}\n{} {}\n", row_and_col(START), row_and_col(GOAL)),
            Header::Count => format!("\n{sizes}\n"),
            Header::Json => String::new(),
        }
    }
}
