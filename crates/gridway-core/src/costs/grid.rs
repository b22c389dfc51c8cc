//! A cost grid in memory.

use super::prices::{self, Census, Loaded, Prices, is_single};
use crate::numbers::{Number, NumberType};
use crate::walls::{Moves, Terrain, WallGrid};
use crate::window::Source;
use crate::{Cell, Error, ErrorKind, Machine, Message, Rect, Result, Shape, memory, progress};

/// From this on, an `f64` no longer holds every whole number.
pub(super) const LAST_EXACT: f64 = (1u64 << 53) as f64;
/// The least price. Half of one that is much smaller would round to 0.
const TINY: f64 = 1e-300;

/// By the bits of four cells: 1 for each that is open, and else infinity.
static FACTORS: [[f64; 4]; 16] = {
    let mut factors = [[f64::INFINITY; 4]; 16];
    let mut index = 0;
    while index < 64 {
        if (index / 4) >> (index % 4) & 1 == 1 {
            factors[index / 4][index % 4] = 1.0;
        }
        index += 1;
    }
    factors
};

/// A price above 0 for each cell. A cell whose price is infinite cannot be entered.
#[derive(Clone, Debug)]
pub struct CostGrid {
    /// The cells that can be entered are open here, and no others.
    walls: WallGrid,
    prices: Prices,
    census: Census,
    /// The price of every cell that can be entered, but for `uneven` of them.
    usual: f64,
    /// At most this many cells have another finite price. Where they were not counted it starts at twice the number of
    /// cells, so that no changes bring it to 0.
    uneven: usize,
    /// Whether any cell cannot be entered, or ever could not.
    may_have_walls: bool,
    /// The changes since the census was exact.
    changes: usize,
    /// Whether the prices came as integers, so that no sum of them may be rounded.
    is_whole: bool,
}

/// The greatest price at which no path's sum overflows.
pub(super) fn greatest_price(shape: Shape) -> f64 {
    f64::MAX / 8.0 / shape.cells() as f64
}

/// Refuses what is no price in a grid of this shape. `holder` says whose it is, as in `cell (0, 0) holds`.
pub fn check_price(price: f64, shape: Shape, holder: impl FnOnce() -> String) -> Result<()> {
    if price.is_nan() || price == f64::INFINITY || (TINY..=greatest_price(shape)).contains(&price) {
        return Ok(());
    }
    let message = Message::new(format!("{} {}", holder(), NumberType::F64.show(price)));
    let closed = |message: Message| message.each("`f64::INFINITY`", "inf", "math.inf");
    Err(if price <= 0.0 {
        let message =
            message.text(", but a cost must be above 0; use a small one for ground that is nearly free, or ");
        Error::argument(closed(message).text(" where it cannot be entered"))
    } else if price < TINY {
        Error::new(ErrorKind::Limit, message.text(", which is too small to add up; scale all costs up"))
    } else {
        let message = message.text(", so a sum of costs could overflow; scale all costs down, or use ");
        Error::new(ErrorKind::Limit, closed(message).text(" where a cell cannot be entered"))
    })
}

#[inline(always)]
pub(super) fn is_price(price: f64, greatest: f64) -> bool {
    (price >= TINY) & (price <= greatest) | (price == f64::INFINITY)
}

impl CostGrid {
    /// Reads a source of valid prices, on all cores. `are_single` promises that an `f32` holds each exactly.
    pub fn from_source(source: &dyn Source<f64>, are_single: bool, machine: Machine) -> Result<Self> {
        Ok(match are_single {
            true => Self::of_loaded(prices::load(source, machine)?, Prices::Single),
            false => Self::of_loaded(prices::load(source, machine)?, Prices::Double),
        })
    }

    fn of_loaded<T>(
        Loaded { prices, census, walls, has_walls }: Loaded<T>,
        wrap: fn(Vec<T>) -> Prices,
    ) -> Self {
        let mut grid = Self { prices: wrap(prices), may_have_walls: has_walls, ..Self::even(walls, 1.0) };
        grid.take_census(census);
        grid
    }

