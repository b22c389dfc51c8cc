//! Carries the distances over level ground from tile to tile.
//!
//! Only those of the tiles' borders are kept, since a tile can work out the rest from its ring. Each tile is measured
//! once alone, and again whenever its ring offers something shorter. Distances only fall, and end the same in any order.

use super::height::{Height, with_height};
use super::relief::Relief;
use super::ring::Ring;
use super::tile::{Distances, Tile, best_offer};
use crate::arrows::Border;
use crate::parts::Parts;
use crate::{Cell, Machine, Rect, Result, Shape, memory, progress};

/// For each slot of a tile: its distances, and a bit for each neighbour of equal height. Empty if none is level.
type Slots = Vec<(Distances, u8)>;

/// The tilts along the borders of the tiles of an area.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Tilts {
    grid: Shape,
    tiles: Parts,
    borders: Vec<Slots>,
    /// The tilts in the area's own ring, once it has [met](Self::meet) its neighbours.
    ring: Vec<u16>,
}

impl Tilts {
    /// Measures an area, whose ring the relief must hold too. Level ground that goes on past the area is measured as
    /// if it ended there.
    pub fn new(relief: Relief<'_>, area: Rect, tile_side: usize, machine: Machine) -> Result<Self> {
        let tiles = Parts::squares(area, tile_side);
        let mut tilts =
            Self { grid: relief.grid, borders: vec![Vec::new(); tiles.len()], tiles, ring: Vec::new() };
        progress::begin("measuring level ground", area.cells())?;
        with_height!(relief.raster.number_type(), H => tilts.settle::<H>(relief, machine))?;
        Ok(tilts)
    }

    /// The most memory that the tilts of some tiles take, if those have so many slots in all.
    pub(super) fn most_bytes(tiles: usize, slots: usize) -> usize {
        slots * size_of::<(Distances, u8)>() + 4 * tiles * size_of::<Slots>()
    }

    /// Learns the tilts in the area's ring from the areas round it.
    pub fn meet(&mut self, neighbours: &[Self]) {
        let tilt = |cell| neighbours.iter().find_map(|other| other.known(cell)).map_or(0, Distances::tilt);
        self.ring = Ring(self.tiles.whole()).cells().map(tilt).collect();
    }

    /// The distances of a cell in the ring of a tile.
    pub(super) fn distances(&self, cell: Cell) -> Distances {
        self.known(cell).unwrap_or(Distances::FOREIGN)
    }

    /// The tilt of a cell in the ring of a tile.
    pub(super) fn tilt(&self, cell: Cell) -> u16 {
        match self.known(cell) {
            Some(distances) => distances.tilt(),
            None if self.grid.contains(cell) => self.ring[Ring(self.tiles.whole()).number(cell)],
            None => 0,
        }
    }

    /// `None` outside the area.
    fn known(&self, cell: Cell) -> Option<Distances> {
        let (tile, area) = self.tiles.find(cell)?;
        Some(match &self.borders[tile][..] {
            [] => Distances::NOT_LEVEL,
            slots => slots[Border::new(area, self.grid).slot(cell)].0,
        })
    }

    fn settle<H: Height>(&mut self, relief: Relief<'_>, machine: Machine) -> Result<()> {
        /// The tiles that are measured before their borders are stored, and so held twice.
        const BATCH: usize = 128;
        let whole = self.tiles.whole();
        if whole == self.grid.rect() && self.tiles.len() == 1 {
            return Ok(());
        }
        memory::check(Self::most_bytes(self.tiles.len(), self.tiles.slots()))?;
        let scratch = || Tile::<H>::new(relief, machine.simd);
        let unknown = |cell| if whole.contains(cell) { Distances::UNKNOWN } else { Distances::FOREIGN };
        self.borders = machine.each_with(self.tiles.areas(), scratch, |tile, area| {
            progress::advance(area.cells())?;
            measure(tile, area, unknown)
        })?;

        let mut doubtful: Vec<usize> = (0..self.tiles.len()).collect();
        while !doubtful.is_empty() {
            doubtful.retain(|&nth| !self.borders[nth].is_empty());
            let mut changed = Vec::new();
            for batch in doubtful.chunks(BATCH) {
                let borders = machine.each_with(batch, scratch, |tile, &nth| {
                    progress::check()?;
                    let again = || measure(tile, self.tiles.area(nth), |cell| self.distances(cell));
                    self.is_stale(nth).then(again).transpose()
                })?;
                for (&nth, slots) in batch.iter().zip(borders) {
                    if let Some(slots) = slots {
                        self.borders[nth] = slots;
                        changed.push(nth);
                    }
                }
            }
            doubtful = changed.into_iter().flat_map(|nth| self.tiles.around(nth)).collect();
            doubtful.sort_unstable();
            doubtful.dedup();
        }
        Ok(())
    }

    /// Whether the ring of a tile offers something shorter than its border has.
    fn is_stale(&self, tile: usize) -> bool {
        let area = self.tiles.area(tile);
        let slots = Border::new(area, self.grid).cells().zip(&self.borders[tile]);
        slots.filter(|(_, (distances, _))| *distances != Distances::NOT_LEVEL).any(
            |(cell, &(distances, equal))| {
                best_offer(cell, equal, area, |other| self.distances(other)).min(distances) != distances
            },
        )
    }
}

fn measure<H: Height>(tile: &mut Tile<'_, H>, area: Rect, ring: impl Fn(Cell) -> Distances) -> Result<Slots> {
    tile.load(area)?;
    tile.compare();
    if !tile.has_level_border() {
        return Ok(Vec::new());
    }
    tile.measure(ring);
    Ok(tile.border_distances())
}
