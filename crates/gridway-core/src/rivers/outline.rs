//! Makes valid polygons of a set of cells, from the corners of its outline.
//!
//! In row order, the corners of one row pair up into edges along the row, and those of one column into edges down the
//! column. So the rings can be followed with no look at the cells. Where two cells touch only at a corner, the outline
//! turns away from each. A ring that comes to such a point twice is cut in two there, since no ring may touch itself.

use std::collections::BTreeMap;

/// A point between four cells: the row and the column of the cell below it and to its right.
pub type Vertex = (u32, u32);

/// Cells that are joined by their sides. No ring repeats its first vertex, and any may go either way round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Polygon {
    /// The corners round it, each as the row and the column of the cell to its lower right.
    pub outside: Vec<Vertex>,
    /// The same for each hole.
    pub holes: Vec<Vec<Vertex>>,
}

// A bit for each of the four cells round a vertex.
pub(super) const UPPER_LEFT: u8 = 1;
pub(super) const UPPER_RIGHT: u8 = 2;
pub(super) const LOWER_LEFT: u8 = 4;
pub(super) const LOWER_RIGHT: u8 = 8;
const FALLING: u8 = UPPER_LEFT | LOWER_RIGHT;
const RISING: u8 = LOWER_LEFT | UPPER_RIGHT;

/// A vertex at which the outline turns.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    vertex: Vertex,
    /// The cells round it that are in the set.
    inside: u8,
    /// Where two cells touch only here, each has a corner: that of the left cell, and then that of the right. This is
    /// what leads from one to the other in the list, and 0 for any other corner.
    to_twin: i8,
}

impl Corner {
    /// The corners at a vertex: none, one or two.
    #[inline(always)]
    pub fn at(vertex: Vertex, inside: u8, mut add: impl FnMut(Self)) {
        if inside.count_ones() % 2 == 1 {
            add(Self { vertex, inside, to_twin: 0 });
        } else if matches!(inside, FALLING | RISING) {
            add(Self { vertex, inside, to_twin: 1 });
            add(Self { vertex, inside, to_twin: -1 });
        }
    }
}

/// The polygons of a set, from all its corners in row order. `lasts` is scratch space, with room for every column.
pub(super) fn polygons(corners: &[Corner], lasts: &mut [usize]) -> Vec<Polygon> {
    let (mut outsides, mut holes) = (Vec::new(), Vec::new());
    follow_rings(corners, &partners_in_columns(corners, lasts), |ring| {
        // The first corner of a ring in row order has the ring's own inside to its lower right.
        let is_outside = ring.iter().min().is_some_and(|&first| corners[first].inside & LOWER_RIGHT != 0);
        let rings = if is_outside { &mut outsides } else { &mut holes };
        rings.push(ring.iter().map(|&corner| corners[corner].vertex).collect());
    });
    let mut polygons: Vec<_> =
        outsides.into_iter().map(|outside| Polygon { outside, holes: Vec::new() }).collect();
    match &mut polygons[..] {
        [only] => only.holes = holes,
        several if !holes.is_empty() => deal_holes(several, holes),
        _ => {}
    }
    polygons
}

/// For each corner: the one at the other end of its edge up or down the column.
fn partners_in_columns(corners: &[Corner], lasts: &mut [usize]) -> Vec<usize> {
    let mut partners = vec![0; corners.len()];
    for (nth, corner) in corners.iter().enumerate() {
        // An edge that ends at a vertex must be taken before one that begins there.
        let nth = if corner.inside == RISING { nth.wrapping_add_signed(corner.to_twin.into()) } else { nth };
        let leads_up = match corner.to_twin {
            0 => (corner.inside & UPPER_LEFT == 0) != (corner.inside & UPPER_RIGHT == 0),
            to_twin => to_twin > 0,
        };
        let last = std::mem::replace(&mut lasts[corner.vertex.1 as usize], nth);
        partners[nth] = last;
        partners[std::hint::select_unpredictable(leads_up, last, nth)] = nth;
    }
    partners
}

fn follow_rings(corners: &[Corner], partners: &[usize], mut visit: impl FnMut(&[usize])) {
    // For each corner that has been passed: how long the ring at hand then was.
    let mut lens = vec![0; corners.len()];
    let mut ring = Vec::new();
    for first in 0..corners.len() {
        let mut corner = first;
        while lens[corner] == 0 {
            for passed in [corner, partners[corner]] {
                let twin = passed.wrapping_add_signed(corners[passed].to_twin.into());
                match lens[twin] {
                    len @ 1.. if ring.get(len - 1) == Some(&twin) => {
                        visit(&ring[len - 1..]);
                        ring.truncate(len);
                    }
                    _ => ring.push(passed),
                }
                lens[passed] = ring.len();
            }
            // Its partner along the row is the one before or after it.
            corner = partners[corner] ^ 1;
        }
        if !ring.is_empty() {
            visit(&ring);
            ring.clear();
        }
    }
}

/// Gives each hole to its polygon. To the left of a hole's first cell, the nearest edge is one of that polygon's.
fn deal_holes(polygons: &mut [Polygon], mut holes: Vec<Vec<Vertex>>) {
    let first = |ring: &Vec<Vertex>| ring.iter().copied().min().unwrap_or_default();
    holes.sort_by_cached_key(first);
    // Rings are numbered with the outsides first. Each edge down a column: its upper end, its last row and its ring.
    let mut edges = Vec::new();
    for (nth, ring) in polygons.iter().map(|polygon| &polygon.outside).chain(&holes).enumerate() {
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(from, to)| from.1 == to.1);
        edges.extend(pairs.map(|(&from, &to)| (from.min(to), from.0.max(to.0) - 1, nth)));
    }
    edges.sort_unstable_by(|one, other| other.cmp(one));

    let mut owners: Vec<usize> = (0..polygons.len()).collect();
    let mut in_row = BTreeMap::new();
    for hole in holes {
        let (row, col) = first(&hole);
        while let Some(((_, col), last_row, ring)) = edges.pop_if(|edge| edge.0.0 <= row) {
            in_row.insert(col, (last_row, ring));
        }
        while let Some((&left, &(last_row, ring))) = in_row.range(..col).next_back() {
            if last_row >= row {
                owners.push(owners[ring]);
                polygons[owners[ring]].holes.push(hole);
                break;
            }
            in_row.remove(&left);
        }
    }
}
