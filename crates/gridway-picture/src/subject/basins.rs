//! Tints basins so that large neighbours differ.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gridway_core::Grid;

use crate::ink::{BASINS, Ink};

/// Samples along each side. A basin that they all miss is too small for its tint to matter.
const SAMPLES: usize = 256;

#[derive(Default)]
struct Basin {
    samples: usize,
    /// A neighbour for each sample along the divide.
    neighbours: Vec<u64>,
}

/// Gives every cell of a basin its tint, unless it is trapped or under a lake.
pub(super) fn tint<T: Copy + Into<u64>>(inks: &mut [u8], basins: &Grid<T>) {
    let tints = choose_tints(sample(basins));
    let mut last = (0, Ink::Void);
    for (ink, &label) in inks.iter_mut().zip(basins.as_slice()) {
        let label = label.into();
        if label != 0 && [Ink::Escapes, Ink::Stops, Ink::Land].iter().any(|&ground| ground as u8 == *ink) {
            if label != last.0 {
                let any = (label % BASINS.len() as u64) as usize;
                last = (label, BASINS[tints.get(&label).copied().unwrap_or(any)]);
            }
            *ink = last.1 as u8;
        }
    }
}

fn sample<T: Copy + Into<u64>>(basins: &Grid<T>) -> BTreeMap<u64, Basin> {
    let (rows, cols) = basins.shape();
    let (down, across) = (rows.div_ceil(SAMPLES), cols.div_ceil(SAMPLES));
    let mut found = BTreeMap::<u64, Basin>::new();
    for row in (0..rows).step_by(down) {
        for col in (0..cols).step_by(across) {
            let label = basins[(row, col)].into();
            found.entry(label).or_default().samples += 1;
            let beside = [(row + down, col), (row, col + across)];
            for other in beside.into_iter().filter_map(|cell| Some((*basins.get(cell)?).into())) {
                if other != label {
                    found.entry(label).or_default().neighbours.push(other);
                    found.entry(other).or_default().neighbours.push(label);
                }
            }
        }
    }
    // Void is no basin.
    found.remove(&0);
    found
}

/// From the largest basin down, each takes the tint that it borders least, and of those the rarest.
fn choose_tints(basins: BTreeMap<u64, Basin>) -> BTreeMap<u64, usize> {
    let mut basins: Vec<_> = basins.into_iter().collect();
    basins.sort_by_key(|(_, basin)| Reverse(basin.samples));
    let mut tints = BTreeMap::<u64, usize>::new();
    let mut area = [0; BASINS.len()];
    for (label, basin) in basins {
        let mut border = [0; BASINS.len()];
        for &tint in basin.neighbours.iter().filter_map(|other| tints.get(other)) {
            border[tint] += 1;
        }
        let tint = (0..BASINS.len()).min_by_key(|&tint| (border[tint], area[tint])).unwrap_or(0);
        area[tint] += basin.samples;
        tints.insert(label, tint);
    }
    tints
}
