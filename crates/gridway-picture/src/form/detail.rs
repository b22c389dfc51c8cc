//! A part of the map alone, as pixels, for a viewer that pans and zooms.

use gridway_core::arrows::ArrowGrid;
use gridway_core::{Cell, Rect};

use super::canvas::Canvas;
use super::map::Map;
use crate::Picture;
use crate::picture::MAP_SIDE;

/// An image that covers some cells exactly.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Detail {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, in row order.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// The map of an area of the grid. A picture of many cells holds no arrows, and shows those of `arrows`.
    pub fn detail(&self, area: Rect, arrows: Option<&ArrowGrid>) -> Detail {
        let cropped = (area != self.shape.rect()).then(|| self.crop(area, arrows));
        let Map { figures, size: [width, height], .. } = Map::new(cropped.as_ref().unwrap_or(self), [0, 0]);
        let mut canvas = Canvas::new(width, height);
        figures.iter().for_each(|figure| figure.paint(&mut canvas));
        Detail { width, height, pixels: canvas.opaque_pixels() }
    }

    /// Each name of the legend, with its colours.
    pub fn key(&self) -> Vec<(&str, Vec<[u8; 3]>)> {
        let inks = self.legend(!self.flow.is_empty()).into_iter();
        inks.map(|ink| (self.label(ink), ink.family().iter().map(|ink| ink.colour()).collect())).collect()
    }

    /// Waypoints, gauges and divides are left out.
    fn crop(&self, area: Rect, arrows: Option<&ArrowGrid>) -> Self {
        let part = |values: &[u8]| {
            let rows = values.chunks_exact(self.shape.cols).skip(area.top).take(area.rows);
            rows.map(|row| &row[area.left..][..area.cols]).collect::<Vec<_>>().concat()
        };
        let within = |cell: Cell| {
            let (row, col) = (cell.row.checked_sub(area.top)?, cell.col.checked_sub(area.left)?);
            (row < area.rows && col < area.cols).then_some(Cell { row, col })
        };
        let arrows = arrows.filter(|_| area.rows.max(area.cols) <= MAP_SIDE);
        Self {
            arrows: arrows.map(|arrows| part(arrows.codes())).unwrap_or_default(),
            flow: part(&self.flow),
            light: part(&self.light),
            route: self.route.iter().copied().filter_map(within).collect(),
            pins: self.pins.iter().filter_map(|&(cell, ink)| Some((within(cell)?, ink))).collect(),
            cell_sides: self.cell_sides,
            ..Self::new((area.rows, area.cols).into(), "", part(&self.inks))
        }
    }
}
