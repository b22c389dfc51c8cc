//! Rims for basins, without walking the paths that cross each tile.
//!
//! Those paths matter only to a loop that crosses tiles, whose basin is numbered by its first cell. So a tile with no
//! loop of its own is **skimmed**: each slot leads straight to its root. The joins show where that was too little.
//!
//! ```text
//! for each window: skim its tiles; reduce in full those that a loop crosses, and merge them
//! join the windows; reduce in full those that a loop crosses, if any of their tiles was skimmed
//! ```

use super::join::Join;
use super::merge::{merge, merge_joined};
use super::solver::{Loaded, Solver, Worker};
use crate::arrows::boundary::Rim;
use crate::arrows::tile::tile_shape;
use crate::{Result, progress};

impl Solver<'_> {
    /// The rim of each window of a whole grid, and those of its tiles if the plan keeps them.
    pub(super) fn skim_windows(&self) -> Result<(Vec<Rim>, Vec<Vec<Rim>>)> {
        let kept = |tiles| if self.plan.keep_tiles { tiles } else { Vec::new() };
        let skim = |worker: &mut Worker, area| {
            let (rim, tiles, is_skimmed) = worker.read(self, area)?.skim()?;
            progress::advance(area.cells()).map(|()| (rim, kept(tiles), is_skimmed))
        };
        let windows =
            self.machine.each_with(self.plan.windows(self.block.area()), || Worker::new(self), skim)?;
        let (mut rims, mut tiles, skimmed): (Vec<_>, Vec<_>, Vec<_>) = windows.into_iter().collect();
        if skimmed.contains(&true) && rims.len() > 1 {
            let to_redo = crossed_by_loops(&Join::new(&rims)?, &skimmed);
            let to_redo = rims.iter_mut().zip(&mut tiles).zip(to_redo).filter(|window| window.1);
            let reduce = |worker: &mut Worker, ((rim, tiles), _): ((&mut Rim, &mut _), _)| {
                let in_full = worker.read(self, rim.area)?.reduce_tiles();
                (*rim, *tiles) = (merge(&in_full)?, kept(in_full));
                progress::check()
            };
            self.machine.each_with(to_redo, || Worker::new(self), reduce)?;
        }
        Ok((rims, tiles))
    }
}

impl Loaded<'_> {
    /// The window's rim, its tiles' rims, and whether any of those is still skimmed.
    fn skim(&mut self) -> Result<(Rim, Vec<Rim>, bool)> {
        let (window, wants) = (self.cells.area, self.solver.wants);
        let skim = |area| {
            let (tile, weights) = self.load(area);
            tile.skim(wants, weights)
        };
        let (mut tiles, skimmed): (Vec<_>, Vec<_>) = window.split(tile_shape(window)).map(skim).unzip();
        let join = Join::new(&tiles)?;
        let to_redo = crossed_by_loops(&join, &skimmed);
        // Those to redo are among the skimmed ones, so the lists differ if any stays skimmed.
        let is_skimmed = to_redo != skimmed;
        if !to_redo.contains(&true) {
            return Ok((merge_joined(&join, |_, _, _| {})?, tiles, is_skimmed));
        }
        drop(join);
        for (rim, _) in tiles.iter_mut().zip(to_redo).filter(|tile| tile.1) {
            let (tile, weights) = self.load(rim.area);
            *rim = tile.reduce(wants, weights);
        }
        Ok((merge(&tiles)?, tiles, is_skimmed))
    }
}

/// For each part: whether it is skimmed, and a loop of the join crosses it.
fn crossed_by_loops(join: &Join<'_>, skimmed: &[bool]) -> Vec<bool> {
    let mut to_redo = vec![false; skimmed.len()];
    if skimmed.contains(&true) {
        for part in join.loops.iter().flat_map(|&root| join.follow(root)).map(|node| join.part_of(node)) {
            to_redo[part] = skimmed[part];
        }
    }
    to_redo
}
