//! The draft in which a narrator sets up each frame of a story.

use gridway_core::{Cell, Shape};

use super::key::Wording;
use super::listings::{Beat, Listing};
use super::story::{Frame, List, Look, Panel, Ring, Tone};
use crate::messages::{Phrase, Text, Value};
use crate::say;

/// The most items of a list that are shown. A longer one loses its middle.
const SHOWN_ITEMS: usize = 12;

/// The frames of one grid as they are written: change the next, then [`show`](Self::show) it.
#[derive(Debug)]
pub(super) struct Draft {
    pub frames: Vec<Frame>,
    /// The step at which a trap goes wrong.
    pub mistake: Option<usize>,
    pub wording: Wording,
    pub panel: Panel,
    lists: Vec<List>,
    counts: Vec<(Text, u64)>,
    listing: Listing,
    opening: Phrase,
}

impl Draft {
    /// `opening` is the sentence of the first frame.
    pub fn new(shape: Shape, symbol: impl Fn(Cell) -> char, listing: Listing, opening: Phrase) -> Self {
        let look = |index| Look { symbol: symbol(shape.cell(index)), ..Look::default() };
        Self {
            frames: Vec::new(),
            mistake: None,
            wording: Wording::default(),
            panel: Panel { shape, looks: (0..shape.cells()).map(look).collect(), caption: None },
            lists: Vec::new(),
            counts: Vec::new(),
            listing,
            opening,
        }
    }

    /// Shows the first frame, with these lists empty and these counts at 0.
    pub fn open(&mut self, lists: Vec<List>, counts: &[Text]) {
        self.lists = lists;
        self.counts = counts.iter().map(|&title| (title, 0)).collect();
        self.show(Beat::Open, None, self.opening.clone());
    }

    pub fn look(&mut self, cell: Cell) -> &mut Look {
        &mut self.panel.looks[self.panel.shape.index(cell)]
    }

    pub fn list(&mut self, title: Text, items: impl IntoIterator<Item = impl Value>, tone: Tone) {
        let mut items: Vec<_> = items.into_iter().collect();
        let left_out = Some(items.len().saturating_sub(SHOWN_ITEMS)).filter(|&count| count > 1);
        items.drain(left_out.map_or(0..0, |count| SHOWN_ITEMS / 2..SHOWN_ITEMS / 2 + count));
        let mut items: Vec<_> = items.iter().map(|item| (item.phrase(), tone)).collect();
        if let Some(count) = left_out {
            items.insert(SHOWN_ITEMS / 2, (say!(MORE, count), Tone::Plain));
        }
        self.list_in_tones(title, items);
    }

    pub fn list_in_tones(&mut self, title: Text, items: Vec<(Phrase, Tone)>) {
        if let Some(list) = self.lists.iter_mut().find(|list| list.title == title) {
            list.items = items;
        }
    }

    /// Changes a count, if the story has it.
    pub fn count(&mut self, title: Text, change: impl FnOnce(u64) -> u64) {
        if let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| *known == title) {
            *count = change(*count);
        }
    }

    pub fn add(&mut self, title: Text, more: usize) {
        self.count(title, |count| count + more as u64);
    }

    pub fn drop_count(&mut self, title: Text) {
        self.counts.retain(|(known, _)| *known != title);
    }

    /// Adds the frame as it stands, with a ring round the cell that it is about.
    pub fn show(&mut self, beat: Beat, focus: Option<Cell>, sentence: Phrase) {
        self.show_pair(beat, [focus, None], sentence);
    }

    /// The same, with another ring round a second cell.
    pub fn show_pair(&mut self, beat: Beat, [focus, other]: [Option<Cell>; 2], sentence: Phrase) {
        let mut panel = self.panel.clone();
        for (cell, ring) in [(other, Ring::Other), (focus, Ring::Focus)] {
            if let Some(cell) = cell {
                panel.looks[panel.shape.index(cell)].ring = Some(ring);
            }
        }
        let (lists, counts) = (self.lists.clone(), self.counts.clone());
        self.frames.push(Frame {
            panels: vec![panel],
            lists,
            counts,
            sentence,
            line: self.listing.line(beat),
        });
    }

    /// Makes the next frame that of the mistake, and marks its cell from then on.
    pub fn mark_mistake(&mut self, cell: Cell) {
        self.mistake = Some(self.frames.len());
        self.look(cell).badge = Some('!');
    }
}
