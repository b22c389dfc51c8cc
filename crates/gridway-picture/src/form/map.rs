//! Draws the grid itself: cell by cell as figures, or from afar as an image.

use gridway_core::arrows::{STEPS, STOP};
use gridway_core::rivers::Vertex;
use gridway_core::{Cell, Shape};

use super::canvas::{Canvas, Point};
use super::figure::Figure;
use super::marks;
use crate::Picture;
use crate::ink::{Colour, Ink, PAPER, TEXT, blend, legible_on};
use crate::overview::{Overview, bin_to_fit};
use crate::picture::MAP_SIDE;

/// The fewest pixels across a cell in which an arrow can be read.
const LEAST_CELL: usize = 14;

const LARGEST_CELL: usize = 48;

/// The text beneath a narrow map still gets this many pixels.
pub(super) const LEAST_WIDTH: usize = 420;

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
    pub metres_per_pixel: Option<f64>,
}

/// Where the dots of an overview lie, in pixels.
#[derive(Clone, Copy)]
struct Lattice {
    top_left: [usize; 2],
    pitch: [f32; 2],
}

impl Lattice {
    /// A point that is so many dots down and across.
    fn at(self, down: f32, across: f32) -> Point {
        [self.top_left[0] as f32 + across * self.pitch[0], self.top_left[1] as f32 + down * self.pitch[1]]
    }

    fn corner(self, dot: Cell) -> [usize; 2] {
        self.at(dot.row as f32, dot.col as f32).map(|at| (at + 0.5) as usize)
    }

    fn centre(self, dot: Cell) -> Point {
        self.at(dot.row as f32 + 0.5, dot.col as f32 + 0.5)
    }

    fn size(self, dots: Shape) -> [usize; 2] {
        Self { top_left: [0; 2], ..self }.corner(Cell { row: dots.rows, col: dots.cols })
    }

    /// The shorter side of a dot.
    fn zoom(self) -> f32 {
        self.pitch[0].min(self.pitch[1])
    }
}

/// The bin and the pitch of a map in whole pixels.
fn in_whole_pixels(shape: Shape) -> (Shape, [f32; 2]) {
    let bin = bin_to_fit(shape, (MAP_SIDE, MAP_SIDE).into());
    let dots = [shape.cols.div_ceil(bin.cols), shape.rows.div_ceil(bin.rows)];
    let zoom = MAP_SIDE / dots[0].max(dots[1]);
    let pitch = match zoom {
        LEAST_CELL.. => [(zoom * 2 / 3).clamp(LEAST_CELL, LARGEST_CELL); 2],
        _ => dots.map(|side| zoom.max(LEAST_SIDE / side)),
    };
    (bin, pitch.map(|pixels| pixels as f32))
}

/// The same in true proportions, unless the map would be too thin.
fn in_proportion(shape: Shape, aspect: f64) -> Option<(Shape, [f32; 2])> {
    let fitting = MAP_SIDE as f64 / (shape.cols as f64 * aspect).max(shape.rows as f64);
    let height = fitting.min(LARGEST_CELL as f64 / aspect.max(1.0));
    let cell = [height * aspect, height];
    let is_wide_enough =
        (shape.cols as f64 * cell[0]).min(shape.rows as f64 * cell[1]) >= LARGEST_CELL as f64 / 4.0;
    let [cols, rows] = cell.map(|pixels| (1.0 / pixels).ceil());
    let pitch = [cell[0] * cols, cell[1] * rows].map(|pixels| pixels as f32);
    is_wide_enough.then_some((Shape { rows: rows as usize, cols: cols as usize }, pitch))
}

impl Map {
    /// Draws a picture's grid with its top left corner at `top_left`.
    pub fn new(picture: &Picture, top_left: [usize; 2]) -> Self {
        let is_smooth = picture.aspect() != 1.0 || !picture.light.is_empty();
        let smooth = is_smooth.then(|| in_proportion(picture.shape, picture.aspect())).flatten();
        let (bin, pitch) = smooth.unwrap_or_else(|| in_whole_pixels(picture.shape));
        let (overview, lattice) = (Overview::new(picture, bin), Lattice { top_left, pitch });
        let mut figures = if lattice.zoom() >= LEAST_CELL as f32 && bin.cells() == 1 {
            cell_by_cell(picture, &overview, lattice)
        } else {
            vec![Figure::Image {
                corner: top_left,
                image: from_afar(picture, &overview, pitch, smooth.is_some()),
            }]
        };
        let centre = |cell| lattice.centre(overview.locate(cell));
        figures.extend(picture.bends().iter().flat_map(|&cell| Figure::waypoint(centre(cell))));
        figures.extend(picture.pins.iter().flat_map(|&(cell, ink)| Figure::pin(centre(cell), ink)));
        let size = lattice.size(overview.shape);
        let gauges: Vec<_> =
            picture.gauges.iter().map(|(cell, name)| (centre(*cell), name.as_str())).collect();
        figures.extend(marks::gauges(&gauges, (top_left, [size[0].max(LEAST_WIDTH), size[1]])));

        // A bar would hold for one direction alone on a map that is stretched.
        let per_pixel = |(width, height): (f64, f64)| {
            (width * bin.cols as f64 / f64::from(pitch[0]), height * bin.rows as f64 / f64::from(pitch[1]))
        };
        let metres =
            picture.cell_sides.map(per_pixel).filter(|(across, down)| (across / down - 1.0).abs() < 0.02);
        Self {
            figures,
            size,
            bin,
            has_rivers: overview.has_rivers(),
            metres_per_pixel: metres.map(|it| it.0),
        }
    }
}

