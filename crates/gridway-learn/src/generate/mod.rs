//! Cases that are valid under a problem's limits and guarantees.

mod ladders;
pub mod patterns;
mod random;

use gridway_core::Shape;
pub use random::Random;

use crate::board::{Alphabet, Board};
use crate::error::Result;
use crate::judge::Limits;
use crate::messages::{self, Text};
use crate::say;
use patterns::Pattern;

/// The size of a kind of case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// These rows and columns, unless the user names others.
    Usually(usize, usize),
    /// The largest, unless the user names another.
    UsuallyLargest,
    /// As many boards as a case may hold, of any size that fits.
    ManyGrids,
    FewestRows,
    FewestCols,
    Smallest,
    Largest,
}

/// A kind of case, as `--kind` names it.
#[derive(Clone, Copy, Debug)]
pub struct CaseKind {
    pub name: &'static str,
    pub about: Text,
    pub size: Size,
    pub pattern: Pattern,
}

impl CaseKind {
    pub const fn new(name: &'static str, about: Text, size: Size, pattern: Pattern) -> Self {
        Self { name, about, size, pattern }
    }
}

/// In the order in which `stress` tries the large ones.
static KINDS: [CaseKind; 8] = [
    CaseKind::new("random", messages::KIND_RANDOM, Size::Usually(8, 8), patterns::noise),
    CaseKind::new("smallest", messages::KIND_SMALLEST, Size::Smallest, patterns::noise),
    CaseKind::new("longest-path", messages::KIND_LONGEST_PATH, Size::UsuallyLargest, patterns::snake),
    CaseKind::new("short-paths", messages::KIND_SHORT_PATHS, Size::UsuallyLargest, patterns::direct),
    CaseKind::new("many-loops", messages::KIND_MANY_LOOPS, Size::UsuallyLargest, patterns::loops),
    CaseKind::new("one-row", messages::KIND_ONE_ROW, Size::FewestRows, patterns::noise),
    CaseKind::new("one-column", messages::KIND_ONE_COLUMN, Size::FewestCols, patterns::noise),
    CaseKind::new("largest", messages::KIND_LARGEST, Size::Largest, patterns::noise),
];
static ALL_WALLS: CaseKind =
    CaseKind::new("all-walls", messages::KIND_ALL_WALLS, Size::UsuallyLargest, patterns::walled);
static MANY_GRIDS: CaseKind =
    CaseKind::new("many-grids", messages::KIND_MANY_GRIDS, Size::ManyGrids, patterns::noise);

/// Makes the cases of one problem.
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a> {
    pub alphabet: Alphabet,
    pub limits: &'a Limits,
}

impl Generator<'_> {
    /// The kinds that suit the problem, apart from those that defeat a mistake.
    pub fn kinds(self) -> impl Iterator<Item = &'static CaseKind> + use<> {
        let walls = (self.alphabet != Alphabet::Arrows).then_some(&ALL_WALLS);
        KINDS.iter().chain(walls).chain((self.limits.boards > 1).then_some(&MANY_GRIDS))
    }

    /// The shape of a kind, given the sides that the user named.
    pub fn shape(self, kind: &CaseKind, rows: Option<usize>, cols: Option<usize>) -> Result<Shape> {
        let limits = self.limits;
        let fit_cols_first = |rows, cols| transpose(limits.fit(Shape { rows: cols, cols: rows }));
        let usual = match kind.size {
            Size::Usually(rows, cols) if limits.square => limits.fit((rows.max(cols), 0).into()),
            Size::Usually(rows, cols) => limits.fit(Shape { rows, cols }),
            Size::UsuallyLargest | Size::Largest => limits.largest(),
            Size::ManyGrids => {
                let side = (limits.cells.end() / limits.boards).isqrt();
                limits.fit((side, side).into())
            }
            Size::FewestRows => limits.fit((1, usize::MAX).into()),
            Size::FewestCols => fit_cols_first(usize::MAX, 1),
            Size::Smallest => limits.fit((1, 1).into()),
        };
        let shape = match (rows, cols) {
            (None, None) => usual,
            (Some(rows), Some(cols)) => Shape { rows, cols },
            (Some(rows), None) => Shape { rows, ..limits.fit(Shape { rows, ..usual }) },
            (None, Some(cols)) => Shape { cols, ..fit_cols_first(usual.rows, cols) },
        };
        if let Some(fault) = limits.shape_fault(shape) {
            return Err(fault.into());
        }
        let fixed = matches!(kind.size, Size::Smallest | Size::Largest);
        let sides = [
            ("rows", fixed || kind.size == Size::FewestRows, shape.rows, usual.rows),
            ("cols", fixed || kind.size == Size::FewestCols, shape.cols, usual.cols),
        ];
        match sides.into_iter().find(|&(_, fixed, asked, usual)| fixed && asked != usual) {
            Some((side, _, _, usual)) => Err(say!(FIXED_SIDE, kind = kind.name, side, usual).into()),
            None => Ok(shape),
        }
    }

    /// One case of a kind. The shape must be allowed.
    pub fn case(self, kind: &CaseKind, shape: Shape, random: &mut Random) -> Vec<Board> {
        let most = self.limits.boards.min(self.limits.cells.end() / shape.cells());
        let count = if kind.size == Size::ManyGrids { most } else { 1 };
        (0..count).map(|_| self.board(kind.pattern, shape, random)).collect()
    }

    /// One valid board. The shape must be allowed.
    pub fn board(self, pattern: Pattern, shape: Shape, random: &mut Random) -> Board {
        self.limits.conform(pattern(self.alphabet, shape, random))
    }

    /// A board of any pattern, with sides of at most `side` where the judge allows that.
    pub fn any_board(self, side: usize, random: &mut Random) -> Board {
        let least = *self.limits.sides.start();
        let mut side = || random.between(least, side.max(least));
        let shape = self.limits.fit(Shape { rows: side(), cols: side() });
        self.board(patterns::varied, shape, random)
    }
}

fn transpose(shape: Shape) -> Shape {
    Shape { rows: shape.cols, cols: shape.rows }
}
