//! How an algorithm reports what it does.

use crate::Cell;

/// One thing that an algorithm does. Replaying the events rebuilds its marks, queue, heap or sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A walk begins on this cell.
    Begin(Cell),
    /// The walk moves on to this cell.
    Move(Cell),
    /// The arrow of this cell leads off the grid or into void.
    Leave(Cell),
    /// The walk stands on a stop.
    Stop(Cell),
    /// The next cell is this one, which is already marked.
    Meet(Cell),
    /// The walk is over: it escapes, or it does not.
    Finish(bool),
    /// The cell joins the back of a queue, or a heap, with its cost in walls.
    PushBack(Cell, u64),
    /// The cell joins the front of a deque, with its cost in walls.
    PushFront(Cell, u64),
    /// The cell is taken out of a queue, deque or heap, with its cost in walls.
    Pop(Cell, u64),
    /// The set of the cell is joined to that of its successor, where `None` is the outside.
    Join(Cell, Option<Cell>),
}

/// Hears each event of an algorithm.
pub trait Observer {
    /// The algorithm has just done this.
    fn see(&mut self, event: Event);
}

/// Nobody is watching.
impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event) {}
}

/// Keeps every event.
impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
