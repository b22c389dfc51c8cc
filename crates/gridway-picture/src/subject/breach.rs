//! Walls, with a route and the walls that it breaks.

use gridway_core::walls::{Route, TERRAINS, Terrain, WallGrid};
use gridway_core::window::Source;
use gridway_core::{Cell, Result, counted, memory};

use crate::Picture;
use crate::ink::Ink;
use crate::picture::pins_of;

impl Picture {
    /// A wall grid, with a route through it if there is one.
    pub fn breach(grid: &WallGrid, route: Option<&Route>) -> Result<Self> {
        match route {
            Some(route) => Self::route(grid, &route.cells, &route.broken),
            None => Ok(Self::new(grid.shape(), &counted(grid.wall_cells(), "wall"), terrain_inks(grid)?)),
        }
    }

    /// A route and the walls that it broke, over a grid that may have changed since.
    pub fn route(grid: &WallGrid, cells: &[Cell], broken: &[Cell]) -> Result<Self> {
        let shape = grid.shape();
        let mut inks = terrain_inks(grid)?;
        for (cells, ink) in [(cells, Ink::Route), (broken, Ink::Broken)] {
            for &cell in cells {
                shape.check(cell)?;
                inks[shape.index(cell)] = ink as u8;
            }
        }
        let moves = counted(cells.len().saturating_sub(1), "move");
        let answer = format!("{} broken in {moves}", counted(broken.len(), "wall"));
        Ok(Self { route: cells.to_vec(), pins: pins_of(cells), ..Self::new(shape, &answer, inks) })
    }

    /// The walls that a connection breaks.
    pub fn connection(grid: &WallGrid, broken: &[Cell]) -> Result<Self> {
        let shape = grid.shape();
        let mut inks = terrain_inks(grid)?;
        for &cell in broken {
            shape.check(cell)?;
            inks[shape.index(cell)] = Ink::Broken as u8;
        }
        Ok(Self::new(shape, &format!("joined by breaking {}", counted(broken.len(), "wall")), inks))
    }
}

pub(super) fn terrain_inks(grid: &WallGrid) -> Result<Vec<u8>> {
    let mut inks: Vec<u8> = memory::zeroed(grid.shape().cells())?;
    grid.read(grid.shape().rect(), &mut inks)?;
    for ink in &mut inks {
        *ink = match TERRAINS[usize::from(*ink)] {
            Terrain::Open => Ink::Open,
            Terrain::Wall => Ink::Wall,
            Terrain::Solid => Ink::Solid,
        } as u8;
    }
    Ok(inks)
}
