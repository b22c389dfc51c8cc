//! Finishes a tile's steps.

use super::{ESCAPE, Table, Tile};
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
        let links = &*self.links;
        for &place in self.list.as_slice().iter().rev() {
            steps[place] = steps[links[place]] + T::from(true);
        }
    }
}
