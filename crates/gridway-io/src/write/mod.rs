//! The calls that write a result, in the format that an output's extension names.

mod arrows;
#[cfg(feature = "vectors")]
mod features;
mod grid;
mod lists;
mod output;
mod turns;

pub use arrows::{write_arrows, write_repaired};
#[cfg(feature = "vectors")]
pub use features::write_features;
pub use grid::{GridWriter, write_grid};
pub use lists::{write_cells, write_loops, write_route};
pub use output::{Output, OutputKind, check_distinct};
pub use turns::{TURNS_FILE, write_turns};
