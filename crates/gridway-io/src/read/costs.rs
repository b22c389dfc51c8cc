//! A grid that has been read for its costs.

use gridway_core::{Machine, Result};

use super::walls::WallFile;
use crate::content::{Cells, Content, RasterFile};
use crate::formats;
use crate::options::{ReadOptions, WallOptions};
use crate::reading::Reading;

/// What a file of costs turned out to hold.
pub enum CostFile {
    /// Numbers of which none is named as a kind of cell. They have been neither checked nor priced.
    Numbers(RasterFile),
    /// A map, or numbers of which some are named.
    Walls(WallFile),
}

/// Reads costs from text in any form.
pub fn parse_costs(text: &str, options: &WallOptions, machine: Machine) -> Result<CostFile> {
    options.check()?;
    let mut reading = Reading::for_costs(options, ReadOptions::default(), machine);
    let content = formats::read_string(text, &mut reading)?;
    CostFile::new(content, options, reading)
}

impl CostFile {
    pub(super) fn new(content: Content, options: &WallOptions, reading: Reading<'_>) -> Result<Self> {
        match content.cells {
            Cells::Numbers(_) if reading.keeps_numbers => {
                content.into_raster(reading.notes).map(Self::Numbers)
            }
            _ => WallFile::new(content, options, reading).map(Self::Walls),
        }
    }
}
