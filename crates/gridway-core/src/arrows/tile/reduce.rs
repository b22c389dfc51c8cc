//! Reduces a tile to its rim.

use super::{EXIT, Table, Tile, fate_at};
use crate::arrows::boundary::{Rim, Wants, node};

impl Tile {
    /// The rim of the loaded tile. With `weights`, which it overwrites, exits hold weights and not cells.
    pub fn reduce(&mut self, wants: Wants, weights: Option<&mut Table<f64>>) -> Rim {
        let mut rim = Rim::empty(self.grid, self.area, wants);
        match weights {
            Some(weights) => self.link_and_weigh(weights),
            None if wants.summary || wants.accumulation => rim.settled = self.link_and_tally(),
            None => self.link(),
        }
        rim.exits.clone_from(&self.exits);
        if wants.follows_paths() {
            self.trace_trails(&mut rim);
            return rim;
        }

        // The nodes are the exits, and each cell of the border leads straight to one, or to its fate.
        rim.next = vec![node::EXIT; self.exits.len()];
        for (index, exit) in self.exits.iter().enumerate() {
            self.tables.words[self.slots[exit.slot as usize].0] = index as u16;
        }
        let fates: [u32; 16] = std::array::from_fn(|code| node::end(fate_at(code as u8)));
        let entry = |&(place, _): &(u16, u8)| {
            let root = self.root(place);
            let code = self.tables.codes[root];
            std::hint::select_unpredictable(
                code == EXIT,
                self.tables.words[root].into(),
                fates[usize::from(code & 15)],
            )
        };
        rim.entries = self.slots.iter().map(entry).collect();
        rim
    }
}
