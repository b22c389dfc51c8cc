//! Frees every trapped cell at the least price: a minimum arborescence (Chu-Liu/Edmonds).
//!
//! A cell's own arrow is free, and any other has the [`Price`] of a turn. The search follows the cheapest way out of a
//! cell until it reaches a free cell or comes round to its own chain; then it joins that loop into a group, which looks
//! for a way out in turn. Once a group has paid for a turn, any of its cells may take one in place of that, and pays
//! only the difference. So a group keeps its cells in a heap, each by its cheapest way out, and lowers all at once.

use super::heaps::{Entry, Heaps};
use super::price::{HeightOf, Price};
use crate::arrows::{ARROWS, Arrow, ArrowGrid, Count, Fate, STEPS};
use crate::progress::BATCH;
use crate::ticker::Ticker;
use crate::{Cell, Result, memory, progress};

// A node is a cell or a group. Its state begins as its fate, so all that is not trapped is free.
const UNSEEN: u8 = Fate::Trapped as u8;
const ON_CHAIN: u8 = UNSEEN + 1;
const FREE: u8 = Fate::Escapes as u8;

/// The fewest turns, given each cell's fate and the arrows that a cell may be turned to.
pub(super) fn repair<I: Count, P: Price>(
    grid: &ArrowGrid,
    heights: Option<HeightOf<'_>>,
    fates: Vec<u8>,
    ways: &[Arrow],
) -> Result<Vec<(Cell, Arrow)>> {
    if !fates.contains(&UNSEEN) {
        return Ok(Vec::new());
    }
    let cells = fates.len();
    let mut tree = Arborescence::<I, P> {
        grid,
        heights,
        ways,
        deltas: STEPS.map(|(down, right)| down * grid.shape().cols as isize + right),
        states: fates,
        parents: memory::zeroed(2 * cells)?,
        leaders: memory::zeroed(2 * cells)?,
        heaps: Heaps(Vec::new()),
        roots: Vec::new(),
        turned_cells: memory::zeroed(cells)?,
        turned_arrows: memory::zeroed(cells)?,
        chain: Vec::new(),
    };
    progress::begin("repairing", cells)?;
    for first in (0..cells).step_by(BATCH) {
        let mut batch = first..cells.min(first + BATCH);
        progress::advance(batch.len())?;
        // One cell may lead the search through all the others, so its work is not counted, only watched.
        progress::aside(|| {
            let mut ticker = Ticker::new();
            batch.try_for_each(|cell| tree.free(cell, &mut ticker))
        })?;
    }
    tree.turns()
}

/// The search's state. Cells are numbered in row order, and groups after them as they are made.
struct Arborescence<'a, I, P> {
    /// The arrows as they were.
    grid: &'a ArrowGrid,
    heights: Option<HeightOf<'a>>,
    /// The arrows that a cell may be turned to, in the order in which they win ties.
    ways: &'a [Arrow],
    /// For each arrow: what it adds to a cell's number.
    deltas: [isize; 8],
    /// For each node: [`UNSEEN`], [`ON_CHAIN`], or anything else if it is free.
    states: Vec<u8>,
    /// For each node: the group that it was joined into, or 0.
    parents: Vec<I>,
    /// For each node: some group around it, as far out as is known, or 0.
    leaders: Vec<I>,
    /// The cells of each group on the chain that may still have a way out. Its root is the cell by which it leaves.
    heaps: Heaps<I, P>,
    /// The root of each of those heaps, in the order of the chain.
    roots: Vec<I>,
    /// For each group: the cell by which it leaves.
    turned_cells: Vec<I>,
    /// For each group: the new arrow of the cell by which it leaves.
    turned_arrows: Vec<u8>,
    /// The nodes that the search has passed and not yet freed, each leading to the next.
    chain: Vec<I>,
}

#[inline(always)]
fn index<I: Count>(node: I) -> usize {
    node.into() as usize
}

