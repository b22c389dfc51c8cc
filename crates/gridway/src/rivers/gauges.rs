//! A list of gauges.

use std::path::{Path, PathBuf};

use gridway_core::{Note, Result};
use gridway_io::{Gauge, GaugeFile, gauges_from_table, read_gauges};

use crate::files::Input;

/// Gauges, in their order. Collect them from [`Gauge`]s, or read them.
///
/// ```
/// use gridway::{Gauge, Gauges, Input};
///
/// let typed: Gauges = [Gauge::at_lon_lat(8.5, 47.25).id("007")].into_iter().collect();
/// let read = Gauges::read_from(&Input::bytes("ID;Latitude;Longitude\n007;47,25;8,5"))?;
/// assert_eq!(typed.as_slice(), read.as_slice());
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gauges {
    list: Vec<Gauge>,
    pub(super) notes: Vec<Note>,
    /// The file that they were read from, which no result may replace.
    pub(super) file: Option<PathBuf>,
}

impl Gauges {
    /// Reads GeoJSON points, or CSV whose header names `lon` and `lat`, `x` and `y`, or `row` and `col`, and may name
    /// `id` and `area_km2`.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no such list. The message names the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_from(&Input::path(path))
    }

    /// As [`read`](Self::read), from the bytes of a file or from standard input too.
    pub fn read_from(input: &Input) -> Result<Self> {
        let GaugeFile { gauges, notes } = read_gauges(&input.0)?;
        Ok(Self { list: gauges, notes, file: input.file() })
    }

    /// Reads a table that another language holds.
    #[doc(hidden)]
    pub fn from_table(header: &[String], rows: &[Vec<String>]) -> Result<Self> {
        gauges_from_table(header, rows).map(|GaugeFile { gauges, notes }| Self {
            list: gauges,
            notes,
            file: None,
        })
    }

    /// The gauges.
    pub fn as_slice(&self) -> &[Gauge] {
        &self.list
    }
}

impl FromIterator<Gauge> for Gauges {
    fn from_iter<I: IntoIterator<Item = Gauge>>(gauges: I) -> Self {
        Self { list: gauges.into_iter().collect(), ..Self::default() }
    }
}
