//! Lengths on a grid, in cells and in metres.

use gridway_core::{Cell, Error, Length, Message, Note, Result, tidy};

use crate::metadata::Metadata;

/// Cells count as square unless one side is this many times the other.
const NEARLY_SQUARE: f64 = 1.01;

impl Metadata {
    /// A length in cells, with the notes on how that was found. Of unequal sides the shorter counts, so that no
    /// distance that is kept falls short.
    pub(crate) fn in_cells(&self, length: Length) -> Result<(f64, Vec<Note>)> {
        let Some(metres) = length.metres() else {
            return Ok((length.cells().unwrap_or_default(), Vec::new()));
        };
        let Some(ruler) = self.place.ruler(self.shape())? else {
            let cause = format!("the grid has no place, so {length} cannot be turned into cells; ");
            return Err(Error::argument(Message::new(cause).text("give the length in cells, as in 3cells")));
        };
        let (width, height) = ruler.cell_sides();
        // 0.15 / 0.05 is a hair under 3.
        let cells = tidy(metres / width.min(height));
        let assumption =
            || Note::new("the grid names no coordinate system, so its coordinates are taken as metres");
        Ok((cells, ruler.assumes_metres().then(assumption).into_iter().collect()))
    }

    /// The warning for cells that are not square.
    pub fn shape_warning(&self) -> Option<Note> {
        let (width, height) = self.place.ruler(self.shape()).ok()??.cell_sides();
        (width.max(height) > NEARLY_SQUARE * width.min(height)).then(|| {
            Note::warning(format!(
                "the cells are {width:.3} m wide and {height:.3} m high, but count as square; for true distances, \
                 resample the grid to square cells"
            ))
        })
    }

    /// The length in metres of the lines between some centres; `None` if the grid cannot be measured.
    #[cfg_attr(not(feature = "io"), allow(dead_code))]
    pub(crate) fn metres_along(&self, cells: &[Cell]) -> Option<f64> {
        let ruler = self.place.ruler(self.shape()).ok()??;
        Some(tidy(cells.windows(2).fold(0.0, |sum, pair| sum + ruler.metres(pair[0], pair[1]))))
    }
}
