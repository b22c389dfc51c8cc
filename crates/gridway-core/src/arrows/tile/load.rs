//! Copies a tile out of the grid, and marks the arrows that lead to no cell of it.

use fearless_simd::{prelude::*, u8x64};

use super::{ESCAPE, EXIT, SIDE, STRIP, Table, Tile};
use crate::arrows::boundary::{Border, Exit};
use crate::arrows::{STEPS, STOP, VOID};
use crate::simd::vectorize;
use crate::window::Window;
use crate::{Cell, Rect, memory};

// A bit for each arrow that points a certain way.
const UP: u8 = 0b1110_0000;
const DOWN: u8 = 0b0000_1110;
const LEFT: u8 = 0b0011_1000;
const RIGHT: u8 = 0b1000_0011;

impl Tile {
    /// Loads `area` of a window, with a stop in place of each of the cells in `stops`.
    pub fn load(&mut self, window: &Window<'_, u8>, area: Rect, stops: impl Iterator<Item = Cell>) {
        self.lay_out(area);
        vectorize!(self.set, simd => self.copy_and_mark(simd, window, stops));
    }

    /// Whether the tile suits the sweep, whose labels give a row one byte.
    pub(super) fn is_swept(&self) -> bool {
        self.set.has_shuffle() && (STRIP..=SIDE).contains(&self.area.cols) && self.area.rows <= SIDE
    }

    fn lay_out(&mut self, area: Rect) {
        let border = Border::new(area, self.grid);
        let is_new = !border.is_like(&self.border);
        (self.area, self.border) = (area, border);
        if !is_new {
            return;
        }
        self.shift = area.cols.max(if self.is_swept() { 64 } else { 1 }).next_power_of_two().ilog2();
        let len = (area.rows << self.shift).next_multiple_of(64);
        if std::mem::replace(&mut self.len, len) == 0 {
            memory::prefault(&mut self.tables.codes.0[..len]);
            memory::prefault(&mut self.tables.links.0[..len]);
            memory::prefault(&mut self.tables.words.0[..len]);
        }
        for (offset, (down, right)) in self.offsets.iter_mut().zip(STEPS) {
            *offset = ((down << self.shift) + right) as u16;
        }
        let slot = |cell: Cell| {
            let sides = [
                (cell.row == area.top, UP),
                (cell.row + 1 == area.bottom(), DOWN),
                (cell.col == area.left, LEFT),
                (cell.col + 1 == area.right(), RIGHT),
            ];
            (self.place(cell), sides.into_iter().filter(|side| side.0).fold(0, |all, side| all | side.1))
        };
        self.slots = border.cells().map(slot).collect();
    }

    #[inline(always)]
    fn copy_and_mark<S: Simd>(
        &mut self,
        simd: S,
        window: &Window<'_, u8>,
        stops: impl Iterator<Item = Cell>,
    ) {
        let (area, stride) = (self.area, self.stride());
        if area.cells() < self.len {
            self.tables.codes.0[..self.len].fill(VOID);
        }
        let mut highest = u8x64::splat(simd, 0);
        for (index, run) in window.runs(area, stride).enumerate() {
            let codes = &mut self.tables.codes.0[index * stride..][..run.len()];
            let ((vectors, rest), (to_vectors, to_rest)) = (run.as_chunks(), codes.as_chunks_mut());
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
        self.has_ends = highest >= STOP;
        for cell in stops {
            let place = self.place(cell);
            (self.tables.codes[place], self.has_ends) = (STOP, true);
        }
        self.mark_escapes();
        self.mark_exits();
        if highest >= VOID {
            self.mark_steps_into_void();
        }
    }

    #[inline(always)]
    fn mark_escapes(&mut self) {
        let (area, stride) = (self.area, self.stride());
        let sides = [
            (area.top == 0, UP, 0, 1, area.cols),
            (area.bottom() == self.grid.rows, DOWN, (area.rows - 1) * stride, 1, area.cols),
            (area.left == 0, LEFT, 0, stride, area.rows),
            (area.right() == self.grid.cols, RIGHT, area.cols - 1, stride, area.rows),
        ];
        for (on_edge, leaving, first, step, len) in sides {
            self.has_ends |= on_edge;
            let mark = |code: &mut u8| *code = if is_among(*code, leaving) { ESCAPE } else { *code };
            match (on_edge, step) {
                (false, _) => {}
                (true, 1) => self.tables.codes.0[first..][..len].iter_mut().for_each(mark),
                (true, _) => self.tables.codes.0[first..].iter_mut().step_by(step).take(len).for_each(mark),
            }
        }
    }

    #[inline(always)]
    fn mark_exits(&mut self) {
        self.exits.resize(self.slots.len(), Exit::default());
        let (codes, exits, mut count) = (&mut self.tables.codes, self.exits.as_mut_slice(), 0);
        for (slot, &(place, leaving)) in (0..).zip(&self.slots) {
            let leaves = is_among(codes[place], leaving);
            exits[count] = Exit { slot, arrow: codes[place].into(), mass: 0.0 };
            codes[place] = std::hint::select_unpredictable(leaves, EXIT, codes[place]);
            count += usize::from(leaves);
        }
        self.exits.truncate(count);
    }

    #[inline(always)]
    fn mark_steps_into_void(&mut self) {
        self.tables.bytes.0[..self.len].copy_from_slice(&self.tables.codes.0[..self.len]);
        for arrow in 0..STOP {
            let offset = self.signed_offset(arrow);
            for (code, &target) in shifted(&mut self.tables.codes, &self.tables.bytes, self.len, offset) {
                *code = if (*code == arrow) & (target == VOID) { ESCAPE } else { *code };
            }
        }
    }

    #[inline(always)]
    pub(super) fn signed_offset(&self, arrow: u8) -> isize {
        let (down, right) = STEPS[usize::from(arrow)];
        (down << self.shift) + right
    }
}

#[inline(always)]
fn is_among(code: u8, arrows: u8) -> bool {
    u16::from(arrows) >> (code & 15) & 1 != 0
}

/// Pairs each of the first `len` places of `here` with the place `offset` further on in `there`.
#[inline(always)]
pub(super) fn shifted<'a>(
    here: &'a mut Table<u8>,
    there: &'a Table<u8>,
    len: usize,
    offset: isize,
) -> impl Iterator<Item = (&'a mut u8, &'a u8)> {
    let gap = offset.unsigned_abs().min(len);
    let (skip_here, skip_there) = if offset < 0 { (gap, 0) } else { (0, gap) };
    here.0[skip_here..len].iter_mut().zip(&there.0[skip_there..len])
}
