//! Which numbers of a wall grid mean what.

use super::Terrain;
use crate::numbers::{CodeTable, INVALID, Raster};
use crate::window::Source;
use crate::{Cell, Error, Machine, Message, Rect, Result, Shape};

/// The values that the user has named. With none named, 0 is open and 1 a wall.
///
/// Given just one of `wall` and `open`, every value not named is the other. "Non-zero is a wall" would
/// turn a robot map (254 is free) or a Tiled layer (-1 is empty) inside out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    /// The values of walls.
    pub wall: Vec<f64>,
    /// The values of open cells.
    pub open: Vec<f64>,
    /// The values of solid cells.
    pub solid: Vec<f64>,
}

impl Legend {
    /// Whether no value is named.
    pub fn is_empty(&self) -> bool {
        self.wall.is_empty() && self.open.is_empty() && self.solid.is_empty()
    }

    /// Refuses a value that is named twice with different meanings.
    pub fn check(&self) -> Result<()> {
        let lists = [("wall", &self.wall), ("open", &self.open), ("solid", &self.solid)];
        for (index, (name, values)) in lists.iter().enumerate() {
            for (other_name, others) in &lists[index + 1..] {
                if let Some(value) = values.iter().find(|value| others.contains(value)) {
                    let message =
                        Message::default().setting(name, value).text(" and ").setting(other_name, value);
                    return Err(Error::argument(message.text(" name the same value; give it one meaning")));
                }
            }
        }
        Ok(())
    }

    fn meanings(&self) -> (Vec<(f64, u8)>, u8) {
        let lists = [(&self.solid, Terrain::Solid), (&self.wall, Terrain::Wall), (&self.open, Terrain::Open)];
        let mut named: Vec<_> = lists
            .iter()
            .flat_map(|(values, terrain)| values.iter().map(|&value| (value, *terrain as u8)))
            .collect();
        let other = match (self.wall.is_empty(), self.open.is_empty()) {
            (false, true) => Terrain::Open as u8,
            (true, false) => Terrain::Wall as u8,
            _ => INVALID,
        };
        if self.wall.is_empty() && self.open.is_empty() {
            named.extend([(0.0, Terrain::Open as u8), (1.0, Terrain::Wall as u8)]);
        }
        (named, other)
    }
}

/// A raster read as [`Terrain`] codes.
pub struct WallDecoder<R> {
    /// The numbers.
    raster: R,
    /// The code of each number.
    table: CodeTable,
}

impl<R: Raster> WallDecoder<R> {
    /// Reads a raster by a legend.
    pub fn new(raster: R, legend: &Legend, machine: Machine) -> Result<Self> {
        legend.check()?;
        let (named, other) = legend.meanings();
        Ok(Self { table: CodeTable::new(named, other, raster.number_type(), machine.simd), raster })
    }
}

impl<R: Raster> Source<u8> for WallDecoder<R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        self.table.read(&self.raster, area, out)?.map_or(Ok(()), |(cell, value)| Err(unnamed(cell, value)))
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}

fn unnamed(cell: Cell, value: f64) -> Error {
    let message = Message::new(format!("cell {cell} holds {value}, which is neither open nor a wall; "));
    Error::input(if value == -1.0 {
        message.text("in a Tiled layer -1 is empty and all else is a tile: use ").setting("open", -1)
    } else {
        let message = message.text("say what it is with ").setting("wall", value).text(", ");
        message.setting("open", value).text(" or ").setting("solid", value)
    })
}
