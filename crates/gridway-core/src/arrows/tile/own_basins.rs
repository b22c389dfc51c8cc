//! The basins within one tile, as if each path ended where it leaves.

use super::{Table, Tile};
use crate::arrows::STOP;
use crate::window::Window;
use crate::{Cell, InstructionSet, Shape};

/// Stands at a root until that has its number.
const UNNUMBERED: u16 = u16::MAX;

/// Numbers the basins of tile after tile. The arrows must hold no loop.
pub(crate) struct OwnBasins {
    tile: Tile,
    numbers: Box<Table<u16>>,
    /// How many numbers belong to basins that hold a cell of the border. These come first, and 0 is among them.
    pub on_border: usize,
    /// How many numbers there are in all.
    pub count: usize,
}

impl OwnBasins {
    pub fn new(set: InstructionSet, grid: Shape) -> Self {
        Self { tile: Tile::new(set, grid), numbers: Table::boxed(), on_border: 0, count: 0 }
    }

    /// Numbers the basins of a window, which is one tile. Void cells get 0, and so do the cells that are seen to
    /// escape and those that end on one of the `stops`.
    pub fn find(&mut self, window: &Window<'_, u8>, stops: impl Iterator<Item = Cell>) {
        let Self { tile, numbers, .. } = self;
        tile.load(window, window.area, std::iter::empty());
        tile.link();
        tile.list_ends(&[]);
        numbers.0[..tile.len].fill(0);
        for &end in tile.list.as_slice() {
            numbers[end] = if tile.tables.codes[end] == STOP { UNNUMBERED } else { 0 };
        }
        tile.exit_indices().for_each(|exit| numbers[exit] = UNNUMBERED);
        stops.for_each(|stop| numbers[tile.index(stop)] = 0);

        let mut number = |root: u16, count: u16| {
            let is_new = numbers[root] == UNNUMBERED;
            numbers[root] = std::hint::select_unpredictable(is_new, count, numbers[root]);
            count + u16::from(is_new)
        };
        let on_border = tile.slots.iter().fold(1, |count, slot| number(tile.root(slot.0), count));
        let count = tile.list.as_slice().iter().fold(on_border, |count, &end| number(end, count));
        (self.on_border, self.count) = (on_border.into(), count.into());
        tile.spread(numbers, |number, _| number);
    }

    /// The numbers of the cells, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        let area = self.tile.area;
        self.numbers.0.chunks(self.tile.stride()).take(area.rows).map(move |row| &row[..area.cols])
    }

    /// The cells whose arrows lead into other tiles, with those arrows.
    pub fn exits(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.tile.exits.iter().map(|exit| (self.tile.border.cell(exit.slot as usize), exit.arrow as u8))
    }
}
