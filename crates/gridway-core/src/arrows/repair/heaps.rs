//! Heaps of cells that can be melded, and lowered as a whole, in constant time: pairing heaps.
//!
//! A root holds its price, and any other cell what it costs more than its parent. A heap is named by its root.

use bytemuck::Zeroable;

use super::price::Price;
use crate::arrows::Count;
use crate::{Result, memory};

/// Links count cells from 1, so that 0 is none.
#[derive(Clone, Copy, Zeroable)]
struct Node<I, P> {
    price: P,
    child: I,
    sibling: I,
}

pub(super) struct Heaps<I, P>(Vec<Node<I, P>>);

impl<I: Count, P: Price> Heaps<I, P> {
    pub fn new(cells: usize) -> Result<Self> {
        memory::zeroed(cells).map(Self)
    }

    /// The least price of a heap. Changing it changes all the others alike.
    pub fn least(&mut self, root: usize) -> &mut P {
        &mut self.0[root].price
    }

    /// Adds a cell that is in no heap.
    pub fn push(&mut self, heap: Option<usize>, cell: usize, price: P) -> usize {
        self.0[cell] = Node { price, ..Node::zeroed() };
        self.meld(heap, cell)
    }

    /// Of equal prices, that of the first heap stays on top.
    #[inline]
    pub fn meld(&mut self, first: Option<usize>, second: usize) -> usize {
        let Some(first) = first else { return second };
        let (root, child) =
            if self.0[second].price < self.0[first].price { (second, first) } else { (first, second) };
        let above = self.0[root];
        let below = &mut self.0[child];
        (below.price, below.sibling) = (below.price - above.price, above.child);
        self.0[root].child = link(Some(child));
        root
    }

    /// Takes the root out. Its children are melded in pairs, and then the pairs from the last to the first.
    pub fn pop(&mut self, root: usize) -> Option<usize> {
        let Node { price, child, .. } = self.0[root];
        let mut children = cell(child);
        let mut pairs = None;
        let mut take = |heaps: &mut Self| {
            let taken = children?;
            children = cell(heaps.0[taken].sibling);
            heaps.0[taken].price = heaps.0[taken].price + price;
            Some(taken)
        };
        while let Some(first) = take(self) {
            let pair = take(self).map_or(first, |second| self.meld(Some(first), second));
            self.0[pair].sibling = link(pairs.replace(pair));
        }
        let mut heap = None;
        while let Some(pair) = pairs {
            pairs = cell(self.0[pair].sibling);
            heap = Some(self.meld(heap, pair));
        }
        heap
    }
}

fn link<I: Count>(cell: Option<usize>) -> I {
    I::narrow(cell.map_or(0, |cell| cell as u64 + 1))
}

fn cell<I: Count>(link: I) -> Option<usize> {
    (link.into() as usize).checked_sub(1)
}
