//! Copies a tile out of the grid, and marks the arrows that lead to no cell of it.
//!
//! Afterwards every arrow that is left points at a cell of the tile that is not void, so no kernel needs to
//! check where a step lands.

use fearless_simd::{prelude::*, u8x64};

use super::{CAPACITY, CODE_BITS, ESCAPE, EXIT, SIDE, SPAN, STRIP, Table, Tile};
use crate::arrows::boundary::{Border, Exit};
use crate::arrows::{STEPS, STOP, VOID};
use crate::simd::vectorize;
use crate::window::Window;
use crate::{Cell, Rect, memory};

// Sets of arrows, as bit `code` for each: those that point up, down, left and right, diagonals included.
const UP: u8 = 0b1110_0000;
const DOWN: u8 = 0b0000_1110;
const LEFT: u8 = 0b0011_1000;
const RIGHT: u8 = 0b1000_0011;

const ROWS_AHEAD: usize = 8;

impl Tile {
    /// Loads `area` of a window, with a stop in place of each of the cells in `stops`.
    pub fn load(&mut self, window: &Window<'_, u8>, area: Rect, stops: impl Iterator<Item = Cell>) {
        self.lay_out(area);
        vectorize!(self.set, simd => self.copy_and_mark(simd, window, stops));
        debug_assert!(
            self.slots.iter().all(|&(index, leaving)| !is_among(self.tables.codes[index], leaving)),
            "no arrow leaves the tile"
        );
    }

    /// Whether the tile suits the sweep, whose labels give a row one byte.
    pub(super) fn is_swept(&self) -> bool {
        self.set.has_shuffle() && (STRIP..=SIDE).contains(&self.area.cols) && self.area.rows <= SIDE
    }

    /// Works out the indices and slots for an area. Most tiles are like the last, and keep them.
    fn lay_out(&mut self, area: Rect) {
        let border = Border::new(area, self.grid);
        let is_new = !border.is_like(&self.border);
        self.area = area;
        self.border = border;
        if !is_new {
            return;
        }
        // The sweep needs each row to be whole spans.
        self.shift = area.cols.max(if self.is_swept() { SPAN } else { 1 }).next_power_of_two().ilog2();
        let len = (area.rows << self.shift).next_multiple_of(SPAN);
        debug_assert!(len <= CAPACITY, "{area:?} is too large for a tile");
        // The first tile touches the tables for the first time.
        if std::mem::replace(&mut self.len, len) == 0 {
            memory::prefault(&mut self.tables.codes.0[..len]);
            memory::prefault(&mut self.tables.links.0[..len]);
            memory::prefault(&mut self.tables.words.0[..len]);
        }
        for (delta, (down, right)) in self.deltas.iter_mut().zip(STEPS) {
            *delta = ((down << self.shift) + right) as u16;
        }
        let slot = |cell: Cell| {
            let sides = [
                (cell.row == area.top, UP),
                (cell.row + 1 == area.bottom(), DOWN),
                (cell.col == area.left, LEFT),
                (cell.col + 1 == area.right(), RIGHT),
            ];
            (self.index(cell), sides.into_iter().filter(|side| side.0).fold(0, |all, side| all | side.1))
        };
        self.slots = border.cells().map(slot).collect();
    }

    /// Copies the codes, and replaces the arrows that escape or exit.
    #[inline(always)]
    fn copy_and_mark<S: Simd>(
        &mut self,
        simd: S,
        window: &Window<'_, u8>,
        stops: impl Iterator<Item = Cell>,
    ) {
        let area = self.area;
        let stride = self.stride();
        if area.cells() < self.len {
            self.tables.codes.0[..self.len].fill(VOID);
        }
        // Copy a span at a time, and keep the highest code in each lane on the way. Stops and void have the
        // highest codes, so that tells whether there are any, without a second pass.
        let mut highest = u8x64::splat(simd, 0);
        // The processor foresees no row of a tile, since each lies on a page of its own.
        let mut ahead = window.runs(area, stride).skip(ROWS_AHEAD);
        for (row, run) in window.runs(area, stride).enumerate() {
            ahead.next().into_iter().flat_map(|run| run.iter().step_by(SPAN)).for_each(memory::prefetch);
            let codes = &mut self.tables.codes.0[row * stride..][..run.len()];
            let (vectors, rest) = run.as_chunks();
            let (to_vectors, to_rest) = codes.as_chunks_mut();
            for (from, to) in vectors.iter().zip(to_vectors) {
                highest = highest.max(u8x64::load_array_ref(simd, from));
                *to = *from;
            }
            if !rest.is_empty() {
                to_rest.copy_from_slice(rest);
                highest = highest.max(rest.iter().fold(0, |most, &code| code.max(most)));
            }
        }
        let highest = highest.reduce_max();
        debug_assert!(highest <= VOID, "{highest} is no code of an arrow grid");
        self.has_ends = highest >= STOP;
        self.has_void = highest >= VOID;
        for cell in stops {
            let index = self.index(cell);
            self.tables.codes[index] = STOP;
            self.has_ends = true;
        }
        self.mark_escapes();
        self.mark_exits();
        if self.has_void {
            self.mark_steps_into_void();
        }
    }

