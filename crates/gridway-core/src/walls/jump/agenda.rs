//! The jump points that a search has found, and the order in which it takes them.
//!
//! A point's **promise** is its length from the start plus the least that can be left to go. Points wait in buckets
//! of about equal promise, and the newest of a bucket comes first. That is not quite A*'s order, so a point may be
//! found again by a shorter way; but it takes a few instructions where a heap takes most of the search's time.

use crate::walls::atlas::Atlas;
use crate::walls::bits::SIDE;
use crate::{Cell, Result, Shape, memory};

/// A bucket spans `1 << BUCKET_BITS` of promise: about half a move.
const BUCKET_BITS: u32 = 28;
/// The buckets form a ring. A point that would lie beyond it waits in the last, and is just taken early.
const BUCKETS: usize = 2048;
/// The end of a list of points.
pub(super) const NO_POINT: u32 = u32::MAX;
/// The arrival of a point that has been found again by a shorter way.
const REPLACED: u8 = u8::MAX;
/// The bytes that are kept for the thread's next search.
const KEPT: usize = 16 << 20;

thread_local! {
    /// The memory of this thread's last search.
    static IDLE: std::cell::Cell<Option<Box<Agenda>>> = const { std::cell::Cell::new(None) };
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    /// The length of the path from the start.
    pub length: u64,
    row: u32,
    col: u32,
    /// The point before it on that path, or [`NO_POINT`].
    pub parent: u32,
    /// The next point of its bucket.
    next: u32,
    /// The direction of the path's last move.
    pub arrival: u8,
}

impl Point {
    #[inline(always)]
    pub fn cell(&self) -> Cell {
        Cell { row: self.row as usize, col: self.col as usize }
    }
}

pub(super) struct Agenda {
    pub points: Vec<Point>,
    /// The first point of each bucket.
    firsts: [u32; BUCKETS],
    /// A bit for each bucket: whether it has any points.
    filled: [u64; BUCKETS / 64],
    /// The bucket that points are being taken from, not wrapped round the ring.
    current: u64,
    atlas: Atlas,
    /// For each square: 1 more than the number of its page, or 0. Between searches all are 0.
    page_numbers: Vec<u32>,
    /// The square of each page in use.
    squares: Vec<usize>,
    /// For each cell of a page: `stamp` more than the number of its point. Anything less is left from earlier
    /// searches, so no page is ever cleared.
    pages: Vec<[u32; SIDE * SIDE]>,
    stamp: u32,
}

impl Agenda {
    /// An empty agenda, in the memory of the last if that is there.
    pub fn take(shape: Shape) -> Result<Box<Self>> {
        let mut agenda = IDLE.take().unwrap_or_else(|| {
            Box::new(Self {
                points: Vec::new(),
                firsts: [NO_POINT; BUCKETS],
                filled: [0; BUCKETS / 64],
                current: 0,
                atlas: Atlas::default(),
                page_numbers: Vec::new(),
                squares: Vec::new(),
                pages: Vec::new(),
                stamp: 1,
            })
        });
        agenda.atlas = Atlas::new(shape);
        memory::reuse(&mut agenda.page_numbers, agenda.atlas.len())?;
        Ok(agenda)
    }

    /// Leaves the memory for the next search.
    pub fn recycle(mut self: Box<Self>) {
        let stamp = u64::from(self.stamp) + self.points.len() as u64;
        if stamp < 1 << 31 && size_of_val(&*self.points) + size_of_val(&*self.pages) <= KEPT {
            self.stamp = stamp as u32;
            self.points.clear();
            self.filled.fill(0);
            self.squares.drain(..).for_each(|square| self.page_numbers[square] = 0);
            IDLE.set(Some(self));
        }
    }

    /// Says, before the first point is added, what the least promise is.
    pub fn begin_at(&mut self, promise: u64) {
        self.current = promise >> BUCKET_BITS;
    }

    /// No point that still waits has less promise than this.
    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.current << BUCKET_BITS
    }

    /// Adds a point, unless its cell has one that is no farther from the start.
    #[inline(always)]
    pub fn offer(&mut self, cell: Cell, length: u64, promise: u64, parent: u32, arrival: u8) -> Result<()> {
        let square = self.atlas.square(cell);
        let page = match self.page_numbers[square] {
            0 => self.add_page(square)?,
            number => number as usize - 1,
        };
        let entry = &mut self.pages[page][cell.row % SIDE * SIDE + cell.col % SIDE];
        if let Some(known) = self.points.get_mut(entry.wrapping_sub(self.stamp) as usize) {
            if known.length <= length {
                return Ok(());
            }
            known.arrival = REPLACED;
        }
        let number = self.points.len() as u32;
        *entry = self.stamp + number;

        let bucket = (promise >> BUCKET_BITS).min(self.current + BUCKETS as u64 - 1) as usize % BUCKETS;
        let is_filled = self.filled[bucket / 64] >> (bucket % 64) & 1 != 0;
        let next = std::hint::select_unpredictable(is_filled, self.firsts[bucket], NO_POINT);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.firsts[bucket] = number;
        memory::reserve(&mut self.points, 1)?;
        self.points.push(Point { length, row: cell.row as u32, col: cell.col as u32, parent, next, arrival });
        Ok(())
    }

    #[cold]
    fn add_page(&mut self, square: usize) -> Result<usize> {
        memory::reserve(&mut self.squares, 1)?;
        self.squares.push(square);
        self.page_numbers[square] = self.squares.len() as u32;
        memory::extend_zeroed(&mut self.pages, self.squares.len(), 2 * self.squares.len())?;
        Ok(self.squares.len() - 1)
    }

    /// Takes the next point, and gives its number too.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, Point)> {
        loop {
            let mut bucket = self.current as usize % BUCKETS;
            let mut ahead = self.filled[bucket / 64] >> (bucket % 64);
            let mut skipped = 0;
            while ahead == 0 {
                skipped += 64 - bucket % 64;
                if skipped > BUCKETS {
                    return None;
                }
                bucket = (self.current as usize).wrapping_add(skipped) % BUCKETS;
                ahead = self.filled[bucket / 64];
            }
            self.current += skipped as u64 + u64::from(ahead.trailing_zeros());
            let bucket = self.current as usize % BUCKETS;
            let number = self.firsts[bucket];
            let point = self.points[number as usize];
            self.firsts[bucket] = point.next;
            self.filled[bucket / 64] &= !(u64::from(point.next == NO_POINT) << (bucket % 64));
            if point.arrival != REPLACED {
                return Some((number, point));
            }
        }
    }
}
