//! All that the rest of a grid needs to know of a block.

use bytemuck::{Pod, Zeroable};

use super::Border;
use crate::arrows::{STOP, Summary};
use crate::{Rect, Shape};

/// The results that a grid is solved for. Rims and contexts carry only what these need. Fates need
/// nothing extra.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Wants {
    /// The [`Summary`]. It cannot be had together with weights.
    pub summary: bool,
    /// Basins.
    pub basins: bool,
    /// Steps.
    pub steps: bool,
    /// Accumulation, with or without weights.
    pub accumulation: bool,
}

impl Wants {
    /// Whether a rim must hold the paths from its border, and not just where they lead.
    pub(in crate::arrows) fn follows_paths(self) -> bool {
        self.basins || self.steps
    }
}

/// What a slot or a node can lead to, besides a node's number.
pub(in crate::arrows) mod node {
    use crate::arrows::Fate;

    /// The node is an exit.
    pub const EXIT: u32 = u32::MAX - 4;
    /// The slot's cell is void.
    pub const VOID: u32 = end(Fate::Void as u8);

    /// The path ends within the block, with this fate.
    pub const fn end(fate: u8) -> u32 {
        u32::MAX - fate as u32
    }

    /// The inverse of [`end`].
    pub const fn fate(end: u32) -> u8 {
        (u32::MAX - end) as u8
    }
}

/// A cell whose arrow leads into another block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::arrows) struct Exit {
    /// The cell's slot in the block's border.
    pub slot: u32,
    /// The code of the cell's arrow.
    pub arrow: u32,
    /// The block's cells whose paths leave here, or their weight. Counts are exact up to 2^53.
    pub mass: f64,
}

/// A cell that is, or may turn out to be, the end of a basin, with what it takes to number it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::arrows) struct Spot {
    /// The cell's index in the whole grid, in row order.
    pub index: u64,
    /// How many of the ends known to the block lie to its left in its row.
    pub rank: u64,
}

/// A block reduced to a small graph. Each node stands for a stretch of a path; an exit is a node alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Rim {
    /// The size of the whole grid.
    pub(in crate::arrows) grid: Shape,
    /// The block's cells.
    pub(in crate::arrows) area: Rect,
    /// The results that the rim serves. The lists for the others are empty.
    pub(in crate::arrows) wants: Wants,
    /// The cells whose paths end within the block.
    pub(in crate::arrows) settled: Summary,
    /// For each slot of the border: the node that the path from there meets first, or its end.
    pub(in crate::arrows) entries: Vec<u32>,
    /// The cells whose arrows lead into other blocks, in the order of their slots.
    pub(in crate::arrows) exits: Vec<Exit>,
    /// For each node: the next node, or [`node::EXIT`], or the path's end.
    pub(in crate::arrows) next: Vec<u32>,
    /// For steps, for each node: the steps to the next node, out of the block, or to the end.
    pub(in crate::arrows) distances: Vec<u64>,
    /// For basins, for each node: its first cell in row order or, if the path ends, the end.
    pub(in crate::arrows) spots: Vec<Spot>,
    /// For basins: how many ends the block knows of in each of its rows.
    pub(in crate::arrows) ends_per_row: Vec<u64>,
}

impl Rim {
    /// A rim with no slots or nodes yet.
    pub(in crate::arrows) fn empty(grid: Shape, area: Rect, wants: Wants) -> Self {
        Self {
            grid,
            area,
            wants,
            settled: Summary::default(),
            entries: Vec::new(),
            exits: Vec::new(),
            next: Vec::new(),
            distances: Vec::new(),
            spots: Vec::new(),
            ends_per_row: Vec::new(),
        }
    }

    /// Makes room for exactly this many nodes, since rims are many and are kept.
    pub(in crate::arrows) fn reserve_nodes(&mut self, nodes: usize) {
        self.next.reserve_exact(nodes);
        self.distances.reserve_exact(if self.wants.steps { nodes } else { 0 });
        self.spots.reserve_exact(if self.wants.basins { nodes } else { 0 });
    }

    pub(in crate::arrows) fn border(&self) -> Border {
        Border::new(self.area, self.grid)
    }

    /// Whether the lists are as long as the area and the wants call for, and name only slots and nodes
    /// that exist.
    pub(in crate::arrows) fn is_consistent(&self) -> bool {
        let nodes = self.next.len();
        let len_if = |wanted: bool, len: usize| if wanted { len } else { 0 };
        let all_exist = |list: &[u32]| {
            list.iter().fold(true, |all, &to| all & (((to as usize) < nodes) | (to >= node::EXIT)))
        };
        let is_exit = |exit: &Exit| {
            let onward = self.entries.get(exit.slot as usize).and_then(|&node| self.next.get(node as usize));
            exit.arrow < u32::from(STOP) && onward == Some(&node::EXIT)
        };
        self.entries.len() == self.border().len()
            && self.distances.len() == len_if(self.wants.steps, nodes)
            && self.spots.len() == len_if(self.wants.basins, nodes)
            && self.ends_per_row.len() == len_if(self.wants.basins, self.area.rows)
            && all_exist(&self.entries)
            && all_exist(&self.next)
            && self.exits.is_sorted_by_key(|exit| exit.slot)
            && self.exits.iter().all(is_exit)
    }

    /// The counts over the cells whose paths end within the block: over all, if it is the whole grid.
    /// They hold only if the summary was wanted.
    pub fn summary(&self) -> Summary {
        self.settled
    }
}
