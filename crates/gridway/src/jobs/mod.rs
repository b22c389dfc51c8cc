//! Whole runs from input files to output files, as the commands of the same names do them.
//!
//! A job checks its paths before any work, and replaces earlier files only once all its results are whole.

mod algorithm;
mod arrow_input;
mod breach;
mod connect;
mod ends;
mod escape;
mod layer_pass;
mod outputs;
mod repair;
mod route;

pub use breach::{BreachJob, BreachReport};
pub use connect::{ConnectJob, ConnectReport};
pub use escape::{EscapeJob, EscapeReport};
pub use outputs::PRINTING;
pub use repair::{RepairJob, RepairReport};
pub use route::{RouteJob, RouteReport};
