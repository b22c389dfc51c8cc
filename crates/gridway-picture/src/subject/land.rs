//! Land as on a map: shaded relief with its lakes, rivers, and catchments with their gauges.

use gridway_core::arrows::{ArrowGrid, VOID};
use gridway_core::rivers::{Partition, Vertex};
use gridway_core::window::{Source, load};
use gridway_core::{Cell, Machine, Rect, Result, Shape, memory, progress};

use super::{basins, brief, flow_of, visible_arrows};
use crate::Picture;
use crate::ink::{HEIGHTS, Ink};
use crate::picture::LEVEL_LIGHT;

/// The rows that are read at a time.
const BAND: usize = 64;
/// The cells that the range of the heights and the usual slope are taken from.
const SAMPLES: usize = 1 << 16;
/// Heights are stretched until their usual slope is this, so that a plain shows as well as mountains do.
const USUAL_SLOPE: f64 = 0.3;

/// What a map of some land shows.
#[derive(Clone, Copy)]
pub struct LandScene<'a> {
    /// Where the water goes.
    pub arrows: &'a ArrowGrid,
    /// The heights to shade, with NaN at void.
    pub heights: Option<&'a dyn Source<f64>>,
    /// The filled heights. Where they are higher, there is a lake.
    pub filled: Option<&'a dyn Source<f64>>,
    /// Each cell's Strahler order. Without this, the rivers are those that suit the size of the picture.
    pub orders: Option<&'a [u8]>,
    /// The gauge that each cell drains to first.
    pub partition: Option<&'a Partition>,
    /// The answer, in words of gridway's own.
    pub answer: &'a str,
}

impl Picture {
    /// Draws a scene.
    pub fn land(scene: LandScene<'_>, machine: Machine) -> Result<Self> {
        let shape = scene.arrows.shape();
        let ink = |&code: &u8| if code == VOID { Ink::Void } else { Ink::Land } as u8;
        let mut picture =
            Self::new(shape, scene.answer, memory::collect(scene.arrows.codes().iter().map(ink))?);
        picture.arrows = visible_arrows(scene.arrows);
        if let Some(heights) = scene.heights {
            picture.shade(heights, scene.filled, scene.partition.is_none())?;
        }
        if let Some(partition) = scene.partition {
            basins::tint(&mut picture.inks, &load(partition, machine)?);
        }
        picture.flow = match scene.orders {
            Some(orders) => memory::collect(orders.iter().copied())?,
            None => flow_of(scene.arrows, machine)?,
        };
        Ok(picture)
    }

    /// Marks some cells, each with its name.
    #[must_use]
    pub fn with_gauges(self, gauges: impl IntoIterator<Item = (Cell, String)>) -> Self {
        Self { gauges: gauges.into_iter().collect(), ..self }
    }

    /// Draws some rings along the edges of the cells.
    #[must_use]
    pub fn with_divides<'a>(self, rings: impl IntoIterator<Item = &'a [Vertex]>) -> Self {
        Self { divides: rings.into_iter().map(<[_]>::to_vec).collect(), ..self }
    }

    /// Lights the land from the upper left, marks its lakes, and perhaps tints it by height.
    fn shade(
        &mut self,
        heights: &dyn Source<f64>,
        filled: Option<&dyn Source<f64>>,
        is_tinted: bool,
    ) -> Result<()> {
        let shape = self.shape;
        let Range { low, high, slope } = Range::of(heights)?;
        self.scale = format!("heights {} to {}", brief(low), brief(high));
        self.light = memory::zeroed(shape.cells())?;
        progress::begin("shading", shape.cells())?;
        let (mut near, mut water) = (Vec::new(), Vec::new());
        for band in shape.rect().split(Shape { rows: BAND, cols: shape.cols }) {
            let around = band.with_ring(shape);
            heights.read(around, memory::reuse(&mut near, around.cells())?)?;
            let water = memory::reuse(&mut water, band.cells())?;
            water.fill(f64::NAN);
            filled.map_or(Ok(()), |filled| filled.read(band, water))?;
            for (cell, &water) in band.each_cell().zip(&*water) {
                let (index, own) = (shape.index(cell), near[around.index(cell.row, cell.col)]);
                let (ink, light) = (&mut self.inks[index], &mut self.light[index]);
                *light = LEVEL_LIGHT;
                if water > own {
                    *ink = Ink::Lake as u8;
                } else if *ink != Ink::Void as u8 && !own.is_nan() {
                    *light = light_on(rises(&near, around, cell).map(|rise| rise * USUAL_SLOPE / slope));
                    let step = ((own - low) / (high - low) * HEIGHTS.len() as f64) as usize;
                    *ink = if is_tinted { HEIGHTS[step.min(HEIGHTS.len() - 1)] as u8 } else { *ink };
                }
            }
            progress::advance(band.cells())?;
        }
        Ok(())
    }
}

struct Range {
    low: f64,
    high: f64,
    /// The rise from one cell to the next that a quarter of the sloping cells pass.
    slope: f64,
}

impl Range {
    fn of(heights: &dyn Source<f64>) -> Result<Self> {
        let shape = heights.shape();
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        let (mut buffer, mut slopes) = (Vec::new(), Vec::new());
        for band in shape.rect().split(Shape { rows: BAND, cols: shape.cols }) {
            let values = memory::reuse(&mut buffer, band.cells())?;
            heights.read(band, values)?;
            (low, high) = values.iter().fold((low, high), |(low, high), &it| (low.min(it), high.max(it)));
            let sample = band.each_cell().step_by(shape.cells().div_ceil(SAMPLES) | 1);
            let steepest = |cell| rises(values, band, cell).map(f64::abs).into_iter().fold(0.0, f64::max);
            slopes.extend(sample.map(steepest).filter(|&slope| slope > 0.0));
        }
        slopes.sort_unstable_by(f64::total_cmp);
        let slope = slopes.get(slopes.len() * 3 / 4).copied().unwrap_or(1.0);
        Ok(if low <= high { Self { low, high, slope } } else { Self { low: 0.0, high: 0.0, slope } })
    }
}

/// How much the ground rises for a cell down and for a cell to the right. A neighbour that is missing counts as level.
fn rises(heights: &[f64], area: Rect, cell: Cell) -> [f64; 2] {
    let own = heights[area.index(cell.row, cell.col)];
    let at = |row: usize, col: usize| {
        let found = area.contains(Cell { row, col }).then(|| heights[area.index(row, col)]);
        found.filter(|height| !height.is_nan()).unwrap_or(own)
    };
    let Cell { row, col } = cell;
    [at(row + 1, col) - at(row.wrapping_sub(1), col), at(row, col + 1) - at(row, col.wrapping_sub(1))]
        .map(|it| it / 2.0)
}

/// The light on ground with these slopes, from 45 degrees up. Some of it is diffuse, so that no shadow is black.
fn light_on([down, right]: [f64; 2]) -> u8 {
    let facing =
        (1.0 + (down + right) * std::f64::consts::FRAC_1_SQRT_2) / (1.0 + down * down + right * right).sqrt();
    (f64::from(LEVEL_LIGHT) * (0.42 + 0.58 * facing.max(0.0))) as u8
}
