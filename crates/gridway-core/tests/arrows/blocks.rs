//! The four operations over any cutting of a grid, and jobs under a memory budget.

use gridway_core::arrows::blocks::{
    Block, Budget, Context, Rim, Sinks, Wants, finish, merge, push_down, reduce,
};
use gridway_core::arrows::{ArrowGrid, Fate, Request};
use gridway_core::window::{Sink, SliceSink, Source, View};
use gridway_core::{Cell, ErrorKind, Machine, Rect, Result, Shape};
use proptest::prelude::*;

use crate::common::{Dice, assert_same, cases, machines};
use crate::grids::random;
use crate::oracle::Oracle;

/// A rectangle cut at random, again and again, with its rim.
struct Tree {
    area: Rect,
    rim: Rim,
    children: Vec<Tree>,
}

fn codes_of(grid: &ArrowGrid, area: Rect) -> Vec<u8> {
    let mut codes = vec![0; area.cells()];
    grid.read(area, &mut codes).unwrap();
    codes
}

fn with_block<R>(grid: &ArrowGrid, area: Rect, work: impl FnOnce(Block<'_>) -> R) -> R {
    let cells = View { shape: Shape { rows: area.rows, cols: area.cols }, values: &codes_of(grid, area) };
    work(Block {
        grid: grid.shape(),
        origin: Cell { row: area.top, col: area.left },
        cells: &cells,
        weights: None,
    })
}

fn grow(grid: &ArrowGrid, area: Rect, depth: usize, wants: Wants, dice: &mut Dice, machine: Machine) -> Tree {
    let mut cuts = |first: usize, len: usize| {
        let mut cuts: Vec<_> =
            (0..dice.below(3)).map(|_| first + dice.below(len)).chain([first, first + len]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    };
    let rows = cuts(area.top, area.rows);
    let cols = cuts(area.left, area.cols);
    let mut children = Vec::new();
    for (down, across) in rows.windows(2).flat_map(|down| cols.windows(2).map(move |across| (down, across))) {
        let area =
            Rect { top: down[0], left: across[0], rows: down[1] - down[0], cols: across[1] - across[0] };
        children.extend((depth > 0).then(|| grow(grid, area, depth - 1, wants, dice, machine)));
    }
    let rim = if depth == 0 {
        with_block(grid, area, |block| reduce(block, wants, machine))
    } else {
        merge(&rims(&children))
    };
    Tree { area, rim: Rim::from_bytes(&rim.unwrap().to_bytes()).unwrap(), children }
}

fn rims(trees: &[Tree]) -> Vec<Rim> {
    trees.iter().map(|tree| tree.rim.clone()).collect()
}

fn leaves(tree: &Tree, context: Option<&Context>, visit: &mut dyn FnMut(Rect, &Context)) {
    for (child, context) in tree.children.iter().zip(push_down(&rims(&tree.children), context).unwrap()) {
        let context = Context::from_bytes(&context.to_bytes()).unwrap();
        if child.children.is_empty() {
            visit(child.area, &context)
        } else {
            leaves(child, Some(&context), visit)
        }
    }
}

/// Compares what it is given with a part of the right answer.
struct Expect<'a, T> {
    whole: View<'a, T>,
    origin: Cell,
}

impl<T: Copy + Default + PartialEq + Sync + std::fmt::Debug> Sink<T> for Expect<'_, T> {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        let mut expected = vec![T::default(); area.cells()];
        self.whole.read(
            Rect { top: area.top + self.origin.row, left: area.left + self.origin.col, ..area },
            &mut expected,
        )?;
        assert_same(&format!("{area:?} from {}", self.origin), values, &expected);
        Ok(())
    }
}

/// A grid that the engine must read window by window.
struct OnDisk<'a>(&'a ArrowGrid);

impl Source<u8> for OnDisk<'_> {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        self.0.read(area, out)
    }
}

struct Wide<'a, T>(SliceSink<'a, T>);

