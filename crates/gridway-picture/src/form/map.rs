//! Draws the grid itself: cell by cell as figures, or from afar as an image.

use gridway_core::arrows::{STEPS, STOP};
use gridway_core::{Cell, Shape};

use super::canvas::{Canvas, Point};
use super::figure::Figure;
use crate::Picture;
use crate::ink::{Colour, Ink, PAPER, blend, legible_on};
use crate::overview::{Overview, bin_to_fit};
use crate::picture::MAP_SIDE;

/// The fewest pixels across a cell in which an arrow can be read.
const LEAST_CELL: usize = 14;

/// The short side of a very long grid is stretched to about this many pixels.
const LEAST_SIDE: usize = 48;

/// The drawn grid.
pub(super) struct Map {
    pub figures: Vec<Figure>,
    /// In pixels, across and down.
    pub size: [usize; 2],
    /// How many cells share a pixel.
    pub bin: Shape,
    pub has_rivers: bool,
}

/// Where the dots of an overview lie, in pixels.
#[derive(Clone, Copy)]
struct Lattice {
    top_left: [usize; 2],
    pitch: [usize; 2],
}

impl Lattice {
    fn corner(self, dot: Cell) -> [usize; 2] {
        [self.top_left[0] + dot.col * self.pitch[0], self.top_left[1] + dot.row * self.pitch[1]]
    }

    fn centre(self, dot: Cell) -> Point {
        let corner = self.corner(dot);
        [0, 1].map(|axis| corner[axis] as f32 + self.pitch[axis] as f32 / 2.0)
    }
}

impl Map {
    /// Draws a picture's grid with its top left corner at `top_left`.
    pub fn new(picture: &Picture, top_left: [usize; 2]) -> Self {
        let overview = Overview::new(picture, bin_to_fit(picture.shape, (MAP_SIDE, MAP_SIDE).into()));
        let Shape { rows, cols } = overview.shape;
        let zoom = MAP_SIDE / rows.max(cols);
        let (lattice, mut figures);
        if zoom >= LEAST_CELL {
            lattice = Lattice { top_left, pitch: [(zoom * 2 / 3).clamp(LEAST_CELL, 48); 2] };
            figures = cell_by_cell(picture, &overview, lattice);
        } else {
            lattice = Lattice { top_left, pitch: [cols, rows].map(|side| zoom.max(LEAST_SIDE / side)) };
            figures =
                vec![Figure::Image { corner: top_left, image: from_afar(picture, &overview, lattice.pitch) }];
        }
        figures.extend(
            picture.bends().iter().flat_map(|&cell| Figure::waypoint(lattice.centre(overview.locate(cell)))),
        );
        for (cell, ink) in picture.pins() {
            figures.extend(Figure::pin(lattice.centre(overview.locate(cell)), ink));
        }
        let size = [cols * lattice.pitch[0], rows * lattice.pitch[1]];
        Self { figures, size, bin: overview.bin, has_rivers: overview.has_rivers() }
    }
}

fn cell_by_cell(picture: &Picture, overview: &Overview, lattice: Lattice) -> Vec<Figure> {
    let side = lattice.pitch[0];
    let mut figures = Vec::new();
    for (index, &dot) in overview.dots.iter().enumerate() {
        let cell = picture.shape.cell(index);
        let colour = match (picture.ink(cell), overview.river(dot)) {
            (Ink::Route, _) => Ink::Open.colour(),
            (ink, Some(size)) if !ink.is_accent() => river_colour(ink.colour(), size),
            (ink, _) => ink.colour(),
        };
        figures.push(Figure::Rectangle { corner: lattice.corner(cell), size: [side - 1; 2], colour });
        let centre = lattice.centre(cell).map(|at| at - 0.5);
        match picture.arrow(cell) {
            Some(code @ ..STOP) => figures.push(arrow(centre, side as f32, code, legible_on(colour))),
            Some(STOP) => figures.push(Figure::disc(centre, side as f32 * 0.35, legible_on(colour))),
            _ => {}
        }
    }
    if !picture.route.is_empty() {
        let points = corners(picture.line().iter().map(|&cell| lattice.centre(cell).map(|at| at - 0.5)));
        figures.push(Figure::Line { points, width: side as f32 * 0.22, colour: Ink::Route.colour() });
    }
    figures
}

/// A path without its repeated points and those within straight runs, where joints would show as beads.
fn corners(path: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut points = Vec::<Point>::new();
    let mut heading = None;
    for point in path {
        let step = points.last().map(|last| [point[0] - last[0], point[1] - last[1]]);
        if step == Some([0.0; 2]) {
            continue;
        }
        if step == heading {
            points.pop();
        }
        points.push(point);
        heading = step;
    }
    points
}

