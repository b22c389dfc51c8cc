//! An explanation as a list of frames, and the stage on which a narrator sets each one up.

use std::fmt::Display;

use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::walls::WallGrid;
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

/// A story being written: change the next frame, then [`show`](Self::show) it.
#[derive(Debug)]
pub(super) struct Stage {
    story: Story,
    next: Frame,
    idea: Text,
}

impl Stage {
    pub fn of_arrows(title: &'static str, idea: Text, grid: &ArrowGrid, locale: Locale) -> Self {
        Self::new(title, idea, grid.shape(), locale, |cell| arrow_symbol(grid.get(cell)))
    }

    pub fn of_walls(title: &'static str, idea: Text, grid: &WallGrid, locale: Locale) -> Self {
        Self::new(title, idea, grid.shape(), locale, |cell| TERRAIN_SYMBOLS[grid.get(cell) as usize])
    }

    fn new(
        title: &'static str,
        idea: Text,
        shape: Shape,
        locale: Locale,
        symbol: impl Fn(Cell) -> char,
    ) -> Self {
        let symbols = (0..shape.cells()).map(|index| symbol(shape.cell(index))).collect();
        let story = Story { title, locale, shape, symbols, note: None, frames: Vec::new() };
        Self { story, idea, next: Frame { looks: vec![Look::default(); shape.cells()], ..Frame::default() } }
    }

    /// Shows the first frame, with empty lists and counts of 0.
    pub fn open(&mut self, lists: &[Text], counts: &[Text], note: Option<Text>) {
        lists.iter().for_each(|&title| self.list(title, Vec::new()));
        counts.iter().for_each(|&title| self.add(title, 0));
        self.story.note = note;
        self.show(None, self.idea, &[]);
    }

    pub fn locale(&self) -> Locale {
        self.story.locale
    }

    pub fn look(&mut self, cell: Cell) -> &mut Look {
        &mut self.next.looks[self.story.shape.index(cell)]
    }

    pub fn list(&mut self, title: Text, items: Vec<String>) {
        let locale = self.locale();
        let items = if items.is_empty() { vec![messages::EMPTY.get(locale).to_owned()] } else { items };
        *entry(&mut self.next.lists, title.get(locale)) = items;
    }

    /// Sets a list of cells or the like, leaving out the middle of a long one.
    pub fn list_of(&mut self, title: Text, items: impl IntoIterator<Item = impl ToString>) {
        self.list(title, self.abridge(items, 24));
    }

    /// At most `most` items from the two ends, with a count in place of the others.
    pub fn abridge(&self, items: impl IntoIterator<Item = impl ToString>, most: usize) -> Vec<String> {
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        if items.len() > most + 1 {
            let more = self.locale().say(messages::MORE, &[("count", &(items.len() - most))]);
            items.splice(most / 2..items.len() - most / 2, [more]);
        }
        items
    }

    pub fn count(&mut self, title: Text) -> &mut u64 {
        entry(&mut self.next.counts, title.get(self.story.locale))
    }

    pub fn add(&mut self, title: Text, more: usize) {
        *self.count(title) += more as u64;
    }

    /// Adds the frame as it stands. The sentence may name the focus as `{cell}`.
    pub fn show(&mut self, focus: Option<Cell>, sentence: Text, values: &[(&str, &dyn Display)]) {
        let cell = focus.unwrap_or_default();
        let sentence = self.locale().say(sentence, &[values, &[("cell", &cell)]].concat());
        self.story.frames.push(Frame { focus, sentence, ..self.next.clone() });
    }

    pub fn finish(mut self, sentence: Text, values: &[(&str, &dyn Display)]) -> Story {
        self.show(None, sentence, values);
        self.story
    }
}

fn entry<'a, T: Default>(entries: &'a mut Vec<(&'static str, T)>, title: &'static str) -> &'a mut T {
    let place = entries.iter().position(|entry| entry.0 == title).unwrap_or_else(|| {
        entries.push((title, T::default()));
        entries.len() - 1
    });
    &mut entries[place].1
}
