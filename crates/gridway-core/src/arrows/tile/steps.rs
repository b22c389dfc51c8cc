//! Finishes a tile's steps.

use super::{BATCH, ESCAPE, Table, Tile};
use crate::arrows::blocks::Context;
use crate::arrows::{Count, VOID};
use crate::simd::vectorize;

impl Tile {
    /// The tile must be sorted.
    pub fn steps<T: Count>(&self, context: &Context, steps: &mut Table<T>) {
        vectorize!(self.set, _ => {
            for (steps, &code) in steps.0[..self.len].iter_mut().zip(&self.codes.0) {
                *steps = if code == VOID { T::MAX } else { T::from(code == ESCAPE) };
            }
        });
        for (place, &count) in self.exit_places().zip(&context.steps) {
            steps[place] = T::narrow(count);
        }
        let (links, (rest, batches)) = (&*self.links, self.list.as_slice().as_rchunks::<BATCH>());
        let mut count = |place: u16| steps[place] = steps[links[place]] + T::from(true);
        for &places in batches.iter().rev() {
            places.into_iter().rev().for_each(&mut count);
        }
        rest.iter().rev().copied().for_each(count);
    }
}
