//! Lays out the map, with the caption and the legend beneath it.

use super::canvas::{LETTER_HEIGHT, LETTER_WIDTH};
use super::figure::Figure;
use super::map::{LEAST_WIDTH, Map};
use super::marks::scale_bar;
use super::wrap::wrap;
use crate::Picture;
use crate::ink::{Colour, Ink, PAPER, TEXT, blend};

const MARGIN: usize = 16;
const LINE_HEIGHT: usize = LETTER_HEIGHT + 8;
const SWATCH: usize = LETTER_HEIGHT;

/// Everything that an image shows, in the order in which it is drawn.
pub(super) struct Sheet {
    pub width: usize,
    pub height: usize,
    pub figures: Vec<Figure>,
}

impl Sheet {
    pub fn new(picture: &Picture) -> Self {
        let map = Map::new(picture, [MARGIN; 2]);
        let width = map.size[0].max(LEAST_WIDTH);
        let mut figures = Vec::from(framed([MARGIN; 2], map.size, PAPER));
        figures.extend(map.figures);

        let mut caption = picture.caption.clone();
        if map.bin.cells() > 1 && map.metres_per_pixel.is_none() {
            caption += &format!(" (a pixel is {} x {} cells)", map.bin.rows, map.bin.cols);
        }
        let mut top = MARGIN + map.size[1] + MARGIN;
        if let Some(metres) = map.metres_per_pixel {
            figures.extend(scale_bar([MARGIN, top - MARGIN / 2], (map.size[0] / 3).max(100), metres));
            top += LINE_HEIGHT - MARGIN / 2;
        }
        for text in wrap(&caption, width / LETTER_WIDTH) {
            figures.push(Figure::Text { corner: [MARGIN, top], text, colour: TEXT });
            top += LINE_HEIGHT;
        }

        let mut used = 0;
        for ink in picture.legend(map.has_rivers) {
            let swatch_width = swatch_width(ink) + 8;
            let label = picture.label(ink);
            let needed = swatch_width + label.len() * LETTER_WIDTH;
            if used + needed > width {
                (used, top) = (0, top + LINE_HEIGHT);
            }
            figures.extend(swatch([MARGIN + used, top], ink));
            figures.push(Figure::Text {
                corner: [MARGIN + used + swatch_width, top],
                text: label.into(),
                colour: TEXT,
            });
            used += needed + 2 * LETTER_WIDTH;
        }
        Self { width: width + 2 * MARGIN, height: top + LETTER_HEIGHT + MARGIN, figures }
    }
}

fn swatch_width(ink: Ink) -> usize {
    (ink.family().len() * SWATCH / 2).max(SWATCH)
}

fn swatch([left, top]: [usize; 2], ink: Ink) -> Vec<Figure> {
    let point = |across: usize| [(left + across) as f32, (top + SWATCH / 2) as f32];
    match ink {
        Ink::Start | Ink::Goal => Figure::pin(point(SWATCH / 2), ink).into(),
        Ink::River | Ink::Route => {
            vec![Figure::Line { points: vec![point(2), point(SWATCH - 2)], width: 4.0, colour: ink.colour() }]
        }
        Ink::Gauge => Figure::gauge(point(SWATCH / 2), false).into(),
        Ink::Waypoint => Figure::waypoint(point(SWATCH / 2)).into(),
        _ if ink.family().len() > 1 => (left..)
            .step_by(SWATCH / 2)
            .zip(ink.family())
            .flat_map(|(left, ink)| framed([left, top + 1], [SWATCH / 2, SWATCH - 2], ink.colour()))
            .collect(),
        _ => framed([left + 1, top + 1], [SWATCH - 2; 2], ink.colour()).into(),
    }
}

/// A rectangle with a hairline around it, so that a pale one still shows.
fn framed(corner: [usize; 2], size: [usize; 2], colour: Colour) -> [Figure; 2] {
    let frame = Figure::Rectangle {
        corner: corner.map(|at| at - 1),
        size: size.map(|side| side + 2),
        colour: blend(PAPER, TEXT, 0.25),
    };
    [frame, Figure::Rectangle { corner, size, colour }]
}
