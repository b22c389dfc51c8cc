//! Connects the rims of a rectangle of blocks into one graph, and solves it.
//!
//! Merging and pushing down both begin here. The blocks are the **parts** of the rectangle.
//!
//! ```text
//! number the nodes of all parts, one part after another
//! link each exit to the node at the slot that it steps into, unless it leaves the rectangle
//! order the nodes from upstream to downstream (Kahn's algorithm); those left over are on loops
//! give each loop a root; then, from downstream up, give each node the root of its next
//! ```

use crate::arrows::boundary::{Border, Exit, Rim, Spot, Wants, node};
use crate::arrows::{Fate, STEPS};
use crate::{Cell, Error, ErrorKind, Rect, Result, Shape, memory};

/// The nodes of some rims, numbered one rim after another, with each exit linked to where it leads.
pub(super) struct Join<'a> {
    /// The rims, in row order.
    pub parts: &'a [Rim],
    /// The size of the whole grid.
    pub grid: Shape,
    /// The rectangle that the parts cover.
    pub area: Rect,
    /// The results that all the parts serve.
    pub wants: Wants,
    /// Each part's border.
    pub borders: Vec<Border>,
    /// How many parts lie side by side.
    pub across: usize,
    /// The number of each part's first node.
    pub bases: Vec<u32>,
    /// For each node: the next node, or [`node::EXIT`] if it leaves the rectangle, or its path's end.
    pub next: Vec<u32>,
    /// The nodes that are on no loop, each before its next.
    pub order: Vec<u32>,
    /// For each node: the last of its path, or the one that holds the first cell of its loop.
    pub roots: Vec<u32>,
    /// The root of each loop.
    pub loops: Vec<u32>,
    /// The nodes of the exits that step into a void cell of another part.
    pub into_void: Vec<u32>,
    /// The exits that leave the whole rectangle, each with its node, in the order of its slots.
    pub exits: Vec<(Exit, u32)>,
}

impl<'a> Join<'a> {
    /// The parts must be in row order, and form rows and columns.
    pub fn new(parts: &'a [Rim]) -> Result<Self> {
        let (area, across) = arrange(parts)?;
        debug_assert!(parts.iter().all(Rim::is_consistent));
        let nodes: usize = parts.iter().map(|part| part.next.len()).sum();
        if nodes.max(Border::new(area, parts[0].grid).len()) >= node::EXIT as usize {
            return Err(Error::new(
                ErrorKind::Limit,
                "too many paths cross between blocks; use larger blocks",
            ));
        }
        let mut join = Self {
            parts,
            grid: parts[0].grid,
            area,
            wants: parts[0].wants,
            borders: parts.iter().map(Rim::border).collect(),
            across,
            bases: Vec::with_capacity(parts.len()),
            next: memory::with_capacity(nodes)?,
            order: Vec::new(),
            roots: Vec::new(),
            loops: Vec::new(),
            into_void: Vec::new(),
            exits: Vec::new(),
        };
        for part in parts {
            let base = join.next.len() as u32;
            join.bases.push(base);
            join.next.extend(part.next.iter().map(|&next| renumber(next, base)));
        }
        join.connect();
        join.solve()?;
        Ok(join)
    }

    /// Links each exit of a part to where it leads, or lists it as an exit of the rectangle.
    fn connect(&mut self) {
        let outer = Border::new(self.area, self.grid);
        for (part, rim) in self.parts.iter().enumerate() {
            for exit in &rim.exits {
                let from = self.entry(part, exit.slot as usize);
                debug_assert_eq!(self.next[from as usize], node::EXIT, "an exit is a node alone");
                let Some((neighbour, slot)) = self.arrival(part, exit) else {
                    let slot = outer.slot(self.borders[part].cell(exit.slot as usize)) as u32;
                    self.exits.push((Exit { slot, arrow: exit.arrow, mass: 0.0 }, from));
                    continue;
                };
                let mut to = self.entry(neighbour, slot);
                if to == node::VOID {
                    self.into_void.push(from);
                    to = node::end(Fate::Escapes as u8);
                }
                self.next[from as usize] = to;
            }
        }
        self.exits.sort_by_key(|(exit, _)| exit.slot);
    }

