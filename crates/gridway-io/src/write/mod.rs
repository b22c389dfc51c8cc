//! Writes results. No earlier file is touched until every output of a run is whole.

mod arrows;
mod grid;
mod lists;
mod output;
mod staged;
mod text;

pub use arrows::{write_arrows, write_repaired};
pub use grid::{GridWriter, write_grid};
pub use lists::{write_cells, write_loops};
pub use output::{Output, OutputKind, check_distinct};
pub use staged::Finished;
