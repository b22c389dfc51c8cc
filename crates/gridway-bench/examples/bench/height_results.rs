//! The results of elevation models.

use gridway_core::arrows::layers::AnySink;
use gridway_core::arrows::{ArrowGrid, Orientation, STEPS};
use gridway_core::heights::{Drain, Relief, Results, Slopes};
use gridway_core::numbers::{HeldRaster, Number, Raster};
use gridway_core::window::SliceSink;
use gridway_core::{Cell, Grid, Machine, Result, Spacing, memory, with_values};

use crate::Options;
use crate::results::{check_each, measure};
use crate::table::check;

pub const OF_HEIGHTS: [&str; 2] = ["filled", "drained"];

pub fn of_heights(heights: &HeldRaster, result: &str, options: &Options, machine: Machine) -> Result<f64> {
    with_values!(heights.values(), values => of_numbers(heights, values, result, options, machine))
}

fn of_numbers<T: Number>(
    heights: &HeldRaster,
    values: &[T],
    result: &str,
    options: &Options,
    machine: Machine,
) -> Result<f64> {
    let shape = heights.shape();
    let drain =
        |results: Results<'_>| Drain::new(Relief::whole(heights, &[]), results).run(machine).map(drop);
    let fill = || {
        let mut filled: Vec<T> = memory::zeroed(shape.cells())?;
        drain(Results {
            filled: Some(&AnySink::new(SliceSink::new(shape, &mut filled))),
            ..Results::default()
        })?;
        Grid::from_vec(shape.rows, shape.cols, filled)
    };
    let point = || {
        let mut codes = memory::zeroed(shape.cells())?;
        let slopes = Slopes { spacing: &Spacing::square(1.0), orientation: Orientation::default() };
        drain(Results { arrows: Some((&SliceSink::new(shape, &mut codes), slopes)), ..Results::default() })?;
        Grid::from_vec(shape.rows, shape.cols, codes)
    };
    let (time, filled, codes) = if result == "filled" {
        let (time, filled) = measure(options, |_| size_of_val(values), fill)?;
        (time, filled, point()?)
    } else {
        let (time, codes) = measure(options, |_| shape.cells(), point)?;
        (time, fill()?, codes)
    };

    // Paths that all escape and never climb show that the water can leave. The rest shows that it could not sooner.
    let arrows = ArrowGrid::from_codes(codes)?;
    check("escaping cells", arrows.summary(machine)?.escaping, shape.cells() as u64)?;
    let holds = |cell: Cell| {
        let own = values[shape.index(cell)];
        let around = || STEPS.iter().map(|&step| shape.step(cell, step).map(|next| filled[next]));
        let is_least =
            filled[cell] == own || around().all(|other| other.is_some_and(|it| it >= filled[cell]));
        filled[cell] >= own && is_least && arrows.next(cell).is_none_or(|next| filled[next] <= filled[cell])
    };
    check_each(result, shape, holds).map(|()| time)
}