/// The outlines of the catchments.
fn divides<'a>(picture: &'a Picture, bin: Shape, lattice: Lattice) -> impl Iterator<Item = Figure> + 'a {
    picture.divides.iter().map(move |ring| {
        let point =
            |&(row, col): &Vertex| lattice.at(row as f32 / bin.rows as f32, col as f32 / bin.cols as f32);
        let points = ring.iter().chain(ring.first()).map(point).collect();
        Figure::Line { points, width: (lattice.zoom() / 12.0).max(1.1), colour: blend(TEXT, PAPER, 0.15) }
    })
}

fn cell_by_cell(picture: &Picture, overview: &Overview, lattice: Lattice) -> Vec<Figure> {
    let side = lattice.zoom();
    let mut figures = Vec::new();
    for (index, &dot) in overview.dots.iter().enumerate() {
        let cell = picture.shape.cell(index);
        let colour = match (picture.ink(cell), overview.river(dot)) {
            (Ink::Route, _) => Ink::Open.colour(),
            (ink, _) if ink.is_accent() => ink.colour(),
            (_, Some(size)) => river_colour(dot.mean, size),
            (_, None) => dot.mean,
        };
        let (corner, next) =
            (lattice.corner(cell), lattice.corner(Cell { row: cell.row + 1, col: cell.col + 1 }));
        figures.push(Figure::Rectangle {
            corner,
            size: [0, 1].map(|axis| next[axis] - corner[axis] - 1),
            colour,
        });
        let centre = lattice.centre(cell).map(|at| at - 0.5);
        match picture.arrow(cell) {
            Some(code @ ..STOP) => figures.push(arrow(centre, side, code, legible_on(colour))),
            Some(STOP) => figures.push(Figure::disc(centre, side * 0.35, legible_on(colour))),
            _ => {}
        }
    }
    figures.extend(divides(picture, overview.bin, lattice));
    for line in picture.lines() {
        let points = corners(line.iter().map(|&cell| lattice.centre(cell).map(|at| at - 0.5)));
        figures.push(Figure::Line { points, width: side * 0.22, colour: Ink::Route.colour() });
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

fn from_afar(picture: &Picture, overview: &Overview, pitch: [f32; 2], is_smooth: bool) -> Canvas {
    let lattice = Lattice { top_left: [0, 0], pitch };
    let size @ [width, height] = lattice.size(overview.shape);
    let mut canvas;
    if is_smooth {
        canvas = Canvas::stretched(
            &Vec::from_iter(overview.dots.iter().map(|dot| dot.mean)),
            overview.shape.cols,
            size,
        );
    } else {
        canvas = Canvas::new(width, height);
        for (index, dot) in overview.dots.iter().enumerate() {
            canvas.fill(
                lattice.corner(overview.shape.cell(index)),
                pitch.map(|pixels| pixels as usize),
                dot.mean,
            );
        }
    }
    divides(picture, overview.bin, lattice).for_each(|divide| divide.paint(&mut canvas));
    paint_rivers(&mut canvas, picture, overview, lattice);
    paint_accents(&mut canvas, picture, overview, lattice);
    canvas
}

fn paint_rivers(canvas: &mut Canvas, picture: &Picture, overview: &Overview, lattice: Lattice) {
    let zoom = lattice.zoom();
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
    let zoom = lattice.zoom();
    let stretch = lattice.pitch[0].max(lattice.pitch[1]) / zoom;
    let share = overview.accent_share() / stretch;
    if share > 0.25 && picture.route.is_empty() {
        return;
    }
    let accents = |wanted: fn(Ink) -> bool| {
        overview.dots.iter().enumerate().filter_map(move |(index, dot)| {
            Some((lattice.centre(overview.shape.cell(index)), dot.accent.filter(|&ink| wanted(ink))?))
        })
    };
    let rare = share < 0.025;
    // The middle of a stretched dot may lie between two pixels, and anything thinner would fade.
    let thinnest = if stretch > 1.0 { zoom.max(3.0) } else { zoom };
    let width = if rare { 3f32.max(zoom * 0.7) } else { thinnest };
    for line in picture.lines() {
        let points = corners(line.iter().map(|&cell| lattice.centre(overview.locate(cell))));
        if rare {
            Figure::Line { points: points.clone(), width: width + 2.5, colour: PAPER }.paint(canvas);
        }
        Figure::Line { points, width, colour: Ink::Route.colour() }.paint(canvas);
    }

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
