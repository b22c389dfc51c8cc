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
use crate::numbers::NumberType;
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

    /// The least of the heights that are usual as nodata, if any occurs. The largest numbers are, of any sign.
    pub fn likely_nodata(&self) -> Option<f64> {
        let greatest = match self.relief.raster.number_type() {
            NumberType::I16 => i16::MAX.into(),
            NumberType::U16 => u16::MAX.into(),
            _ => f64::NAN,
        };
        let usual = [-9999.0, -32767.0, -32768.0, -99999.0, greatest].map(H::cast_from_f64);
        let (least, most) = (H::cast_from_f64(-2.147e9), H::cast_from_f64(2.147e9));
        let is_usual = |&height: &H| {
            let is_vast = (height < least) & (height != H::VOID) | (height > most);
            usual.iter().fold(is_vast, |any, &value| any | (height == value))
        };
        let heights = &self.heights[..self.frame.len()];
        // Nearly every tile passes this quicker test.
        let (low, high) = (H::cast_from_f64(-9999.0), H::cast_from_f64(i16::MAX.into()));
        let is_extreme = |&height: &H| u32::from((height <= low) & (height != H::VOID) | (height >= high));
        if vectorize!(self.set, _ => heights.iter().map(is_extreme).sum::<u32>()) == 0 {
            return None;
        }
        let count =
            vectorize!(self.set, _ => heights.iter().map(|height| u32::from(is_usual(height))).sum::<u32>());
        (count > 0)
            .then(|| heights.iter().copied().filter(is_usual).map(H::widen_to_f64).fold(f64::MAX, f64::min))
    }

    /// The index of each sink.
    fn stops(&self) -> impl Iterator<Item = usize> + use<'a, H> {
        let frame = self.frame;
        self.relief.stops_within(frame.area).map(move |cell| frame.index(cell))
    }
}
