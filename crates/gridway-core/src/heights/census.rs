//! The counts over a drained grid.

/// What draining found in some cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Census {
    /// Cells with no height.
    pub void: u64,
    /// Cells that filling raises.
    pub raised: u64,
    /// Cells whose arrows escape or stop. They are counted only if arrows are made.
    pub basins: u64,
    /// The least height; infinity if all cells are void.
    pub lowest: f64,
    /// The greatest; minus infinity if all are.
    pub highest: f64,
}

impl Census {
    pub(super) const EMPTY: Self =
        Self { void: 0, raised: 0, basins: 0, lowest: f64::INFINITY, highest: f64::NEG_INFINITY };

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            void: self.void + other.void,
            raised: self.raised + other.raised,
            basins: self.basins + other.basins,
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
        }
    }
}