    /// A grid whose open cells all have one valid and finite price, and whose other cells cannot be entered.
    pub fn even(walls: WallGrid, price: f64) -> Self {
        let census = Census { least: price, greatest: price };
        Self {
            walls,
            prices: Prices::Even,
            census,
            usual: price,
            uneven: 0,
            may_have_walls: true,
            changes: 0,
            is_whole: false,
        }
    }

    fn take_census(&mut self, census: Census) {
        self.changes = 0;
        self.usual = if census.least.is_finite() { census.least } else { 1.0 };
        self.census = census.and(Census { least: self.usual, greatest: self.usual });
        if census.is_even() {
            self.prices = Prices::Even;
        }
        self.uneven = if census.is_even() { 0 } else { 2 * self.shape().cells() };
    }

    /// The size of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.walls.shape()
    }

    /// Says whether the prices came as integers.
    #[must_use]
    pub fn whole(self, is_whole: bool) -> Self {
        Self { is_whole, ..self }
    }

    /// Whether they did, and have stayed whole.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let prices = match &self.prices {
            Prices::Even => 0,
            Prices::Single(prices) => size_of_val(&prices[..]),
            Prices::Double(prices) => size_of_val(&prices[..]),
        };
        prices + self.shape().cells() / 4
    }

    /// The cells that can be entered, as the open ones of a wall grid.
    #[inline]
    pub fn walls(&self) -> &WallGrid {
        &self.walls
    }

    /// The price of every cell that can be entered, if they all have the same.
    #[inline]
    pub fn even_price(&self) -> Option<f64> {
        (self.uneven == 0).then_some(self.usual)
    }

    #[inline]
    pub(super) fn may_have_walls(&self) -> bool {
        self.may_have_walls
    }

    /// No price is lower than this.
    #[inline]
    pub(super) fn least(&self) -> f64 {
        self.census.least
    }

    /// Refuses costs that should be exact, but are too large to be.
    pub(super) fn check_exact(&self, moves: Moves, costs: impl IntoIterator<Item = f64>) -> Result<()> {
        let could_round = self.is_whole
            && moves == Moves::Straight
            && self.census.greatest * self.shape().cells() as f64 >= LAST_EXACT;
        if could_round && costs.into_iter().any(|cost| (LAST_EXACT..f64::INFINITY).contains(&cost)) {
            let cause = "a sum of costs would overflow 2^53, past which whole numbers are not exact";
            return Err(Error::new(
                ErrorKind::Limit,
                format!("{cause}; scale the costs down, or give them as floats"),
            ));
        }
        Ok(())
    }

    /// The same prices on fewer cells: those that are open in `walls`.
    pub fn closed_by(&self, walls: WallGrid) -> Result<Self> {
        let Some(price) = self.even_price() else {
            let mut grid = memory::check(self.bytes()).map(|()| self.clone())?;
            let shape = self.shape();
            for row in 0..shape.rows {
                let mut closed =
                    (0..shape.cols).map(|col| Cell { row, col }).filter(|&cell| !walls.is_open(cell));
                closed.try_for_each(|cell| grid.set(cell, f64::INFINITY))?;
                progress::advance(shape.cols)?;
            }
            return Ok(grid);
        };
        Ok(Self { is_whole: self.is_whole, ..Self::even(walls, price) })
    }

    /// The price of a cell, which must be in the grid.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> f64 {
        match &self.prices {
            Prices::Even if self.walls.is_open(cell) => self.usual,
            Prices::Even => f64::INFINITY,
            Prices::Single(prices) => prices[self.shape().index(cell)].into(),
            Prices::Double(prices) => prices[self.shape().index(cell)],
        }
    }

    /// The prices of up to 32 cells of a row.
    #[inline(always)]
    pub(super) fn read_run(&self, first: Cell, out: &mut [f64]) {
        let index = self.shape().index(first);
        match &self.prices {
            Prices::Even => {
                let open = self.walls.open_bits(first) as usize;
                for (index, prices) in out.chunks_mut(4).enumerate() {
                    for (price, factor) in prices.iter_mut().zip(FACTORS[open >> (4 * index) & 15]) {
                        *price = self.usual * factor;
                    }
                }
            }
            Prices::Single(prices) => {
                let prices = &prices[index..][..out.len()];
                out.iter_mut().zip(prices).for_each(|(out, &price)| *out = price.into());
            }
            Prices::Double(prices) => out.copy_from_slice(&prices[index..][..out.len()]),
        }
    }

    /// The same as an array. The compiler then knows that it is apart from the grid, and copies by vectors.
    #[inline(always)]
    pub(super) fn run<const N: usize>(&self, first: Cell) -> [f64; N] {
        let mut run = [0.0; N];
        self.read_run(first, &mut run);
        run
    }

    /// Begins to fetch the prices of a small area, and of the rows beside it.
    #[inline]
    pub(super) fn prefetch(&self, area: Rect) {
        for row in area.top.saturating_sub(1)..self.shape().rows.min(area.bottom() + 1) {
            let first = self.shape().index(Cell { row, col: area.left });
            for index in [first, first + area.cols - 1] {
                match &self.prices {
                    Prices::Even => return,
                    Prices::Single(prices) => memory::prefetch(&prices[index]),
                    Prices::Double(prices) => memory::prefetch(&prices[index]),
                }
            }
        }
    }

    /// Refuses a change that [`set`](Self::set) would refuse.
    pub fn check_change(&self, cell: Cell, price: f64) -> Result<()> {
        self.shape().check(cell)?;
        check_price(price, self.shape(), || format!("cell {cell} is given the cost"))
    }

    /// Changes one cell, in constant time but for the first price that needs more memory. NaN counts as infinite.
    pub fn set(&mut self, cell: Cell, price: f64) -> Result<()> {
        self.check_change(cell, price)?;
        let price = if price.is_nan() { f64::INFINITY } else { price };
        let usual = self.usual;
        let is_uneven = |price: f64| price.is_finite() && price != usual;
        match self.prices {
            Prices::Even if !is_uneven(price) => {}
            Prices::Even if is_single(price) && is_single(usual) => {
                self.prices = Prices::Single(self.copy()?)
            }
            Prices::Single(_) if is_single(price) => {}
            Prices::Double(_) => {}
            _ => self.prices = Prices::Double(self.copy()?),
        }
        self.uneven = self.uneven + usize::from(is_uneven(price)) - usize::from(is_uneven(self.get(cell)));
        self.walls.set(cell, if price.is_finite() { Terrain::Open } else { Terrain::Wall })?;
        if price.is_finite() {
            self.census = self.census.and(Census { least: price, greatest: price });
        }
        let index = self.shape().index(cell);
        self.is_whole &= price == f64::INFINITY || price == price as u64 as f64;
        self.may_have_walls |= price == f64::INFINITY;
        self.changes += 1;
        // After as many changes as there are cells, a new census costs each of them little.
        let is_due = self.changes >= self.shape().cells();
        let census = match &mut self.prices {
            Prices::Even => None,
            Prices::Single(prices) => {
                prices[index] = price as f32;
                is_due.then(|| Census::of(prices))
            }
            Prices::Double(prices) => {
                prices[index] = price;
                is_due.then(|| Census::of(prices))
            }
        };
        census.into_iter().for_each(|census| self.take_census(census));
        Ok(())
    }

    fn copy<T: Number>(&self) -> Result<Vec<T>> {
        prices::load(self, Machine::current()?).map(|loaded| loaded.prices)
    }
}

impl Source<f64> for CostGrid {
    fn shape(&self) -> Shape {
        self.walls.shape()
    }

    fn read(&self, area: Rect, out: &mut [f64]) -> Result<()> {
        for (row, out) in (area.top..).zip(out.chunks_exact_mut(area.cols)) {
            for (col, out) in (area.left..).step_by(32).zip(out.chunks_mut(32)) {
                self.read_run(Cell { row, col }, out);
            }
        }
        Ok(())
    }
}
