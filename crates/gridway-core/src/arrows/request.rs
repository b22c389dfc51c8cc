//! Any number of results over a whole grid, from as few passes as they allow.

use super::blocks::{Block, Budget, Outlets, Sinks, Solver, Wants, least_memory, most_memory};
use super::count::check_counts_fit;
use super::{Count, Summary};
use crate::window::Source;
use crate::{Cell, Error, Machine, Result};

/// A grid, and the results to work out for it. Neither need be in memory.
#[derive(Clone, Copy)]
pub struct Request<'a, T> {
    /// The [`Arrow`](super::Arrow) codes.
    pub cells: &'a dyn Source<u8>,
    /// Where the results go.
    pub sinks: Sinks<'a, T>,
    /// Whether to count the cells of each fate. If not, the summary is all zeros.
    pub summary: bool,
    /// The weights for [`Sinks::weighted`].
    pub weights: Option<&'a dyn Source<f64>>,
    /// If given, basins are those of these outlets.
    pub outlets: Option<&'a [Cell]>,
    /// The memory that the engine may use.
    pub budget: Budget,
}

struct Pass<'a, T> {
    block: Block<'a>,
    sinks: Sinks<'a, T>,
    wants: Wants,
    with_outlets: bool,
}

impl<'a, T: Count> Request<'a, T> {
    /// A request with no result yet, and no limit on memory.
    pub fn new(cells: &'a dyn Source<u8>) -> Self {
        Self {
            cells,
            sinks: Sinks::default(),
            summary: false,
            weights: None,
            outlets: None,
            budget: Budget::UNLIMITED,
        }
    }

    /// Refuses outlets outside the grid, weights of another shape, and counts that would not fit.
    pub fn check(&self) -> Result<()> {
        let grid = self.cells.shape();
        if (Sinks { weighted: None, ..self.sinks }).wants() != Wants::default() {
            check_counts_fit::<T>(grid)?;
        }
        if self.sinks.weighted.is_some() && self.weights.is_none() {
            return Err(Error::argument("a weighted accumulation needs weights"));
        }
        self.outlets.into_iter().flatten().try_for_each(|&cell| grid.check(cell))?;
        Block { weights: self.weights, ..Block::whole(self.cells) }.check()
    }

    /// The fewest [`Budget::bytes`] with which the request can run.
    pub fn least_memory(&self) -> u64 {
        self.passes().map(|pass| least_memory(&pass.block, pass.wants, self.budget)).max().unwrap_or(0)
    }

    /// The [`Budget::bytes`] with which it runs fastest.
    pub fn most_memory(&self, machine: Machine) -> u64 {
        self.passes()
            .map(|pass| most_memory(&pass.block, pass.wants, self.budget, machine))
            .max()
            .unwrap_or(0)
    }

    /// Works out every result.
    pub fn run(&self, machine: Machine) -> Result<Summary> {
        self.check()?;
        let outlets = self.outlets.map(Outlets::new);
        let mut summary = Summary::default();
        for pass in self.passes() {
            let outlets = outlets.as_ref().filter(|_| pass.with_outlets);
            let solver = Solver::new(pass.block, pass.wants, outlets, self.budget, machine)?;
            let counted =
                if pass.sinks.is_empty() { solver.summary()? } else { solver.solve(&pass.sinks)? };
            if pass.wants.summary {
                summary = counted;
            }
        }
        Ok(summary)
    }

    /// Outlets change where paths end, and weights take the place of counts, so each has its own pass.
    fn passes(&self) -> impl Iterator<Item = Pass<'a, T>> {
        let block = Block::whole(self.cells);
        let none = Sinks::default();
        let (basins, to_outlets) =
            if self.outlets.is_some() { (None, self.sinks.basins) } else { (self.sinks.basins, None) };
        let pass = |block, sinks: Sinks<'a, T>, summary, with_outlets| {
            let wanted = summary || !sinks.is_empty();
            wanted.then(|| Pass { block, sinks, wants: Wants { summary, ..sinks.wants() }, with_outlets })
        };
        let passes = [
            pass(block, Sinks { basins, weighted: None, ..self.sinks }, self.summary, false),
            pass(block, Sinks { basins: to_outlets, ..none }, false, true),
            pass(
                Block { weights: self.weights, ..block },
                Sinks { weighted: self.sinks.weighted, ..none },
                false,
                false,
            ),
        ];
        passes.into_iter().flatten()
    }
}
