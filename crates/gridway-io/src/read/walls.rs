//! A wall grid that has been read.

use gridway_core::numbers::Raster;
use gridway_core::walls::WallGrid;
use gridway_core::{Error, Machine, Note, Result};

use crate::content::{Cells, Content};
use crate::formats;
use crate::marks::Marks;
use crate::options::{ReadOptions, WallOptions};
use crate::place::Place;
use crate::reading::{Reading, Want};

/// A wall grid from a file or a string.
#[derive(Debug)]
pub struct WallFile {
    /// The cells.
    pub grid: WallGrid,
    /// If anything is [priced](WallOptions::priced), a byte for each cell in row order: 0 if it is not priced,
    /// and else 1 more than its index in that list. Priced cells are open in `grid`.
    pub classes: Option<Vec<u8>>,
    /// Where the grid lies.
    pub place: Place,
    /// What the user should hear of.
    pub notes: Vec<Note>,
    /// Where its rare symbols are.
    pub marks: Marks,
    /// The image of a ROS map, or the tilesets of a Tiled map. They are inputs too, which no output may replace.
    pub named_files: Vec<std::path::PathBuf>,
}

/// Reads a wall grid from text in any form.
pub fn parse_walls(text: &str, options: &WallOptions, machine: Machine) -> Result<WallFile> {
    options.check()?;
    let mut reading = Reading::new(Want::Walls(options), ReadOptions::default(), machine);
    let content = formats::read_string(text, &mut reading)?;
    WallFile::new(content, options, reading)
}

/// Reads a wall grid from numbers in memory.
pub fn decode_walls(raster: &dyn Raster, options: &WallOptions, machine: Machine) -> Result<WallFile> {
    options.check()?;
    options.refuse_symbols()?;
    options.refuse_tile_settings()?;
    let mut reading = Reading::new(Want::Walls(options), ReadOptions::default(), machine);
    let codes = reading.decode_walls(raster, options)?;
    WallFile::new(Cells::Walls(codes).into(), options, reading)
}

impl WallFile {
    pub(super) fn new(content: Content, options: &WallOptions, mut reading: Reading<'_>) -> Result<Self> {
        let codes = match content.cells {
            Cells::Walls(codes) => codes,
            Cells::Numbers(raster) => {
                options.refuse_symbols()?;
                reading.decode_walls(&raster, options)?
            }
            Cells::Arrows(..) => return Err(Error::input("this is an arrow grid, not a wall grid")),
        };
        let (grid, classes) = codes.finish(reading.machine)?;
        if let Some(classes) = &classes
            && classes.iter().all(|&class| class == 0)
        {
            let nor = if options.priced.len() > 1 { ", nor anything else that is priced" } else { "" };
            reading.warn(format!("{} is priced, but no cell holds it{nor}", options.priced[0]));
        }
        Ok(Self {
            grid,
            classes,
            place: content.place,
            notes: reading.notes,
            marks: reading.marks,
            named_files: content.named_files,
        })
    }
}
