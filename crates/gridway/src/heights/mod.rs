//! Elevation models, and what can be asked of them.

pub(crate) mod builder;
pub(crate) mod doubts;
pub(crate) mod drainage;
mod grid;
mod lined_up;

pub use builder::HeightsBuilder;
pub use grid::Heights;
pub(crate) use lined_up::LinedUp;
