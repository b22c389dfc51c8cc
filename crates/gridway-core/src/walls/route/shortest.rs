//! The search by length over tight moves.

use std::collections::VecDeque;

use super::map::{CLOSED, COST, MARK, Map, TARGET, mark};
use crate::arrows::{STOP, VOID};
use crate::ticker::Ticker;
use crate::walls::{Moves, Places};
use crate::{Result, memory, progress};

/// Whether the search follows the moves of a path, or goes against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From the starts towards the goals.
    Forward,
    /// From the goals towards the starts.
    Backward,
}

/// Bit `there` of entry `here` says whether the search may go from one cell to a neighbour, given the
/// [`COST`] and [`CLOSED`] bits of each.
fn tight_moves(direction: Direction) -> [u8; 8] {
    let is_tight = |from: u8, to: u8| (from + u8::from(to & CLOSED != 0)) & COST == to & COST;
    std::array::from_fn(|here| {
        let fits = |&there: &u8| match direction {
            Direction::Forward => is_tight(here as u8, there),
            Direction::Backward => is_tight(there, here as u8),
        };
        (0..8).filter(fits).fold(0, |bits, there| bits | 1 << there)
    })
}

/// The arrow that leads back along another.
const fn opposite(arrow: usize) -> u8 {
    (arrow as u8 + 4) % 8
}

impl Map<'_> {
    /// Gives cells their arrows towards the nearest seed, until it finds a target. Returns its index.
    pub fn find_shortest(
        &mut self,
        seeds: &Places,
        direction: Direction,
        moves: Moves,
    ) -> Result<Option<usize>> {
        let mut queue = std::mem::take(&mut self.pages.queue);
        queue.clear();
        self.for_each_index(seeds, |map, index| {
            if map.pages.bytes[index] & MARK == 0 {
                map.pages.bytes[index] |= mark(STOP);
                queue.push(index);
            }
        })?;
        let found = match moves {
            Moves::Straight => self.breadth_first(&mut queue, tight_moves(direction)),
            _ => self.by_two_queues(&queue, tight_moves(direction), moves == Moves::Squeeze),
        };
        self.pages.queue = queue;
        found
    }

    /// The search with straight moves. All are equally long, so a cell is final when it is first seen.
    ///
    /// ```text
    /// take a cell off the queue, and stop if it is a target
    /// for each of its four neighbours that has no mark and is a tight move away:
    ///     mark it with the arrow back, and queue it
    /// ```
    fn breadth_first(&mut self, queue: &mut Vec<usize>, tight: [u8; 8]) -> Result<Option<usize>> {
        /// The least byte that has a mark.
        const MARKED: u8 = mark(0);
        /// Multiplying a byte by this repeats it [`TARGET`] bits higher.
        const WITH_OR_WITHOUT_TARGET: u32 = 1 | 1 << TARGET;

        let mut head = 0;
        let mut tail = queue.len();
        let down = 1 << self.col_bits;
        while head < tail {
            if tail + 4 > queue.len() {
                // Out of room: drop the cells that are done.
                progress::advance(head)?;
                queue.copy_within(head..tail, 0);
                tail -= head;
                head = 0;
                memory::extend_zeroed(queue, 2 * tail + 256, 0)?;
            }
            let index = queue[head];
            head += 1;
            let here = self.pages.bytes[index];
            if here & TARGET != 0 {
                return Ok(Some(index));
            }
            let around = if self.is_inner(index) {
                [index + 1, index + down, index - 1, index - down]
            } else {
                [
                    self.neighbour(index, 0)?,
                    self.neighbour(index, 2)?,
                    self.neighbour(index, 4)?,
                    self.neighbour(index, 6)?,
                ]
            };
            // Bit `byte` of this says whether a neighbour with that byte is taken. The bits from `MARKED` on
            // are 0, so one shift tests both for a mark and for a tight move.
            let fitting = u32::from(tight[usize::from(here & (COST | CLOSED))]) * WITH_OR_WITHOUT_TARGET;
            let bytes = self.pages.bytes.as_mut_slice();
            let free = &mut queue[tail..tail + 4];
            let mut added = 0;
            for (side, next) in around.into_iter().enumerate() {
                let is_new = (fitting >> bytes[next].min(MARKED) & 1) as u8;
                // No branch: -1 keeps the mark and 0 drops it, and the next store overwrites an
                // unwanted cell.
                bytes[next] |= is_new.wrapping_neg() & mark(opposite(2 * side));
                free[added % 4] = next;
                added += usize::from(is_new);
            }
            tail += added;
        }
        Ok(None)
    }

    /// The search with diagonal moves: Dijkstra's algorithm. Cells come out in order of length, so the offers
    /// made by one kind of move are in order too, and a queue for each kind is as good as a heap.
    ///
    /// ```text
    /// take the shorter of the two queues' first offers, and skip it if its cell is final
    /// mark the cell with the offer's arrow, and stop if it is a target
    /// offer each neighbour that is a tight move away, unless it has as good an offer already
    /// ```
    fn by_two_queues(&mut self, seeds: &[usize], tight: [u8; 8], squeeze: bool) -> Result<Option<usize>> {
        // 1 and √2. With 64 bits after the point, sums of these compare as the true lengths do.
        const LENGTHS: [u128; 2] = [1 << 64, 0x1_6a09_e667_f3bc_c909];
        // Marks of a cell that waits in the straight or the diagonal queue. No later offer of the same kind
        // is shorter, and after a straight one none is.
        const OFFERED: [u8; 2] = [mark(VOID + 1), mark(VOID + 2)];

        // An offer is a length, a cell and its arrow back. Queue 0 is for straight moves, and 1 for diagonal.
        let mut queues: [VecDeque<(u128, usize, u8)>; 2] = Default::default();
        for &seed in seeds {
            self.pages.bytes[seed] = self.pages.bytes[seed] & !MARK | OFFERED[0];
            queues[0].push_back((0, seed, STOP));
        }
        let mut ticker = Ticker::new();
        loop {
            let first = |kind: usize| queues[kind].front().map_or(u128::MAX, |offer| offer.0);
            let Some((length, index, arrow)) = queues[usize::from(first(1) < first(0))].pop_front() else {
                return Ok(None);
            };
            let here = self.pages.bytes[index];
            if !OFFERED.contains(&(here & MARK)) {
                continue;
            }
            self.pages.bytes[index] = here & !MARK | mark(arrow);
            if here & TARGET != 0 {
                return Ok(Some(index));
            }
            ticker.tick()?;
            let mut around = [0; 8];
            for (arrow, next) in around.iter_mut().enumerate() {
                *next = self.neighbour(index, arrow)?;
            }
            let bytes = &mut self.pages.bytes;
            for (arrow, &next) in around.iter().enumerate() {
                let there = bytes[next];
                let kind = arrow % 2;
                let is_better = there & MARK == 0 || (kind == 0 && there & MARK == OFFERED[1]);
                let is_tight =
                    tight[usize::from(here & (COST | CLOSED))] >> (there & (COST | CLOSED)) & 1 != 0;
                // Whether both cells beside a diagonal move are open.
                let is_clear = || (bytes[around[arrow - 1]] | bytes[around[(arrow + 1) % 8]]) & CLOSED == 0;
                if is_better && is_tight && (kind == 0 || squeeze || is_clear()) {
                    bytes[next] = there & !MARK | OFFERED[kind];
                    queues[kind].push_back((length + LENGTHS[kind], next, opposite(arrow)));
                }
            }
        }
    }
}
