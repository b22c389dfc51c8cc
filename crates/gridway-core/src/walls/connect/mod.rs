//! The walls to break so that some places are joined.
//!
//! The fewest is NP-hard to find in general. For up to three places it is not, since their paths meet in one cell.
//!
//! ```text
//! junction:  up to three places: the cell from which all are cheapest to reach
//! tunnels:   more: grow all places into the walls at once, and dig where two that are not yet joined meet
//! spare:     then put back every wall that can be spared
//! ```

mod junction;
mod spare;
mod tunnels;

use super::{Places, Terrain, WallGrid};
use crate::arrows::STEPS;
use crate::window::Source;
use crate::{Cell, Error, ErrorKind, Machine, Rect, Result, Shape, memory};

/// Walls to break so that some places are joined.
///
/// ```
/// let connection = "0110\n1111\n0111".parse::<gridway::Walls>()?.connect(gridway::Moves::Straight)?.unwrap();
/// assert_eq!((connection.walls, connection.exact), (3, true));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connection {
    /// How many walls are broken.
    pub walls: u64,
    /// Their cells, in row order.
    pub broken: Vec<Cell>,
    /// Whether no fewer would do. That is known for up to three places. For more, none of these can be spared.
    pub exact: bool,
}

/// A grid with a ring of cells round it, so that every cell of its own has all its neighbours. An open ring is the
/// outside, through which the cells of the edge are joined.
struct Ringed<'a> {
    grid: &'a WallGrid,
    ring: Terrain,
}

impl Source<u8> for Ringed<'_> {
    fn shape(&self) -> Shape {
        Shape { rows: self.grid.shape().rows + 2, cols: self.grid.shape().cols + 2 }
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        out.fill(self.ring as u8);
        let Some(own) = area.intersect(Rect { top: 1, left: 1, ..self.grid.shape().rect() }) else {
            return Ok(());
        };
        (own.top..own.bottom()).try_for_each(|top| {
            let row = Rect { top, rows: 1, ..own }.relative_to(Cell { row: 1, col: 1 });
            self.grid.read(row, &mut out[area.index(top, own.left)..][..own.cols])
        })
    }
}

impl WallGrid {
    /// Joins the cells of `places`, or all regions if there are none. The edge counts as one place. `None` if
    /// solid cells bar the way.
    pub fn connect(
        &self,
        places: Option<&[Places]>,
        squeeze: bool,
        machine: Machine,
    ) -> Result<Option<Connection>> {
        let named = places.unwrap_or_default();
        named.iter().try_for_each(|places| self.check_places(places))?;
        let has_edge = named.contains(&Places::Edge);
        let ringed = Ringed { grid: self, ring: if has_edge { Terrain::Open } else { Terrain::Solid } };
        if ringed.shape().cells() >= u32::MAX as usize {
            return Err(Error::new(
                ErrorKind::Limit,
                "a grid to connect may have about 4 billion cells; split it",
            ));
        }
        let mut grid = Self::from_source(&ringed, machine)?;

        // A named wall must be broken in any case, and is then a place like any other.
        let mut broken = Vec::new();
        let mut cells = Vec::from_iter(has_edge.then_some(Cell::default()));
        for places in named {
            let Places::Cells(own) = places else { continue };
            cells.extend(own.iter().map(|cell| cell.moved((1, 1))));
        }
        for &cell in &cells {
            match grid.get(cell) {
                Terrain::Solid => return Ok(None),
                Terrain::Wall => broken.push(cell),
                Terrain::Open => {}
            }
            grid.set(cell, Terrain::Open)?;
        }

        let shape = grid.shape();
        let mut regions = memory::zeroed(shape.cells())?;
        let count = grid.regions_into(squeeze, &mut regions, machine)?;
        let mut is_wanted =
            memory::collect((0..count as usize + 1).map(|region| region > 0 && places.is_none()))?;
        if places.is_none() && count <= 3 {
            let first = |region| regions.iter().position(|&found| found == region);
            cells.extend((1..=count).filter_map(first).map(|index| shape.cell(index)));
        } else {
            cells.retain(|&cell| {
                !std::mem::replace(&mut is_wanted[regions[shape.index(cell)] as usize], true)
            });
        }
        let exact = is_wanted.iter().filter(|&&it| it).count() <= 3;
        let dug = if exact {
            drop(regions);
            junction::dig(&grid, &cells, squeeze, machine)?
        } else {
            let join = if squeeze { join_many::<8> } else { join_many::<4> };
            join(&grid, &mut regions, &is_wanted, machine)?
        };
        memory::reserve(&mut broken, dug.as_ref().map_or(0, Vec::len))?;
        Ok(dug.map(|dug| {
            broken.extend(dug);
            broken.iter_mut().for_each(|cell| *cell = cell.moved((-1, -1)));
            broken.sort_unstable();
            broken.dedup();
            Connection { walls: broken.len() as u64, broken, exact }
        }))
    }
}

/// Joins over three regions, where a cell has this many `SIDES`: 4, or 8 if those that touch at a corner are joined.
fn join_many<const SIDES: usize>(
    grid: &WallGrid,
    regions: &mut [u32],
    is_wanted: &[bool],
    machine: Machine,
) -> Result<Option<Vec<Cell>>> {
    let shape = grid.shape();
    let steps: [_; SIDES] = std::array::from_fn(|side| STEPS[side * 8 / SIDES]);
    let Some(mut dug) = tunnels::dig(grid, steps, regions, is_wanted, machine)? else { return Ok(None) };
    dug.retain(|&index| !grid.is_open(shape.cell(index as usize)));
    // Digging has written over the regions, and they are found again sooner than a copy is made.
    grid.regions_into(SIDES == 8, regions, machine)?;
    spare::needed(shape, steps, regions, is_wanted, dug).map(Some)
}

/// What each step adds to an index. It wraps where it is negative.
fn offsets<const SIDES: usize>(steps: [(isize, isize); SIDES], shape: Shape) -> [usize; SIDES] {
    steps.map(|(down, right)| (down * shape.cols as isize + right) as usize)
}
