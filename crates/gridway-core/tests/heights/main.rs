//! Filling and draining, against a plain flood and the rules for arrows.

#[path = "../common/mod.rs"]
mod common;
mod grids;
mod oracle;
mod rivers;

use common::{Dice, assert_same, cases, machines};
use grids::{Land, NODATA};
use gridway_core::arrows::layers::AnySink;
use gridway_core::heights::{Block, Census, Drain, Relief, Results, Slopes, Tilts, merge, push_down};
use gridway_core::numbers::{MemoryRaster, Number};
use gridway_core::window::SliceSink;
use gridway_core::{Machine, Rect, Result, Shape};
use proptest::prelude::*;

#[derive(Debug, PartialEq)]
struct Drained {
    filled: Vec<f64>,
    codes: Vec<u8>,
    census: Census,
}

/// Gives `work` the land as numbers of type `T`, and sinks for its results.
fn drained_by<T: Number>(
    land: &Land,
    work: impl FnOnce(Relief<'_>, Results<'_>) -> Result<Census>,
) -> Drained {
    let numbers: Vec<T> = land.heights.iter().map(|&height| T::cast_from_f64(height)).collect();
    let raster = MemoryRaster::new(land.shape.rows, land.shape.cols, T::wrap(&numbers)).unwrap();
    let (mut filled, mut codes) = (vec![T::default(); numbers.len()], vec![0; numbers.len()]);
    let sinks =
        (AnySink::new(SliceSink::new(land.shape, &mut filled)), SliceSink::new(land.shape, &mut codes));
    let slopes = Slopes { spacing: &land.spacing, orientation: land.orientation };
    let results = Results { filled: Some(&sinks.0), arrows: Some((&sinks.1, slopes)), ..Results::default() };
    let census = work(Relief { stops: &land.sinks, ..Relief::whole(&raster, &[NODATA]) }, results).unwrap();
    drop(sinks);
    Drained { filled: filled.into_iter().map(Number::widen_to_f64).collect(), codes, census }
}

fn drained(land: &Land) -> Drained {
    drained_by::<f32>(land, |relief, results| Drain::new(relief, results).run(Machine::current()?))
}

/// As Dask does it: blocks of one size, each of which measures its level ground alone.
fn drained_in_blocks(land: &Land, size: Shape, tile_side: usize) -> Drained {
    drained_by::<f32>(land, |relief, results| {
        let machine = Machine::current()?;
        let areas: Vec<Rect> = land.shape.rect().split(size).collect();
        let alone = areas.iter().map(|&area| Tilts::new(relief, area, tile_side, machine));
        let alone = alone.collect::<Result<Vec<_>>>()?;
        let mut tilts = alone.clone();
        tilts.iter_mut().for_each(|tilts| tilts.meet(&alone));
        let block = |(&area, tilts)| Block { relief, area, tilts: Some(tilts), tile_side };
        let blocks: Vec<_> = areas.iter().zip(&tilts).map(block).collect();
        let rims = blocks.iter().map(|block| block.reduce(machine)).collect::<Result<Vec<_>>>()?;
        // A tree of two tiers: each row of blocks is merged first.
        let rows: Vec<_> = rims.chunks(land.shape.cols.div_ceil(size.cols)).collect();
        let of_rows = push_down(&rows.iter().map(|row| merge(row)).collect::<Result<Vec<_>>>()?, None)?;
        let contexts = rows.iter().zip(&of_rows).map(|(row, context)| push_down(row, Some(context)));
        let contexts = contexts.collect::<Result<Vec<_>>>()?.concat();
        let finished =
            blocks.iter().zip(&contexts).map(|(block, it)| block.finish(Some(it), results, machine));
        Ok(finished.collect::<Result<Vec<_>>>()?[0])
    })
}

