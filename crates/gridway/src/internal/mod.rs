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
    crate::files::COMMITTING, crate::jobs::PRINTING, gridway_io::decode_text, gridway_picture::CostScene,
    lessons::Document,
};

#[cfg(feature = "vectors")]
pub use gridway_io::Features;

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

/// Whether two files may be tiles of one grid: both say where they lie, and they begin at different points.
#[cfg(feature = "io")]
pub fn are_tiles(one: &std::path::Path, other: &std::path::Path) -> bool {
    let transform = |path: &std::path::Path| {
        let input = Some(crate::Input::path(path)).filter(|_| path.is_file())?;
        crate::Heights::builder().open(&input, crate::files::memory::Limit::AtHand).ok()?.metadata.transform()
    };
    transform(one).zip(transform(other)).is_some_and(|(one, other)| one != other)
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
