//! The kernels for one tile of heights. A thread loads tile after tile into one [`Tile`], and runs these on it:
//!
//! | File | Finds |
//! | --- | --- |
//! | `compare` | each cell's lower and equal neighbours, and the lowest |
//! | `level`, `spread` | the tilt of level ground |
//! | `descend` | each cell's arrow, and the cells that may be saddles |
//! | `hollows` | the hollows, the tree within the tile, and the tile's rim |
//! | `finish` | from the hollows and a context, the filled heights and the arrows |
//!
//! The loops over all cells are plain ones without branches, which the compiler turns into vector code.

mod compare;
mod descend;
mod finish;
mod frame;
mod hollows;
mod level;
mod spread;

pub use finish::Slopes;
pub(super) use finish::{Waterlines, fill};
pub(super) use frame::Frame;
use frame::{CAPACITY, FLAGS, Indices};
pub(super) use hollows::{Hollows, Kept};
pub(super) use level::{Distances, best_offer};

use super::forest::Edge;
use super::height::Height;
use super::relief::Relief;
use crate::arrows::OwnBasins;
use crate::simd::vectorize;
use crate::{InstructionSet, Rect, Result};

/// What a [`Tile`] of heights of so many bytes takes at most. The worst has a pit and three saddles for every four
/// cells.
pub(super) const fn tile_bytes(height: usize) -> usize {
    // Eight lists here, and those of `OwnBasins`.
    let lists = height + 12 + 14;
    let key = 2 * height;
    let (edge, hollow) = (2 * key + 8, 8 * key + 48);
    (lists + (3 * edge + hollow) / 4) * CAPACITY
}

/// One tile, and the scratch space of the kernels. Its lists are laid out as its [`Frame`] says.
pub(super) struct Tile<'a, H: Height> {
    relief: Relief<'a>,
    set: InstructionSet,
    frame: Frame,
    heights: Vec<H>,
    /// For each cell: a bit for each arrow that leads to a lower neighbour. `descend` adds those that are lower by
    /// their tilt or by row order. At void, and in the ring, all are set.
    lower: Vec<u8>,
    /// The same for the neighbours of equal height.
    equal: Vec<u8>,
    /// Each cell's arrow, stop or void.
    codes: Vec<u8>,
    /// Each cell's [`Distances`]. `level` then leaves the tilts in `to_exit`.
    to_exit: Vec<u16>,
    from_high: Vec<u16>,
    /// Scratch space: flags for some cells, and the list that is made of them.
    flags: Vec<u8>,
    listed: Indices,
    basins: OwnBasins,
    /// The cells that may be saddles, each with an arrow into every arc that still needs an edge.
    arcs: Vec<(u32, u8)>,
    edges: Vec<Edge<H::Key>>,
}

impl<'a, H: Height> Tile<'a, H> {
    /// Memory is mapped only as it is touched, so the lists that a kernel does not use cost nothing.
    pub fn new(relief: Relief<'a>, set: InstructionSet) -> Self {
        Self {
            relief,
            set,
            frame: Frame::default(),
            heights: bytemuck::zeroed_vec(CAPACITY),
            lower: vec![0; CAPACITY],
            equal: vec![0; CAPACITY],
            codes: vec![0; CAPACITY],
            to_exit: vec![0; CAPACITY + spread::LANES],
            from_high: vec![0; CAPACITY + spread::LANES],
            flags: vec![0; CAPACITY + FLAGS],
            listed: Indices::new(),
            basins: OwnBasins::new(set, relief.grid),
            arcs: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// Reads the heights of an area and of its ring.
    pub fn load(&mut self, area: Rect) -> Result<()> {
        self.frame = Frame { area };
        self.frame.fill_ring(&mut self.heights, H::VOID);
        let in_grid = area.with_ring(self.relief.grid);
        let out = &mut self.heights[self.frame.index(in_grid.origin())..];
        self.relief.read(in_grid, out, self.frame.stride(), self.set)
    }

    /// The least height that more likely stands for no data: one of the largest numbers, of any sign, or a usual nodata
    /// that no other height of the tile comes near.
    pub fn likely_nodata(&self) -> Option<f64> {
        const USUAL: [f64; 8] = [-99999.0, -32768.0, -32767.0, -9999.0, -999.0, 9999.0, 32767.0, 65535.0];
        const VAST: f64 = 2.147e9;
        let heights = &self.heights[..self.frame.len()];
        let count = |least: f64, most: f64| {
            let (least, most) = (H::cast_from_f64(least), H::cast_from_f64(most));
            vectorize!(self.set, _ => heights.iter().map(|&it| u32::from((it >= least) & (it <= most))).sum::<u32>())
        };
        // Nearly every tile passes this quicker test.
        let (low, high) = (H::cast_from_f64(-999.0), H::cast_from_f64(9999.0));
        let is_extreme = |&height: &H| u32::from((height <= low) & (height != H::VOID) | (height >= high));
        if vectorize!(self.set, _ => heights.iter().map(is_extreme).sum::<u32>()) == 0 {
            return None;
        }
        let stands_alone = |&value: &f64| {
            let (own, margin) = (count(value, value), value.abs() / 20.0);
            own > 0 && own == count(value - margin, value + margin)
        };
        let all = if count(-VAST, VAST) < heights.len() as u32 { heights } else { &[] };
        let vast =
            all.iter().map(|height| height.widen_to_f64()).filter(|it| it.is_finite() && it.abs() > VAST);
        USUAL.into_iter().filter(stands_alone).chain(vast).reduce(f64::min)
    }

    /// The index of each sink.
    fn stops(&self) -> impl Iterator<Item = usize> + use<'a, H> {
        let frame = self.frame;
        self.relief.stops_within(frame.area).map(move |cell| frame.index(cell))
    }
}
