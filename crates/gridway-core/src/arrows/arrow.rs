//! What a cell of an arrow grid holds, and what becomes of its path.

/// What a cell of an arrow grid holds: one of eight arrows, a stop, or nothing.
///
/// North is up, towards row 0, wherever the grid lies. Only the codes of an encoding follow its place.
///
/// ```
/// use gridway::Arrow;
///
/// assert_eq!(Arrow::NorthEast.step(), Some((-1, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Arrow {
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// A pit or a river mouth: paths end here.
    Stop,
    /// No data: a path that steps here has escaped.
    Void,
}

/// Every kind of cell, in the order of its code. The engine stores a cell as `arrow as u8`.
pub const ARROWS: [Arrow; 10] = {
    use Arrow::*;
    [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast, Stop, Void]
};

/// The step in rows and in columns of each arrow, by code. Diagonals have odd codes.
pub const STEPS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The code of a stop. Codes below it are arrows.
pub const STOP: u8 = Arrow::Stop as u8;

/// The code of a void cell.
pub const VOID: u8 = Arrow::Void as u8;

impl Arrow {
    /// How many rows down and columns right the arrow leads; `None` for a stop or a void cell.
    ///
    /// ```
    /// assert_eq!(gridway::Arrow::West.step(), Some((0, -1)));
    /// assert_eq!(gridway::Arrow::Stop.step(), None);
    /// ```
    #[inline]
    pub fn step(self) -> Option<(isize, isize)> {
        STEPS.get(self as usize).copied()
    }
}

/// What becomes of a cell's path. `fate as u8` is its code in files.
///
/// ```
/// assert_eq!(gridway::Fate::Trapped as u8, 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Fate {
    /// The cell is void, and has no path.
    Void,
    /// The path steps off the grid or into a void cell.
    Escapes,
    /// The path ends on a stop.
    Stops,
    /// The path lies on a loop or runs into one.
    Trapped,
}

/// Some fates, as a bit for the code of each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FateSet(u8);

impl FateSet {
    #[inline(always)]
    pub fn insert_if(&mut self, fate: u8, is_wanted: bool) {
        self.0 |= u8::from(is_wanted) << fate;
    }

    pub fn is_single(self) -> bool {
        self.0.count_ones() == 1
    }

    pub fn is_mixed(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

/// Every fate, in the order of its code.
pub const FATES: [Fate; 4] = [Fate::Void, Fate::Escapes, Fate::Stops, Fate::Trapped];
