//! Whole runs from input files to output files, as the commands of the same names do them.
//!
//! A job checks its paths before any work, and replaces earlier files only once all its results are whole.

mod algorithm;
mod arrow_input;
mod breach;
#[cfg(feature = "vectors")]
mod catchments;
mod connect;
mod drain;
mod ends;
mod escape;
#[cfg(feature = "vectors")]
mod land;
mod layer_pass;
mod layer_settings;
mod outputs;
mod repair;
#[cfg(feature = "vectors")]
mod rivers;
mod route;

pub use breach::{BreachJob, BreachReport};
pub use connect::{ConnectJob, ConnectReport};
pub use drain::{DrainJob, DrainReport};
pub use escape::{EscapeJob, EscapeReport};
pub use outputs::PRINTING;
pub use repair::{RepairJob, RepairReport};
pub use route::{RouteJob, RouteReport};
#[cfg(feature = "vectors")]
pub use {
    catchments::CatchmentsJob,
    rivers::{RiversJob, RiversReport},
};
