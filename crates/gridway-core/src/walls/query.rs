//! What a search is asked, and what it answers.

use super::Moves;
use crate::{Cell, Shape};

/// Where a search starts or ends: a cell, several cells, or the edge of the grid.
///
/// ```
/// use gridway::{Cell, Places};
///
/// assert_eq!(Places::from((1, 2)), Places::from([Cell { row: 1, col: 2 }]));
/// assert_ne!(Places::from(vec![(0, 0), (3, 3)]), Places::Edge);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Places {
    /// Any of these cells.
    Cells(Vec<Cell>),
    /// Any cell of the first or last row or column.
    Edge,
}

impl From<Cell> for Places {
    fn from(cell: Cell) -> Self {
        Self::Cells(vec![cell])
    }
}

impl From<(usize, usize)> for Places {
    fn from(cell: (usize, usize)) -> Self {
        Cell::from(cell).into()
    }
}

impl<C: Into<Cell>> From<Vec<C>> for Places {
    fn from(cells: Vec<C>) -> Self {
        Self::Cells(cells.into_iter().map(Into::into).collect())
    }
}

impl<C: Into<Cell>, const N: usize> From<[C; N]> for Places {
    fn from(cells: [C; N]) -> Self {
        Vec::from(cells).into()
    }
}

impl<C: Into<Cell> + Copy> From<&[C]> for Places {
    fn from(cells: &[C]) -> Self {
        cells.to_vec().into()
    }
}

/// The cells that `places` stands for in a grid of this shape. They may repeat.
pub fn cells_of(places: &Places, shape: Shape) -> impl Iterator<Item = Cell> + Clone + '_ {
    let (named, rows, cols) = match places {
        Places::Cells(cells) => (cells.as_slice(), 0, 0),
        Places::Edge => (&[][..], shape.rows, shape.cols),
    };
    let across = (0..cols).flat_map(move |col| [0, rows - 1].map(|row| Cell { row, col }));
    let down = (0..rows).flat_map(move |row| [0, cols - 1].map(|col| Cell { row, col }));
    named.iter().copied().chain(across).chain(down)
}

/// A question about a wall grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// Where paths may start.
    pub starts: Places,
    /// Where paths may end. Costs and arrows ignore it.
    pub goals: Places,
    /// How paths may move.
    pub moves: Moves,
    /// Cells that cost more than this are unreached.
    pub max_walls: Option<u64>,
}

impl Query {
    /// From the top left to the bottom right, by straight moves, at any cost.
    pub fn corners(shape: Shape) -> Self {
        let goals = (shape.rows - 1, shape.cols - 1).into();
        Self { starts: (0, 0).into(), goals, moves: Moves::Straight, max_walls: None }
    }
}

/// A path that breaks the fewest walls and is, among those, the shortest.
///
/// ```
/// let route = "010".parse::<gridway::Walls>()?.search((0, 0)).route()?.unwrap();
/// assert_eq!((route.walls, route.length, route.cells.len()), (1, 2.0, 3));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// How many walls it enters. The start is never charged.
    pub walls: u64,
    /// Its length: 1 for a straight move and √2 for a diagonal one.
    pub length: f64,
    /// Its cells, from the start to the goal.
    pub cells: Vec<Cell>,
    /// Those of its cells that are the walls it breaks.
    pub broken: Vec<Cell>,
}
