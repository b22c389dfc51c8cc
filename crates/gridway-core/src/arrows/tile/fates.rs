//! Finishes a tile's fates.

use super::{Table, Tile, fate_at};
use crate::arrows::boundary::Context;
use crate::simd::vectorize;

impl Tile {
    /// The tile must be linked.
    pub fn fates(&self, context: &Context, fates: &mut Table<u8>) {
        vectorize!(self.set, _ => {
            for (fate, &code) in fates.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
                *fate = fate_at(code);
            }
        });
        for (place, &fate) in self.exit_places().zip(&context.fates) {
            fates[place] = fate;
        }
        self.spread(fates, |fate, _| fate);
    }
}
