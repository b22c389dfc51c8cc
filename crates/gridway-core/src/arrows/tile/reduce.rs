//! Reduces a tile to its rim.

use super::trails::Walks;
use super::{CODE_BITS, EXIT, Table, Tile, fate_at};
use crate::arrows::boundary::{Rim, Wants, node};
use crate::arrows::{FateSet, STOP};

impl Tile {
    /// The rim of the loaded tile. With `weights`, which it overwrites, exits hold weights and not cells.
    pub fn reduce(&mut self, wants: Wants, weights: Option<&mut Table<f64>>) -> Rim {
        let mut rim = self.link_for(wants, weights);
        if wants.basins {
            self.list_ends(&[]);
        }
        if wants.follows_paths() {
            self.trace_trails(&mut rim, if wants.steps { Walks::All } else { Walks::Leaving });
        } else {
            self.lead_slots_to_roots(&mut rim);
        }
        debug_assert!(rim.is_consistent());
        rim
    }

    /// A rim for basins, and whether it is skimmed: right only if no loop crosses the tile. A tile with a loop of its
    /// own is reduced in full.
    pub fn skim(&mut self, wants: Wants, weights: Option<&mut Table<f64>>) -> (Rim, bool) {
        debug_assert!(wants.basins && !wants.steps);
        let mut rim = self.link_for(wants, weights);
        self.list_ends(&[]);
        let has_loops = self.list.as_slice().iter().any(|&end| self.tables.codes[end] < STOP);
        self.trace_trails(&mut rim, if has_loops { Walks::Leaving } else { Walks::None });
        (rim, !has_loops)
    }

    /// Links the tile, and begins a rim with its exits and their masses.
    fn link_for(&mut self, wants: Wants, weights: Option<&mut Table<f64>>) -> Rim {
        let mut rim = Rim::empty(self.grid, self.area, wants);
        match weights {
            Some(weights) => self.link_and_weigh(weights),
            None if wants.summary || wants.accumulation => rim.settled = self.link_and_tally(),
            None => self.link(),
        }
        rim.exits.clone_from(&self.exits);
        rim
    }

    /// A rim for the summary, which holds only if all the tile's paths share one fate, with the fates of those that end
    /// in the tile. Without those, it holds in any case.
    pub fn presume(&mut self) -> (Rim, Option<FateSet>) {
        let mut rim = Rim::empty(self.grid, self.area, Wants { summary: true, ..Wants::default() });
        let fates;
        (rim.settled, fates) = self.link_and_presume();
        rim.exits.clone_from(&self.exits);
        self.lead_slots_to_roots(&mut rim);
        (rim, fates)
    }

    /// Fills in a rim whose only nodes are the exits. Each slot leads straight to one, or to its fate.
    fn lead_slots_to_roots(&mut self, rim: &mut Rim) {
        rim.next = vec![node::EXIT; self.exits.len()];
        // `words` gets each exit's number.
        for (number, exit) in self.exits.iter().enumerate() {
            self.tables.words[self.slots[exit.slot as usize].0] = number as u16;
        }
        let fates: [u32; 16] = std::array::from_fn(|code| node::end(fate_at(code as u8)));
        let entry = |&(index, _): &(u16, u8)| {
            let root = self.root(index);
            let code = self.tables.codes[root];
            std::hint::select_unpredictable(
                code == EXIT,
                self.tables.words[root].into(),
                fates[usize::from(code & CODE_BITS)],
            )
        };
        rim.entries = self.slots.iter().map(entry).collect();
    }
}
