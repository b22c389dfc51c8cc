//! What gridway's own front ends need beyond the public API. Nothing here is promised, and neither are the
//! methods of public types that are hidden from the reference.

#[cfg(feature = "bindings")]
pub mod blocks;
#[cfg(feature = "bindings")]
mod codes;
#[cfg(feature = "bindings")]
pub mod height_blocks;
#[cfg(feature = "io")]
mod lessons;

#[cfg(feature = "io")]
pub use crate::files::memory::at_hand as memory_at_hand;
pub use gridway_core::arrows::{ArrowGrid, Meaning, Orientation};
pub use gridway_core::numbers::{
    Declared, Masked, MemoryRaster, NumberType, Raster, Redeclared, Visit, Weights,
};
pub use gridway_core::walls::{TERRAINS, WallGrid, moves_for};
pub use gridway_core::window::{Source, View};
pub use gridway_core::{
    Dialect, Rect, Shape, counted, memory, with_layer_type, with_number_type, with_values,
};
pub use gridway_io::Marks;
#[cfg(feature = "io")]
pub use {
    crate::files::COMMITTING,
    crate::jobs::PRINTING,
    gridway_io::{capture, decode_text},
    gridway_picture::CostScene,
    lessons::Document,
};

#[cfg(feature = "vectors")]
pub use gridway_io::{Features, Position};

pub use crate::metadata::Metadata;

/// The name of the instruction set in use.
pub fn instruction_set() -> crate::Result<&'static str> {
    gridway_core::InstructionSet::current().map(gridway_core::InstructionSet::name)
}

/// Whether the path of a result stands for standard output.
#[cfg(feature = "io")]
pub fn names_stdout(path: &std::path::Path) -> bool {
    gridway_io::Output::names_stdout(path)
}

/// Whether a file may be one more tile of a grid: all say where they lie, and it shares no centre with any other.
#[cfg(feature = "io")]
pub fn is_further_tile(file: &std::path::Path, tiles: &[std::path::PathBuf]) -> bool {
    let ground = |path: &std::path::Path| {
        let input = Some(crate::Input::path(path)).filter(|_| path.is_file())?;
        let metadata =
            crate::Heights::builder().open(&input, crate::files::memory::Limit::AtHand).ok()?.metadata;
        Some((metadata.place.transform()?, metadata.shape()))
    };
    let holds_centre = |one: (gridway_core::Transform, Shape), other: (gridway_core::Transform, Shape)| {
        let (x, y) = other.0.apply(other.1.rows as f64 / 2.0, other.1.cols as f64 / 2.0);
        let (row, col) = one.0.locate(x, y);
        (0.0..one.1.rows as f64).contains(&row) && (0.0..one.1.cols as f64).contains(&col)
    };
    ground(file).is_some_and(|own| {
        tiles
            .iter()
            .all(|tile| ground(tile).is_some_and(|it| !holds_centre(own, it) && !holds_centre(it, own)))
    })
}

/// A summary under the keys of `gridway escape --json`.
pub fn summary_fields((rows, cols): (usize, usize), summary: crate::Summary) -> [(&'static str, u64); 8] {
    [
        ("rows", rows as u64),
        ("cols", cols as u64),
        ("escaping", summary.escaping),
        ("stopping", summary.stopping),
        ("trapped", summary.trapped),
        ("void", summary.void),
        ("basins", summary.basins),
        ("loops", summary.loops),
    ]
}

/// Calls a builder's method only if its argument was given.
pub trait Maybe: Sized {
    /// `set(self, value)`, or `self` for `None`.
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Maybe for Builder {}
