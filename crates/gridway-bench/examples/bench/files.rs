//! The grids on disk. Some take seconds to make, so each is made once.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridway_bench::{
    ARROW_GRIDS, COST_GRIDS, HEIGHT_GRIDS, WALL_GRIDS, arrow_grid, cost_grid, height_grid, wall_grid,
};
use gridway_core::arrows::{ArrowGrid, Encoding, Orientation};
use gridway_core::costs::CostDecoder;
use gridway_core::numbers::HeldRaster;
use gridway_core::walls::WallGrid;
use gridway_core::window::{View, load};
use gridway_core::{Error, Grid, Machine, Result};
use gridway_io::{
    Input, Output, OutputKind, Place, open_arrows, open_raster, read_walls, write_arrows, write_grid,
};

use crate::Options;

fn path(options: &Options, name: &str, extension: &str) -> Result<PathBuf> {
    let own =
        || Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../target/grids/seed-{}", options.seed));
    let folder = options.grids.clone().unwrap_or_else(own);
    std::fs::create_dir_all(&folder)
        .map_err(|error| Error::io(error.to_string(), error).in_file(folder.display()))?;
    let cols = options.cols.map(|cols| format!("x{cols}")).unwrap_or_default();
    Ok(folder.join(format!("{name}-{}{cols}.{extension}", options.side)))
}

pub fn arrows(options: &Options, name: &str, machine: Machine) -> Result<ArrowGrid> {
    let path = path(options, name, "npy")?;
    if !path.exists() {
        let (output, grid) =
            (Output::check(&path, OutputKind::Grid)?, arrow_grid(name, options.shape()?, options.seed)?);
        write_arrows(&output, &grid, (Encoding::Esri, Orientation::default()), &Place::default(), machine)?
            .commit()?;
    }
    open_arrows(&Input::Path(path), &Default::default(), Default::default(), machine)?.into_grid(machine)
}

pub fn walls(options: &Options, name: &str, machine: Machine) -> Result<WallGrid> {
    let path = path(options, name, "npy")?;
    if !path.exists() {
        let (output, grid) =
            (Output::check(&path, OutputKind::Grid)?, wall_grid(name, options.shape()?, options.seed)?);
        write_grid(&output, &grid, None, &Place::default(), machine)?.commit()?;
    }
    Ok(read_walls(&Input::Path(path), &Default::default(), Default::default(), machine)?.grid)
}

pub fn prices(options: &Options, name: &str, machine: Machine) -> Result<Grid<f32>> {
    let path = path(options, name, "npy")?;
    if !path.exists() {
        let (output, grid) =
            (Output::check(&path, OutputKind::Grid)?, cost_grid(name, options.shape()?, options.seed)?);
        write_grid(&output, &View::from(&grid), None, &Place::default(), machine)?.commit()?;
    }
    let raster = open_raster(&Input::Path(path), None, Default::default(), machine)?.raster;
    Ok(load(&CostDecoder::plain(raster, machine), machine)?.map(|price| price as f32))
}

pub fn heights(options: &Options, name: &str, machine: Machine) -> Result<HeldRaster> {
    let path = path(options, name, "npy")?;
    if !path.exists() {
        let (output, grid) =
            (Output::check(&path, OutputKind::Grid)?, height_grid(name, options.shape()?, options.seed)?);
        let place = Place::default();
        let file = match name {
            "terraces" => write_grid(&output, &View::from(&grid.map(|it| it as i16)), None, &place, machine),
            _ => write_grid(&output, &View::from(&grid), None, &place, machine),
        };
        file?.commit()?;
    }
    HeldRaster::load(&open_raster(&Input::Path(path), None, Default::default(), machine)?.raster, machine)
}

pub fn write_all(options: &Options, machine: Machine) -> Result<()> {
    let shape = options.shape()?;
    let write_text = |name: &str, size_line: [usize; 2], codes: &[u8], symbols: &[u8]| {
        let path = path(options, name, "txt")?;
        let write = || {
            let mut out = std::io::BufWriter::new(std::fs::File::create(&path)?);
            writeln!(out, "{} {}", size_line[0], size_line[1])?;
            for row in codes.chunks(shape.cols) {
                out.write_all(
                    &row.iter().map(|&code| symbols[usize::from(code)]).chain([b'\n']).collect::<Vec<_>>(),
                )?;
            }
            out.flush()
        };
        write().map_err(|error| Error::io(error.to_string(), error).in_file(path.display()))
    };
    for name in options.grid_names(&ARROW_GRIDS) {
        let grid = arrows(options, name, machine)?;
        // The judge has no diagonal arrows.
        if name != "rivers" {
            write_text(name, [shape.rows, shape.cols], grid.codes(), b"R?D?L?U?*.")?;
        }
    }
    for name in options.grid_names(&WALL_GRIDS) {
        let codes = load(&walls(options, name, machine)?, machine)?;
        write_text(name, [shape.cols, shape.rows], codes.as_slice(), b"01?")?;
    }
    options
        .grid_names(&COST_GRIDS)
        .into_iter()
        .try_for_each(|name| prices(options, name, machine).map(drop))?;
    options
        .grid_names(&HEIGHT_GRIDS)
        .into_iter()
        .try_for_each(|name| heights(options, name, machine).map(drop))
}
