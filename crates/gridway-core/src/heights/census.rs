//! The counts over a drained grid.

/// What draining found in some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    /// Cells with no height.
    pub void: u64,
    /// Cells that filling raises.
    pub raised: u64,
    /// Cells whose arrows escape or stop. They are counted only if arrows are made.
    pub basins: u64,
    /// A height that more likely stands for no data, such as -9999.
    pub likely_nodata: Option<f64>,
}

impl Census {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            void: self.void + other.void,
            raised: self.raised + other.raised,
            basins: self.basins + other.basins,
            likely_nodata: self.likely_nodata.into_iter().chain(other.likely_nodata).reduce(f64::min),
        }
    }
}