/// Checks the plainest way to drain against the oracle, and then that every way gives the same.
fn check(land: &Land, tile_sides: &[usize], dice: &mut Dice) {
    let expected = drained(land);
    let filled = oracle::flood(land);
    assert_same("filled", &expected.filled, &filled);
    let census = Census {
        void: (land.shape.cells() - land.cells().count()) as u64,
        raised: filled.iter().zip(&land.heights).filter(|(filled, height)| filled > height).count() as u64,
        basins: oracle::check_arrows(land, &filled, &expected.codes),
        likely_nodata: None,
    };
    assert_eq!(expected.census, census);

    let are_small =
        land.heights.iter().all(|height| (0.0..=NODATA).contains(height) && height.fract() == 0.0);
    for machine in machines() {
        let (tile_side, block_tiles) = (dice.pick(tile_sides), dice.pick(&[1, 2, 3, usize::MAX]));
        let run = |relief: Relief<'_>, results: Results<'_>| {
            Drain { tile_side, block_tiles, ..Drain::new(relief, results) }.run(machine)
        };
        let found = match dice.below(if are_small { 6 } else { 2 }) {
            0 => drained_by::<f32>(land, run),
            1 => drained_by::<f64>(land, run),
            2 => drained_by::<u8>(land, run),
            3 => drained_by::<i16>(land, run),
            4 => drained_by::<i32>(land, run),
            _ => drained_by::<u64>(land, run),
        };
        assert_same("filled", &found.filled, &filled);
        assert_same(&format!("arrows in tiles of {tile_side}"), &found.codes, &expected.codes);
        assert_eq!(found.census, census);

        let only_filled =
            drained_by::<f32>(land, |relief, results| run(relief, Results { arrows: None, ..results }));
        assert_same("filled alone", &only_filled.filled, &filled);
        assert_eq!(only_filled.census, Census { basins: 0, ..census });
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn small_lands_drain_alike_however_they_are_cut(rows in 1..40usize, cols in 1..40usize, seed: u64) {
        let mut dice = Dice::new(seed);
        check(&Land::random(Shape { rows, cols }, &mut dice), &[2, 3, 5, 8, 16, 17], &mut dice);
    }

    #[test]
    fn blocks_that_stand_alone_keep_the_rules(rows in 1..40usize, cols in 1..40usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let land = Land::random(Shape { rows, cols }, &mut dice);
        let size = Shape { rows: dice.pick(&[1, 4, 7, 20]), cols: dice.pick(&[2, 5, 16, 50]) };
        let found = drained_in_blocks(&land, size, dice.pick(&[3, 256]));
        assert_same("filled", &found.filled, &oracle::flood(&land));
        oracle::check_arrows(&land, &found.filled, &found.codes);
        if land.heights.iter().any(|height| height.fract() != 0.0) {
            assert_same("the arrows of a land without level ground", &found.codes, &drained(&land).codes);
        }
    }
}

#[test]
fn lands_on_both_sides_of_a_tile_drain_alike() {
    let mut dice = Dice::new(1);
    for (rows, cols) in
        [(255, 257), (256, 256), (257, 255), (513, 70), (3, 1030), (1030, 3), (1, 600), (300, 520)]
    {
        for _ in 0..2 {
            check(&Land::random(Shape { rows, cols }, &mut dice), &[256, 256, 100], &mut dice);
        }
    }
}

#[test]
fn level_ground_that_is_wider_than_distances_are_counted_drains() {
    let land = Land::from_fn(5, 6000, |row, col| f64::from((row % 4 == 0 || col == 0) && col != 5999));
    check(&land, &[256, 64], &mut Dice::new(2));
}

#[test]
fn heights_that_cannot_be_told_apart_and_void_sinks_are_refused() {
    let run = |numbers: [i64; 2], stops: &[_]| {
        let raster = MemoryRaster::new(1, 2, i64::wrap(&numbers))?;
        let relief = Relief { stops, ..Relief::whole(&raster, &[i64::MIN as f64]) };
        Drain::new(relief, Results::default()).run(Machine::current()?).map(|census| census.void)
    };
    assert_eq!(run([1 << 53, i64::MIN], &[]).unwrap(), 1);
    assert!(run([0, (1 << 53) + 1], &[]).unwrap_err().to_string().contains("cell (0, 1) is past 2^53"));
    assert!(run([0, i64::MIN], &[(0, 1).into()]).unwrap_err().to_string().contains("sink (0, 1) is void"));
    assert!(run([0, 0], &[(1, 1).into()]).unwrap_err().to_string().contains("outside"));
}
