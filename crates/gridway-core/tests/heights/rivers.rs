//! The ways that rivers take across lakes and level ground, in memory and in blocks that stand alone.

use gridway_core::{Cell, Shape};

use crate::grids::Land;
use crate::{drained, drained_in_blocks, oracle};

/// The path from a cell, for each way to drain.
fn paths(land: &Land, start: (usize, usize)) -> [Vec<Cell>; 2] {
    [drained(land), drained_in_blocks(land, Shape { rows: 50, cols: 32 }, 256)]
        .map(|found| oracle::path(land, &found.codes, start.into()).collect())
}

#[test]
fn a_river_keeps_to_its_drowned_bed() {
    let bed = |col: usize| (30.0 + 18.0 * (col as f64 / 25.0).sin()).round();
    for (fall, rounds) in [(0.0625, false), (0.0625, true), (0.0, true), (-0.0625, true)] {
        let land = Land::from_fn(61, 300, |row, col| {
            let floor = 20.0 - fall * col as f64;
            let valley = if rounds { floor.round() } else { floor } + (row as f64 - bed(col)).abs();
            match col {
                _ if row % 60 == 0 || col == 0 => 90.0,
                290 => valley.max(60.0),
                291.. => 0.0,
                _ => valley,
            }
        });
        for path in paths(&land, (30, 1)) {
            let under_the_lake: Vec<_> = path.iter().filter(|cell| cell.col < 270).collect();
            assert!(
                under_the_lake.iter().all(|cell| (cell.row as f64 - bed(cell.col)).abs() <= 1.0),
                "{fall}"
            );
            assert_eq!(under_the_lake.last().unwrap().col, 269);
        }
    }
}

#[test]
fn paths_on_level_ground_draw_together_away_from_the_higher() {
    // The outlet is on the floor, or above it so that the floor is that of a lake.
    for lip in [0.0, 1.0] {
        let land = Land::from_fn(43, 400, |row, col| match (row, col) {
            (5, 399) => lip,
            (0 | 42, _) | (_, 0 | 399) => 9.0,
            _ => 0.0,
        });
        for path in [1, 10, 41].into_iter().flat_map(|row| paths(&land, (row, 1))) {
            assert!(path.iter().filter(|cell| (60..340).contains(&cell.col)).all(|cell| cell.row == 21));
            assert!(path.len() < 450, "{}", path.len());
        }
    }
}

#[test]
fn a_plain_is_left_by_the_nearest_edge() {
    let land = Land::from_fn(600, 700, |_, _| 1.0);
    let codes = drained(&land).codes;
    for (start, moves) in [((300, 350), 299), ((260, 250), 250), ((520, 500), 79)] {
        assert_eq!(oracle::path(&land, &codes, start.into()).count(), moves + 1);
    }
}
