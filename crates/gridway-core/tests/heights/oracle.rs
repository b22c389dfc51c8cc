//! A plain priority flood, and the rules that the arrows must keep.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway_core::Cell;
use gridway_core::arrows::{ARROWS, STEPS, STOP, VOID};

use crate::grids::{Land, NODATA};

fn is_outlet(land: &Land, cell: Cell) -> bool {
    land.sinks.contains(&cell) || (0..8).any(|arrow| land.get(cell, arrow).is_none())
}

pub fn flood(land: &Land) -> Vec<f64> {
    let index = |cell| land.shape.index(cell);
    // Every height here is a whole number of sixteenths.
    let entry = |height: f64, cell| Reverse(((height * 16.0) as i64, cell));
    let mut filled = land.heights.clone();
    let mut is_reached = vec![false; filled.len()];
    let mut heap = BinaryHeap::new();
    for cell in land.cells().filter(|&cell| is_outlet(land, cell)) {
        is_reached[index(cell)] = true;
        heap.push(entry(filled[index(cell)], cell));
    }
    while let Some(Reverse((_, cell))) = heap.pop() {
        for next in (0..8).filter_map(|arrow| land.get(cell, arrow)) {
            if !std::mem::replace(&mut is_reached[index(next)], true) {
                filled[index(next)] = filled[index(next)].max(filled[index(cell)]);
                heap.push(entry(filled[index(next)], next));
            }
        }
    }
    filled
}

/// Checks every rule, and returns how many cells end a path.
pub fn check_arrows(land: &Land, filled: &[f64], codes: &[u8]) -> u64 {
    let index = |cell| land.shape.index(cell);
    assert!(land.heights.iter().zip(codes).all(|(&height, &code)| (height == NODATA) == (code == VOID)));
    let mut ends = 0;
    for cell in land.cells() {
        let code = usize::from(codes[index(cell)]);
        if land.sinks.contains(&cell) {
            assert_eq!(code, STOP.into(), "at the sink {cell}");
            ends += 1;
        } else if let Some(arrow) = steepest(land, filled, cell) {
            assert_eq!(code, arrow, "the steepest descent at {cell}");
        } else if is_outlet(land, cell) {
            assert_eq!(land.get(cell, code), None, "the outlet {cell}");
            assert!(code % 2 == 0 || [0, 2, 4, 6].iter().all(|&arrow| land.get(cell, arrow).is_some()));
            ends += 1;
        } else {
            assert_eq!(
                filled[index(land.get(cell, code).unwrap())],
                filled[index(cell)],
                "the flat at {cell}"
            );
        }
        if code % 2 == 1 {
            let (down, right) = STEPS[code];
            for (beside, across) in [((down, 0), (-down, right)), ((0, right), (down, -right))] {
                let theirs =
                    land.shape.step(cell, beside).and_then(|it| STEPS.get(usize::from(codes[index(it)])));
                assert_ne!(theirs, Some(&across), "diagonals cross at {cell}");
            }
        }
    }
    check_no_loop(land, codes);
    ends
}

fn steepest(land: &Land, filled: &[f64], cell: Cell) -> Option<usize> {
    let mut best = (0.0, None);
    for compass in [0, 2, 4, 6, 1, 3, 5, 7] {
        let arrow = land.orientation.apply(ARROWS[compass]) as usize;
        let Some(next) = land.get(cell, arrow) else { continue };
        let drop = filled[land.shape.index(cell)] - filled[land.shape.index(next)];
        let slope = drop / land.spacing.at(cell).steps[arrow];
        if slope > best.0 {
            best = (slope, Some(arrow));
        }
    }
    best.1
}

pub fn path<'a>(land: &'a Land, codes: &'a [u8], start: Cell) -> impl Iterator<Item = Cell> + 'a {
    std::iter::successors(Some(start), |&cell| {
        Some(codes[land.shape.index(cell)])
            .filter(|&code| code < STOP)
            .and_then(|it| land.get(cell, it.into()))
    })
}

fn check_no_loop(land: &Land, codes: &[u8]) {
    let mut first_walks = vec![None; codes.len()];
    for start in land.cells() {
        for cell in path(land, codes, start) {
            let walk = &mut first_walks[land.shape.index(cell)];
            assert_ne!(*walk, Some(start), "a loop goes through {cell}");
            if *walk.get_or_insert(start) != start {
                break;
            }
        }
    }
}