    /// Fills in `order`, `loops` and `roots`.
    fn solve(&mut self) -> Result<()> {
        let nodes = self.next.len();
        // One more count, which never falls to 0, stands for everything that is no node.
        let mut waiting: Vec<u32> = memory::zeroed(nodes + 1)?;
        waiting[nodes] = 1;
        for &next in &self.next {
            waiting[nodes.min(next as usize)] += 1;
        }
        // `order` is the queue too. Each candidate is stored, and kept only if it waits for no other node.
        let mut order = memory::zeroed::<u32>(nodes + 1)?;
        let mut head = 0;
        let mut tail = 0;
        for (node, &count) in (0..).zip(&waiting[..nodes]) {
            order[tail] = node;
            tail += usize::from(count == 0);
        }
        while head < tail {
            let next = nodes.min(self.next[order[head] as usize] as usize);
            waiting[next] -= 1;
            order[tail] = next as u32;
            tail += usize::from(waiting[next] == 0);
            head += 1;
        }
        order.truncate(tail);

        // The counts make way for the roots. A node that still waits is on a loop.
        const UNROOTED_LOOP: u32 = u32::MAX;
        let mut roots = waiting;
        roots.truncate(nodes);
        roots.iter_mut().for_each(|root| *root = if *root == 0 { 0 } else { UNROOTED_LOOP });
        for start in 0..nodes as u32 {
            if roots[start as usize] == UNROOTED_LOOP {
                let first = |&node: &u32| if self.wants.basins { self.spot(node).index } else { 0 };
                let root = self.follow(start).min_by_key(first).unwrap_or(start);
                self.follow(start).for_each(|node| roots[node as usize] = root);
                self.loops.push(root);
            }
        }
        for &node in order.iter().rev() {
            let next = self.next[node as usize];
            let beyond = roots[(nodes - 1).min(next as usize)];
            roots[node as usize] = std::hint::select_unpredictable(next < node::EXIT, beyond, node);
        }
        debug_assert!(roots.iter().all(|&root| roots[root as usize] == root), "a root is its own root");
        self.order = order;
        self.roots = roots;
        Ok(())
    }

    /// The nodes from `start` on, until the path ends, leaves or comes back.
    pub fn follow(&self, start: u32) -> impl Iterator<Item = u32> {
        let onward = move |&node: &u32| {
            Some(self.next[node as usize]).filter(|&next| next != start && next < node::EXIT)
        };
        std::iter::successors(Some(start), onward)
    }

    /// What becomes of the paths to a root: [`node::EXIT`] or an end.
    #[inline]
    pub fn outcome(&self, root: u32) -> u32 {
        let next = self.next[root as usize];
        std::hint::select_unpredictable(next < node::EXIT, node::end(Fate::Trapped as u8), next)
    }

    /// What a slot of a part leads to.
    #[inline]
    pub fn entry(&self, part: usize, slot: usize) -> u32 {
        renumber(self.parts[part].entries[slot], self.bases[part])
    }

    /// The part and the slot that an exit steps into; `None` beyond the rectangle.
    #[inline]
    pub fn arrival(&self, part: usize, exit: &Exit) -> Option<(usize, usize)> {
        let from = self.borders[part].cell(exit.slot as usize);
        let (down, right) = STEPS[exit.arrow as usize & 7];
        let to = Cell { row: from.row.wrapping_add_signed(down), col: from.col.wrapping_add_signed(right) };
        if !self.area.contains(to) {
            return None;
        }
        let own = self.parts[part].area;
        // Each way: -1 before the part, 1 after it, and 0 within.
        let side = |at, first, after| isize::from(at >= after) - isize::from(at < first);
        let parts_on =
            side(to.row, own.top, own.bottom()) * self.across as isize + side(to.col, own.left, own.right());
        let neighbour = part.wrapping_add_signed(parts_on);
        debug_assert!(neighbour != part && self.parts[neighbour].area.contains(to));
        Some((neighbour, self.borders[neighbour].slot(to)))
    }

