//! The files that can be saved. The library writes them, so they are the same as the command's.

use gridway::internal::{capture, with_number_type};
use gridway::{Encoding, Error, Result};

use super::grid::Grid;
use super::settings::Settings;
use super::solution::Solution;

/// The results of a grid, each named as the flag that writes it.
pub fn names(grid: &Grid) -> &'static [&'static str] {
    match grid {
        Grid::Walls(_) => &["route", "costs"],
        Grid::Costs(_) => &["route"],
        Grid::Arrows(_) => &["fates", "basins", "accumulation"],
        Grid::Heights(_) => &["filled", "arrows", "basins", "accumulation"],
    }
}

/// The bytes of a file such as `basins.tif`.
pub fn write(file: &str, grid: &Grid, settings: &Settings, solution: &Solution) -> Result<Vec<u8>> {
    let name = file.split('.').next().unwrap_or_default();
    let [start, _] = solution.ends.unwrap_or_default();
    capture(|| match (name, grid, solution.arrows(grid)) {
        ("route", Grid::Walls(walls), _) => walls.write_cells(file, &solution.route),
        ("route", Grid::Costs(map), _) => map.write_cells(file, &solution.route),
        ("costs", Grid::Walls(walls), _) => walls.search(start).moves(settings.moves()).costs()?.write(file),
        ("filled", Grid::Heights(heights), _) => with_number_type!(heights.number_type(), T => {
            heights.filled::<T>()?.write(file)
        }),
        ("arrows", _, Some(arrows)) => arrows.write_codes(file, Encoding::default()),
        ("fates", _, Some(arrows)) => arrows.fates()?.write_codes(file),
        ("basins", _, Some(arrows)) => arrows.basins::<u32>()?.write(file),
        ("accumulation", _, Some(arrows)) => arrows.accumulation::<u32>()?.write(file),
        _ => Err(Error::unknown_name("result", name, names(grid))),
    })
}
