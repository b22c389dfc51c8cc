//! The cost kernels against a plain oracle.

#[path = "../common/mod.rs"]
mod common;
mod oracle;

use common::lines::{between, clip, is_visible};
use common::{Dice, cases, machines};
use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::costs::{CostDecoder, CostGrid, CostQuery, CostRoute};
use gridway_core::numbers::{MemoryRaster, Number};
use gridway_core::walls::{Moves, Places, cells_of};
use gridway_core::{Cell, Dialect, Grid, Machine, Shape};
use oracle::Land;
use proptest::prelude::*;

const INFINITY: f64 = f64::INFINITY;

fn random_price(kind: usize, dice: &mut Dice) -> f64 {
    match kind {
        0 | 1 => 3.0,
        2 => 1.0 + dice.below(9) as f64,
        3 => 0.01 + dice.below(1000) as f64 / 7.0,
        4 => dice.pick(&[1.0, 1.0, 1.0, 1000.0]),
        // The small prices are lost in rounding beyond the vast ones.
        _ => dice.pick(&[1e-3, 1e30, 1e30]),
    }
}

/// Noise or blobs, with a part of corridors in some, so that narrow and broad plots lie side by side.
fn random_land(shape: Shape, dice: &mut Dice) -> Land {
    let kind = dice.below(6);
    let closed = dice.pick(&[0, 0, 30, 250, 400]);
    let blob = dice.pick(&[1, 1, 6]);
    let corridors = dice.pick(&[0, 0, 20, usize::MAX]);
    let blobs = Grid::from_fn(shape.rows, shape.cols, |_| {
        if dice.per_mille(closed) { INFINITY } else { random_price(kind, dice) }
    });
    let blobs = blobs.unwrap();
    let prices = Grid::from_fn(shape.rows, shape.cols, |Cell { row, col }| match row % 2 + col % 2 {
        _ if (row / corridors.max(1) + col / corridors.max(1)) % 2 == 1 || corridors == 0 => {
            blobs[(row / blob, col / blob)]
        }
        odd if odd == 2 || (odd == 1 && dice.per_mille(380)) => INFINITY,
        _ => random_price(kind, dice),
    });
    let moves = dice.pick(&[Moves::Straight, Moves::Diagonal, Moves::Squeeze]);
    Land { prices: prices.unwrap(), moves, mean: dice.per_mille(300) }
}

fn random_places(shape: Shape, dice: &mut Dice) -> Places {
    match dice.below(8) {
        0 => Places::Edge,
        kind => Places::Cells(
            (0..if kind < 6 { 1 } else { dice.below(5) })
                .map(|_| shape.cell(dice.below(shape.cells())))
                .collect(),
        ),
    }
}

fn decode<T: Number>(
    shape: Shape,
    values: &[T],
    table: Option<&[(f64, f64)]>,
    machine: Machine,
) -> gridway_core::Result<CostGrid> {
    CostDecoder::new(
        MemoryRaster::new(shape.rows, shape.cols, T::wrap(values))?,
        table.unwrap_or_default(),
        table.is_none(),
        machine,
    )?
    .into_grid()
}

fn pack(land: &Land, machine: Machine) -> CostGrid {
    let prices = land.prices.as_slice();
    let singles: Vec<f32> = prices.iter().map(|&price| price as f32).collect();
    match singles.iter().zip(prices).all(|(&single, &price)| f64::from(single) == price) {
        true => decode(land.shape(), &singles, None, machine).unwrap(),
        false => decode(land.shape(), prices, None, machine).unwrap(),
    }
}

fn is_close(found: f64, expected: f64) -> bool {
    found == expected || (found - expected).abs() <= 1e-10 * expected.min(found)
}

