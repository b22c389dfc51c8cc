//! The search by length over tight moves.

use std::collections::VecDeque;

use super::map::{CLOSED, COST, MARK, Map, TARGET, mark};
use crate::arrows::{STOP, VOID};
use crate::walls::{Moves, Places};
use crate::{Result, memory};

/// Whether the search follows the moves of a path, or goes against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// For each cost and kind of a cell: a bit for each cost and kind of neighbour to which a move is tight.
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
    /// Gives cells their arrows towards the nearest root, until it finds a target.
    pub fn search(&mut self, roots: &Places, direction: Direction, moves: Moves) -> Result<Option<usize>> {
        let mut queue = std::mem::take(&mut self.pages.queue);
        queue.clear();
        self.for_places(roots, |map, place| {
            if map.pages.bytes[place] & MARK == 0 {
                map.pages.bytes[place] |= mark(STOP);
                queue.push(place);
            }
        })?;
        let found = match moves {
            Moves::Straight => self.breadth_first(&mut queue, tight_moves(direction)),
            _ => self.by_two_queues(&queue, tight_moves(direction), moves == Moves::Squeeze),
        };
        self.pages.queue = queue;
        found
    }

    /// All moves are equally long, so a cell is final when it is first seen.
    fn breadth_first(&mut self, queue: &mut Vec<usize>, tight: [u8; 8]) -> Result<Option<usize>> {
        let (mut head, mut tail, down) = (0, queue.len(), 1 << self.col_bits);
        while head < tail {
            if tail + 4 > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                memory::extend_zeroed(queue, 2 * tail + 256, 0)?;
            }
            let place = queue[head];
            head += 1;
            let here = self.pages.bytes[place];
            if here & TARGET != 0 {
                return Ok(Some(place));
            }
            let around = if self.is_inner(place) {
                [place + 1, place + down, place - 1, place - down]
            } else {
                [
                    self.neighbour(place, 0)?,
                    self.neighbour(place, 2)?,
                    self.neighbour(place, 4)?,
                    self.neighbour(place, 6)?,
                ]
            };
            // With or without the target's bit; a byte with any mark shifts past them all.
            let fitting = u32::from(tight[usize::from(here & (COST | CLOSED))]) * 0x0101;
            let (bytes, free) = (self.pages.bytes.as_mut_slice(), &mut queue[tail..tail + 4]);
            let mut added = 0;
            for (index, next) in around.into_iter().enumerate() {
                let is_new = (fitting >> bytes[next].min(16) & 1) as u8;
                bytes[next] |= is_new.wrapping_neg() & mark(opposite(2 * index));
                free[added % 4] = next;
                added += usize::from(is_new);
            }
            tail += added;
        }
        Ok(None)
    }

    /// Dijkstra's algorithm. With two lengths of move, a queue for each is as good as a heap.
    fn by_two_queues(&mut self, roots: &[usize], tight: [u8; 8], squeeze: bool) -> Result<Option<usize>> {
        // With 64 bits after the point, sums of these compare as the true lengths do.
        const LENGTHS: [u128; 2] = [1 << 64, 0x1_6a09_e667_f3bc_c909];
        // Marks of a cell that waits in the straight or the diagonal queue. No later offer of the same kind
        // is shorter, and after a straight one none is.
        const OFFERED: [u8; 2] = [mark(VOID + 1), mark(VOID + 2)];

        let mut queues: [VecDeque<(u128, usize, u8)>; 2] = Default::default();
        for &root in roots {
            self.pages.bytes[root] = self.pages.bytes[root] & !MARK | OFFERED[0];
            queues[0].push_back((0, root, STOP));
        }
        loop {
            let first = |kind: usize| queues[kind].front().map_or(u128::MAX, |offer| offer.0);
            let Some((length, place, arrow)) = queues[usize::from(first(1) < first(0))].pop_front() else {
                return Ok(None);
            };
            let here = self.pages.bytes[place];
            if !OFFERED.contains(&(here & MARK)) {
                continue;
            }
            self.pages.bytes[place] = here & !MARK | mark(arrow);
            if here & TARGET != 0 {
                return Ok(Some(place));
            }
            let mut around = [0; 8];
            for (arrow, next) in around.iter_mut().enumerate() {
                *next = self.neighbour(place, arrow)?;
            }
            let bytes = &mut self.pages.bytes;
            for (arrow, &next) in around.iter().enumerate() {
                let (there, kind) = (bytes[next], arrow % 2);
                let is_better = there & MARK == 0 || (kind == 0 && there & MARK == OFFERED[1]);
                let is_tight =
                    tight[usize::from(here & (COST | CLOSED))] >> (there & (COST | CLOSED)) & 1 != 0;
                let is_clear = || (bytes[around[arrow - 1]] | bytes[around[(arrow + 1) % 8]]) & CLOSED == 0;
                if is_better && is_tight && (kind == 0 || squeeze || is_clear()) {
                    bytes[next] = there & !MARK | OFFERED[kind];
                    queues[kind].push_back((length + LENGTHS[kind], next, opposite(arrow)));
                }
            }
        }
    }
}
