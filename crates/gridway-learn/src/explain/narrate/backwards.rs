//! `reverse-bfs`, which follows the arrows backwards from the exits.

use std::collections::VecDeque;

use gridway_core::arrows::ArrowGrid;
use gridway_core::classic::Event;

use crate::explain::draft::Draft;
use crate::explain::listings::Beat;
use crate::explain::story::{List, Tone};
use crate::{messages, say};

pub fn tell(draft: &mut Draft, grid: &ArrowGrid, events: &[Event]) {
    draft.open(vec![List::queue(messages::QUEUE)], &[messages::COUNT_ESCAPING]);
    let mut queue = VecDeque::new();
    for &event in events {
        let (cell, other, tone, beat, sentence) = match event {
            Event::PushBack(cell, _) => {
                queue.push_back(cell);
                match grid.next(cell) {
                    Some(other) => {
                        (cell, Some(other), Tone::Waiting, Beat::Move, say!(FEEDER_QUEUED, cell, other))
                    }
                    None => (cell, None, Tone::Waiting, Beat::Leave, say!(EXIT_QUEUED, cell)),
                }
            }
            Event::Pop(cell, _) => {
                queue.pop_front();
                draft.add(messages::COUNT_ESCAPING, 1);
                (cell, None, Tone::Escapes, Beat::Pop, say!(EXIT_POPPED, cell))
            }
            // Finding an exit is told with its push.
            _ => continue,
        };
        draft.look(cell).tone = tone;
        draft.list(messages::QUEUE, &queue, Tone::Waiting);
        draft.show_pair(beat, [Some(cell), other], sentence);
    }
}
