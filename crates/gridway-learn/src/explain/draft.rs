//! The draft in which a narrator sets up each frame of a story.

use std::fmt::Display;

use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::WallGrid;
use gridway_core::{Cell, Shape};

use super::story::{Frame, Look, Story, TERRAIN_SYMBOLS};
use crate::judge::drawing::arrow_symbol;
use crate::messages::{self, Locale, Text};

/// A story being written: change the next frame, then [`show`](Self::show) it.
#[derive(Debug)]
pub(super) struct Draft {
    story: Story,
    next: Frame,
    idea: Text,
}

impl Draft {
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
    let index = entries.iter().position(|entry| entry.0 == title).unwrap_or_else(|| {
        entries.push((title, T::default()));
        entries.len() - 1
    });
    &mut entries[index].1
}
