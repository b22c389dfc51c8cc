//! Finishes a tile's fates.

use super::{Table, Tile, fate_at};
use crate::arrows::boundary::Context;
use crate::simd::vectorize;

impl Tile {
    /// Gives each root its fate, by its code or from the context, and each cell its root's. The tile must
    /// be linked.
    pub fn fates(&self, context: &Context, fates: &mut Table<u8>) {
        debug_assert_eq!(context.fates.len(), self.exits.len());
        vectorize!(self.set, _ => {
            for (fate, &code) in fates.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
                *fate = fate_at(code);
            }
        });
        for (index, &fate) in self.exit_indices().zip(&context.fates) {
            fates[index] = fate;
        }
        self.spread(fates, |fate, _| fate);
    }
}
