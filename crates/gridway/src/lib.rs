//! Answers two questions about a grid, exactly and fast.
//!
//! **Escape.** Every cell holds an arrow. Which cells lead off the grid, and which circle for ever?
//!
//! ```
//! let arrows: gridway::Arrows = "RDU\nURU\nDRL".parse()?;
//! assert_eq!(arrows.escaping()?, 7);
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! **Breach.** Cells are open or walled. What is the fewest walls to break between two places?
//!
//! ```
//! let walls: gridway::Walls = "011\n111\n110".parse()?;
//! assert_eq!(walls.search((0, 0)).to((2, 2)).fewest()?, Some(3));
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! # Catalogue
//!
//! | To learn | Call |
//! | --- | --- |
//! | how many cells escape, stop or are trapped | [`Arrows::escaping`], [`Arrows::summary`] |
//! | what becomes of each cell, and where it ends | [`Arrows::fates`], [`Arrows::basins`], [`Arrows::outlet_basins`] |
//! | how far each cell is from its end | [`Arrows::steps`] |
//! | how much flows through each cell | [`Arrows::accumulation`], [`Arrows::weighted_accumulation`] |
//! | the loops, or one path | [`Arrows::loops`], [`Arrows::trace`] |
//! | the fewest arrows to turn | [`Arrows::repair`] |
//! | the filled heights, and the way down from each cell | [`Heights::filled`], [`Heights::arrows`] |
//! | km² and km | [`Arrows::area`], [`Arrows::length`] |
//! | the rivers, and the height above them | [`Arrows::rivers`], [`Arrows::order`], [`Arrows::hand`] |
//! | the catchments of some gauges | [`Arrows::catchments`] |
//! | the fewest walls, and which | [`Search::fewest`], [`Search::route`] |
//! | the cost of every cell, and its way back | [`Search::costs`], [`Search::arrows`] |
//! | the cheapest route over any ground | [`CostMap::route`], [`CostMap::routes`] |
//! | what every cell costs to reach, and its way back | [`CostMap::costs`], [`CostMap::within`], [`CostMap::arrows`] |
//! | what is joined to what, and how to join it | [`Walls::connected`], [`Walls::regions`], [`Walls::connect`] |
//! | how much room there is | [`Walls::clearance`], [`Walls::inflate`], [`Walls::visible`], [`CostMap::with_radius`] |
//! | where a cell lies on the earth | [`Arrows::transform`], [`Arrows::crs`], [`Arrows::cell`], [`Arrows::xy`] |
//!
//! | To do | Use |
//! | --- | --- |
//! | write a result, or draw it | [`Grid::write`], [`Picture`] |
//! | go from file to file as the command does, within a memory budget too | [`EscapeJob`], [`BreachJob`], [`RepairJob`], [`RouteJob`], [`ConnectJob`], [`DrainJob`], [`RiversJob`], [`CatchmentsJob`] |
//! | read from bytes, from standard input or from several tiles | [`Input`] |
//! | follow a long call, or cancel it | [`watch`] |
//!
//! A cell is `(row, column)`, counted from 0 at the top left. "No way" is `Ok(None)`. Bad input, and a
//! grid too large for memory, give an [`Error`]. Results are the same for every number of threads
//! ([`set_threads`]) and every instruction set (the variable `GRIDWAY_SIMD` caps it).
//!
//! # Features
//!
//! All are on by default. `io` gives files, pictures and jobs. `parallel` uses all cores. `vectors` gives gauges,
//! catchments and the files of lines and polygons; it compiles SQLite, and so needs a C compiler.

mod arrows;
mod costs;
#[cfg(feature = "io")]
mod files;
mod grid;
mod heights;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "io")]
mod jobs;
mod lengths;
mod line_up;
mod metadata;
mod rivers;
mod settings;
mod walls;

pub use arrows::{Arrows, ArrowsBuilder, Repair, Repairer};
pub use costs::{CostMap, CostMapBuilder, CostSearch};
pub use grid::Grid;
pub use gridway_core::arrows::layers::Layer;
pub use gridway_core::arrows::{Arrow, Count, Encoding, Fate, FirstRow, Loop, Summary};
pub use gridway_core::costs::CostRoute;
pub use gridway_core::numbers::Number;
pub use gridway_core::progress::{Progress, watch};
pub use gridway_core::rivers::Reach;
pub use gridway_core::walls::{Connection, Moves, Places, Route, Terrain};
pub use gridway_core::{Area, Cell, Error, ErrorKind, Length, Note, Result, set_threads};
pub use heights::{Heights, HeightsBuilder};
pub use rivers::Rivers;
pub use walls::{Search, Walls, WallsBuilder};
#[cfg(feature = "io")]
pub use {
    files::{Input, Picture},
    jobs::{
        BreachJob, BreachReport, ConnectJob, ConnectReport, DrainJob, DrainReport, EscapeJob, EscapeReport,
        RepairJob, RepairReport, RouteJob, RouteReport,
    },
};
#[cfg(feature = "vectors")]
pub use {
    gridway_core::rivers::Polygon,
    gridway_io::Gauge,
    jobs::{CatchmentsJob, RiversJob, RiversReport},
    rivers::{Catchment, CatchmentSearch, Catchments, GaugeStatus, Gauges},
};

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Arrows, ArrowsBuilder, Repair, Repairer<'_>, Loop, Summary, Grid<Fate>, Layer)>();
    is_send_and_sync::<(Walls, WallsBuilder, Search<'_>, Route, Places, Error, Note, Progress)>();
    is_send_and_sync::<(CostMap, CostMapBuilder, CostSearch<'_>, CostRoute, Connection, Length)>();
    is_send_and_sync::<(Heights, HeightsBuilder, Rivers, Area)>();
    #[cfg(feature = "vectors")]
    is_send_and_sync::<(Gauges, CatchmentSearch<'_>, Catchments, DrainJob, RiversJob, CatchmentsJob)>();
    #[cfg(feature = "io")]
    is_send_and_sync::<(
        Input,
        Picture,
        EscapeJob,
        EscapeReport,
        BreachJob,
        BreachReport,
        RepairJob,
        RepairReport,
        RouteJob,
        RouteReport,
        ConnectJob,
        ConnectReport,
    )>();
};

#[cfg(all(doctest, feature = "vectors"))]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/architecture.md")]
struct Manual;
