//! The calls that write a result, in the format that an output's extension names.

mod arrows;
mod grid;
mod lists;
mod output;

pub use arrows::{write_arrows, write_repaired};
pub use grid::{GridWriter, write_grid};
pub use lists::{write_cells, write_loops, write_route};
pub use output::{Output, OutputKind, check_distinct};
