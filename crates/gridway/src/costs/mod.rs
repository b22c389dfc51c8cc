//! Cost maps, and what can be asked of them.

mod builder;
mod map;
mod search;

pub use builder::CostMapBuilder;
pub use map::CostMap;
#[cfg(feature = "bindings")]
pub(crate) use map::Radius;
pub use search::CostSearch;
