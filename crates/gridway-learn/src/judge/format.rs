//! How a judge writes its input.

use gridway_core::Shape;

use crate::board::{Alphabet, Board, GOAL, START};

/// What comes before the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// `rows cols`
    RowsCols,
    /// `cols rows`
    ColsRows,
    /// One number, for a square.
    Side,
    /// `rows cols`, then the row and column of the start and of the goal, from 1.
    RowsColsEnds,
    /// A count of grids; before each, a blank line and `rows cols`.
    Count,
    /// Nothing: the grid is a JSON list of lists.
    Json,
}

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub header: Header,
    pub alphabet: Alphabet,
    /// The judge's symbol for each code of the alphabet, in order.
    pub symbols: &'static str,
}

impl Format {
    /// The input exactly as the judge gives it.
    pub fn write(&self, case: &[Board]) -> String {
        let mut text = if self.header == Header::Count { format!("{}\n", case.len()) } else { String::new() };
        for board in case {
            text += &self.size_lines(board);
            let rows = board.rows().map(|row| row.iter().map(|&code| self.symbol(code)));
            if self.header == Header::Json {
                let rows: Vec<Vec<_>> =
                    rows.map(|row| row.map(|digit| digit as u8 - b'0').collect()).collect();
                text += &serde_json::to_string(&rows).expect("lists of numbers are valid JSON");
                text.push('\n');
            } else {
                text.extend(rows.flat_map(|row| row.chain(['\n'])));
            }
        }
        text
    }

    fn symbol(&self, code: u8) -> char {
        self.symbols.as_bytes()[usize::from(code)].into()
    }

    fn size_lines(&self, board: &Board) -> String {
        let Shape { rows, cols } = board.shape;
        let row_and_col = |code| {
            let cell = board.find(code).unwrap_or_default();
            format!("{} {}", cell.row + 1, cell.col + 1)
        };
        match self.header {
            Header::RowsCols => format!("{rows} {cols}\n"),
            Header::ColsRows => format!("{cols} {rows}\n"),
            Header::Side => format!("{rows}\n"),
            Header::RowsColsEnds => format!("{rows} {cols}\n{} {}\n", row_and_col(START), row_and_col(GOAL)),
            Header::Count => format!("\n{rows} {cols}\n"),
            Header::Json => String::new(),
        }
    }
}
