//! Walks that follow the arrows in a loop: `simulate`, `bfs`, `unguarded` and `shared-visited`.

use std::collections::HashSet;

use gridway_core::Cell;
use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::classic::Event;

use crate::explain::draft::Draft;
use crate::explain::listings::Beat;
use crate::explain::story::{List, Tone};
use crate::messages::{self, Phrase};
use crate::say;

/// What a walk leaves behind for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// There is no next.
    OneWalk,
    Nothing,
    Visits,
    FatesAndQueue,
}

/// Whether the event follows an arrow.
pub fn is_move(event: &Event) -> bool {
    matches!(event, Event::Move(_) | Event::Leave(_) | Event::Meet(_))
}

pub fn tell(draft: &mut Draft, grid: &ArrowGrid, events: &[Event], memory: Memory) {
    let queue = (memory == Memory::FatesAndQueue).then(|| List::queue(messages::QUEUE));
    let counts = [messages::COUNT_ESCAPING, messages::COUNT_MOVES];
    if memory == Memory::OneWalk {
        draft.look(Cell::default()).badge = Some('S');
    }
    let lists = queue.into_iter().chain([List::new(messages::WAY, None)]).collect();
    draft.open(lists, &counts[usize::from(memory == Memory::OneWalk)..]);

    let mut narrator =
        Narrator { draft, grid, memory, way: Vec::new(), walked: HashSet::new(), settled: Vec::new() };
    for &event in events {
        // Twice round a loop makes the point.
        if matches!(event, Event::Move(cell) if narrator.way.iter().filter(|(other, _)| *other == cell).count() == 2)
        {
            break;
        }
        let (beat, focus, sentence) = narrator.apply(event);
        narrator.draft.list(messages::WAY, narrator.way.iter().map(|(cell, _)| cell), Tone::Way);
        narrator.draft.show(beat, Some(focus), sentence);
    }
    // A program with visited marks keeps no fates. The last frame shows what it took them to be.
    for (cell, fate) in narrator.settled {
        draft.look(cell).tone = fate;
    }
}

type Step = (Beat, Cell, Phrase);

struct Narrator<'a> {
    draft: &'a mut Draft,
    grid: &'a ArrowGrid,
    memory: Memory,
    /// The cells of the current walk, each with the tone that it had before.
    way: Vec<(Cell, Tone)>,
    /// The cells of all walks so far.
    walked: HashSet<Cell>,
    /// The cells that are marked only as visited, and how each was counted.
    settled: Vec<(Cell, Tone)>,
}

impl Narrator<'_> {
    fn apply(&mut self, event: Event) -> Step {
        self.draft.add(messages::COUNT_MOVES, usize::from(is_move(&event)));
        match event {
            Event::Begin(cell) => {
                let sentence = match self.memory {
                    Memory::OneWalk => say!(BEGIN_ONLY, cell),
                    Memory::Nothing => say!(BEGIN, cell),
                    Memory::Visits | Memory::FatesAndQueue => say!(BEGIN_UNSEEN, cell),
                };
                self.enter((Beat::Begin, cell, sentence))
            }
            Event::Move(cell) if self.draft.look(cell).tone == Tone::Way && self.draft.mistake.is_none() => {
                self.draft.mark_mistake(cell);
                self.enter((Beat::Loop, cell, say!(MOVE_MISTAKEN, cell)))
            }
            Event::Move(cell) if self.draft.look(cell).tone == Tone::Way => {
                self.enter((Beat::Move, cell, say!(MOVE_ROUND, cell)))
            }
            Event::Move(cell) if self.walked.contains(&cell) => {
                self.enter((Beat::Move, cell, say!(MOVE_AGAIN, cell)))
            }
            Event::Move(cell) => self.enter((Beat::Move, cell, say!(MOVE, cell))),
            Event::PushBack(cell, _) => {
                self.draft.add(messages::COUNT_MOVES, usize::from(!self.way.is_empty()));
                self.draft.look(cell).tone = Tone::Waiting;
                self.draft.list(messages::QUEUE, [cell], Tone::Waiting);
                (if self.way.is_empty() { Beat::Begin } else { Beat::Move }, cell, say!(WALK_QUEUED, cell))
            }
            Event::Pop(cell, _) => {
                self.draft.list_in_tones(messages::QUEUE, Vec::new());
                self.enter((Beat::Pop, cell, say!(WALK_POPPED, cell)))
            }
            Event::Leave(cell) => (Beat::Leave, cell, say!(LEAVE, cell)),
            Event::Stop(cell) => (Beat::Leave, cell, say!(STOP, cell)),
            Event::Meet(cell) if self.draft.look(cell).tone == Tone::Way => {
                (Beat::Loop, cell, say!(MEET_OWN, cell))
            }
            Event::Meet(cell) => (Beat::Meet, cell, self.meet(cell)),
            Event::Finish(escapes) => self.finish(escapes),
            Event::PushFront(..) | Event::Join(..) => unreachable!("no walk has the event {event:?}"),
        }
    }

    fn enter(&mut self, step @ (_, cell, _): Step) -> Step {
        self.way.push((cell, std::mem::replace(&mut self.draft.look(cell).tone, Tone::Way)));
        self.walked.insert(cell);
        step
    }

    fn meet(&mut self, cell: Cell) -> Phrase {
        let path = std::iter::successors(Some(cell), |&cell| self.grid.next(cell));
        let escapes = |last| self.grid.next(last).is_none() && self.grid.get(last) != Arrow::Stop;
        let tone = self.draft.look(cell).tone;
        match tone {
            Tone::Escapes => say!(MEET_ESCAPING, cell),
            Tone::Visited if !path.take(self.grid.shape().cells()).any(escapes) => say!(MEET_VISITED, cell),
            Tone::Visited if self.draft.mistake.is_some() => say!(MEET_WRONGLY, cell),
            Tone::Visited => {
                self.draft.mark_mistake(cell);
                say!(MEET_MISTAKEN, cell)
            }
            _ => say!(MEET_TRAPPED, cell),
        }
    }

    fn finish(&mut self, escapes: bool) -> Step {
        let way = std::mem::take(&mut self.way);
        let fate = if escapes { Tone::Escapes } else { Tone::Trapped };
        for (index, &(cell, before)) in way.iter().enumerate() {
            let is_settled = index == 0 || self.memory != Memory::Nothing;
            self.draft.add(messages::COUNT_ESCAPING, usize::from(is_settled && escapes));
            self.draft.look(cell).tone = match self.memory {
                Memory::Visits => Tone::Visited,
                _ if is_settled => fate,
                _ => before,
            };
            self.settled.extend((self.memory == Memory::Visits).then_some((cell, fate)));
        }
        let (cell, count) = (way[0].0, way.len());
        let sentence = match (self.memory, escapes) {
            (Memory::Nothing, true) => say!(START_ESCAPES, cell),
            (Memory::Nothing, false) => say!(START_TRAPPED, cell),
            (Memory::Visits, true) => say!(WAY_COUNTED, count),
            (Memory::Visits, false) => say!(WAY_DROPPED),
            (_, true) => say!(WAY_ESCAPES, count),
            _ if way.iter().any(|&(cell, _)| self.grid.get(cell) == Arrow::Stop) => say!(WAY_STOPS),
            _ => say!(WAY_TRAPPED),
        };
        (Beat::Settle, cell, sentence)
    }
}
