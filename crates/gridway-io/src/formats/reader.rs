//! How a format is told and read.

use gridway_core::Result;

use crate::content::Content;
use crate::reading::Reading;
use crate::text::Lines;
#[cfg(feature = "files")]
use {super::greys::ReadImage, crate::opened::Opened};

pub(super) struct Reader {
    /// Whether a file that starts with these bytes is in the format. For [`ReadMethod::Lines`] they are UTF-8.
    pub begins: fn(&[u8]) -> bool,
    pub holds: Holds,
    pub method: ReadMethod,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    /// They serve as arrows, as walls and as weights.
    Numbers,
    Walls,
    /// They become walls by a threshold.
    Greys,
    /// They become walls by a layer or a property.
    #[cfg(feature = "files")]
    Tiles,
}

#[derive(Clone, Copy)]
pub(super) enum ReadMethod {
    /// From text, which may also come as a string.
    Lines(fn(&mut Lines<'_>, &mut Reading<'_>) -> Result<Content>),
    #[cfg(feature = "files")]
    Bytes(fn(Opened, &mut Reading<'_>) -> Result<Content>),
    /// From an image, which a ROS map may name too.
    #[cfg(feature = "files")]
    Image(ReadImage),
}
