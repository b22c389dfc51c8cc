//! Reads a file in any format.

use std::sync::Arc;

use gridway_core::numbers::{NumberType, Raster, Visit};
use gridway_core::{Error, Machine, Message, Rect, Result, Shape};

use super::walls::refuse_threshold;
use super::{ArrowFile, WallFile};
use crate::formats::{self, Format, image, npy, prj, ros, tiff};
use crate::input::Opened;
use crate::options::{Reading, Want};
use crate::text::{self, Content, holds_walls};
use crate::{ArrowOptions, Input, Place, ReadOptions, WallOptions};

/// A grid of numbers that has been opened, and perhaps not yet read.
pub struct RasterFile {
    /// The numbers.
    pub raster: Arc<dyn Raster>,
    /// Where the grid lies.
    pub place: Place,
    /// What the user should hear of.
    pub notes: Vec<Message>,
}

/// Opens an arrow grid. Where the format allows, no cell is read until it is asked for.
pub fn open_arrows(
    input: &Input,
    options: &ArrowOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<ArrowFile> {
    let mut reading = Reading::new(Want::Arrows(options), read, machine);
    let content = open(input, &mut reading);
    let file =
        content.and_then(|content| ArrowFile::new(content, *options, reading, Some(input.to_string())));
    file.map_err(|error| error.in_file(input))
}

/// Reads a wall grid.
pub fn read_walls(
    input: &Input,
    options: &WallOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<WallFile> {
    options.legend.check()?;
    let mut reading = Reading::new(Want::Walls(options), read, machine);
    let content = open(input, &mut reading);
    content.and_then(|content| WallFile::new(content, options, reading)).map_err(|error| error.in_file(input))
}

/// Opens a grid of numbers, such as weights. Where a text can be read in two ways, the one that gives
/// `shape` is taken.
pub fn open_raster(
    input: &Input,
    shape: Option<Shape>,
    read: ReadOptions,
    machine: Machine,
) -> Result<RasterFile> {
    let mut reading = Reading { shape, ..Reading::new(Want::Numbers, read, machine) };
    match open(input, &mut reading).map_err(|error| error.in_file(input))? {
        Content::Numbers(raster) => Ok(RasterFile { raster, place: reading.place, notes: reading.notes }),
        _ => Err(Error::input("this grid holds symbols, not numbers").in_file(input)),
    }
}

fn open(input: &Input, reading: &mut Reading<'_>) -> Result<Content> {
    let opened = Opened::new(input, reading)?;
    let format = formats::detect(&opened.sample)?;
    if let Want::Walls(options) = reading.want
        && !matches!(format, Format::Image(_) | Format::Ros)
    {
        refuse_threshold(options)?;
    }
    let content = match (format, reading.want) {
        (Format::Npy, _) => npy::open(opened, reading)?,
        (Format::Tiff, _) => tiff::open(opened, reading)?,
        (Format::Image(kind), Want::Walls(options)) => {
            Content::Walls(image::read(opened, kind, options, None, reading)?)
        }
        (Format::Ros, Want::Walls(options)) => Content::Walls(ros::read(opened, input, options, reading)?),
        (Format::Image(_), want) => return Err(holds_walls("an image", want)),
        (Format::Ros, want) => return Err(holds_walls("a ROS map", want)),
        (Format::Text, _) => open_text(opened, input, reading)?,
    };
    Ok(match content {
        Content::Numbers(raster) => Content::Numbers(Arc::new(Named { raster, name: input.to_string() })),
        other => other,
    })
}

fn open_text(opened: Opened, input: &Input, reading: &mut Reading<'_>) -> Result<Content> {
    if let Some(bytes) = opened.stored()
        && let Some(content) = text::open_clean(bytes, &opened.sample, reading)?
    {
        return Ok(content);
    }
    let content = text::read(opened.into_stream(), reading)?;
    if let Some(path) = input.path().filter(|_| reading.place.has_coordinates()) {
        prj::read_beside(path, reading);
    }
    Ok(content)
}

/// Names the file in the errors of a raster that is read later.
struct Named {
    raster: Arc<dyn Raster>,
    name: String,
}

impl Raster for Named {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn number_type(&self) -> NumberType {
        self.raster.number_type()
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        self.raster.scan(area, visit).map_err(|error| error.in_file(&self.name))
    }

    fn nodata(&self) -> Option<f64> {
        self.raster.nodata()
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}
