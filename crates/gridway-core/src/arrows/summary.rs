//! The counts over a whole arrow grid.

/// How many cells meet each fate, and how many basins and loops there are.
///
/// ```
/// let summary = "RL*.".parse::<gridway::Arrows>()?.summary()?;
/// assert_eq!((summary.trapped, summary.stopping, summary.void, summary.basins), (2, 1, 1, 2));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Summary {
    /// Cells whose paths step off the grid or into a void cell.
    pub escaping: u64,
    /// Cells whose paths end on a stop, the stops included.
    pub stopping: u64,
    /// Cells that lie on a loop or run into one.
    pub trapped: u64,
    /// Cells with no data.
    pub void: u64,
    /// Ends of paths: last cells, stops and loops.
    pub basins: u64,
    /// Loops.
    pub loops: u64,
}

impl Summary {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            escaping: self.escaping + other.escaping,
            stopping: self.stopping + other.stopping,
            trapped: self.trapped + other.trapped,
            void: self.void + other.void,
            basins: self.basins + other.basins,
            loops: self.loops + other.loops,
        }
    }
}