fn arrow(centre: Point, side: f32, code: u8, colour: Colour) -> Figure {
    let (down, right) = STEPS[usize::from(code)];
    let scale = side / ((down * down + right * right) as f32).sqrt();
    let (down, right) = (down as f32 * scale, right as f32 * scale);
    let to_pixels = |(ahead, aside): (f32, f32)| {
        [centre[0] + ahead * right - aside * down, centre[1] + ahead * down + aside * right]
    };
    let tip = (0.27, 0.0);
    let points = [(-0.27, 0.0), tip, (0.08, 0.18), tip, (0.08, -0.18)].map(to_pixels).to_vec();
    Figure::Line { points, width: (side * 0.06).max(1.1), colour }
}

/// Small rivers fade into the land.
pub(super) fn river_colour(land: Colour, size: f32) -> Colour {
    blend(land, Ink::River.colour(), (0.22 + 1.3 * size).min(1.0))
}

fn from_afar(picture: &Picture, overview: &Overview, pitch: [usize; 2]) -> Canvas {
    let lattice = Lattice { top_left: [0, 0], pitch };
    let mut canvas = Canvas::new(overview.shape.cols * pitch[0], overview.shape.rows * pitch[1]);
    for (index, dot) in overview.dots.iter().enumerate() {
        canvas.fill(lattice.corner(overview.shape.cell(index)), pitch, dot.mean);
    }
    paint_rivers(&mut canvas, picture, overview, lattice);
    paint_accents(&mut canvas, picture, overview, lattice);
    canvas
}

fn paint_rivers(canvas: &mut Canvas, picture: &Picture, overview: &Overview, lattice: Lattice) {
    let zoom = lattice.pitch[0].min(lattice.pitch[1]) as f32;
    let dots = overview.dots.iter().enumerate();
    let mut rivers: Vec<_> =
        dots.filter_map(|(index, &dot)| Some((overview.river(dot)?, index, dot.mean))).collect();
    rivers.sort_by(|one, other| one.0.total_cmp(&other.0));
    for (size, index, land) in rivers {
        let from = overview.shape.cell(index);
        // Arrows are kept only where a dot is a cell.
        let step = picture.arrow(from).and_then(|code| STEPS.get(usize::from(code)));
        let to = step.and_then(|&step| overview.shape.step(from, step)).unwrap_or(from);
        let width = (0.8 + 2.2 * size * size) * zoom.sqrt().max(1.0);
        canvas.line(lattice.centre(from), lattice.centre(to), width, river_colour(land, size));
    }
}

/// The rarer the accents, the larger they are drawn. Where they are everywhere, the mean colours show them.
fn paint_accents(canvas: &mut Canvas, picture: &Picture, overview: &Overview, lattice: Lattice) {
    let zoom = lattice.pitch[0].min(lattice.pitch[1]) as f32;
    let stretch = lattice.pitch[0].max(lattice.pitch[1]) as f32 / zoom;
    let share = overview.accent_share() / stretch;
    if share > 0.25 && picture.route.is_empty() {
        return;
    }
    let accents = |wanted: fn(Ink) -> bool| {
        overview.dots.iter().enumerate().filter_map(move |(index, dot)| {
            Some((lattice.centre(overview.shape.cell(index)), dot.accent.filter(|&ink| wanted(ink))?))
        })
    };
    let points = corners(picture.line().iter().map(|&cell| lattice.centre(overview.locate(cell))));
    let rare = share < 0.025;
    // The middle of a stretched dot may lie between two pixels, and anything thinner would fade.
    let thinnest = if stretch > 1.0 { zoom.max(3.0) } else { zoom };
    let width = if rare { 3f32.max(zoom * 0.7) } else { thinnest };
    if rare {
        Figure::Line { points: points.clone(), width: width + 2.5, colour: PAPER }.paint(canvas);
    }
    Figure::Line { points, width, colour: Ink::Route.colour() }.paint(canvas);

    let marks = || accents(|ink| ink != Ink::Route);
    // Marks may grow until they would cover a fiftieth of the map.
    let room = (canvas.width * canvas.height) as f32 / 50.0 / marks().count().max(1) as f32;
    // However many they are, they must cover the route that they lie on, with its soft edge.
    let least = if picture.route.is_empty() { thinnest } else { width + 0.5 };
    let width = room.sqrt().min(9.0).max(least);
    if width > 6.0 && width > least {
        marks().for_each(|(centre, _)| canvas.line(centre, centre, width + 2.5, PAPER));
    }
    marks().for_each(|(centre, ink)| canvas.line(centre, centre, width, ink.colour()));
}
