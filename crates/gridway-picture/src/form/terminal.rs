//! Draws a picture in text: with ANSI colours, or with a symbol for each ink.

use std::collections::HashMap;

use gridway_core::arrows::STEPS;
use gridway_core::{Cell, Shape};

use super::map::river_colour;
use super::wrap::wrap;
use crate::Picture;
use crate::ink::{Colour, Ink, SHADES, legible_on};
use crate::overview::{Overview, bin_to_fit};

/// The most lines that the grid takes.
const MOST_LINES: usize = 100;

/// By arrow code.
const ARROW_SIGNS: [char; 10] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗', '○', ' '];

const RESET: &str = "\x1b[0m";

/// How one dot is shown.
#[derive(Clone, Copy)]
struct Look {
    ink: Ink,
    colour: Colour,
}

/// One character, with its colour and the colour behind it.
type Letter = (char, Colour, Colour);

pub(super) fn render(picture: &Picture, width: usize, colour: bool) -> String {
    let shape = picture.shape;
    // Without colour, a cell needs a second column for the symbol of its ink.
    let columns = (width / shape.cols).min(2);
    let keeps_arrows = shape.cols <= crate::picture::MAP_SIDE;
    let cell_by_cell = keeps_arrows && shape.rows <= MOST_LINES && columns > usize::from(!colour);
    let bin =
        if cell_by_cell { Shape { rows: 1, cols: 1 } } else { bin(shape, picture.aspect(), width, colour) };
    let overview = Overview::new(picture, bin);
    let looks = looks(picture, &overview);
    let rows = match (cell_by_cell, colour) {
        (true, _) => cells(picture, &looks, columns, colour),
        (false, true) => half_blocks(&looks, overview.shape.cols),
        (false, false) => symbols(&looks, overview.shape.cols),
    };
    let mut lines: Vec<_> = rows.iter().map(|row| spell(row, colour)).collect();
    let mut caption = picture.caption.clone();
    if bin.cells() > 1 {
        let unit = if colour { "dot" } else { "symbol" };
        caption += &format!(" (a {unit} is {} x {} cells)", bin.rows, bin.cols);
    }
    lines.extend(wrap(&caption, width));
    lines.extend(legend(picture, overview.has_rivers(), width, colour));
    lines.join("\n") + "\n"
}

/// A character is twice as tall as it is wide: it shows two square dots, or one tall symbol.
fn bin(shape: Shape, aspect: f64, width: usize, colour: bool) -> Shape {
    let bin = bin_to_fit(shape, Shape { rows: width.min(2 * MOST_LINES), cols: width });
    let more =
        |cells: usize, times: f64, most: usize| ((cells as f64 * times.max(1.0) + 0.5) as usize).min(most);
    let bin =
        Shape { rows: more(bin.rows, aspect, shape.rows), cols: more(bin.cols, 1.0 / aspect, shape.cols) };
    let fits_unscaled = bin.cells() == 1 && shape.rows <= MOST_LINES;
    if colour || fits_unscaled { bin } else { Shape { rows: shape.rows.min(2 * bin.rows), ..bin } }
}

fn looks(picture: &Picture, overview: &Overview) -> Vec<Look> {
    // Accents that are everywhere would hide all else.
    let accents_show = overview.accent_share() <= 0.25 || !picture.route.is_empty();
    let solid = |ink: Ink| Look { ink, colour: ink.colour() };
    let look = |dot: &crate::overview::Dot| match (dot.accent, overview.river(*dot)) {
        (Some(ink), _) if accents_show || ink == dot.ground => solid(ink),
        (_, Some(size)) => Look { ink: Ink::River, colour: river_colour(dot.mean, size) },
        _ => Look { ink: dot.ground, colour: dot.mean },
    };
    let mut looks: Vec<_> = overview.dots.iter().map(look).collect();
    // A route over shaded ground has no ink in the picture, since an image shows that ground beside its line.
    for &cell in &picture.route {
        let look = &mut looks[overview.shape.index(overview.locate(cell))];
        *look = if look.ink.is_accent() { *look } else { solid(Ink::Route) };
    }
    let gauges = picture.gauges.iter().map(|&(cell, _)| (cell, Ink::Gauge));
    for (cell, ink) in picture
        .bends()
        .iter()
        .map(|&cell| (cell, Ink::Waypoint))
        .chain(picture.pins.iter().copied())
        .chain(gauges)
    {
        looks[overview.shape.index(overview.locate(cell))] = solid(ink);
    }
    looks
}

