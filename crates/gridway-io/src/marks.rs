//! Where the rare symbols of a text maze are.

use gridway_core::{Cell, Error, Result, Shape};

/// The marks of a wall grid. Only a text has any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Each symbol but the usual ones for open cells and walls, with its cells unless they are very many.
    pub symbols: Vec<(char, Option<Vec<Cell>>)>,
    /// The start and the goal, where a lone `S` and a lone `E` or `G` mark them.
    pub ends: Option<(Cell, Cell)>,
}

impl Marks {
    /// The start and the goal that the grid marks, or else its top left and bottom right cells.
    pub fn ends_in(&self, shape: Shape) -> (Cell, Cell) {
        self.ends.unwrap_or((Cell::default(), Cell { row: shape.rows - 1, col: shape.cols - 1 }))
    }

    /// The cells that hold a symbol.
    pub fn find(&self, symbol: char) -> Result<Vec<Cell>> {
        let fix = "give a row and a column instead";
        match self.symbols.iter().find(|known| known.0 == symbol) {
            Some((_, Some(cells))) => Ok(cells.clone()),
            Some(_) => Err(Error::argument(format!("{symbol:?} is in too many cells to be a mark; {fix}"))),
            None => Err(Error::argument(format!("no cell is marked {symbol:?}; check its case, or {fix}"))),
        }
    }
}
