//! The small things that several of the algorithms need.

use super::{Event, Observer};
use crate::arrows::{Arrow, ArrowGrid, VOID};
use crate::{Cell, Error, ErrorKind};

/// The cells that have a path, in row order: all but the void ones.
pub fn live_cells(grid: &ArrowGrid) -> impl Iterator<Item = Cell> + '_ {
    let rows = grid.codes().chunks_exact(grid.shape().cols).enumerate();
    rows.flat_map(|(row, codes)| {
        let live = codes.iter().enumerate().filter(|(_, code)| **code != VOID);
        live.map(move |(col, _)| Cell { row, col })
    })
}

/// Reports a path that has no next cell, and says whether it escapes there. If not, it stops.
pub fn ends_outside(grid: &ArrowGrid, last: Cell, observer: &mut impl Observer) -> bool {
    let escapes = grid.get(last) != Arrow::Stop;
    observer.see(if escapes { Event::Leave(last) } else { Event::Stop(last) });
    escapes
}

/// The error for a queue that cannot grow.
pub(super) fn queue_is_full(_: std::collections::TryReserveError) -> Error {
    Error::new(ErrorKind::Memory, "not enough memory for the queue; free some, or use the default algorithm")
}
