//! Heaps that can be melded, and lowered as a whole, in constant time: pairing heaps.
//!
//! A root holds its price, and any other entry what it costs more than its parent. A heap is named by its root.

use super::price::Price;
use crate::arrows::{Arrow, Count};
use crate::{Result, memory};

/// A cell with its cheapest way out.
#[derive(Clone, Copy)]
pub(super) struct Entry<I, P> {
    pub cell: I,
    pub way: Arrow,
    /// That of a root is the least of its heap. Changing it changes all the others alike.
    pub price: P,
    /// Links count entries from 1, so that 0 is none.
    child: I,
    sibling: I,
}

pub(super) struct Heaps<I, P>(pub Vec<Entry<I, P>>);

impl<I: Count, P: Price> Heaps<I, P> {
    /// Makes a heap of one entry. It takes the place of one that has been popped, if any is given.
    #[inline]
    pub fn add(&mut self, popped: Option<usize>, cell: I, (way, price): (Arrow, P)) -> Result<usize> {
        let entry = Entry { cell, way, price, child: link(None), sibling: link(None) };
        if let Some(popped) = popped {
            self.0[popped] = entry;
            return Ok(popped);
        }
        memory::reserve(&mut self.0, 1)?;
        self.0.push(entry);
        Ok(self.0.len() - 1)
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
        let Entry { price, child, .. } = self.0[root];
        let mut children = linked(child);
        let mut pairs = None;
        let mut take = |heaps: &mut Self| {
            let taken = children?;
            children = linked(heaps.0[taken].sibling);
            heaps.0[taken].price = heaps.0[taken].price + price;
            Some(taken)
        };
        while let Some(first) = take(self) {
            let pair = take(self).map_or(first, |second| self.meld(Some(first), second));
            self.0[pair].sibling = link(pairs.replace(pair));
        }
        let mut heap = None;
        while let Some(pair) = pairs {
            pairs = linked(self.0[pair].sibling);
            heap = Some(self.meld(heap, pair));
        }
        heap
    }
}

fn link<I: Count>(entry: Option<usize>) -> I {
    I::narrow(entry.map_or(0, |entry| entry as u64 + 1))
}

fn linked<I: Count>(link: I) -> Option<usize> {
    (link.into() as usize).checked_sub(1)
}
