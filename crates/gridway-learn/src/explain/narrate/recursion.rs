//! `dfs`, told as the recursion that learners write: a call for each move, and a return for each cell.
//!
//! The engine's `dfs` makes the same moves and leaves the same marks, but needs no stack.

use gridway_core::Cell;
use gridway_core::arrows::ArrowGrid;
use gridway_core::classic::{Event, live_cells};

use super::walks::is_move;
use crate::explain::draft::Draft;
use crate::explain::listings::Beat;
use crate::explain::story::{Label, List, Tone};
use crate::judge::Question;
use crate::messages::{self, Phrase};
use crate::say;

pub fn tell(draft: &mut Draft, grid: &ArrowGrid, events: &[Event], question: Question) {
    let (count, number) = match question {
        Question::Loops => (messages::COUNT_LOOPS, messages::KEY_LOOP_MARKS),
        Question::LongestPath => (messages::COUNT_LONGEST, messages::KEY_LENGTH),
        _ => (messages::COUNT_ESCAPING, messages::KEY_MARKS),
    };
    draft.wording.way = messages::KEY_STACK;
    draft.wording.number = number;
    let mut narrator = Narrator { draft, question, stack: Vec::new(), on_loop: 0, length: 0 };
    live_cells(grid).for_each(|cell| narrator.mark(cell, Tone::Plain, 0));
    let stack = List::new(messages::STACK, Some([messages::BOTTOM, messages::TOP]));
    narrator.draft.open(vec![stack], &[count, messages::COUNT_MOVES]);

    for &event in events {
        narrator.draft.add(messages::COUNT_MOVES, usize::from(is_move(&event)));
        match event {
            Event::Begin(cell) => narrator.call(cell, Beat::Begin, say!(CALL_FIRST, cell)),
            Event::Move(cell) => narrator.call(cell, Beat::Move, say!(CALL_NEXT, cell)),
            Event::Leave(cell) => narrator.show(Beat::Leave, cell, say!(LEAVE, cell)),
            Event::Stop(cell) => narrator.show(Beat::Leave, cell, say!(STOP, cell)),
            Event::Meet(cell) => narrator.meet(cell),
            Event::Finish(escapes) => narrator.unwind(escapes),
            _ => unreachable!("dfs has no event {event:?}"),
        }
    }
}

struct Narrator<'a> {
    draft: &'a mut Draft,
    question: Question,
    stack: Vec<Cell>,
    /// How many cells at the top of the stack lie on a loop.
    on_loop: u16,
    /// The length of the path that the top of the stack leads into.
    length: u16,
}

impl Narrator<'_> {
    /// Where lengths are sought, they take the place of the marks.
    fn mark(&mut self, cell: Cell, tone: Tone, mark: u16) {
        let look = self.draft.look(cell);
        look.tone = tone;
        look.label = (self.question != Question::LongestPath).then_some(Label::Number(mark));
    }

    fn show(&mut self, beat: Beat, cell: Cell, sentence: Phrase) {
        self.draft.list(messages::STACK, &self.stack, Tone::Way);
        self.draft.show(beat, Some(cell), sentence);
    }

    fn call(&mut self, cell: Cell, beat: Beat, sentence: Phrase) {
        self.stack.push(cell);
        self.length = 0;
        self.mark(cell, Tone::Way, 1);
        self.show(
            beat,
            cell,
            if self.question == Question::LongestPath { say!(CALL_FOR_LENGTH, cell) } else { sentence },
        );
    }

    fn meet(&mut self, cell: Cell) {
        if let Some(position) = self.stack.iter().position(|&other| other == cell) {
            self.on_loop = (self.stack.len() - position) as u16;
            self.length = self.on_loop;
            self.draft.add(messages::COUNT_LOOPS, 1);
            return self.show(Beat::Loop, cell, say!(MEET_OWN, cell));
        }
        let look = *self.draft.look(cell);
        let sentence = match (self.question, look.label) {
            (Question::LongestPath, Some(Label::Number(length))) => {
                self.length = length;
                say!(MEET_LENGTH, cell, length)
            }
            (Question::Loops, _) => say!(MEET_FINISHED, cell),
            _ if look.tone == Tone::Escapes => say!(MEET_ESCAPING, cell),
            _ => say!(MEET_TRAPPED, cell),
        };
        self.show(Beat::Meet, cell, sentence);
    }

    fn unwind(&mut self, escapes: bool) {
        while let Some(cell) = self.stack.pop() {
            let is_on_loop = self.on_loop > 0;
            self.on_loop = self.on_loop.saturating_sub(1);
            self.length += u16::from(!is_on_loop);
            let length = self.length;
            let (tone, mark, sentence) = match self.question {
                Question::LongestPath if is_on_loop => {
                    (Tone::Visited, length, say!(RETURN_ON_LOOP, cell, length))
                }
                Question::LongestPath => (Tone::Visited, length, say!(RETURN_LENGTH, cell, length)),
                Question::Loops => (Tone::Visited, 2, say!(RETURN_FINISHED, cell)),
                _ if escapes => (Tone::Escapes, 2, say!(RETURN_ESCAPING, cell)),
                _ => (Tone::Trapped, 1, say!(RETURN_TRAPPED, cell)),
            };
            let look = self.draft.look(cell);
            (look.tone, look.label) = (tone, Some(Label::Number(mark)));
            self.draft.add(messages::COUNT_ESCAPING, usize::from(escapes));
            self.draft.count(messages::COUNT_LONGEST, |longest| longest.max(length.into()));
            self.show(Beat::Settle, cell, sentence);
        }
    }
}
