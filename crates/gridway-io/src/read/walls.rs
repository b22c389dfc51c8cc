//! A wall grid that has been read.

use gridway_core::walls::{WallDecoder, WallGrid};
use gridway_core::{Error, Machine, Message, Result};

use crate::options::{Reading, Want};
use crate::text::{self, Content};
use crate::{Place, ReadOptions, WallOptions};

/// A wall grid from a file or a string.
#[derive(Debug)]
pub struct WallFile {
    /// The cells.
    pub grid: WallGrid,
    /// Where the grid lies.
    pub place: Place,
    /// What the user should hear of.
    pub notes: Vec<Message>,
    /// The image that a ROS map names. It is an input too, so no output may replace it.
    pub image: Option<std::path::PathBuf>,
}

/// Reads a wall grid from text in any form.
pub fn parse_walls(text: &str, options: &WallOptions, machine: Machine) -> Result<WallFile> {
    refuse_threshold(options)?;
    let mut reading = Reading::new(Want::Walls(options), ReadOptions::default(), machine);
    let content = text::read(Box::new(text.as_bytes()), &mut reading)?;
    WallFile::new(content, options, reading)
}

pub(super) fn refuse_threshold(options: &WallOptions) -> Result<()> {
    if options.threshold.is_none() {
        return Ok(());
    }
    let message =
        Message::default().setting("threshold", "").text(" is for PNG, PBM and PGM images and ROS maps; ");
    let message = message.text("for this grid, name the values of walls with ").setting("wall", "");
    Err(Error::argument(message))
}

impl WallFile {
    pub(super) fn new(content: Content, options: &WallOptions, reading: Reading<'_>) -> Result<Self> {
        let grid = match content {
            Content::Walls(grid) => grid,
            Content::Numbers(raster) => WallGrid::from_source(
                &WallDecoder::new(raster, &options.legend, reading.machine)?,
                reading.machine,
            )?,
            Content::Arrows(..) => return Err(Error::input("this is an arrow grid, not a wall grid")),
        };
        Ok(Self { grid, place: reading.place, notes: reading.notes, image: reading.image })
    }
}
