//! What every subject produces and every form shows.

use gridway_core::rivers::Vertex;
use gridway_core::{Cell, Shape};

use crate::ink::{HEIGHTS, INKS, Ink, SHADES};

/// The longest side of a map, in pixels. A grid with more cells than this is scaled down.
pub(crate) const MAP_SIDE: usize = 1200;

/// The light on level ground, which leaves a colour as it is.
pub(crate) const LEVEL_LIGHT: u8 = 192;

/// An answer, ready to be drawn at any size. It holds one to three bytes for each cell.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) shape: Shape,
    /// The answer in words. ASCII only, as the font is.
    pub(crate) caption: String,
    /// `ink as u8` for each cell, in row order.
    pub(crate) inks: Vec<u8>,
    /// Each cell's arrow code. Empty for walls, and where no form has room for single cells.
    pub(crate) arrows: Vec<u8>,
    /// The logarithm of each cell's accumulation, or its order. Empty unless rivers are shown.
    pub(crate) flow: Vec<u8>,
    /// The route from start to goal. Empty if there is none.
    pub(crate) route: Vec<Cell>,
    /// The goal and the start, in the order in which they are drawn.
    pub(crate) pins: Vec<(Cell, Ink)>,
    /// If the route is drawn as straight lines: their ends.
    pub(crate) waypoints: Vec<Cell>,
    /// What the shades stand for, if there are any.
    pub(crate) scale: String,
    /// The light on each cell. Empty unless the relief is shaded.
    pub(crate) light: Vec<u8>,
    /// The gauges or the outlets, with their names. Those are the user's own text.
    pub(crate) gauges: Vec<(Cell, String)>,
    /// The outlines of catchments.
    pub(crate) divides: Vec<Vec<Vertex>>,
    /// The width and the height of a cell in metres, if those are known.
    pub(crate) cell_sides: Option<(f64, f64)>,
}

impl Picture {
    pub(crate) fn new(shape: Shape, answer: &str, inks: Vec<u8>) -> Self {
        let caption = format!("{} x {}: {answer}", shape.rows, shape.cols);
        Self {
            shape,
            caption,
            inks,
            arrows: Vec::new(),
            flow: Vec::new(),
            route: Vec::new(),
            pins: Vec::new(),
            waypoints: Vec::new(),
            scale: String::new(),
            light: Vec::new(),
            gauges: Vec::new(),
            divides: Vec::new(),
            cell_sides: None,
        }
    }

    /// Gives the picture true proportions and a scale bar, from the width and the height of a cell in metres.
    #[must_use]
    pub fn measured(self, cell_sides: Option<(f64, f64)>) -> Self {
        Self { cell_sides: cell_sides.filter(|(width, height)| (width / height).is_normal()), ..self }
    }

    /// How many times as wide as it is high a cell is drawn.
    pub(crate) fn aspect(&self) -> f64 {
        self.cell_sides
            .map(|(width, height)| width / height)
            .filter(|it| (it - 1.0).abs() > 0.01)
            .unwrap_or(1.0)
    }

    pub(crate) fn ink(&self, cell: Cell) -> Ink {
        INKS[usize::from(self.inks[self.shape.index(cell)])]
    }

    pub(crate) fn arrow(&self, cell: Cell) -> Option<u8> {
        self.arrows.get(self.shape.index(cell)).copied()
    }

    /// What the legend calls an ink.
    pub(crate) fn label(&self, ink: Ink) -> &str {
        if SHADES.contains(&ink) || HEIGHTS.contains(&ink) { &self.scale } else { ink.label() }
    }

    /// The cells that the route's line runs through. It is in pieces if it leaves a cropped picture.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Cell]> {
        let is_straight = !self.waypoints.is_empty();
        let cells = if is_straight { &self.waypoints } else { &self.route };
        cells.chunk_by(move |from, to| {
            is_straight || from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) <= 1
        })
    }

    /// The waypoints between the start and the goal.
    pub(crate) fn bends(&self) -> &[Cell] {
        self.waypoints.get(1..self.waypoints.len().saturating_sub(1)).unwrap_or_default()
    }

    /// The inks that the legend explains.
    pub(crate) fn legend(&self, with_rivers: bool) -> Vec<Ink> {
        let mut used = [false; 256];
        for &ink in &self.inks {
            used[usize::from(ink)] = true;
        }
        for &(_, ink) in &self.pins {
            used[ink as usize] = true;
        }
        used[Ink::Route as usize] = self.route.len() > 1;
        used[Ink::Waypoint as usize] = !self.bends().is_empty();
        used[Ink::Gauge as usize] = !self.gauges.is_empty();
        used[Ink::River as usize] = with_rivers;
        let mut legend: Vec<Ink> = INKS.into_iter().filter(|&ink| used[ink as usize]).collect();
        legend.dedup_by_key(|ink| ink.label());
        legend
    }
}

/// The pins of a route, or of a start and a goal that none joins.
pub(crate) fn pins_of(cells: &[Cell]) -> Vec<(Cell, Ink)> {
    let ends = [(cells.last(), Ink::Goal), (cells.first(), Ink::Start)];
    ends.into_iter().filter_map(|(cell, ink)| Some((*cell?, ink))).collect()
}
