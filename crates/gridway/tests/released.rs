//! The Rust surface of the release `cc10426`. If this file must change to compile, a program broke.
#![cfg(feature = "io")]
// Each signature is spelled out in full on purpose.
#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Index, IndexMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use gridway::{
    Arrow, Arrows, ArrowsBuilder, Cell, Count, Encoding, Error, ErrorKind, Fate, Grid, Loop, Moves, Number,
    Places, Repair, Repairer, Result, Route, Search, Summary, Terrain, Walls, WallsBuilder,
};

type Pair = (usize, usize);
type Path = &'static str;

/// Compiles only if each type has all the traits.
macro_rules! implements {
    ($($type:ty),+ => $($bound:tt)+) => {
        const _: () = {
            const fn check<T: $($bound)+>() {}
            $(check::<$type>();)+
        };
    };
}

implements!(Arrows, ArrowsBuilder, Repair, Repairer<'_>, Loop, Summary, Grid<u8>, Walls, WallsBuilder,
    Search<'_>, Route, Places => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implements!(Arrow, Fate, Encoding, Terrain, Moves, ErrorKind, Cell, Summary => Copy + Debug + Eq + Hash);
implements!(ArrowsBuilder, WallsBuilder, Encoding, Terrain, Moves, Cell, Summary => Default);
implements!(Arrows, Repair, Places => Eq);
implements!(Loop, Grid<u8> => Eq + Hash);
implements!(Route, Grid<f64> => PartialEq);
implements!(Arrows, Walls, Encoding => FromStr<Err = Error>);
implements!(Encoding, Cell => Display);
implements!(Cell => Ord + From<Pair>);
implements!(Places => From<Cell> + From<Pair> + From<Vec<Pair>> + From<[Pair; 2]> + From<&'static [Cell]>);
implements!(Grid<u8> => Index<Pair, Output = u8> + IndexMut<Cell>);
implements!(Error => std::error::Error + Send + Sync + 'static);
implements!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64 => Number);
implements!(u32, u64 => Count);

const _: fn(usize) = gridway::set_threads;
const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(Arrow) -> Option<(isize, isize)> = Arrow::step;

const _: fn(usize, usize, Vec<char>) -> Result<Grid<char>> = Grid::from_vec;
const _: fn(usize, usize, fn(Cell) -> String) -> Result<Grid<String>> = Grid::from_fn;
const _: fn(&Grid<u8>) -> Pair = Grid::shape;
const _: fn(&Grid<u8>, Pair) -> Option<&u8> = Grid::get;
const _: fn(&Grid<u8>) -> &[u8] = Grid::as_slice;
const _: fn(Grid<u8>) -> Vec<u8> = Grid::into_vec;
const _: fn(Grid<u8>, fn(u8) -> String) -> Grid<String> = Grid::map;

const _: fn(usize, usize, fn(Cell) -> Arrow) -> Result<Arrows> = Arrows::from_fn;
const _: fn(usize, usize, &[u8]) -> Result<Arrows> = Arrows::from_slice::<u8>;
const _: fn(Path) -> Result<Arrows> = Arrows::read;
const _: fn() -> ArrowsBuilder = Arrows::builder;
const _: fn(&Arrows) -> Pair = Arrows::shape;
const _: fn(&Arrows, Pair) -> Option<Arrow> = Arrows::get;
const _: fn(&Arrows) -> &[String] = Arrows::notes;
const _: fn(&Arrows, Encoding) -> Result<Grid<i16>> = Arrows::to_grid;
const _: fn(&Arrows) -> Result<u64> = Arrows::escaping;
const _: fn(&Arrows) -> Result<Summary> = Arrows::summary;
const _: fn(&Arrows) -> Result<Grid<Fate>> = Arrows::fates;
const _: fn(&Arrows) -> Result<Grid<u32>> = Arrows::basins::<u32>;
const _: fn(&Arrows, Vec<Pair>) -> Result<Grid<u64>> = Arrows::outlet_basins::<u64>;
const _: fn(&Arrows) -> Result<Grid<u64>> = Arrows::steps::<u64>;
const _: fn(&Arrows) -> Result<Grid<u32>> = Arrows::accumulation::<u32>;
const _: fn(&Arrows, &Grid<f32>) -> Result<Grid<f64>> = Arrows::weighted_accumulation::<f32>;
const _: fn(&Arrows) -> Result<Vec<Loop>> = Arrows::loops;
const _: fn(&Arrows, Pair) -> Result<Vec<Cell>> = Arrows::trace;
const _: fn(&Arrows) -> Repairer<'_> = Arrows::repair;
const _: fn(&Arrows, Path, &Grid<u8>, Option<u8>) -> Result<Vec<String>> = Arrows::write::<u8>;

const _: fn(ArrowsBuilder, Encoding) -> ArrowsBuilder = ArrowsBuilder::encoding;
const _: fn(ArrowsBuilder, i16) -> ArrowsBuilder = ArrowsBuilder::nodata;
const _: fn(ArrowsBuilder, u64) -> ArrowsBuilder = ArrowsBuilder::max_cells;
const _: fn(ArrowsBuilder, usize, usize, &[f64]) -> Result<Arrows> = ArrowsBuilder::slice::<f64>;
const _: fn(ArrowsBuilder, &str) -> Result<Arrows> = ArrowsBuilder::parse;
const _: fn(ArrowsBuilder, Path) -> Result<Arrows> = ArrowsBuilder::read;

const _: fn(Repairer<'static>, bool) -> Repairer<'static> = Repairer::diagonal;
const _: fn(Repairer<'static>) -> Result<Repair> = Repairer::all;
const _: fn(Repairer<'static>, Pair, Cell) -> Result<Option<Repair>> = Repairer::path;

const _: fn(usize, usize, fn(Cell) -> Terrain) -> Result<Walls> = Walls::from_fn;
const _: fn(usize, usize, &[u8]) -> Result<Walls> = Walls::from_slice::<u8>;
const _: fn(Path) -> Result<Walls> = Walls::read;
const _: fn() -> WallsBuilder = Walls::builder;
const _: fn(&Walls) -> Pair = Walls::shape;
const _: fn(&Walls, Pair) -> Option<Terrain> = Walls::get;
const _: fn(&mut Walls, Pair, Terrain) -> Result<()> = Walls::set;
const _: fn(&Walls) -> u64 = Walls::wall_cells;
const _: fn(&Walls) -> &[String] = Walls::notes;
const _: fn(&Walls, Pair) -> Search<'_> = Walls::search;
const _: fn(&Walls, Path, &Grid<u8>, Option<u8>) -> Result<Vec<String>> = Walls::write::<u8>;

const _: [fn(WallsBuilder, Vec<i32>) -> WallsBuilder; 3] =
    [WallsBuilder::wall, WallsBuilder::open, WallsBuilder::solid];
const _: fn(WallsBuilder, u8) -> WallsBuilder = WallsBuilder::threshold;
const _: fn(WallsBuilder, u64) -> WallsBuilder = WallsBuilder::max_cells;
const _: fn(WallsBuilder, usize, usize, &[i8]) -> Result<Walls> = WallsBuilder::slice::<i8>;
const _: fn(WallsBuilder, &str) -> Result<Walls> = WallsBuilder::parse;
const _: fn(WallsBuilder, Path) -> Result<Walls> = WallsBuilder::read;

const _: fn(Search<'static>, Places) -> Search<'static> = Search::to;
const _: fn(Search<'static>, Moves) -> Search<'static> = Search::moves;
const _: fn(Search<'static>, u64) -> Search<'static> = Search::max_walls;
const _: fn(&Search<'static>) -> Result<Option<u64>> = Search::fewest;
const _: fn(&Search<'static>) -> Result<Option<Route>> = Search::route;
const _: fn(&Search<'static>) -> Result<Grid<u32>> = Search::costs;
const _: fn(&Search<'static>) -> Result<Arrows> = Search::arrows;

const _: fn(Summary) -> [u64; 6] = |it| [it.escaping, it.stopping, it.trapped, it.void, it.basins, it.loops];
const _: fn(Loop) -> (Vec<Cell>, u64) = |it| (it.cells, it.basin_cells);
const _: fn(Route) -> (u64, f64, Vec<Cell>) = |it| (it.walls, it.length, it.cells);
const _: fn(Repair) -> (u64, Vec<Cell>, Arrows) = |it| (it.changes, it.cells, it.arrows);
const _: fn(Cell) -> Pair = |Cell { row, col }| (row, col);
const _: fn(Vec<Cell>) -> [Places; 2] = |cells| [Places::Cells(cells), Places::Edge];
const _: [Moves; 3] = [Moves::Straight, Moves::Diagonal, Moves::Squeeze];
const _: [ErrorKind; 6] = {
    use ErrorKind::*;
    [Input, Argument, Unsupported, Limit, Memory, Io]
};

#[test]
fn numbers_and_counts_keep_their_bounds() {
    fn sum<T: Add<Output = T> + Ord + From<bool> + Into<u64>>(count: T) -> u64 {
        (count + T::from(true)).into()
    }
    fn show<T: Copy + Default + PartialOrd + Debug + Display + Send + Sync + 'static>() -> String {
        T::default().to_string()
    }
    fn through_count<T: Count>() -> (u64, String, u64) {
        (sum(T::default()), through_number::<T>(), T::MAX.into())
    }
    fn through_number<T: Number>() -> String {
        show::<T>()
    }
    assert_eq!(through_count::<u32>(), (1, "0".to_owned(), u32::MAX.into()));
}

/// Programs match on these without a wildcard, and store their codes.
#[test]
fn closed_enums_keep_their_variants_and_codes() {
    use Arrow::*;
    let arrow = |it @ (East | SouthEast | South | SouthWest | West | NorthWest | North | NorthEast | Stop
                 | Void)| it as u8;
    let fate = |it @ (Fate::Void | Fate::Escapes | Fate::Stops | Fate::Trapped)| it as u8;
    let terrain = |it @ (Terrain::Open | Terrain::Wall | Terrain::Solid)| it as u8;
    let arrows = [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast, Stop, Void];
    assert_eq!(arrows.map(arrow), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!([Fate::Void, Fate::Escapes, Fate::Stops, Fate::Trapped].map(fate), [0, 1, 2, 3]);
    assert_eq!([Terrain::Open, Terrain::Wall, Terrain::Solid].map(terrain), [0, 1, 2]);
}

#[test]
fn encodings_keep_their_names() {
    use Encoding::*;
    let all = [Esri, Merit, Whitebox, Ldd, Taudem, Grass, Richdem, Backlink, Pygeoprocessing, Degree];
    let names = "esri merit whitebox ldd taudem grass richdem backlink pygeoprocessing degree";
    assert_eq!(all.map(|encoding| encoding.to_string()).join(" "), names);
}

#[test]
fn a_result_equals_a_plain_grid_of_its_values() {
    let steps = Arrows::read("../../samples/escape.txt").unwrap().steps::<u32>().unwrap();
    let plain = Grid::from_vec(3, 4, steps.as_slice().to_vec()).unwrap();
    assert_eq!((steps.rows().rev().len(), &steps), (3, &plain));
    assert!(std::collections::HashSet::from([steps]).contains(&plain));
}
