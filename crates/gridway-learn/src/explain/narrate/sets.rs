//! `union-find`, shown as sets with names and colours rather than as trees.

use std::collections::BTreeMap;

use gridway_core::Cell;
use gridway_core::classic::Event;

use crate::explain::draft::Draft;
use crate::explain::listings::Beat;
use crate::explain::story::{Label, List, Tone};
use crate::judge::Question;
use crate::messages::{self, Phrase};
use crate::say;

/// The name of the set that holds the outside. Of two sets that join, the lower name stays.
const OUTSIDE: u16 = 0;

/// The members of each set that has been named. A cell gets a set when it is first looked up.
struct Sets(BTreeMap<u16, Vec<Cell>>);

pub fn tell(draft: &mut Draft, events: &[Event], question: Question) {
    let count = if question == Question::Loops { messages::COUNT_LOOPS } else { messages::COUNT_ESCAPING };
    draft.wording.number = messages::KEY_SET;
    draft.open(vec![List::new(messages::SETS, None)], &[count, messages::COUNT_JOINS]);
    let mut sets = Sets(BTreeMap::from([(OUTSIDE, Vec::new())]));

    for &event in events {
        let Event::Join(cell, next) = event else {
            if let Event::Stop(cell) = event {
                draft.list_in_tones(messages::SETS, Vec::new());
                draft.show(Beat::Open, Some(cell), say!(STOP, cell));
            }
            continue;
        };
        let names = [sets.find(draft, cell), next.map_or(OUTSIDE, |next| sets.find(draft, next))];
        let pair = [Some(cell), next];
        draft.list_in_tones(messages::SETS, names.map(|name| sets.describe(name)).to_vec());
        match next {
            Some(other) if names[0] == names[1] => {
                draft.add(messages::COUNT_LOOPS, 1);
                draft.show_pair(Beat::Loop, pair, say!(JOIN_LOOP, cell, other));
                continue;
            }
            Some(other) => draft.show_pair(Beat::Find, pair, say!(FIND, cell, other)),
            None => draft.show_pair(Beat::Find, pair, say!(FIND_OUTSIDE, cell)),
        }

        let kept = names[0].min(names[1]);
        let members = sets.0.remove(&names[0].max(names[1])).unwrap_or_default();
        sets.extend(draft, kept, members);
        draft.count(messages::COUNT_ESCAPING, |_| sets.0[&OUTSIDE].len() as u64);
        draft.add(messages::COUNT_JOINS, 1);
        draft.show_pair(Beat::Join, pair, say!(JOIN, set = title(kept)));
    }
    draft.list_in_tones(messages::SETS, Vec::new());
}

impl Sets {
    fn find(&mut self, draft: &mut Draft, cell: Cell) -> u16 {
        if let Some((&name, _)) = self.0.iter().find(|(_, members)| members.contains(&cell)) {
            return name;
        }
        // The lowest free name keeps the numbers short, and the colours far apart.
        let name = (1..).find(|name| !self.0.contains_key(name)).unwrap_or_default();
        self.extend(draft, name, vec![cell]);
        name
    }

    fn extend(&mut self, draft: &mut Draft, name: u16, members: Vec<Cell>) {
        for &member in &members {
            let look = draft.look(member);
            (look.tone, look.label) = (tone(name), (name != OUTSIDE).then_some(Label::Number(name)));
        }
        self.0.entry(name).or_default().extend(members);
    }

    fn describe(&self, name: u16) -> (Phrase, Tone) {
        (say!(SET_OF, set = title(name), count = self.0[&name].len()), tone(name))
    }
}

fn tone(name: u16) -> Tone {
    if name == OUTSIDE { Tone::Escapes } else { Tone::Set(name) }
}

fn title(name: u16) -> Phrase {
    if name == OUTSIDE { say!(OUTSIDE) } else { say!(SET_NAMED, name) }
}
