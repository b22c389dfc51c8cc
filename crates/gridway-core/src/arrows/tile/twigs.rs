//! Counts the cells behind the tips of the paths with vectors, so that the queue is spared them.
//!
//! A **twig** is a cell that no path comes to from more than one step away, nor from another tile. Where paths
//! branch, many cells are twigs.
//!
//! ```text
//! twice, for all cells at once:
//!     add up the counts of the neighbours that point here, and see how many of those have none yet
//!     a cell that waits for no neighbour now has its count
//! ```
//!
//! The codes are copied to `distances`, and the counts take turns in `words` and `links`.

use fearless_simd::{prelude::*, u8x64};

use super::downstream::{NEVER, READY};
use super::{SIDE, SPAN, Table, Tile};
use crate::arrows::boundary::Context;
use crate::arrows::{Count, STOP, VOID};
use crate::simd::vectorize;

/// Each pass finds the twigs that are one cell longer. A third would cost more than it saves. A twig thus counts at most
/// 9 cells, and the sum of eight fits in a byte.
const PASSES: usize = 2;
/// The bytes before and after a tile's in each copy, so that every cell has eight neighbours.
const MARGIN: usize = SIDE + SPAN;

impl Tile {
    /// Gives each cell a sum of 1 plus the twigs that point at it, and sets what else it waits for. The tile must suit
    /// the sweep.
    pub(super) fn count_twigs<T: Count>(&mut self, context: &Context, sums: &mut Table<T>) {
        let len = self.len;
        let deltas: [isize; 8] = std::array::from_fn(|arrow| self.signed_delta(arrow as u8));
        let tables = &mut *self.tables;
        let [codes, mut counts, mut next_counts] =
            [&mut tables.distances, &mut tables.words, &mut tables.links]
                .map(|table| &mut bytemuck::cast_slice_mut::<_, u8>(&mut table.0)[..len + 2 * MARGIN]);
        codes[..MARGIN].fill(VOID);
        codes[MARGIN..][..len].copy_from_slice(&tables.codes.0[..len]);
        codes[MARGIN + len..].fill(VOID);
        // A count of 0 is not known yet.
        counts.fill(0);
        vectorize!(self.set, simd => {
            for _ in 0..PASSES {
                let around = Around::new(codes, counts, deltas, len);
                for (span, next) in next_counts[MARGIN..][..len].as_chunks_mut::<SPAN>().0.iter_mut().enumerate() {
                    let (sum, awaited) = around.inflows(simd, span);
                    awaited.simd_eq(0).select(sum, u8x64::splat(simd, 0)).store_array(next);
                }
                for (&(index, _), &inflow) in self.slots.iter().zip(&context.inflows) {
                    next_counts[MARGIN + usize::from(index)] *= u8::from(inflow == 0.0);
                }
                std::mem::swap(&mut counts, &mut next_counts);
            }
            let around = Around::new(codes, counts, deltas, len);
            let spans = tables.bytes.0[..len].as_chunks_mut::<SPAN>().0.iter_mut().zip(sums.0.as_chunks_mut::<SPAN>().0);
            for (span, (waiting, sums)) in spans.enumerate() {
                let (sum, awaited) = around.inflows(simd, span);
                let own = |bytes: &[u8]| u8x64::from_slice(simd, &bytes[MARGIN + span * SPAN..][..SPAN]);
                let is_queued = own(codes).simd_lt(STOP) & own(counts).simd_eq(0);
                is_queued.select(awaited + awaited.min(READY), u8x64::splat(simd, NEVER)).store_array(waiting);
                sums.iter_mut().zip(*sum).for_each(|(to, sum)| *to = T::narrow(sum.into()));
            }
        });
    }
}

/// For each arrow: the codes and the counts, shifted so that a cell lies under the one from which that arrow leads to it.
struct Around<'a>([[&'a [[u8; SPAN]]; 2]; 8]);

impl<'a> Around<'a> {
    #[inline(always)]
    fn new(codes: &'a [u8], counts: &'a [u8], deltas: [isize; 8], len: usize) -> Self {
        let mut shifted = [[&[][..]; 2]; 8];
        for (pair, delta) in shifted.iter_mut().zip(deltas) {
            let first = MARGIN.wrapping_add_signed(-delta);
            *pair = [codes[first..][..len].as_chunks().0, counts[first..][..len].as_chunks().0];
        }
        Self(shifted)
    }

    /// For each cell of a span: 1 plus the counts of the cells that point at it, and how many of those have none.
    #[inline(always)]
    fn inflows<S: Simd>(&self, simd: S, span: usize) -> (u8x64<S>, u8x64<S>) {
        let mut sum = u8x64::splat(simd, 1);
        let mut awaited = u8x64::splat(simd, 0);
        for (arrow, [codes, counts]) in (0..STOP).zip(&self.0) {
            let points_here = u8x64::load_array_ref(simd, &codes[span]).simd_eq(arrow);
            let count = u8x64::load_array_ref(simd, &counts[span]);
            sum += count & points_here.to_vector().cast_unsigned();
            // A true comparison is all ones, which is -1.
            awaited -= (points_here & count.simd_eq(0)).to_vector().cast_unsigned();
        }
        (sum, awaited)
    }
}
