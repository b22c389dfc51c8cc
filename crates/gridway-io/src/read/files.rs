//! Reads a file in any format.

use gridway_core::{Machine, Result, Shape};

use super::arrows::ArrowFile;
use super::costs::CostFile;
use super::walls::WallFile;
use crate::content::RasterFile;
use crate::formats::{self, open_input};
use crate::input::Input;
use crate::options::{ArrowOptions, ReadOptions, WallOptions};
use crate::reading::{Reading, Want};

/// Opens an arrow grid. Where the format allows, no cell is read until it is asked for.
pub fn open_arrows(
    input: &Input,
    options: &ArrowOptions,
    read: ReadOptions,
    machine: Machine,
) -> Result<ArrowFile> {
    let mut reading = Reading::new(Want::Arrows(options), read, machine);
    let content = open_input(input, &mut reading);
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
    let content = open_input(input, &mut reading);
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
    let content = open_input(input, &mut reading);
    content.and_then(|content| CostFile::new(content, options, reading)).map_err(|error| error.in_file(input))
}

/// Opens a grid of weights. Where a text can be read in two ways, the one that gives `shape` is taken.
pub fn open_raster(
    input: &Input,
    shape: Option<Shape>,
    read: ReadOptions,
    machine: Machine,
) -> Result<RasterFile> {
    open_numbers(input, "weights", shape, read, machine)
}

/// Opens a grid of heights. Where the format allows, none is read until it is asked for.
pub fn open_heights(input: &Input, read: ReadOptions, machine: Machine) -> Result<RasterFile> {
    open_numbers(input, "heights", None, read, machine)
}

fn open_numbers(
    input: &Input,
    what: &str,
    shape: Option<Shape>,
    read: ReadOptions,
    machine: Machine,
) -> Result<RasterFile> {
    let formats = &formats::names_for_numbers();
    let mut reading = Reading { shape, ..Reading::new(Want::Numbers { what, formats }, read, machine) };
    let content = open_input(input, &mut reading);
    content.and_then(|content| content.into_raster(reading.notes)).map_err(|error| error.in_file(input))
}