fn check_route(land: &Land, starts: &Places, goals: &Places, route: &CostRoute, expected: f64) {
    let CostRoute { cells, waypoints, .. } = route;
    let is_among =
        |places, cell: Option<&Cell>| cells_of(places, land.shape()).any(|named| Some(&named) == cell);
    assert!(is_among(starts, cells.first()) && is_among(goals, cells.last()));
    let paid: f64 = cells.windows(2).map(|pair| land.price(pair[0], pair[1]).unwrap()).sum();
    assert!(
        is_close(paid, expected) && is_close(route.cost, expected),
        "{paid} and {} for {expected}",
        route.cost
    );

    let length = |a: Cell, b: Cell| (a.row.abs_diff(b.row) as f64).hypot(a.col.abs_diff(b.col) as f64);
    assert!(is_close(route.length, cells.windows(2).map(|pair| length(pair[0], pair[1])).sum()));
    let line_cost = |a, b| {
        let within = |cell| {
            clip(a, b, cell).filter(|it| it.0 < it.1).map_or(0.0, |it| (it.1 - it.0) * land.prices[cell])
        };
        between(a, b).map(within).sum::<f64>() * length(a, b)
    };
    assert_eq!((waypoints.first(), waypoints.last()), (cells.first(), cells.last()));
    let mut rest = &cells[..];
    for (&a, &b) in waypoints.iter().zip(&waypoints[1..]) {
        let end = rest.iter().position(|&cell| cell == b).unwrap();
        let replaced: f64 = rest[..=end].windows(2).map(|pair| line_cost(pair[0], pair[1])).sum();
        assert!(is_visible(a, b, land.moves == Moves::Squeeze, |cell| land.prices[cell].is_finite()));
        assert!(end > 0 && line_cost(a, b) <= replaced * (1.0 + 1e-9));
        rest = &rest[end..];
    }
}

/// Every arrow must lead to a start, for the least that walking there can cost.
fn check_arrows(land: &Land, arrows: &ArrowGrid, inward: &Grid<f64>, max_cost: f64) {
    let shape = land.shape();
    let mut is_led = vec![false; shape.cells()];
    for cell in (0..shape.cells()).map(|index| shape.cell(index)) {
        let cost = match arrows.next(cell) {
            Some(next) => inward[next] + land.price(cell, next).unwrap(),
            None if arrows.get(cell) == Arrow::Stop => 0.0,
            None => INFINITY,
        };
        let is_in_doubt = is_close(inward[cell], max_cost) && max_cost.is_finite();
        assert!(
            is_in_doubt || is_close(cost, if inward[cell] > max_cost { INFINITY } else { inward[cell] }),
            "{cell}"
        );
        let path = std::iter::successors(Some(cell), |&at| arrows.next(at));
        let new: Vec<Cell> =
            path.take_while(|&at| !is_led[shape.index(at)]).take(shape.cells() + 1).collect();
        assert!(new.len() <= shape.cells(), "{cell} is trapped");
        new.into_iter().for_each(|at| is_led[shape.index(at)] = true);
    }
}

fn check_all(land: &Land, grids: impl Fn(Machine) -> CostGrid, dice: &mut Dice) {
    let shape = land.shape();
    let (starts, goals) = (random_places(shape, dice), random_places(shape, dice));
    let all = land.costs(cells_of(&starts, shape), false);
    let is_exact = land.moves == Moves::Straight
        && land.prices.as_slice().iter().all(|&it| it == INFINITY || (it < 1e6 && it.fract() == 0.0));
    let some = all.as_slice()[dice.below(shape.cells())];
    let max_cost = dice.pick(&[INFINITY, INFINITY, 0.0, if is_exact { some } else { some * 1.000_001 }]);
    let expected = all.map(|cost| if cost > max_cost { INFINITY } else { cost });
    let query = CostQuery { starts: &starts, moves: land.moves, mean: land.mean, max_cost };

    let mut first = None;
    for machine in machines() {
        let grid = grids(machine);
        let mut costs = vec![0.0; shape.cells()];
        grid.costs_into(query, &mut costs, machine).unwrap();
        let found = (
            costs,
            grid.within(query, machine).unwrap(),
            grid.route(query, &goals, machine).unwrap(),
            grid.arrows(query, machine).unwrap(),
        );
        assert!(*first.get_or_insert_with(|| found.clone()) == found, "results differ on {machine:?}");
    }
    let (costs, within, route, arrows) = first.unwrap();
    for (index, (&found, &expected)) in costs.iter().zip(expected.as_slice()).enumerate() {
        assert!(
            if is_exact { found == expected } else { is_close(found, expected) },
            "{}: {found} for {expected}",
            shape.cell(index)
        );
    }
    let reached = costs
        .iter()
        .enumerate()
        .filter(|it| it.1.is_finite())
        .map(|(index, &cost)| (shape.cell(index), cost));
    assert!(reached.eq(within));
    let least = cells_of(&goals, shape).map(|goal| expected[goal]).fold(INFINITY, f64::min);
    assert_eq!(route.is_some(), least.is_finite(), "{query:?} to {goals:?}");
    route.inspect(|route| check_route(land, &starts, &goals, route, least));
    check_arrows(land, &arrows, &land.costs(cells_of(&starts, shape), true), max_cost);
}

