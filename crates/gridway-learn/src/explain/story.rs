//! An explanation as a list of frames.

use gridway_core::Shape;

use crate::messages::{self, Locale, Phrase, Text};
use crate::say;

/// The symbols of open, wall and solid cells.
pub(super) const TERRAIN_SYMBOLS: [char; 3] = ['.', '#', 'X'];

/// What an algorithm knows of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Tone {
    #[default]
    Plain,
    Way,
    Waiting,
    Visited,
    Escapes,
    Trapped,
    /// A wall that the way breaks, or an arrow that it turns.
    Paid,
    /// In the set with this name, from 1.
    Set(u16),
}

impl Tone {
    /// A sign that shows the tone without colour.
    pub fn sign(self) -> char {
        match self {
            Self::Plain | Self::Set(_) => ' ',
            Self::Way => '*',
            Self::Waiting => '?',
            Self::Visited => '-',
            Self::Escapes => '+',
            Self::Trapped => 'x',
            Self::Paid => '%',
        }
    }
}

/// A number on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Label {
    Cost(u16),
    /// A mark, a length, or the name of a set.
    Number(u16),
}

impl Label {
    /// Bare costs of 0 and 1 would look like the input. The `d` is that of the code.
    pub fn text(self) -> String {
        match self {
            Self::Cost(cost) => format!("d{cost}"),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ring {
    /// The cell that the sentence is about.
    Focus,
    /// A second one that it names.
    Other,
}

/// All that is drawn of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub symbol: char,
    pub tone: Tone,
    pub label: Option<Label>,
    /// `S` on the start, `G` on the goal, and `!` where a trap makes its mistake.
    pub badge: Option<char>,
    pub ring: Option<Ring>,
}

/// One drawing of a grid.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub shape: Shape,
    /// In row order.
    pub looks: Vec<Look>,
    pub caption: Option<Phrase>,
}

/// A queue, a deque, a stack or the like.
#[derive(Clone, Debug)]
pub(super) struct List {
    pub title: Text,
    /// The names of its two ends.
    pub ends: Option<[Text; 2]>,
    pub items: Vec<(Phrase, Tone)>,
}

/// The state after one step.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    /// One, but for a trap's last frame, which has the right answer beside the wrong one.
    pub panels: Vec<Panel>,
    pub lists: Vec<List>,
    pub counts: Vec<(Text, u64)>,
    pub sentence: Phrase,
    /// The line of the code that is at work, from 0.
    pub line: Option<usize>,
}

impl Frame {
    /// The running counts on one line.
    pub fn counts_line(&self, locale: Locale) -> String {
        let counts: Vec<_> =
            self.counts.iter().map(|(title, count)| format!("{}: {count}", title.get(locale))).collect();
        counts.join("    ")
    }
}

/// An algorithm at work on one input.
#[derive(Debug)]
pub struct Story {
    /// The algorithm's usual name, and the question.
    pub(super) title: Phrase,
    pub(super) code: Vec<&'static str>,
    /// A sample of each thing that is drawn, and its meaning.
    pub(super) key: Vec<(Look, Text)>,
    /// The first shows the grid before any step.
    pub(super) frames: Vec<Frame>,
    /// The step at which a trap goes wrong.
    pub(super) mistake: Option<usize>,
}

impl Story {
    /// Such as `Step 3 of 20`.
    pub(super) fn position(&self, step: usize) -> Phrase {
        say!(STEP, step, steps = self.frames.len() - 1)
    }
}

impl List {
    pub fn new(title: Text, ends: Option<[Text; 2]>) -> Self {
        Self { title, ends, items: Vec::new() }
    }

    pub fn queue(title: Text) -> Self {
        Self::new(title, Some([messages::FRONT, messages::REAR]))
    }
}
