//! Finds the part of a rectangle that holds a cell.

use crate::{Cell, Error, Rect, Result};

/// A rectangle that is cut into rows and columns of parts. These are numbered in row order.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Parts {
    /// The first row of each row of parts, and then the row after the last.
    tops: Vec<usize>,
    /// The same for the columns.
    lefts: Vec<usize>,
}

impl Parts {
    /// Square parts of one size, but for those at the far sides.
    pub fn squares(area: Rect, side: usize) -> Self {
        let cuts = |first: usize, end: usize| (first..end).step_by(side).chain([end]).collect();
        Self { tops: cuts(area.top, area.bottom()), lefts: cuts(area.left, area.right()) }
    }

    /// Refuses areas that are not the parts of one rectangle, in row order.
    pub fn of(areas: &[Rect]) -> Result<Self> {
        let (first, last) = areas.first().zip(areas.last()).unzip();
        let (first, last) = (first.copied().unwrap_or_default(), last.copied().unwrap_or_default());
        let tops = areas.iter().filter(|area| area.left == first.left).map(|area| area.top);
        let lefts = areas.iter().filter(|area| area.top == first.top).map(|area| area.left);
        let parts = Self {
            tops: tops.chain([last.bottom()]).collect(),
            lefts: lefts.chain([last.right()]).collect(),
        };
        let is_sorted = parts.tops.is_sorted() && parts.lefts.is_sorted();
        if is_sorted && !areas.is_empty() && parts.areas().eq(areas.iter().copied()) {
            return Ok(parts);
        }
        Err(Error::argument("the blocks do not make up a rectangle, in row order"))
    }

    pub fn len(&self) -> usize {
        (self.tops.len() - 1) * self.across()
    }

    /// About how many slots the parts have in all: two for each cell along a cut.
    pub fn slots(&self) -> usize {
        let whole = self.whole();
        2 * ((self.tops.len() - 2) * whole.cols + (self.across() - 1) * whole.rows)
    }

    /// The parts in one row of them.
    pub fn across(&self) -> usize {
        self.lefts.len() - 1
    }

    /// The cells of all parts.
    pub fn whole(&self) -> Rect {
        let (top, left) = (self.tops[0], self.lefts[0]);
        Rect { top, left, rows: self.tops[self.tops.len() - 1] - top, cols: self.lefts[self.across()] - left }
    }

    pub fn area(&self, part: usize) -> Rect {
        self.area_at(part / self.across(), part % self.across())
    }

    pub fn areas(&self) -> impl ExactSizeIterator<Item = Rect> {
        (0..self.len()).map(|part| self.area(part))
    }

    /// The part that holds a cell, and its area.
    #[inline]
    pub fn find(&self, cell: Cell) -> Option<(usize, Rect)> {
        let among = |cuts: &[usize], line: usize| {
            cuts.partition_point(|&cut| cut <= line).checked_sub(1).filter(|&nth| nth + 1 < cuts.len())
        };
        let (down, across) = (among(&self.tops, cell.row)?, among(&self.lefts, cell.col)?);
        Some((down * self.across() + across, self.area_at(down, across)))
    }

    /// A part, and those that touch it.
    pub fn around(&self, part: usize) -> impl Iterator<Item = usize> + use<> {
        let near = |nth: usize, cuts: &[usize]| nth.saturating_sub(1)..(nth + 2).min(cuts.len() - 1);
        let across = self.across();
        let cols = near(part % across, &self.lefts);
        near(part / across, &self.tops).flat_map(move |row| cols.clone().map(move |col| row * across + col))
    }

    #[inline]
    fn area_at(&self, down: usize, across: usize) -> Rect {
        let (top, left) = (self.tops[down], self.lefts[across]);
        Rect { top, left, rows: self.tops[down + 1] - top, cols: self.lefts[across + 1] - left }
    }
}
