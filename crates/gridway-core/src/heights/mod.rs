//! Elevation models: filling, and arrows under which every cell escapes.
//!
//! Void, and all that lies off the grid, counts as infinitely low. Then:
//!
//! 1. **Tilt.** Level ground gets a second height, which falls towards its exits and away from higher ground. Cells
//!    are ordered by height, then by tilt, then by row order, so that no two are equal.
//! 2. **Descend.** Each cell points at its lowest neighbour. The cells that end on one pit are a *hollow*.
//! 3. **Span.** Hollows meet at *saddles*. The lowest saddles that join every hollow to the outside form a tree, and
//!    the highest on a hollow's way out is its *waterline*. A cell is filled to the waterline of its hollow.
//! 4. **Carve.** The arrows from each hollow's saddle down to its pit are turned round. Water then keeps to the bed of
//!    a lake, and climbs out at its lip.
//! 5. **Finish.** A cell with a lower neighbour on the filled surface takes the steepest. The others keep their
//!    carved arrows.
//!
//! The tree is the minimum spanning tree of an order without ties, so it is the same however the grid is cut up. A
//! tile settles the hollows that lie within it, and hands the rest on as its [`Rim`]. A [`Block`] joins those of its
//! tiles in the same way, and [`merge`] and [`push_down`] those of blocks. [`Drain`] puts all that together.
//!
//! Steps 2 to 4 follow Cordonnier, Bovy and Braun (2019), and step 1 follows Barnes, Lehman and Mulla (2014).

mod block;
mod census;
mod drain;
mod forest;
mod height;
mod join;
mod plan;
mod relief;
mod rim;
mod ring;
mod tile;
mod tilts;

pub use block::{Block, Results};
pub use census::Census;
pub use drain::Drain;
pub use join::{merge, push_down};
pub use relief::Relief;
pub use rim::{Context, Rim};
pub use tile::Slopes;
pub use tilts::Tilts;
