//! Scales a picture down. Grounds are averaged, but accents and rivers survive however thin they are.

use gridway_core::{Cell, Rect, Shape};

use crate::Picture;
use crate::ink::{Colour, INKS, Ink};

/// A side is not scaled to fewer patches than this, so that a very long grid keeps some width.
const LEAST_SIDE: usize = 8;

/// Rivers cover at most one part in this many of the land.
const RIVER_RARITY: usize = 9;

/// What a block of cells looks like from afar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// The mean colour of its cells, without the route.
    pub mean: Colour,
    /// Its commonest ink.
    pub ground: Ink,
    /// The topmost accent in it.
    pub accent: Option<Ink>,
    flow: u8,
}

/// A picture cut into blocks of equal size.
pub(crate) struct Overview {
    /// How many patches.
    pub shape: Shape,
    /// How many cells to a patch.
    pub block: Shape,
    /// In row order.
    pub patches: Vec<Patch>,
    /// The greatest flow that is no river, and the greatest of all.
    rivers: (u8, u8),
}

/// The smallest block, square where it can be, that brings `shape` within `room`.
pub(crate) fn block_to_fit(shape: Shape, room: Shape) -> Shape {
    let square = shape.rows.div_ceil(room.rows).max(shape.cols.div_ceil(room.cols));
    let side = |cells: usize, room: usize| square.min(cells / LEAST_SIDE).max(cells.div_ceil(room));
    Shape { rows: side(shape.rows, room.rows), cols: side(shape.cols, room.cols) }
}

impl Overview {
    pub fn new(picture: &Picture, block: Shape) -> Self {
        let Shape { rows, cols } = picture.shape;
        let shape = Shape { rows: rows.div_ceil(block.rows), cols: cols.div_ceil(block.cols) };
        let patches: Vec<_> = picture.shape.rect().split(block).map(|area| patch(picture, area)).collect();
        Self { shape, block, rivers: river_range(&patches), patches }
    }

    /// The patch that a cell lies in.
    pub fn locate(&self, cell: Cell) -> Cell {
        Cell { row: cell.row / self.block.rows, col: cell.col / self.block.cols }
    }

    pub fn has_rivers(&self) -> bool {
        self.rivers.0 < self.rivers.1
    }

    /// How large the river in a patch is, if it has one: above 0, and 1 for the largest.
    pub fn river(&self, patch: Patch) -> Option<f32> {
        let (dry, most) = self.rivers;
        (patch.flow > dry).then(|| f32::from(patch.flow - dry) / f32::from(most - dry))
    }

    /// The share of the patches that hold an accent.
    pub fn accent_share(&self) -> f32 {
        self.patches.iter().filter(|patch| patch.accent.is_some()).count() as f32 / self.patches.len() as f32
    }
}

fn patch(picture: &Picture, area: Rect) -> Patch {
    let (mut counts, mut flow) = ([0u64; INKS.len()], 0);
    for row in area.top..area.bottom() {
        let first = picture.shape.index(Cell { row, col: area.left });
        let run = first..first + area.cols;
        for &ink in &picture.inks[run.clone()] {
            counts[usize::from(ink)] += 1;
        }
        flow = picture.flow.get(run).into_iter().flatten().fold(flow, |most, &flow| most.max(flow));
    }
    let (mut sum, mut ground, mut accent) = ([0; 3], INKS[0], None);
    for (ink, count) in INKS.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
        for (sum, channel) in sum.iter_mut().zip(ink.beneath().colour()) {
            *sum += count * u64::from(channel);
        }
        if count > counts[ground as usize] {
            ground = ink;
        }
        if ink.is_accent() {
            accent = Some(ink);
        }
    }
    Patch { mean: sum.map(|sum| (sum / area.cells() as u64) as u8), ground, accent, flow }
}

/// What counts as a river depends on the scale, so that every size of picture shows a readable network.
fn river_range(patches: &[Patch]) -> (u8, u8) {
    let mut flows: Vec<u8> =
        patches.iter().filter(|patch| patch.ground != Ink::Void).map(|patch| patch.flow).collect();
    let most = patches.iter().map(|patch| patch.flow).max().unwrap_or(0);
    match flows.len() {
        0 => (0, most),
        land => (*flows.select_nth_unstable(land - 1 - land / RIVER_RARITY).1, most),
    }
}
