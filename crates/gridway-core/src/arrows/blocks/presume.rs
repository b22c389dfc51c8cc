//! The summary alone, for less than it takes to count the cells behind every root.
//!
//! Nearly always, all the paths of a tile share one fate. The tile is then **presumed** whole: its cells are put behind
//! any one of its roots. The merges show where each of its exits leads, and so whether that was right.
//!
//! ```text
//! for each window:
//!     presume each tile whose own paths end in at most one way, and tally the others
//!     merge the tiles; tally those that meet another fate than most do, and merge again
//!     note the fate of the rest, and which of the window's exits are bound to it
//! merge the windows; tally those whose bound exits meet another fate, and merge again
//! ```
//!
//! So the answer is always exact, and no tile is linked more than three times.

use super::join::Join;
use super::merge::merge_joined;
use super::solver::{Loaded, Solver, Worker};
use crate::arrows::boundary::{Rim, node};
use crate::arrows::tile::tile_shape;
use crate::arrows::{FateSet, Summary};
use crate::{Result, progress};

/// What a window's rim takes for granted.
struct Presumption {
    /// The fate of its presumed tiles, as far as it is known.
    fates: FateSet,
    /// For each of its exits: whether it must meet the same one.
    is_bound: Vec<bool>,
}

impl Solver<'_> {
    /// The summary of a whole grid.
    pub fn summary(&self) -> Result<Summary> {
        let grid = self.block.area();
        if grid.split(self.plan.section).nth(1).is_some() {
            return self.reduce().map(|rim| rim.summary());
        }
        progress::begin("following paths", grid.cells())?;
        let windows = self.machine.each_with(
            self.plan.windows(grid),
            || Worker::new(self),
            |worker, area| {
                let presumed = worker.read(self, area)?.presume()?;
                progress::advance(area.cells()).map(|()| presumed)
            },
        )?;
        let (mut rims, mut presumptions): (Vec<_>, Vec<_>) = windows.into_iter().unzip();
        let whole = merge_joined(&Join::new(&rims)?, |part, exit, outcome| {
            let Presumption { fates, is_bound } = &mut presumptions[part];
            fates.insert_if(node::fate(outcome), is_bound[exit]);
        })?;
        if presumptions.iter().all(|it| !it.fates.is_mixed()) {
            return Ok(whole.summary());
        }
        let wrong = rims.iter_mut().zip(presumptions).filter(|(_, it)| it.fates.is_mixed());
        self.machine.each_with(
            wrong,
            || Worker::new(self),
            |worker, (rim, _)| {
                *rim = super::merge(&worker.read(self, rim.area)?.reduce_tiles())?;
                progress::check()
            },
        )?;
        super::merge(&rims).map(|rim| rim.summary())
    }
}

impl Loaded<'_> {
    fn presume(&mut self) -> Result<(Rim, Presumption)> {
        let window = self.cells.area;
        // A tile that is tallied has no set of fates.
        let (mut rims, mut tiles): (Vec<_>, Vec<Option<FateSet>>) =
            window.split(tile_shape(window)).map(|area| self.load(area).0.presume()).unzip();
        loop {
            let mut is_bound = vec![false; rims.iter().map(|rim| rim.exits.len()).sum()];
            let merged = merge_joined(&Join::new(&rims)?, |part, _, outcome| match &mut tiles[part] {
                Some(_) if outcome < node::EXIT => is_bound[outcome as usize] = true,
                Some(fates) => fates.insert_if(node::fate(outcome), true),
                None => {}
            })?;
            let known = tiles.iter().flatten().filter(|fates| fates.is_single());
            let usual = known.clone().max_by_key(|&fates| known.clone().filter(|&it| it == fates).count());
            let fates = usual.copied().unwrap_or_default();
            let is_wrong = |tile: &Option<FateSet>| tile.is_some_and(|own| !own.is_within(fates));
            if !tiles.iter().any(is_wrong) {
                is_bound.truncate(merged.exits.len());
                is_bound.shrink_to_fit();
                return Ok((merged, Presumption { fates, is_bound }));
            }
            for (rim, tile) in rims.iter_mut().zip(&mut tiles).filter(|(_, tile)| is_wrong(tile)) {
                (*rim, *tile) = (self.load(rim.area).0.reduce(rim.wants, None), None);
            }
        }
    }
}
