//! An explanation as a list of frames.

use gridway_core::arrows::Arrow;
use gridway_core::{Cell, Shape};

use crate::judge::drawing::arrow_symbol;
use crate::messages::{self, Locale, Text};

/// The symbols of open, wall and solid cells.
pub(super) const TERRAIN_SYMBOLS: [char; 3] = ['.', '#', 'X'];

/// What an algorithm knows of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Way,
    Waiting,
    Visited,
    Escapes,
    Trapped,
}

impl Tone {
    /// A sign that shows the tone without colour.
    pub fn sign(self) -> char {
        [' ', '*', '?', '-', '+', 'x'][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub tone: Tone,
    /// A cost, or the name of a set.
    pub number: Option<u16>,
}

/// The state after one step.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// In row order.
    pub looks: Vec<Look>,
    pub focus: Option<Cell>,
    /// The queue, deque, heap or sets: a title and the items.
    pub lists: Vec<(&'static str, Vec<String>)>,
    pub counts: Vec<(&'static str, u64)>,
    pub sentence: String,
}

impl Frame {
    /// The running counts on one line.
    pub fn counts_line(&self) -> String {
        self.counts.iter().map(|(title, count)| format!("{title}: {count}")).collect::<Vec<_>>().join("    ")
    }

    /// A line for each list.
    pub fn list_lines(&self) -> impl Iterator<Item = String> {
        self.lists.iter().map(|(title, items)| format!("{title}: {}", items.join("  ")))
    }
}

/// An algorithm at work on one grid.
#[derive(Debug)]
pub struct Story {
    pub(super) title: &'static str,
    pub(super) locale: Locale,
    pub(super) shape: Shape,
    /// In row order.
    pub(super) symbols: Vec<char>,
    /// What the symbols or numbers in the cells mean.
    pub(super) note: Option<Text>,
    /// The first shows the grid before any step.
    pub(super) frames: Vec<Frame>,
}

impl Story {
    /// The tones that appear, with their names.
    pub(super) fn key(&self) -> Vec<(Tone, &'static str)> {
        let has_stops = self.symbols.contains(&arrow_symbol(Arrow::Stop));
        let names = [
            (Tone::Way, messages::TONE_WAY),
            (Tone::Waiting, messages::TONE_WAITING),
            (Tone::Visited, messages::TONE_VISITED),
            (Tone::Escapes, messages::TONE_ESCAPES),
            (Tone::Trapped, if has_stops { messages::TONE_STAYS } else { messages::TONE_TRAPPED }),
        ];
        let appears = |tone| self.frames.iter().flat_map(|frame| &frame.looks).any(|look| look.tone == tone);
        names
            .into_iter()
            .filter(|&(tone, _)| appears(tone))
            .map(|(tone, name)| (tone, name.get(self.locale)))
            .collect()
    }

    /// Such as `Step 3 of 20`.
    pub(super) fn position(&self, step: usize) -> String {
        self.locale.say(messages::STEP, &[("step", &step), ("steps", &(self.frames.len() - 1))])
    }
}
