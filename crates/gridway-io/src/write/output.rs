//! Checks the path of an output, and finds its format, before any work is done.

use std::fmt;
use std::path::Path;

use gridway_core::{Error, Result};

use crate::formats::{self, GridMethod, ListMethod, Writer};
use crate::input::Input;
use crate::save::{self, Destination, Finished};

/// What an output holds. It decides which extensions are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A value for each cell.
    Grid,
    /// A list of cells, or of loops.
    List,
    /// Lines or polygons, with their fields.
    #[cfg(feature = "vectors")]
    Features,
    /// Bytes that the caller makes, with these extensions (in lower case, without the dot).
    Other(&'static [&'static str]),
}

impl OutputKind {
    fn extensions(self) -> Vec<&'static str> {
        let is_fit = match self {
            Self::Grid => |writer: &&Writer| writer.grid.is_some(),
            Self::List => |writer: &&Writer| writer.lists.is_some(),
            #[cfg(feature = "vectors")]
            Self::Features => |writer: &&Writer| writer.features.is_some(),
            Self::Other(extensions) => return extensions.to_vec(),
        };
        formats::writers().filter(is_fit).flat_map(|writer| writer.extensions).copied().collect()
    }

    /// That of standard output, and of a device that has none.
    fn default_extension(self) -> &'static str {
        match self {
            #[cfg(feature = "vectors")]
            Self::Features => "csv",
            _ => formats::DEFAULT_EXTENSION,
        }
    }

    pub(super) fn no_format(self) -> Error {
        let list = self.extensions().join(", .");
        Error::argument(format!("the extension names no format for this result; use one of .{list}"))
    }
}

/// Where a result can be written, and in which format.
#[derive(Clone, Debug)]
pub struct Output {
    pub(super) destination: Destination,
    extension: &'static str,
}

impl Output {
    /// Checks a path's extension, its folder and the right to write there. `-` is standard output.
    pub fn check(path: impl AsRef<Path>, kind: OutputKind) -> Result<Self> {
        let path = path.as_ref();
        Self::check_unnamed(path, kind).map_err(|error| error.in_file(path.display()))
    }

    fn check_unnamed(path: &Path, kind: OutputKind) -> Result<Self> {
        let destination = Destination::new(path)?;
        let given = path.extension().unwrap_or_default();
        let known = kind.extensions().into_iter().find(|known| given.eq_ignore_ascii_case(known));
        if known.is_none() && destination.is_file() {
            return Err(kind.no_format());
        }
        destination.probe()?;
        Ok(Self { destination, extension: known.unwrap_or(kind.default_extension()) })
    }

    /// Whether a path means standard output. No file is touched.
    pub fn names_stdout(path: &Path) -> bool {
        save::names_stdout(path)
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        self.destination.is_stdout()
    }

    /// The extension in lower case. Standard output has `txt`, or for features `csv`.
    pub fn extension(&self) -> &'static str {
        self.extension
    }

    /// Whether a grid is gathered whole in memory before it is written here, as text, CSV and ESRI ASCII are.
    pub fn gathers_in_memory(&self) -> bool {
        !matches!(self.grid_method(), Ok(GridMethod::Streamed(_)))
    }

    /// Whether the format says where a grid lies.
    pub fn holds_place(&self) -> bool {
        self.writer().holds_place
    }

    /// Writes bytes that the caller has made.
    pub fn write_bytes(&self, bytes: &[u8]) -> Result<Finished> {
        self.destination.write_bytes(bytes)
    }

    pub(super) fn writer(&self) -> &'static Writer {
        formats::writers().find(|writer| writer.extensions.contains(&self.extension)).unwrap_or(&Writer::NONE)
    }

    pub(super) fn grid_method(&self) -> Result<GridMethod> {
        self.writer().grid.ok_or_else(|| OutputKind::Grid.no_format().in_file(self))
    }

    pub(super) fn list_method(&self) -> Result<ListMethod> {
        self.writer().lists.ok_or_else(|| OutputKind::List.no_format().in_file(self))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.destination.fmt(formatter)
    }
}

/// Refuses an output that is also an input, or another output.
pub fn check_distinct(outputs: &[&Output], inputs: &[&Input]) -> Result<()> {
    save::check_distinct(&outputs.iter().map(|output| &output.destination).collect::<Vec<_>>(), inputs)
}
