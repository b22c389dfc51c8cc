//! The two kinds of visit to a chip: a flood by the free moves, and the detours from one.

use bytemuck::Zeroable;

use super::cutter::Cutter;
use super::{Cells, Chip, EAST, NORTH, SOUTH, WEST, beside, facing, shifted, spilled};
use crate::memory;

/// Where a chip is. The column tells without a division which side of an axis it lies on.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Site {
    pub index: usize,
    pub col: usize,
}

/// Cells of one chip that were entered at one level.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    pub site: Site,
    pub cells: Cells,
}

/// Where the axes run: along the first row of one row of chips, and the first column of one column.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    /// The index of the first chip of that row.
    pub first: usize,
    /// That column of chips.
    pub col: usize,
    /// Whether the free moves lead away from the axes.
    pub is_outward: bool,
}

/// What some visits work on, in a form that can stay in registers.
pub(super) struct Round<'a> {
    /// The chips, in row order.
    pub chips: &'a mut [Chip],
    /// What makes a chip when the search first comes to it.
    pub cutter: &'a Cutter<'a>,
    /// The chips in a row.
    pub stride: usize,
    /// What tells the free moves.
    pub axes: Axes,
    /// The chips that have waiting cells, and room for five more for each visit.
    pub queue: &'a mut [Site],
    /// How many of `queue` wait.
    pub tail: usize,
}

/// Calls a method with the two sides that a chip's free moves lead to, as constants.
macro_rules! with_free_sides {
    ($round:ident.$method:ident($site:expr $(, $cells:expr)?)) => {{
        let Axes { first, col, is_outward } = $round.axes;
        match (($site.col >= col) == is_outward, ($site.index >= first) == is_outward) {
            (true, true) => $round.$method([EAST, SOUTH], $site $(, $cells)?),
            (true, false) => $round.$method([EAST, NORTH], $site $(, $cells)?),
            (false, true) => $round.$method([WEST, SOUTH], $site $(, $cells)?),
            (false, false) => $round.$method([WEST, NORTH], $site $(, $cells)?),
        }
    }};
}

impl Round<'_> {
    /// Moves on from a chip's waiting cells, and returns them with all that they flood.
    #[inline(always)]
    pub fn flood(&mut self, site: Site) -> Cells {
        with_free_sides!(self.flood_towards(site))
    }

    /// Enters what the two moves that are not free lead to.
    #[inline(always)]
    pub fn take_detours(&mut self, flood: Flood) {
        with_free_sides!(self.take_detours_against(flood.site, flood.cells));
    }

    #[inline(always)]
    fn flood_towards(&mut self, [across, along]: [usize; 2], site: Site) -> Cells {
        let chip = &mut self.chips[site.index];
        let room = [chip.ways[across] & chip.fresh, chip.ways[along] & chip.fresh];
        let mut cells = std::mem::take(&mut chip.waiting);
        loop {
            for _ in 0..3 {
                cells |= shifted(cells, across) & room[0];
                cells |= shifted(cells, along) & room[1];
            }
            if (shifted(cells, across) & room[0] | shifted(cells, along) & room[1]) & !cells == 0 {
                break;
            }
        }
        chip.enter(shifted(cells, across), across);
        chip.enter(shifted(cells, along), along);
        self.spill(site, cells, across, true);
        self.spill(site, cells, along, true);
        cells
    }

    #[inline(always)]
    fn take_detours_against(&mut self, free: [usize; 2], site: Site, cells: Cells) {
        let chip = &mut self.chips[site.index];
        let (across, along) = (facing(free[0]), facing(free[1]));
        let entered = chip.enter(shifted(cells, across), across) | chip.enter(shifted(cells, along), along);
        self.wake(site, entered);
        self.spill(site, cells, across, false);
        self.spill(site, cells, along, false);
    }

    /// Takes the free moves or the detours out of a chip, given the side to which they lead within it.
    #[inline(always)]
    fn spill(&mut self, site: Site, cells: Cells, side: usize, is_free: bool) {
        if !(is_free && self.is_on_axis(site, side)) {
            self.enter_beyond(site, cells, side);
        }
        if self.is_on_axis(site, facing(side)) {
            self.enter_beyond(site, cells, facing(side));
        }
    }

    /// Whether a side of a chip lies on an axis. A move out by it leads away from the axis, though the same move within
    /// the chip leads towards it.
    #[inline(always)]
    fn is_on_axis(&self, site: Site, side: usize) -> bool {
        match side {
            WEST => site.col == self.axes.col,
            NORTH => site.index - site.col == self.axes.first,
            _ => false,
        }
    }

    #[inline(always)]
    fn enter_beyond(&mut self, site: Site, cells: Cells, side: usize) {
        let index = beside(site.index, side, self.stride, self.chips.len());
        if !self.chips[index].is_cut {
            self.cutter.cut_around(index, self.chips);
        }
        let entered = self.chips[index].enter(spilled(cells, side), side);
        self.wake(Site { index, col: site.col.wrapping_add_signed([1, 0, -1, 0][side]) }, entered);
    }

    /// Makes cells wait, and queues their chip if they are its first. That cannot be foretold, so there is no branch.
    #[inline(always)]
    pub fn wake(&mut self, site: Site, cells: Cells) {
        let waiting = &mut self.chips[site.index].waiting;
        let is_first = (*waiting == 0) & (cells != 0);
        *waiting |= cells;
        self.queue[self.tail] = site;
        self.tail += usize::from(is_first);
    }

    /// Asks the cache for a chip and its neighbours.
    #[inline(always)]
    pub fn fetch_around(&self, index: usize) {
        memory::prefetch(&self.chips[index]);
        for side in 0..4 {
            memory::prefetch(&self.chips[beside(index, side, self.stride, self.chips.len())]);
        }
    }
}
