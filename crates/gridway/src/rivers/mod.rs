//! Rivers and catchments of an arrow grid.

#[cfg(feature = "vectors")]
mod catchments;
#[cfg(feature = "vectors")]
mod features;
#[cfg(feature = "vectors")]
mod gauges;
mod network;
#[cfg(feature = "vectors")]
mod placing;

pub use network::Rivers;
#[cfg(feature = "vectors")]
pub use {
    catchments::{Catchment, CatchmentSearch, Catchments, GaugeStatus},
    gauges::Gauges,
};
