//! Scales a picture down. Grounds are averaged, but accents and rivers survive however thin they are.

use gridway_core::{Cell, Rect, Shape};

use crate::Picture;
use crate::ink::{Colour, INKS, Ink};
use crate::picture::LEVEL_LIGHT;

/// A side is not scaled to fewer dots than this, so that a very long grid keeps some width.
const LEAST_SIDE: usize = 8;

/// Rivers cover at most one part in this many of the land.
const RIVER_RARITY: usize = 9;

/// What a bin of cells looks like from afar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dot {
    /// The mean colour of its cells, without the route.
    pub mean: Colour,
    /// Its commonest ink.
    pub ground: Ink,
    /// The topmost accent in it.
    pub accent: Option<Ink>,
    flow: u8,
}

/// A picture cut into bins of equal size.
pub(crate) struct Overview {
    /// How many dots.
    pub shape: Shape,
    /// How many cells to a dot.
    pub bin: Shape,
    /// In row order.
    pub dots: Vec<Dot>,
    /// The greatest flow that is no river, and the greatest of all.
    rivers: (u8, u8),
}

/// The smallest bin, square where it can be, that brings `shape` within `room`.
pub(crate) fn bin_to_fit(shape: Shape, room: Shape) -> Shape {
    let square = shape.rows.div_ceil(room.rows).max(shape.cols.div_ceil(room.cols));
    let side = |cells: usize, room: usize| square.min(cells / LEAST_SIDE).max(cells.div_ceil(room));
    Shape { rows: side(shape.rows, room.rows), cols: side(shape.cols, room.cols) }
}

impl Overview {
    pub fn new(picture: &Picture, bin: Shape) -> Self {
        let Shape { rows, cols } = picture.shape;
        let shape = Shape { rows: rows.div_ceil(bin.rows), cols: cols.div_ceil(bin.cols) };
        let dots: Vec<_> = picture.shape.rect().split(bin).map(|area| dot(picture, area)).collect();
        Self { shape, bin, rivers: river_range(&dots), dots }
    }

    /// The dot that a cell lies in.
    pub fn locate(&self, cell: Cell) -> Cell {
        Cell { row: cell.row / self.bin.rows, col: cell.col / self.bin.cols }
    }

    pub fn has_rivers(&self) -> bool {
        self.rivers.0 < self.rivers.1
    }

    /// How large the river in a dot is, if it has one: above 0, and 1 for the largest.
    pub fn river(&self, dot: Dot) -> Option<f32> {
        let (dry, most) = self.rivers;
        (dot.flow > dry).then(|| f32::from(dot.flow - dry) / f32::from(most - dry))
    }

    /// The share of the dots that hold an accent.
    pub fn accent_share(&self) -> f32 {
        self.dots.iter().filter(|dot| dot.accent.is_some()).count() as f32 / self.dots.len() as f32
    }
}

fn dot(picture: &Picture, area: Rect) -> Dot {
    let mut counts = [0u64; INKS.len()];
    let mut flow = 0;
    let mut light = 0;
    for row in area.top..area.bottom() {
        let first = picture.shape.index(Cell { row, col: area.left });
        let run = first..first + area.cols;
        for &ink in &picture.inks[run.clone()] {
            counts[usize::from(ink)] += 1;
        }
        light +=
            picture.light.get(run.clone()).into_iter().flatten().map(|&light| u64::from(light)).sum::<u64>();
        flow = picture.flow.get(run).into_iter().flatten().fold(flow, |most, &flow| most.max(flow));
    }
    let mut sum = [0; 3];
    let mut ground = INKS[0];
    let mut accent = None;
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
    let light = if picture.light.is_empty() { LEVEL_LIGHT.into() } else { light / area.cells() as u64 };
    let lit = |sum: u64| (sum / area.cells() as u64 * light / u64::from(LEVEL_LIGHT)).min(255) as u8;
    Dot { mean: sum.map(lit), ground, accent, flow }
}

/// What counts as a river depends on the scale, so that every size of picture shows a readable network.
fn river_range(dots: &[Dot]) -> (u8, u8) {
    let mut counts = [0; 256];
    dots.iter().filter(|dot| dot.ground != Ink::Void).for_each(|dot| counts[usize::from(dot.flow)] += 1);
    let most = dots.iter().map(|dot| dot.flow).max().unwrap_or(0);
    let room = counts.iter().sum::<usize>() / RIVER_RARITY;
    let mut wetter = 0;
    let is_too_common = |&flow: &u8| {
        wetter += counts[usize::from(flow)];
        wetter > room
    };
    ((0..=most).rev().find(is_too_common).unwrap_or(0), most)
}