impl<T: Copy + Send> Sink<T> for Wide<'_, T> {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        assert!(area.top.is_multiple_of(256) && area.left.is_multiple_of(256), "{area:?}");
        self.0.write(area, values)
    }

    fn prefers_wide(&self) -> bool {
        true
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn any_tree_of_blocks_gives_the_same_results(rows in 1..70usize, cols in 1..70usize, seed: u64, wanted: [bool; 3]) {
        let grid = random(rows, cols, seed);
        let mut dice = Dice::new(seed);
        let oracle = Oracle::new(&grid);
        let shape = grid.shape();
        let machine = dice.pick(&machines());
        let [basins, steps, accumulation] = wanted;
        let wants = Wants { summary: true, basins, steps, accumulation };
        let tree = grow(&grid, shape.rect(), 1 + dice.below(3), wants, &mut dice, machine);
        prop_assert_eq!(tree.rim.summary(), grid.summary(machine).unwrap());

        let sums = oracle.accumulation();
        let mut finished = 0;
        leaves(&tree, None, &mut |area, context| {
            let origin = Cell { row: area.top, col: area.left };
            let counts = [&oracle.basins, &oracle.steps, &sums].map(|values| Expect { whole: View { shape, values }, origin });
            let [basins, steps, accumulation] = [0, 1, 2].map(|index| wanted[index].then_some(&counts[index] as &dyn Sink<u32>));
            let fates = Expect { whole: View { shape, values: &oracle.fates }, origin };
            let sinks = Sinks { fates: Some(&fates), basins, steps, accumulation, ..Sinks::default() };
            with_block(&grid, area, |block| finish(block, context, &sinks, machine)).unwrap();
            finished += area.cells();
        });
        prop_assert_eq!(finished, shape.cells());
    }
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn a_tiny_budget_changes_no_result(rows in 500..1300usize, cols in 500..1300usize, seed: u64, spare in 0..3u64) {
        let grid = random(rows, cols, seed);
        let mut dice = Dice::new(seed);
        let oracle = Oracle::new(&grid);
        let shape = grid.shape();
        let machine = dice.pick(&machines());
        let outlets = [0; 5].map(|_| shape.cell(dice.below(shape.cells())));
        let outlets = dice.pick(&[None, Some(&outlets[..])]);
        let mut results = [0; 3].map(|_| vec![0u32; shape.cells()]);
        let summary = {
            let [basins, steps, sums] = results.each_mut().map(|values| Wide(SliceSink::new(shape, values)));
            let sinks = Sinks { basins: Some(&basins), steps: Some(&steps), accumulation: Some(&sums), ..Sinks::default() };
            let cells = OnDisk(&grid);
            let job = Request { sinks, summary: true, outlets, ..Request::new(&cells) };
            let within = |bytes| Request { budget: Budget { bytes, ..Budget::UNLIMITED }, ..job }.run(machine);
            let least = job.least_memory();
            prop_assert_eq!(within(least - 1).unwrap_err().kind(), ErrorKind::Memory);
            within(least + least * spare / 2).unwrap()
        };
        prop_assert_eq!((summary.escaping, summary.loops), (oracle.count(Fate::Escapes), oracle.loops.len() as u64));
        assert_same("basins", &results[0], &outlets.map_or(oracle.basins.clone(), |cells| Oracle::outlet_basins(&grid, cells)));
        assert_same("steps", &results[1], &oracle.steps);
        assert_same("accumulation", &results[2], &oracle.accumulation());
    }
}

#[test]
fn rims_that_do_not_fit_are_refused() {
    let grid = random(4, 4, 0);
    let machine = machines()[0];
    let rim = |area| with_block(&grid, area, |block| reduce(block, Wants::default(), machine)).unwrap();
    let parts: Vec<Rim> = grid.shape().rect().split(Shape { rows: 2, cols: 2 }).map(rim).collect();
    assert!(merge(&parts).is_ok());
    assert!(merge(&[]).is_err() && merge(&parts[..3]).is_err() && merge(&parts[1..3]).is_err());
    assert!(push_down(&parts[..2], None).is_err());
    assert!(Rim::from_bytes(&parts[0].to_bytes()[..60]).is_err());
}

#[test]
fn damaged_bytes_are_an_error() {
    let grid = random(6, 6, 0);
    let wants = Wants { summary: true, basins: true, steps: true, accumulation: true };
    let rim = |area| with_block(&grid, area, |block| reduce(block, wants, machines()[0])).unwrap();
    let parts: Vec<Rim> = grid.shape().rect().split(Shape { rows: 3, cols: 3 }).map(rim).collect();
    let rim = parts[0].to_bytes();
    let context = push_down(&parts, None).unwrap()[0].to_bytes();

    assert!((0..rim.len()).all(|len| Rim::from_bytes(&rim[..len]).is_err()));
    assert!((0..context.len()).all(|len| Context::from_bytes(&context[..len]).is_err()));
    assert!(Rim::from_bytes(&[&rim[..], &[0]].concat()).is_err());
    assert!(Rim::from_bytes(&context).is_err() && Context::from_bytes(&rim).is_err());
    // A changed byte may only change a value, such as a mass. It never reads as the same rim, or panics.
    for index in 0..rim.len() {
        let mut changed = rim.clone();
        changed[index] ^= 0x41;
        assert!(!Rim::from_bytes(&changed).is_ok_and(|read| read == parts[0]), "byte {index}");
    }
}
