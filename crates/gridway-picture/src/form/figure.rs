//! The things that a sheet is made of.

use super::canvas::{Canvas, LETTER_HEIGHT, LETTER_WIDTH, Point};
use crate::ink::{Colour, Ink, PAPER};

/// Something to draw. Positions and sizes are in pixels, across and then down.
pub(super) enum Figure {
    Rectangle {
        corner: [usize; 2],
        size: [usize; 2],
        colour: Colour,
    },
    /// Through the points, with round ends and joins. One point makes a disc.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    Text {
        corner: [usize; 2],
        text: String,
        colour: Colour,
    },
    Image {
        corner: [usize; 2],
        image: Canvas,
    },
}

impl Figure {
    pub fn disc(centre: Point, width: f32, colour: Colour) -> Self {
        Self::Line { points: vec![centre], width, colour }
    }

    /// The lettered disc of a start or a goal.
    pub fn pin(centre: Point, ink: Ink) -> [Self; 3] {
        let corner = [centre[0] as usize - LETTER_WIDTH / 2, centre[1] as usize - LETTER_HEIGHT / 2];
        let letter = Self::Text { corner, text: ink.symbol().into(), colour: PAPER };
        [Self::disc(centre, 24.0, PAPER), Self::disc(centre, 21.0, ink.colour()), letter]
    }

    pub fn waypoint(centre: Point) -> [Self; 2] {
        [Self::disc(centre, 12.0, PAPER), Self::disc(centre, 9.0, Ink::Waypoint.colour())]
    }

    pub fn gauge(centre: Point, is_small: bool) -> [Self; 2] {
        let width = if is_small { 5.0 } else { 10.0 };
        [Self::disc(centre, width * 1.35, PAPER), Self::disc(centre, width, Ink::Gauge.colour())]
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        match self {
            Self::Rectangle { corner, size, colour } => canvas.fill(*corner, *size, *colour),
            Self::Line { points, width, colour } => {
                let ends = points.iter().skip(usize::from(points.len() > 1));
                points.iter().zip(ends).for_each(|(&from, &to)| canvas.line(from, to, *width, *colour));
            }
            Self::Text { corner, text, colour } => canvas.write(*corner, text, *colour),
            Self::Image { corner, image } => canvas.paste(*corner, image),
        }
    }
}
