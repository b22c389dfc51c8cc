//! Saves bytes safely: no earlier file is touched until every output of a run is whole.

mod canvas;
mod captured;
mod destination;
mod staged;

pub(crate) use canvas::Canvas;
pub use captured::capture;
pub(crate) use destination::{Destination, Stream, check_distinct, names_stdout};
pub use staged::Finished;