fn sides() -> impl Strategy<Value = usize> {
    prop_oneof![1..9usize, prop::sample::select(vec![15, 16, 17, 31, 32, 33, 48, 49, 70])]
}

proptest! {
    #![proptest_config(cases(700))]

    #[test]
    fn every_result_equals_the_oracle(rows in sides(), cols in sides(), seed: u64) {
        let mut dice = Dice::new(seed);
        let land = random_land(Shape { rows, cols }, &mut dice);
        check_all(&land, |machine| pack(&land, machine), &mut dice);
    }
}

proptest! {
    #![proptest_config(cases(100))]

    /// A route has been asked for before the changes, so that all that is kept for routes must follow them.
    #[test]
    fn a_changed_grid_answers_as_a_new_one_does(rows in sides(), cols in sides(), seed: u64) {
        let mut dice = Dice::new(seed);
        let shape = Shape { rows, cols };
        let mut land = random_land(shape, &mut dice);
        let mut grid = pack(&land, machines()[0]);
        for _ in 0..3 {
            check_all(&land, |_| grid.clone(), &mut dice);
            let query = CostQuery { starts: &random_places(shape, &mut dice), moves: land.moves, mean: false, max_cost: INFINITY };
            grid.route(query, &random_places(shape, &mut dice), machines()[0]).unwrap();
            let kind = dice.below(6);
            let changes = dice.pick(&[1, 20, shape.cells()]);
            for change in 0..changes {
                let cell = shape.cell(if changes == shape.cells() { change } else { dice.below(shape.cells()) });
                land.prices[cell] = if dice.per_mille(300) { INFINITY } else { random_price(kind, &mut dice) };
                grid.set(cell, land.prices[cell]).unwrap();
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    /// Large enough for the pages to outgrow their first room, and for several threads to share the plots.
    #[test]
    fn long_searches_equal_the_oracle(shape in prop::sample::select(vec![(400, 433), (5, 30_000), (4500, 40)]), seed: u64) {
        let mut dice = Dice::new(seed);
        let land = random_land(shape.into(), &mut dice);
        check_all(&land, |machine| pack(&land, machine), &mut dice);
    }
}

#[test]
fn what_is_no_price_is_refused_with_its_cause() {
    let read = |values: &[f64], table| {
        let grid = decode((1, values.len()).into(), values, table, machines()[0]);
        grid.map(|grid| Vec::from_iter((0..values.len()).map(|col| grid.get((0, col).into()))))
            .map_err(|error| error.render(Dialect::CommandLine))
    };
    assert_eq!(read(&[0.1, f64::NAN, INFINITY], None), Ok(vec![0.1, INFINITY, INFINITY]));
    assert_eq!(read(&[-0.0, 7.0, f64::NAN], Some(&[(7.0, 0.1), (0.0, 2.0)])), Ok(vec![2.0, 0.1, INFINITY]));
    assert!(
        read(&[1.0, 0.0, -1.0], None)
            .unwrap_err()
            .contains("cell (0, 1) holds 0, but a cost must be above 0")
    );
    assert!(read(&[1.0, -INFINITY], None).unwrap_err().contains("must be above 0"));
    assert!(read(&[1.0, 1e308], None).unwrap_err().contains("could overflow"));
    assert!(read(&[1.0, 5e-324], None).unwrap_err().contains("too small"));
    assert!(
        read(&[1.0, 2.0], Some(&[(1.0, 1.0)]))
            .unwrap_err()
            .ends_with("holds 2, which has no cost; price it with --cost 2=COST")
    );
    assert!(read(&[1.0], Some(&[(1.0, 0.0)])).unwrap_err().starts_with("the value 1 is given the cost 0"));
    assert!(read(&[1.0], Some(&[(1.0, 2.0), (1.0, 3.0)])).unwrap_err().contains("two costs"));
    assert!(
        decode((1, 1).into(), &[1u64 << 60], None, machines()[0])
            .unwrap_err()
            .to_string()
            .contains("2^53 or more")
    );
    let grid = decode((1, 4).into(), &[(1u64 << 52) + 1; 4], None, machines()[0]).unwrap();
    let query = CostQuery { starts: &(0, 0).into(), moves: Moves::Straight, mean: false, max_cost: INFINITY };
    assert!(grid.route(query, &(0, 1).into(), machines()[0]).is_ok());
    assert!(
        grid.route(query, &(0, 3).into(), machines()[0]).unwrap_err().to_string().contains("would overflow")
    );
}