impl<I: Count, P: Price> Arborescence<'_, I, P> {
    /// Follows the ways out from a cell until one leads to a free cell or off the grid.
    fn free(&mut self, start: usize, ticker: &mut Ticker) -> Result<()> {
        if self.states[start] != UNSEEN {
            return Ok(());
        }
        let mut target = Some(start);
        while let Some(node) = target.map(|cell| self.leader(cell)) {
            target = match self.states[node] {
                UNSEEN => self.enter(node)?,
                ON_CHAIN => self.join_loop(node, ticker)?,
                _ => None,
            };
            ticker.tick()?;
        }
        for node in self.chain.drain(..) {
            self.states[index(node)] = FREE;
            ticker.tick()?;
        }
        self.heaps.0.clear();
        self.roots.clear();
        Ok(())
    }

    /// Puts a cell on the chain, and returns the cell that its own arrow leads to.
    fn enter(&mut self, cell: usize) -> Result<Option<usize>> {
        self.states[cell] = ON_CHAIN;
        memory::reserve(&mut self.chain, 1)?;
        self.chain.push(I::narrow(cell as u64));
        Ok(Some(cell.wrapping_add_signed(self.deltas[usize::from(self.grid.codes()[cell])])))
    }

    /// Joins the chain from `first` on into a group. Returns where its way out leads; `None` off the grid.
    fn join_loop(&mut self, first: usize, ticker: &mut Ticker) -> Result<Option<usize>> {
        let cells = self.turned_cells.len();
        let group = self.states.len();
        memory::reserve(&mut self.states, 1)?;
        self.states.push(ON_CHAIN);
        let before = self.chain.iter().rposition(|&node| index(node) == first).unwrap_or(0);
        let mut heap = None;
        for &member in self.chain[before..].iter().rev() {
            self.parents[index(member)] = I::narrow(group as u64);
            self.leaders[index(member)] = I::narrow(group as u64);
            if let Some(inner) = self.roots.pop_if(|_| index(member) >= cells) {
                heap = Some(self.heaps.meld(heap, index(inner)));
            }
        }
        for nth in before..self.chain.len() {
            let member = self.chain[nth];
            if index(member) < cells
                && let Some(best) = self.cheapest_way(index(member), group)
            {
                let entry = self.heaps.add(None, member, best)?;
                heap = Some(self.heaps.meld(heap, entry));
            }
            ticker.tick()?;
        }
        self.chain.truncate(before);
        self.chain.push(I::narrow(group as u64));
        self.leave(group, heap, ticker)
    }

    /// Takes the cheapest way out of a group. The ways that now lead into the group itself are replaced on the way.
    fn leave(&mut self, group: usize, mut heap: Option<usize>, ticker: &mut Ticker) -> Result<Option<usize>> {
        let shape = self.grid.shape();
        loop {
            // A group's topmost cell always has a way out.
            let root = heap.expect("a way out");
            let Entry { cell, way, price, .. } = self.heaps.0[root];
            let from = shape.cell(index(cell));
            let target = shape.step(from, STEPS[way as usize]).map(|to| shape.index(to));
            if target.is_none_or(|target| self.leader(target) != group) {
                self.heaps.0[root].price = P::zeroed();
                memory::reserve(&mut self.roots, 1)?;
                self.roots.push(I::narrow(root as u64));
                self.turned_cells[group - shape.cells()] = cell;
                self.turned_arrows[group - shape.cells()] = way as u8;
                return Ok(target);
            }
            let paid = P::of(self.grid, self.heights, from, way) - price;
            heap = self.heaps.pop(root);
            if let Some((way, price)) = self.cheapest_way(index(cell), group) {
                let entry = self.heaps.add(Some(root), cell, (way, price - paid))?;
                heap = Some(self.heaps.meld(heap, entry));
            }
            ticker.tick()?;
        }
    }

    /// The cheapest way from a cell out of its group, if it has any.
    #[inline]
    fn cheapest_way(&mut self, cell: usize, group: usize) -> Option<(Arrow, P)> {
        let shape = self.grid.shape();
        let from = shape.cell(cell);
        let mut best: Option<(Arrow, P)> = None;
        for &way in self.ways {
            if shape.step(from, STEPS[way as usize]).is_some_and(|to| self.leader(shape.index(to)) == group) {
                continue;
            }
            let price = P::of(self.grid, self.heights, from, way);
            if best.is_none_or(|(_, least)| price < least) {
                best = Some((way, price));
            }
            if price == P::LEAST {
                break;
            }
        }
        best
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
        let shape = self.grid.shape();
        let cells = shape.cells();
        drop((self.leaders, self.heaps));
        let mut new_arrows = memory::collect(std::iter::repeat_n(REPLACED, cells))?;
        let mut count = 0;
        let mut ticker = Ticker::new();
        for group in (cells..self.states.len()).rev() {
            let cell = index(self.turned_cells[group - cells]);
            let arrow = self.turned_arrows[group - cells];
            if arrow != REPLACED {
                new_arrows[cell] = arrow;
                count += 1;
                let mut inner = index(self.parents[cell]);
                while inner != group {
                    self.turned_arrows[inner - cells] = REPLACED;
                    inner = index(self.parents[inner]);
                    ticker.tick()?;
                }
            }
            ticker.tick()?;
        }
        drop((self.parents, self.turned_cells));
        let mut turns = memory::with_capacity(count)?;
        // Few cells are turned, so most stretches are passed over by one comparison.
        const UNTURNED: [u8; 32] = [REPLACED; 32];
        for (first, arrows) in (0..).step_by(UNTURNED.len()).zip(new_arrows.chunks(UNTURNED.len())) {
            if arrows != UNTURNED {
                let turned = arrows.iter().enumerate().filter(|(_, arrow)| **arrow != REPLACED);
                turns.extend(
                    turned.map(|(cell, &arrow)| (shape.cell(first + cell), ARROWS[usize::from(arrow)])),
                );
            }
            ticker.tick()?;
        }
        Ok(turns)
    }
}