    /// The part that holds a cell.
    pub fn part_at(&self, cell: Cell) -> usize {
        let first = self.parts.partition_point(|part| part.area.bottom() <= cell.row);
        first + self.parts[..self.across].partition_point(|part| part.area.right() <= cell.col)
    }

    /// The part and the slot of each cell of the rectangle's own border.
    pub fn outer_slots(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        let mut part = 0;
        Border::new(self.area, self.grid).cells().map(move |cell| {
            if !self.parts[part].area.contains(cell) {
                part = self.part_at(cell);
            }
            (part, self.borders[part].slot(cell))
        })
    }

    /// The part that a node belongs to.
    pub fn part_of(&self, node: u32) -> usize {
        self.bases.partition_point(|&base| base <= node) - 1
    }

    /// A node's spot, with its rank within its own part.
    pub fn spot(&self, node: u32) -> Spot {
        let part = self.part_of(node);
        self.parts[part].spots[(node - self.bases[part]) as usize]
    }

    /// One of the parts' lists, end to end: a value for each node of the join.
    pub fn gather<T: Copy>(&self, list: impl Fn(&Rim) -> &[T]) -> Result<Vec<T>> {
        let mut all = memory::with_capacity(self.parts.iter().map(|part| list(part).len()).sum())?;
        self.parts.iter().for_each(|part| all.extend_from_slice(list(part)));
        Ok(all)
    }

    /// Turns each node's own distance into that of its whole path. It is 0 on a loop, and wherever `is_cut`.
    pub fn sum_distances(&self, distances: &mut [u64], is_cut: impl Fn(u32) -> bool) {
        for &root in &self.loops {
            self.follow(root).for_each(|node| distances[node as usize] = 0);
        }
        for &node in self.order.iter().rev() {
            let beyond = distances.get(self.next[node as usize] as usize).copied().unwrap_or(0);
            distances[node as usize] = if is_cut(node) { 0 } else { distances[node as usize] + beyond };
        }
    }
}

/// A part's node as the join numbers it. Exits and ends are left as they are.
#[inline]
fn renumber(next: u32, base: u32) -> u32 {
    next + std::hint::select_unpredictable(next < node::EXIT, base, 0)
}

/// The rectangle that the parts cover, and how many lie side by side.
fn arrange(parts: &[Rim]) -> Result<(Rect, usize)> {
    let misfit = || Error::argument("the rims must be of one job, and form a rectangle in row order");
    let (first, last) = parts.first().zip(parts.last()).ok_or_else(misfit)?;
    let across = parts.iter().take_while(|part| part.area.top == first.area.top).count();
    let fits = |(index, part): (usize, &Rim)| {
        let area = part.area;
        let left = index % across > 0;
        let above = index >= across;
        let beside = |other: Rect| (other.top, other.rows, other.right()) == (area.top, area.rows, area.left);
        let beneath =
            |other: Rect| (other.left, other.cols, other.bottom()) == (area.left, area.cols, area.top);
        (part.grid, part.wants) == (first.grid, first.wants)
            && (!left || beside(parts[index - 1].area))
            && (!above || beneath(parts[index - across].area))
    };
    if !parts.len().is_multiple_of(across) || !parts.iter().enumerate().all(fits) {
        return Err(misfit());
    }
    let Rect { top, left, .. } = first.area;
    Ok((Rect { top, left, rows: last.area.bottom() - top, cols: last.area.right() - left }, across))
}
