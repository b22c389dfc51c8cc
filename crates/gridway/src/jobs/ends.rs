//! The starts and goals of a job, which can be told only once its grid is read.

use gridway_core::walls::{Places, cells_of};
use gridway_core::{Result, Shape};
use gridway_io::Marks;

use crate::metadata::Metadata;

/// Some starts, or some goals.
#[derive(Clone, Debug)]
pub(super) enum End {
    At(Places),
    Marked(char),
    /// An x and a y.
    Point(f64, f64),
}

impl End {
    pub fn symbol(&self) -> Option<char> {
        if let &Self::Marked(symbol) = self { Some(symbol) } else { None }
    }

    /// Its cells, which are in the grid.
    pub fn find(&self, grid: &Metadata, marks: &Marks) -> Result<Places> {
        match self {
            Self::At(Places::Cells(cells)) => {
                cells.iter().try_for_each(|&cell| grid.shape().check(cell)).map(|()| cells.clone().into())
            }
            Self::At(places) => Ok(places.clone()),
            Self::Marked(symbol) => marks.find(*symbol).map(Places::Cells),
            Self::Point(x, y) => grid.cell(*x, *y).map(Places::from),
        }
    }
}

/// All the cells of several ends; `None` if none was named.
pub(super) fn merged(mut named: Vec<Places>, shape: Shape) -> Option<Places> {
    match named.len() {
        0 | 1 => named.pop(),
        _ => Some(Places::Cells(named.iter().flat_map(|places| cells_of(places, shape)).collect())),
    }
}

/// Gives a job with the fields `starts` and `goals` the methods that add to them.
macro_rules! end_methods {
    () => {
        /// Adds starts, in place of the grid's own.
        pub fn start(mut self, start: impl Into<$crate::Places>) -> Self {
            self.starts.push(End::At(start.into()));
            self
        }

        /// Adds goals, in place of the grid's own.
        pub fn goal(mut self, goal: impl Into<$crate::Places>) -> Self {
            self.goals.push(End::At(goal.into()));
            self
        }

        /// Adds as starts the cells of a text that hold a symbol. They are open, unless it is named as something else.
        pub fn start_symbol(mut self, symbol: char) -> Self {
            self.starts.push(End::Marked(symbol));
            self
        }

        /// The same, for goals.
        pub fn goal_symbol(mut self, symbol: char) -> Self {
            self.goals.push(End::Marked(symbol));
            self
        }
    };
}
pub(super) use end_methods;
