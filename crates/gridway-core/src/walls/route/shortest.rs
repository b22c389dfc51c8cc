//! The search by length over tight moves.

use std::collections::VecDeque;

use super::map::{CLOSED, COST, MARK, Map, TARGET, mark};
use super::residues::Direction;
use crate::arrows::{STEPS, STOP, VOID};
use crate::ticker::Ticker;
use crate::walls::exits::opposite;
use crate::walls::octile::{self, DIAGONAL, STRAIGHT};
use crate::walls::{Moves, Places};
use crate::{Cell, Result, memory, progress};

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

/// The least byte that has a mark.
const MARKED: u8 = mark(0);

/// Bit `byte` of this says whether the search may take a neighbour with that byte. The bits from [`MARKED`] on are
/// 0, so one shift tests both for a mark and for a tight move.
#[inline(always)]
fn fitting(tight: [u8; 8], here: u8) -> u32 {
    /// Multiplying a byte by this repeats it [`TARGET`] bits higher.
    const WITH_OR_WITHOUT_TARGET: u32 = 1 | 1 << TARGET;
    u32::from(tight[usize::from(here & (COST | CLOSED))]) * WITH_OR_WITHOUT_TARGET
}

impl Map<'_> {
    /// Gives cells their arrows towards the nearest seed, until it finds a target. Returns its index.
    ///
    /// Between one seed and one target, it heads for that `aim`.
    pub fn find_shortest(
        &mut self,
        seeds: &Places,
        aim: Option<Cell>,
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
        let tight = tight_moves(direction);
        let found = match (moves, aim) {
            (Moves::Straight, None) => self.breadth_first(&mut queue, tight),
            (Moves::Straight, Some(aim)) => self.by_detours(&mut queue, tight, aim),
            _ => self.by_queues(&queue, tight, aim, moves),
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
        let mut head = 0;
        let mut tail = queue.len();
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
            let around = self.straight_neighbours(index)?;
            let fitting = fitting(tight, here);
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

    /// The search with straight moves and an aim. Each move either nears the aim or is a detour, so the shortest
    /// path is the one with the fewest detours (Hadlock, 1977).
    ///
    /// ```text
    /// take the newest cell of those with the fewest detours, and stop if it is a target
    /// mark and stack its neighbours that are nearer to the aim, and put the others off
    /// when the stack is empty, mark and stack those that were put off and still have no mark
    /// ```
    fn by_detours(&mut self, stack: &mut Vec<usize>, tight: [u8; 8], aim: Cell) -> Result<Option<usize>> {
        // Each is an index times 4, plus the side by which it was reached.
        let mut put_off: Vec<usize> = Vec::new();
        let mut ticker = Ticker::new();
        while !stack.is_empty() {
            while let Some(index) = stack.pop() {
                let here = self.pages.bytes[index];
                if here & TARGET != 0 {
                    return Ok(Some(index));
                }
                ticker.tick()?;
                let around = self.straight_neighbours(index)?;
                let fitting = fitting(tight, here);
                let bytes = self.pages.bytes.as_slice();
                let mut sides = (0..4)
                    .fold(0, |sides, side| sides | (fitting >> bytes[around[side]].min(MARKED) & 1) << side);
                let cell = self.cell(index);
                let is_nearer =
                    [cell.col < aim.col, cell.row < aim.row, cell.col > aim.col, cell.row > aim.row];
                memory::reserve(stack, 4)?;
                memory::reserve(&mut put_off, 4)?;
                while sides != 0 {
                    let side = sides.trailing_zeros() as usize % 4;
                    sides &= sides - 1;
                    if is_nearer[side] {
                        self.pages.bytes[around[side]] |= mark(opposite(2 * side));
                        stack.push(around[side]);
                    } else {
                        put_off.push(4 * around[side] + side);
                    }
                }
            }
            memory::reserve(stack, put_off.len())?;
            for (index, side) in put_off.drain(..).map(|entry| (entry / 4, entry % 4)) {
                if self.pages.bytes[index] < MARKED {
                    self.pages.bytes[index] |= mark(opposite(2 * side));
                    stack.push(index);
                }
            }
        }
        Ok(None)
    }

    /// The search with diagonal moves: A*, or with no aim Dijkstra's algorithm. A move can raise the length that a
    /// path promises by only a few amounts, its **rise**. Cells come out in order of promise, so the offers of each
    /// rise are in order too, and a queue for each is as good as a heap.
    ///
    /// ```text
    /// take a cell that was reached with no rise; or else the best of the queues' first offers, unless its cell is
    ///     final, and mark the cell with the offer's arrow
    /// stop if it is a target
    /// offer each neighbour that is a tight move away, unless it has as good an offer already
    /// ```
    fn by_queues(
        &mut self,
        seeds: &[usize],
        tight: [u8; 8],
        aim: Option<Cell>,
        moves: Moves,
    ) -> Result<Option<usize>> {
        /// The mark of a cell that waits in the first queue. Those of the others follow. No later offer of the same
        /// or a greater rise is better.
        const OFFERED: u8 = mark(VOID);
        const QUEUES: usize = 5;
        let rises: &[u64] = match aim {
            Some(_) => {
                &[2 * STRAIGHT - DIAGONAL, 2 * (DIAGONAL - STRAIGHT), DIAGONAL, 2 * STRAIGHT, 2 * DIAGONAL]
            }
            None => &[STRAIGHT, DIAGONAL],
        };
        let waits_in = |byte: u8| usize::from((byte & MARK).wrapping_sub(OFFERED) >> 4);
        let left = |cell: Cell| aim.map_or(0, |aim| octile::between(cell, aim, moves));

        // An offer is a promise, a cell and its arrow back.
        let mut queues: [VecDeque<(u64, usize, u8)>; QUEUES] = Default::default();
        let mut finals = memory::collect(seeds.iter().rev().copied())?;
        let mut promise = 0;
        let mut ticker = Ticker::new();
        loop {
            let Some(index) = finals.pop() else {
                let best = queues[..rises.len()]
                    .iter_mut()
                    .min_by_key(|queue| queue.front().map_or(u64::MAX, |offer| offer.0));
                let Some((offered, index, arrow)) = best.and_then(VecDeque::pop_front) else {
                    return Ok(None);
                };
                if waits_in(self.pages.bytes[index]) < QUEUES {
                    self.pages.bytes[index] = self.pages.bytes[index] & !MARK | mark(arrow);
                    promise = offered;
                    finals.push(index);
                }
                continue;
            };
            let here = self.pages.bytes[index];
            if here & TARGET != 0 {
                return Ok(Some(index));
            }
            ticker.tick()?;
            memory::reserve(&mut finals, 8)?;
            let cell = self.cell(index);
            let around = self.neighbours(index)?;
            let bytes = &mut self.pages.bytes;
            for (arrow, &next) in around.iter().enumerate() {
                let there = bytes[next];
                let is_free = there < MARKED || waits_in(there) < QUEUES;
                let is_tight =
                    tight[usize::from(here & (COST | CLOSED))] >> (there & (COST | CLOSED)) & 1 != 0;
                // Whether both cells beside a diagonal move are open.
                let is_clear = || (bytes[around[arrow - 1]] | bytes[around[(arrow + 1) % 8]]) & CLOSED == 0;
                if !(is_free && is_tight && (arrow % 2 == 0 || moves == Moves::Squeeze || is_clear())) {
                    continue;
                }
                let rise = [STRAIGHT, DIAGONAL][arrow % 2] + left(cell.moved(STEPS[arrow])) - left(cell);
                let queue = rises.iter().filter(|&&other| other < rise).count();
                if rise == 0 {
                    bytes[next] = there & !MARK | mark(opposite(arrow));
                    finals.push(next);
                } else if queue < waits_in(there) {
                    debug_assert_eq!(rises[queue], rise);
                    bytes[next] = there & !MARK | (OFFERED + ((queue as u8) << 4));
                    memory::check_growth::<(u64, usize, u8)>(queues[queue].len(), queues[queue].capacity())?;
                    queues[queue].push_back((promise + rise, next, opposite(arrow)));
                }
            }
        }
    }
}
