//! What is laid over a map: the gauges with their names, and a scale bar.

use super::canvas::{LETTER_HEIGHT, LETTER_WIDTH, Point, has_letter};
use super::figure::Figure;
use crate::ink::{PAPER, TEXT};

/// A longer name is cut short.
const LONGEST_NAME: usize = 24;
/// Between a gauge's centre and its name.
const GAP: usize = 9;

/// A rectangle of pixels, as its corner and its size.
type Label = ([usize; 2], [usize; 2]);

/// A mark for each gauge, and its name wherever that finds room within the map.
pub(super) fn gauges(gauges: &[(Point, &str)], map: Label) -> Vec<Figure> {
    let is_crowded = gauges.len() > 200;
    let mut figures: Vec<_> = gauges.iter().flat_map(|gauge| Figure::gauge(gauge.0, is_crowded)).collect();
    let mut taken: Vec<Label> = Vec::new();
    for (nth, &(centre, name)) in gauges.iter().enumerate() {
        let text = legible(name, nth + 1);
        let size = [text.chars().count() * LETTER_WIDTH + 4, LETTER_HEIGHT];
        let [x, y] = centre.map(|at| at as usize);
        let (lefts, tops) = (
            [x + GAP, x.saturating_sub(GAP + size[0])],
            [y.saturating_sub(size[1] / 2), y.saturating_sub(size[1] + GAP / 2), y + GAP / 2],
        );
        let mut places = tops.into_iter().flat_map(|top| lefts.map(|left| ([left, top], size)));
        let hides_gauge =
            |label| gauges.iter().any(|it| overlap(label, (it.0.map(|at| at as usize - 4), [8; 2])));
        let is_free = |&label: &Label| {
            let is_within = (0..2).all(|axis| {
                label.0[axis] >= map.0[axis] - GAP
                    && label.0[axis] + size[axis] <= map.0[axis] + map.1[axis] + GAP
            });
            is_within && !taken.iter().any(|&other| overlap(label, other)) && !hides_gauge(label)
        };
        if let Some(label @ (corner, size)) = places.find(is_free) {
            taken.push(label);
            figures.push(Figure::Rectangle { corner, size, colour: PAPER });
            figures.push(Figure::Text { corner: [corner[0] + 2, corner[1]], text, colour: TEXT });
        }
    }
    figures
}

fn overlap(one: Label, other: Label) -> bool {
    (0..2)
        .all(|axis| one.0[axis] < other.0[axis] + other.1[axis] && other.0[axis] < one.0[axis] + one.1[axis])
}

/// A name on one short line. Where a PNG's font lacks its letters, the gauge's number tells which it is.
fn legible(name: &str, number: usize) -> String {
    let mut text: String =
        name.chars().map(|it| if it.is_control() { ' ' } else { it }).take(LONGEST_NAME).collect();
    text.extend(name.chars().nth(LONGEST_NAME).map(|_| "..."));
    if text.chars().all(has_letter) { text } else { format!("{number}: {text}") }
}

/// A bar of a round length, at most so many pixels long, with that length beside it.
pub(super) fn scale_bar([left, top]: [usize; 2], most: usize, metres_per_pixel: f64) -> Vec<Figure> {
    let rounds = (-6..9)
        .flat_map(|power: i32| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse().unwrap_or(0.0)));
    let Some(metres) = rounds.take_while(|metres: &f64| metres / metres_per_pixel <= most as f64).last()
    else {
        return Vec::new();
    };
    let len = (metres / metres_per_pixel + 0.5) as usize;
    let text = if metres < 1000.0 { format!("{metres} m") } else { format!("{} km", metres / 1000.0) };
    let bar =
        |left, rise: usize, size| Figure::Rectangle { corner: [left, top + 14 - rise], size, colour: TEXT };
    vec![
        bar(left, 2, [len, 2]),
        bar(left, 8, [2, 8]),
        bar((left + len).saturating_sub(2), 8, [2, 8]),
        Figure::Text { corner: [left + len + 8, top], text, colour: TEXT },
    ]
}
