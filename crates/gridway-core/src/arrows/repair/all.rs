//! Frees every trapped cell: a minimum arborescence (Chu-Liu/Edmonds) with weights 0 and 1.
//!
//! A cell's own arrow costs 0 and any other costs 1. The search follows the cheapest way out of a cell
//! until it reaches a free cell or comes round to its own trail; then it joins that loop into a group,
//! which looks for a way out in turn. Once a group has paid for one turn, any of its cells may take that
//! turn instead, so all their ways become free. Two lists per group thus stand in for a heap.

use crate::arrows::{ARROWS, Arrow, ArrowGrid, Count, Fate, STEPS};
use crate::{Cell, Result, memory, progress};

// A node is a cell or a group. Its state begins as its fate, so all that is not trapped is free.
const UNSEEN: u8 = Fate::Trapped as u8;
const ON_TRAIL: u8 = UNSEEN + 1;
const FREE: u8 = Fate::Escapes as u8;

pub(super) fn repair<I: Count>(
    grid: &ArrowGrid,
    fates: Vec<u8>,
    ways: &[Arrow],
) -> Result<Vec<(Cell, Arrow)>> {
    if !fates.contains(&UNSEEN) {
        return Ok(Vec::new());
    }
    let cells = fates.len();
    let mut search = Search::<I> {
        grid,
        ways,
        states: fates,
        parents: memory::zeroed(2 * cells)?,
        leaders: memory::zeroed(2 * cells)?,
        successors: memory::zeroed(cells)?,
        tried: memory::zeroed(cells)?,
        exits: memory::zeroed(cells)?,
        exit_arrows: memory::zeroed(cells)?,
        trail: Vec::new(),
    };
    progress::begin("repairing", cells)?;
    for first in (0..cells).step_by(1 << 16) {
        let batch = first..cells.min(first + (1 << 16));
        progress::advance(batch.len())?;
        batch.into_iter().try_for_each(|cell| search.free(cell))?;
    }
    search.turns()
}

/// A ring of cells, linked through `successors` and named by its last cell.
type Ring<I> = Option<I>;

/// A node on the trail, with its cells that may still have a way out.
struct Leg<I> {
    node: I,
    paid: Ring<I>,
    unpaid: Ring<I>,
}

struct Search<'a, I> {
    grid: &'a ArrowGrid,
    ways: &'a [Arrow],
    states: Vec<u8>,
    /// For each node: the group that it was joined into, or 0.
    parents: Vec<I>,
    /// As `parents`, with shortcuts towards the outermost group.
    leaders: Vec<I>,
    /// For each cell: the next in its ring, and how many of the ways it has tried.
    successors: Vec<I>,
    tried: Vec<u8>,
    /// For each group: the cell by which it leaves, and that cell's new arrow.
    exits: Vec<I>,
    exit_arrows: Vec<u8>,
    trail: Vec<Leg<I>>,
}

#[inline(always)]
fn index<I: Count>(node: I) -> usize {
    node.into() as usize
}

impl<I: Count> Search<'_, I> {
    fn free(&mut self, start: usize) -> Result<()> {
        if self.states[start] != UNSEEN {
            return Ok(());
        }
        let mut target = Some(start);
        while let Some(node) = target.map(|cell| self.leader(cell)) {
            target = match self.states[node] {
                UNSEEN => self.enter(node)?,
                ON_TRAIL => self.join_loop(node)?,
                _ => None,
            };
        }
        for leg in self.trail.drain(..) {
            self.states[index(leg.node)] = FREE;
        }
        Ok(())
    }

    /// Puts a cell on the trail, and returns the cell that its own arrow leads to.
    fn enter(&mut self, cell: usize) -> Result<Option<usize>> {
        let node = I::narrow(cell as u64);
        (self.states[cell], self.successors[cell]) = (ON_TRAIL, node);
        memory::reserve(&mut self.trail, 1)?;
        self.trail.push(Leg { node, paid: None, unpaid: Some(node) });
        let (down, right) = STEPS[usize::from(self.grid.codes()[cell])];
        Ok(Some(cell.wrapping_add_signed(down * self.grid.shape().cols as isize + right)))
    }

    /// Joins the trail from `first` on into a group. Returns where its way out leads; `None` off the grid.
    fn join_loop(&mut self, first: usize) -> Result<Option<usize>> {
        let number = self.states.len();
        memory::reserve(&mut self.states, 1)?;
        self.states.push(ON_TRAIL);
        let mut group = Leg { node: I::narrow(number as u64), paid: None, unpaid: None };
        while let Some(member) = self.trail.pop() {
            let node = index(member.node);
            (self.parents[node], self.leaders[node]) = (group.node, group.node);
            group.paid = self.splice(group.paid, member.paid);
            group.unpaid = self.splice(group.unpaid, member.unpaid);
            if node == first {
                break;
            }
        }
        let target = self.leave(&mut group);
        self.trail.push(group);
        Ok(target)
    }

    fn leave(&mut self, group: &mut Leg<I>) -> Option<usize> {
        let (shape, number) = (self.grid.shape(), index(group.node));
        loop {
            // A group's topmost cell always has a way out, so the two rings never run out together.
            let last = index(*group.paid.get_or_insert_with(|| group.unpaid.take().expect("a way out")));
            let cell = index(self.successors[last]);
            while let Some(&way) = self.ways.get(usize::from(self.tried[cell])) {
                self.tried[cell] += 1;
                let target = shape.step(shape.cell(cell), STEPS[way as usize]).map(|to| shape.index(to));
                if target.is_none_or(|target| self.leader(target) != number) {
                    self.exits[number - shape.cells()] = self.successors[last];
                    self.exit_arrows[number - shape.cells()] = way as u8;
                    return target;
                }
            }
            self.successors[last] = self.successors[cell];
            group.paid = group.paid.filter(|_| cell != last);
        }
    }

    fn splice(&mut self, front: Ring<I>, back: Ring<I>) -> Ring<I> {
        if let Some((front, back)) = front.zip(back) {
            self.successors.swap(index(front), index(back));
        }
        back.or(front)
    }

    /// The outermost group around a node. Halves the way there for the next time.
    #[inline]
    fn leader(&mut self, mut node: usize) -> usize {
        loop {
            let above = index(self.leaders[node]);
            if above == 0 {
                return node;
            }
            let further = self.leaders[above];
            if index(further) == 0 {
                return above;
            }
            self.leaders[node] = further;
            node = index(further);
        }
    }

    /// From the outermost groups inwards: a group's way out replaces those of the groups that it starts in.
    fn turns(mut self) -> Result<Vec<(Cell, Arrow)>> {
        const REPLACED: u8 = u8::MAX;
        let (shape, cells) = (self.grid.shape(), self.tried.len());
        drop((self.leaders, self.successors));
        self.tried.fill(REPLACED);
        let mut count = 0;
        for group in (cells..self.states.len()).rev() {
            let (cell, arrow) = (index(self.exits[group - cells]), self.exit_arrows[group - cells]);
            if arrow != REPLACED {
                (self.tried[cell], count) = (arrow, count + 1);
                let mut inner = index(self.parents[cell]);
                while inner != group {
                    self.exit_arrows[inner - cells] = REPLACED;
                    inner = index(self.parents[inner]);
                }
            }
        }
        drop((self.parents, self.exits));
        let mut turns = memory::with_capacity(count)?;
        let turned = self.tried.iter().enumerate().filter(|(_, arrow)| **arrow != REPLACED);
        turns.extend(turned.map(|(cell, &arrow)| (shape.cell(cell), ARROWS[usize::from(arrow)])));
        Ok(turns)
    }
}