fn cells(picture: &Picture, looks: &[Look], columns: usize, colour: bool) -> Vec<Vec<Letter>> {
    let heading =
        |from: Cell, to: Cell| STEPS.iter().position(|&step| picture.shape.step(from, step) == Some(to));
    let headings: HashMap<_, _> =
        picture.route.windows(2).filter_map(|pair| Some((pair[0], heading(pair[0], pair[1])?))).collect();
    let letters = |(index, look): (usize, &Look)| {
        let cell = picture.shape.cell(index);
        let code = picture.arrow(cell).map(usize::from).or(headings.get(&cell).copied());
        let signs = match (look.ink, code) {
            (Ink::Start | Ink::Goal, _) if picture.ink(cell) == Ink::Broken => {
                [look.ink.symbol(), Ink::Broken.symbol()]
            }
            (Ink::Start | Ink::Goal | Ink::Waypoint | Ink::Gauge, _) => [look.ink.symbol(), ' '],
            (_, code) if colour => [code.map_or(' ', |code| ARROW_SIGNS[code]), ' '],
            (ink, Some(code)) => [ARROW_SIGNS[code], ink.symbol()],
            (ink, None) if matches!(ink, Ink::Wall | Ink::Solid) || SHADES.contains(&ink) => {
                [ink.symbol(); 2]
            }
            (ink, None) => [ink.symbol(), ' '],
        };
        signs.map(|sign| (sign, legible_on(look.colour), look.colour)).into_iter().take(columns)
    };
    let letters: Vec<_> = looks.iter().enumerate().flat_map(letters).collect();
    letters.chunks(picture.shape.cols * columns).map(<[_]>::to_vec).collect()
}

fn half_blocks(looks: &[Look], cols: usize) -> Vec<Vec<Letter>> {
    let line = |pair: &[Look]| {
        // A last row with no partner takes the whole line.
        let (upper, lower) = (&pair[..cols], &pair[pair.len() - cols..]);
        upper.iter().zip(lower).map(|(upper, lower)| ('▀', upper.colour, lower.colour)).collect()
    };
    looks.chunks(2 * cols).map(line).collect()
}

fn symbols(looks: &[Look], cols: usize) -> Vec<Vec<Letter>> {
    let letter = |look: &Look| (look.ink.symbol(), look.colour, look.colour);
    looks.chunks(cols).map(|row| row.iter().map(letter).collect()).collect()
}

fn legend(picture: &Picture, with_rivers: bool, width: usize, colour: bool) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let mut used = width;
    for ink in picture.legend(with_rivers) {
        let label = picture.label(ink);
        let letter = |ink: &Ink| {
            let lettered = !colour || matches!(ink, Ink::Start | Ink::Goal | Ink::Waypoint | Ink::Gauge);
            (if lettered { ink.symbol() } else { ' ' }, legible_on(ink.colour()), ink.colour())
        };
        let swatch: Vec<_> = ink.family().iter().map(letter).collect();
        let (entry, len) = match ink {
            Ink::Void if !colour => (format!("blank: {label}"), 7 + label.len()),
            _ => (format!("{} {label}", spell(&swatch, colour)), swatch.len() + 1 + label.len()),
        };
        match lines.last_mut() {
            Some(line) if used + 3 + len <= width => {
                *line += &format!("   {entry}");
                used += 3 + len;
            }
            _ => {
                lines.push(entry);
                used = len;
            }
        }
    }
    lines
}

fn spell(letters: &[Letter], colour: bool) -> String {
    if !colour {
        return letters.iter().map(|letter| letter.0).collect::<String>().trim_end().to_owned();
    }
    let mut line = String::new();
    let mut pen = None;
    for &(sign, front, back) in letters {
        let (front, back) = (ansi(front), ansi(back));
        if pen.replace((front, back)) != Some((front, back)) {
            line += &format!("\x1b[38;5;{front};48;5;{back}m");
        }
        line.push(sign);
    }
    line + RESET
}

/// The nearest of the 240 colours that every terminal shows alike: a cube of 6 levels, then 24 greys.
fn ansi(colour: Colour) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let shown = |code: u8| match usize::from(code - 16) {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[level]),
        _ => [8 + 10 * (code - 232); 3],
    };
    let distance = |&code: &u8| {
        let [red, green, blue] = [0, 1, 2].map(|at| i32::from(shown(code)[at]) - i32::from(colour[at]));
        // Errors of hue count extra, or every pale tint would come out grey.
        (red + green + blue).pow(2) + 4 * ((red - green).pow(2) + (green - blue).pow(2) + (blue - red).pow(2))
    };
    (16..=255).min_by_key(distance).unwrap_or(16)
}
