//! Reads a file in any format.

use std::sync::Arc;

use gridway_core::numbers::{Declared, NumberType, Raster, Visit};
use gridway_core::{Error, Machine, Rect, Result, Shape};

use super::arrows::ArrowFile;
use super::costs::{CostFile, RasterFile};
use super::walls::WallFile;
use crate::content::{Cells, Content};
use crate::formats;
use crate::input::Input;
use crate::opened::Opened;
use crate::options::{ArrowOptions, ReadOptions, WallOptions};
use crate::reading::{Reading, Want};
use crate::store::Stamp;

/// Opens an arrow grid. Where the format allows, no cell is read until it is asked for.
pub fn open_arrows(
    input: &Input,
    options: &ArrowOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<ArrowFile> {
    let mut reading = Reading::new(Want::Arrows(options), read, machine);
    let content = open(input, &mut reading);
    let file = content.and_then(|content| ArrowFile::new(content, options, reading));
    file.map_err(|error| error.in_file(input))
}

/// Reads a wall grid.
pub fn read_walls(
    input: &Input,
    options: &WallOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<WallFile> {
    options.check()?;
    let mut reading = Reading::new(Want::Walls(options), read, machine);
    let content = open(input, &mut reading);
    content.and_then(|content| WallFile::new(content, options, reading)).map_err(|error| error.in_file(input))
}

/// Reads a grid for its costs. Where the format allows, no number is read until it is asked for.
pub fn read_costs(
    input: &Input,
    options: &WallOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<CostFile> {
    options.check()?;
    let mut reading = Reading::for_costs(options, read, machine);
    let content = open(input, &mut reading);
    content.and_then(|content| CostFile::new(content, options, reading)).map_err(|error| error.in_file(input))
}

/// Opens a grid of numbers, such as weights. Where a text can be read in two ways, the one that gives
/// `shape` is taken.
pub fn open_raster(
    input: &Input,
    shape: Option<Shape>,
    read: ReadOptions,
    machine: Machine,
) -> Result<RasterFile> {
    let formats = &formats::names_for_numbers();
    let mut reading = Reading { shape, ..Reading::new(Want::Numbers { formats }, read, machine) };
    match open(input, &mut reading).map_err(|error| error.in_file(input))? {
        Content { cells: Cells::Numbers(raster), place, .. } => {
            Ok(RasterFile { raster, place, notes: reading.notes })
        }
        _ => Err(Error::input("this grid holds symbols, not numbers").in_file(input)),
    }
}

fn open<'a>(input: &'a Input, reading: &mut Reading<'a>) -> Result<Content> {
    reading.input = Some(input);
    let content = Opened::new(input, reading).and_then(|opened| formats::read_file(opened, reading));
    let mut content = Stamp::vouch(reading.stamp.as_ref(), content)?;
    if let Cells::Numbers(raster) = &mut content.cells {
        *raster =
            Arc::new(Named { raster: raster.clone(), name: input.to_string(), stamp: reading.stamp.clone() });
    }
    Ok(content)
}

/// Names the file in the errors of a raster that is read later, and watches it for changes.
struct Named {
    raster: Arc<dyn Raster>,
    name: String,
    stamp: Option<Stamp>,
}

impl Raster for Named {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn number_type(&self) -> NumberType {
        self.raster.number_type()
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        Stamp::vouch(self.stamp.as_ref(), self.raster.scan(area, visit))
            .map_err(|error| error.in_file(&self.name))
    }

    fn declared(&self) -> Declared {
        self.raster.declared()
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}