    /// Marks the arrows that step off the grid, along each side of the tile that lies on the grid's edge.
    #[inline(always)]
    fn mark_escapes(&mut self) {
        let area = self.area;
        let stride = self.stride();
        // Whether it is on the edge, the arrows that cross it, and its cells: the first, their spacing,
        // how many.
        let sides = [
            (area.top == 0, UP, 0, 1, area.cols),
            (area.bottom() == self.grid.rows, DOWN, (area.rows - 1) * stride, 1, area.cols),
            (area.left == 0, LEFT, 0, stride, area.rows),
            (area.right() == self.grid.cols, RIGHT, area.cols - 1, stride, area.rows),
        ];
        for (on_edge, leaving, first, spacing, len) in sides {
            self.has_ends |= on_edge;
            let mark = |code: &mut u8| *code = if is_among(*code, leaving) { ESCAPE } else { *code };
            // A row has an arm of its own, which becomes vector code.
            match (on_edge, spacing) {
                (false, _) => {}
                (true, 1) => self.tables.codes.0[first..][..len].iter_mut().for_each(mark),
                (true, _) => {
                    self.tables.codes.0[first..].iter_mut().step_by(spacing).take(len).for_each(mark)
                }
            }
        }
    }

    /// Marks and lists the arrows that step into other tiles. Each slot is written down as an exit, and
    /// overwritten by the next unless it is one.
    #[inline(always)]
    fn mark_exits(&mut self) {
        self.exits.resize(self.slots.len(), Exit::default());
        let codes = &mut self.tables.codes;
        let exits = self.exits.as_mut_slice();
        let mut count = 0;
        for (slot, &(index, leaving)) in (0..).zip(&self.slots) {
            let leaves = is_among(codes[index], leaving);
            exits[count] = Exit { slot, arrow: codes[index].into(), mass: 0.0 };
            codes[index] = std::hint::select_unpredictable(leaves, EXIT, codes[index]);
            count += usize::from(leaves);
        }
        self.exits.truncate(count);
    }

    /// Marks the arrows that step into a void cell of the tile.
    ///
    /// ```text
    /// for each of the eight arrows:
    ///     lay a copy of the codes over them, shifted by that arrow's step
    ///     a cell that holds the arrow, and lies under void, escapes
    /// ```
    ///
    /// The eight passes vectorise, which one pass with a look-up for each cell would not.
    #[inline(always)]
    fn mark_steps_into_void(&mut self) {
        self.tables.bytes.0[..self.len].copy_from_slice(&self.tables.codes.0[..self.len]);
        for arrow in 0..STOP {
            let delta = self.signed_delta(arrow);
            for (code, &target) in shifted(&mut self.tables.codes, &self.tables.bytes, self.len, delta) {
                *code = if (*code == arrow) & (target == VOID) { ESCAPE } else { *code };
            }
        }
    }

    /// What an arrow adds to a cell's index.
    #[inline(always)]
    pub(super) fn signed_delta(&self, arrow: u8) -> isize {
        let (down, right) = STEPS[usize::from(arrow)];
        (down << self.shift) + right
    }
}

/// Whether a code is in a set of arrows, such as [`UP`].
#[inline(always)]
fn is_among(code: u8, arrows: u8) -> bool {
    u16::from(arrows) >> (code & CODE_BITS) & 1 != 0
}

/// Pairs each of the first `len` indices of `here` with the index `delta` further on in `there`.
#[inline(always)]
pub(super) fn shifted<'a>(
    here: &'a mut Table<u8>,
    there: &'a Table<u8>,
    len: usize,
    delta: isize,
) -> impl Iterator<Item = (&'a mut u8, &'a u8)> {
    let gap = delta.unsigned_abs().min(len);
    let (skip_here, skip_there) = if delta < 0 { (gap, 0) } else { (0, gap) };
    here.0[skip_here..len].iter_mut().zip(&there.0[skip_there..len])
}
