//! Finishes a tile's steps.

use super::link::MOVES;
use super::{ESCAPE, Table, Tile};
use crate::arrows::boundary::Context;
use crate::arrows::{Count, STOP, VOID};
use crate::simd::vectorize;

impl Tile {
    /// The loops that cross the tile must have been cut. Those within it are cut here.
    pub fn steps<T: Count>(&mut self, context: &Context, steps: &mut Table<T>) {
        let swept_loops = self.link_with::<MOVES>();
        if swept_loops > 0 || self.relays.as_slice().iter().any(|&relay| self.tables.links[relay] == relay) {
            self.list_ends(&[]);
            for index in 0..self.list.len {
                let end = self.list.places[index];
                if self.tables.codes[end] < STOP {
                    self.mark_loop(end);
                }
            }
            self.link_with::<MOVES>();
        }
        vectorize!(self.set, _ => {
            for (steps, &code) in steps.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
                *steps = if code == VOID { T::MAX } else { T::from(code == ESCAPE) };
            }
        });
        for (place, &count) in self.exit_places().zip(&context.steps) {
            steps[place] = T::narrow(count);
        }
        self.spread(steps, |beyond, moves| beyond + T::narrow(moves.into()));
    }
}
