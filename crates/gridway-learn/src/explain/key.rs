//! The key of a story, made from all that its frames draw.

use std::collections::HashSet;

use gridway_core::arrows::Arrow;

use super::story::{Frame, Label, Look, Ring, TERRAIN_SYMBOLS, Tone};
use crate::judge::drawing::arrow_symbol;
use crate::messages::{self, Text};

/// The names that depend on the algorithm.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    pub way: Text,
    pub escapes: Text,
    pub trapped: Text,
    /// What a number on a cell means.
    pub number: Text,
}

impl Default for Wording {
    fn default() -> Self {
        Self {
            way: messages::KEY_WAY,
            escapes: messages::KEY_ESCAPES,
            trapped: messages::KEY_TRAPPED,
            number: messages::KEY_MARKS,
        }
    }
}

pub fn of(frames: &[Frame], wording: Wording, has_walls: bool) -> Vec<(Look, Text)> {
    let panels = frames.iter().flat_map(|frame| &frame.panels);
    let drawn: HashSet<Look> = panels.flat_map(|panel| panel.looks.iter().copied()).collect();
    let [open, wall, solid] = TERRAIN_SYMBOLS;
    let stop = arrow_symbol(Arrow::Stop);
    let has_stops = drawn.iter().any(|look| look.symbol == stop);
    let has_sets = drawn.iter().any(|look| matches!(look.tone, Tone::Set(_)));
    let blank = Look { symbol: ' ', ..Look::default() };

    let mut key = Vec::new();
    let mut add = |sample: Look, name: Text, is_like: &dyn Fn(&Look) -> bool| {
        key.extend(drawn.iter().any(is_like).then_some((sample, name)));
    };
    for (ring, name) in [(Ring::Focus, messages::KEY_FOCUS), (Ring::Other, messages::KEY_OTHER)] {
        add(Look { ring: Some(ring), ..blank }, name, &|look| look.ring == Some(ring));
    }
    let east = arrow_symbol(Arrow::East);
    add(Look { symbol: east, ..blank }, messages::KEY_ARROW, &|_| !has_walls);
    let symbols = [
        (open, if has_walls { messages::KEY_OPEN } else { messages::KEY_VOID }),
        (wall, messages::KEY_WALL),
        (solid, messages::KEY_SOLID),
        (stop, messages::KEY_STOP),
    ];
    for (symbol, name) in symbols {
        add(Look { symbol, ..blank }, name, &|look| look.symbol == symbol);
    }
    for (badge, name) in [('S', messages::KEY_START), ('G', messages::KEY_GOAL), ('!', messages::KEY_MISTAKE)]
    {
        add(Look { badge: Some(badge), ..blank }, name, &|look| look.badge == Some(badge));
    }
    let tones = [
        (Tone::Waiting, messages::KEY_WAITING),
        (Tone::Visited, messages::KEY_VISITED),
        (Tone::Way, wording.way),
        (Tone::Escapes, wording.escapes),
        (Tone::Trapped, if has_stops { messages::KEY_STAYS } else { wording.trapped }),
    ];
    for (tone, name) in tones {
        add(Look { tone, ..blank }, name, &|look| look.tone == tone);
    }
    let reached = Look { symbol: wall, tone: Tone::Visited, ..blank };
    add(reached, messages::KEY_REACHED_WALL, &|look| look.symbol == wall && look.tone != Tone::Plain);
    let (symbol, paid) = if has_walls { (wall, messages::KEY_BROKEN) } else { (' ', messages::KEY_TURNED) };
    add(Look { symbol, tone: Tone::Paid, ..blank }, paid, &|look| look.tone == Tone::Paid);
    let cost = Look { label: Some(Label::Cost(2)), ..blank };
    add(cost, messages::KEY_COST, &|look| matches!(look.label, Some(Label::Cost(_))));
    let number = Look {
        label: Some(Label::Number(2)),
        tone: if has_sets { Tone::Set(2) } else { Tone::Plain },
        ..blank
    };
    add(number, wording.number, &|look| matches!(look.label, Some(Label::Number(_))));
    key
}
