//! Merges the rims of a rectangle of blocks.

use super::join::Join;
use super::numbering::Numbering;
use crate::arrows::boundary::{Rim, Spot, node};
use crate::arrows::{FATES, Fate, Summary};
use crate::{Result, memory};

/// The rim of the rectangle that some blocks form. They must be in row order, in whole rows and columns.
pub fn merge(parts: &[Rim]) -> Result<Rim> {
    merge_joined(&Join::new(parts)?, |_, _, _| {})
}

/// The same, for parts that are joined. If the rims carry masses, `watch` is shown each part and each of its exits by number, with where that comes
/// out: at an exit of the rectangle, by its number too, or at an end.
pub(super) fn merge_joined(join: &Join<'_>, watch: impl FnMut(usize, usize, u32)) -> Result<Rim> {
    let mut rim = Rim::empty(join.grid, join.area, join.wants);
    rim.exits = join.exits.iter().map(|&(exit, _)| exit).collect();

    // For each root: the number of the exit that it is, or the end of its paths.
    let mut outcomes: Vec<u32> = memory::with_capacity(join.next.len())?;
    outcomes.extend((0..join.next.len() as u32).map(|root| join.outcome(root)));
    for (number, &(_, node)) in (0..).zip(&join.exits) {
        outcomes[node as usize] = number;
    }
    let outcome = |entry: u32| join.roots.get(entry as usize).map_or(entry, |&root| outcomes[root as usize]);

    if join.wants.summary || join.wants.accumulation {
        gather_masses(join, outcome, watch, &mut rim);
    }
    let entries = join.outer_slots().map(|(part, slot)| join.entry(part, slot));
    if join.wants.follows_paths() {
        rim.entries = entries.collect();
        drop(outcomes);
        contract(join, &mut rim)?;
    } else {
        rim.entries = entries.map(outcome).collect();
        rim.next = vec![node::EXIT; rim.exits.len()];
    }
    debug_assert!(rim.is_consistent());
    Ok(rim)
}

/// Adds the mass of each part's exit to where its path comes out: an exit of the rectangle, or a fate.
fn gather_masses(
    join: &Join<'_>,
    outcome: impl Fn(u32) -> u32,
    mut watch: impl FnMut(usize, usize, u32),
    rim: &mut Rim,
) {
    // The exits' masses, and after them those of the four fates.
    let mut masses = vec![0.0; rim.exits.len() + FATES.len()];
    for (part, inner) in join.parts.iter().enumerate() {
        for (nth, exit) in inner.exits.iter().enumerate() {
            let outcome = outcome(join.entry(part, exit.slot as usize));
            watch(part, nth, outcome);
            let ended = rim.exits.len() + usize::from(node::fate(outcome));
            masses[std::hint::select_unpredictable(outcome < node::EXIT, outcome as usize, ended)] +=
                exit.mass;
        }
    }
    rim.exits.iter_mut().zip(&masses).for_each(|(exit, &mass)| exit.mass = mass);
    if join.wants.summary {
        let cells = |fate: Fate| masses[rim.exits.len() + fate as usize] as u64;
        let here = Summary {
            escaping: cells(Fate::Escapes),
            stopping: cells(Fate::Stops),
            trapped: cells(Fate::Trapped),
            void: 0,
            basins: (join.loops.len() + join.into_void.len()) as u64,
            loops: join.loops.len() as u64,
        };
        rim.settled = join.parts.iter().fold(here, |sum, part| sum.plus(part.settled));
        debug_assert_eq!(
            rim.exits.iter().map(|exit| exit.mass as u64).sum::<u64>()
                + rim.settled.escaping
                + rim.settled.stopping
                + rim.settled.trapped
                + rim.settled.void,
            join.area.cells() as u64,
            "each cell leaves or is settled"
        );
    }
}

/// Gives the merged rim its nodes, so that it grows with its own border and not with those of the parts.
///
/// ```text
/// keep each node that a slot of the border leads to
/// going downstream: keep each node where two paths from the border meet on their way out
/// going upstream:   let each node swallow those after it that are not kept
/// number the kept nodes afresh
/// ```
fn contract(join: &Join<'_>, rim: &mut Rim) -> Result<()> {
    /// The count of arrivals at which a node is kept. Counts stop there.
    const KEPT: u8 = 2;
    let leaves = |node: usize| join.outcome(join.roots[node]) == node::EXIT;
    let mut arrivals: Vec<u8> = memory::zeroed(join.next.len())?;
    for &entry in rim.entries.iter().filter(|&&entry| entry < node::EXIT) {
        arrivals[entry as usize] = KEPT;
    }
    // The nodes on the paths that come in from the border and go out again, upstream first.
    let mut outbound = Vec::new();
    for node in join.order.iter().map(|&node| node as usize) {
        if arrivals[node] > 0 && leaves(node) {
            outbound.push(node as u32);
            if let Some(count) = arrivals.get_mut(join.next[node] as usize) {
                *count = KEPT.min(*count + 1);
            }
        }
    }

    // Each node takes in the stretch up to the next that is kept.
    let mut next = join.next.clone();
    let mut spots = join.gather(|part| &part.spots)?;
    for node in outbound.into_iter().rev().map(|node| node as usize) {
        let skipped = next[node] as usize;
        if arrivals.get(skipped).is_some_and(|&count| count < KEPT) {
            next[node] = next[skipped];
            if join.wants.basins && spots[skipped].index < spots[node].index {
                spots[node] = spots[skipped];
            }
        }
    }
    let mut distances = join.gather(|part| &part.distances)?;
    if join.wants.steps {
        join.sum_distances(&mut distances, |_| false);
    }
    let numbering = join.wants.basins.then(|| Numbering::new(join, &[])).transpose()?;

    let kept: Vec<u32> =
        (0..).zip(&arrivals).filter(|(_, count)| **count == KEPT).map(|(node, _)| node).collect();
    let mut numbers: Vec<u32> = memory::zeroed(next.len())?;
    kept.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);
    let renumber = |node: u32| numbers.get(node as usize).copied().unwrap_or(node);
    rim.entries.iter_mut().for_each(|entry| *entry = renumber(*entry));
    rim.reserve_nodes(kept.len());
    for node in kept.into_iter().map(|node| node as usize) {
        let root = join.roots[node];
        let leaves = leaves(node);
        let onward = if leaves { next[node] } else { join.outcome(root) };
        rim.next.push(renumber(onward));
        if join.wants.steps {
            rim.distances.push(distances[node] - distances.get(onward as usize).unwrap_or(&0));
        }
        if let Some(numbering) = &numbering {
            let spot = spots[if leaves { node } else { root as usize }];
            rim.spots.push(Spot { rank: numbering.lift(spot).1, ..spot });
        }
    }
    if let Some(numbering) = numbering {
        rim.ends_per_row = (join.area.top..join.area.bottom()).map(|row| numbering.in_row(row)).collect();
    }
    Ok(())
}
