//! Links the rims of the parts of a rectangle into one graph, whose nodes are their gates.

use super::forest::{Branch, Edge, hang, span};
use super::height::Height;
use super::rim::{Context, Rim, Saddle, Spill, Step};
use super::ring::Ring;
use crate::arrows::Border;
use crate::parts::Parts;
use crate::{Cell, Error, Result, Shape, memory, progress};

/// What a join takes at most for each slot of its parts, their rims included. A slot has at most one gate, one saddle
/// within its part, and one that leaves it, since no two cross.
pub(super) const BYTES_PER_SLOT: usize = {
    let node = 5 * size_of::<u32>() + size_of::<Spill>() + 2 * size_of::<Branch>();
    let edge = 2 * size_of::<Saddle>() + size_of::<Edge<u32>>();
    node + 2 * edge
};

/// The rim of a rectangle of blocks, from theirs in row order.
pub fn merge(rims: &[Rim]) -> Result<Rim> {
    Join::new(rims).map(Join::into_rim)
}

/// The context of each block of a rectangle, from their rims and its own context. The whole grid has none.
pub fn push_down(rims: &[Rim], own: Option<&Context>) -> Result<Vec<Context>> {
    let join = Join::new(rims)?;
    let spills = join.spills(own)?;
    let context = |(part, rim): (usize, &Rim)| Context {
        area: rim.area,
        spills: join.spills_of(part, &spills),
        ring: join.ring_of(part, &spills, own),
    };
    Ok(rims.iter().enumerate().map(context).collect())
}

pub(super) struct Join<'a> {
    grid: Shape,
    rims: &'a [Rim],
    parts: Parts,
    /// For each part: where its gates begin in `nodes`.
    firsts: Vec<usize>,
    /// The node of each gate of each part. The rectangle's own gates come first.
    nodes: Vec<u32>,
    /// How many nodes there are, and how many of them are the rectangle's gates.
    count: usize,
    gates: usize,
    /// The saddles within the rectangle, between nodes, the lowest first. Their places in this list are their keys.
    saddles: Vec<Saddle>,
    /// The saddles that leave it.
    crossings: Vec<Saddle>,
    /// Those of `saddles` by which the other nodes spill into the gates.
    forest: Vec<u32>,
    /// Those between the trees of two gates.
    undecided: Vec<Edge<u32>>,
}

impl<'a> Join<'a> {
    pub fn new(rims: &'a [Rim]) -> Result<Self> {
        let parts = Parts::of(&rims.iter().map(|rim| rim.area).collect::<Vec<_>>())?;
        memory::check(BYTES_PER_SLOT * rims.iter().map(|rim| rim.gates as usize).sum::<usize>())?;
        let mut join = Self {
            grid: rims[0].grid,
            rims,
            parts,
            firsts: Vec::new(),
            nodes: Vec::new(),
            count: 1,
            gates: 1,
            saddles: Vec::new(),
            crossings: Vec::new(),
            forest: Vec::new(),
            undecided: Vec::new(),
        };
        join.number_nodes();
        join.gather_saddles()?;
        // Arrows are in the tree whatever their order, and they are most of the saddles.
        join.saddles.sort_unstable_by_key(|saddle| if saddle.height == f64::VOID { 0 } else { saddle.key() });
        join.undecided =
            (0..).zip(&join.saddles).map(|(key, saddle)| Edge { key, ends: saddle.ends }).collect();
        span(join.count, join.gates, &mut join.undecided, &mut join.forest);
        Ok(join)
    }

    fn number_nodes(&mut self) {
        const UNNUMBERED: u32 = u32::MAX;
        for rim in self.rims {
            self.firsts.push(self.nodes.len());
            self.nodes.extend((0..rim.gates).map(|gate| if gate == 0 { 0 } else { UNNUMBERED }));
        }
        let mut count = 1;
        let mut number = |node: &mut u32| {
            if *node == UNNUMBERED {
                *node = count;
                count += 1;
            }
            count as usize
        };
        for cell in Border::new(self.parts.whole(), self.grid).cells() {
            if let Some((part, _)) = self.parts.find(cell) {
                self.gates = number(&mut self.nodes[self.firsts[part] + self.rims[part].gate(cell) as usize]);
            }
        }
        self.nodes.iter_mut().for_each(|node| self.count = number(node));
    }

    fn gather_saddles(&mut self) -> Result<()> {
        self.saddles.reserve(self.rims.iter().map(|rim| rim.saddles.len() + rim.crossings.len()).sum());
        for (part, rim) in self.rims.iter().enumerate() {
            for &saddle in &rim.saddles {
                self.saddles.push(Saddle { ends: saddle.ends.map(|gate| self.node(part, gate)), ..saddle });
            }
            for &saddle in &rim.crossings {
                let from = self.node(part, saddle.ends[0]);
                match self.node_at(saddle.step().to(self.grid)) {
                    Some(to) if to == from => {}
                    Some(to) => self.saddles.push(Saddle { ends: [from, to], ..saddle }),
                    None => self.crossings.push(Saddle { ends: [from, 0], ..saddle }),
                }
            }
            progress::aside(|| progress::advance(rim.slots.len()))?;
        }
        Ok(())
    }

    /// The node for a gate of a part.
    fn node(&self, part: usize, gate: u32) -> u32 {
        self.nodes[self.firsts[part] + gate as usize]
    }

    /// The node of a cell on the border of a part, or `None` outside the rectangle.
    fn node_at(&self, cell: Cell) -> Option<u32> {
        self.parts.find(cell).map(|(part, _)| self.node(part, self.rims[part].gate(cell)))
    }

    /// The rim of the rectangle.
    fn into_rim(mut self) -> Rim {
        let area = self.parts.whole();
        let slots = Border::new(area, self.grid).cells().filter_map(|cell| self.node_at(cell)).collect();
        let mut lowest = Vec::new();
        span(self.gates, 0, &mut self.undecided.clone(), &mut lowest);
        // The edges have kept the order of `saddles`.
        let between_gates = |nth: u32| Saddle {
            ends: self.undecided[self.undecided.partition_point(|edge| edge.key < nth)].ends,
            ..self.saddles[nth as usize]
        };
        let saddles = lowest.into_iter().map(between_gates).collect();
        self.crossings.shrink_to_fit();
        Rim { grid: self.grid, area, gates: self.gates as u32, slots, saddles, crossings: self.crossings }
    }

    /// What becomes of the water in each node, given the rectangle's context. The whole grid has none.
    pub fn spills(&self, own: Option<&Context>) -> Result<Vec<Spill>> {
        let area = self.parts.whole();
        let roots = match own {
            None if area == self.grid.rect() => vec![(0, Spill::OUTSIDE)],
            Some(own) if (own.area, own.spills.len()) == (area, self.gates) => self.roots(&own.spills),
            _ => {
                return Err(Error::argument(
                    "the context is that of another block, or the heights have changed",
                ));
            }
        };
        let mut spills = vec![Spill::OUTSIDE; self.count];
        roots.iter().for_each(|&(node, spill)| spills[node as usize] = spill);
        let forest: Vec<_> = self.forest.iter().map(|&nth| self.saddles[nth as usize].ends).collect();
        for branch in hang(self.count, roots.iter().map(|root| root.0), &forest) {
            let saddle = self.saddles[self.forest[branch.edge as usize] as usize];
            let down = saddle.step();
            spills[branch.node as usize] = Spill {
                waterline: saddle.height.max(spills[branch.parent as usize].waterline),
                way_out: Some(if saddle.ends[0] == branch.node { down } else { down.reversed(self.grid) }),
            };
        }
        Ok(spills)
    }

    /// The spill of each gate, with the node from which its way out leads. That way is one of the undecided saddles, or
    /// else it crosses the border.
    fn roots(&self, of_gates: &[Spill]) -> Vec<(u32, Spill)> {
        let both_ways =
            self.undecided.iter().map(|edge| self.saddles[edge.key as usize]).flat_map(|saddle| {
                [(saddle.step(), saddle.ends[0]), (saddle.step().reversed(self.grid), saddle.ends[1])]
            });
        let mut nodes: Vec<_> = both_ways.collect();
        nodes.sort_unstable();
        let node = |step: Step| match nodes.binary_search_by_key(&step, |known| known.0) {
            Ok(found) => Some(nodes[found].1),
            Err(_) => self.node_at(step.from(self.grid)),
        };
        of_gates.iter().map(|&spill| (spill.way_out.and_then(node).unwrap_or(0), spill)).collect()
    }

    /// The spill of each gate of a part, from those of [all nodes](Self::spills).
    pub fn spills_of(&self, part: usize, spills: &[Spill]) -> Vec<Spill> {
        (0..self.rims[part].gates).map(|gate| spills[self.node(part, gate) as usize]).collect()
    }

    /// The waterline at each cell of a part's ring, from the same and from the rectangle's own context.
    pub fn ring_of(&self, part: usize, spills: &[Spill], own: Option<&Context>) -> Vec<f64> {
        let waterline = |cell| match (self.node_at(cell), own) {
            (Some(node), _) => spills[node as usize].waterline,
            (None, Some(own)) if self.grid.contains(cell) => own.ring[Ring(own.area).number(cell)],
            (None, _) => f64::VOID,
        };
        Ring(self.rims[part].area).cells().map(waterline).collect()
    }
}
