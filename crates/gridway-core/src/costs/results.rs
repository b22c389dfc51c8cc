//! The results that cover an area: costs, the cells within a cost, and arrows.

use super::CostGrid;
use super::field::{Field, Horizon, LOST, SIDE, Spread};
use super::rules::{CostQuery, Rules};
use crate::arrows::ArrowGrid;
use crate::{Cell, Grid, Machine, Rect, Result, Shape, memory, progress};

/// The cells that a thread writes at a time: a huge page of costs.
const TASK_CELLS: usize = 1 << 18;

impl CostGrid {
    fn spread(&self, query: CostQuery<'_>, rules: Rules, is_strict: bool, machine: Machine) -> Result<Field> {
        query.check(self)?;
        let starts = self.walls().open_among(query.starts)?;
        Field::new(
            self,
            &Spread { starts: &starts, rules, horizon: Horizon::within(query.max_cost), is_strict },
            machine,
        )
    }

    /// Cuts a result into bands of whole plots, and fills each on some thread.
    fn fill_bands<T: Send>(
        &self,
        values: &mut [T],
        machine: Machine,
        fill: impl Fn(Rect, &mut [T]) + Sync,
    ) -> Result<()> {
        let shape = self.shape();
        let rows = TASK_CELLS.div_ceil(shape.cols).next_multiple_of(SIDE);
        progress::begin("writing out", shape.cells())?;
        let bands =
            shape.rect().split(Shape { rows, cols: shape.cols }).zip(values.chunks_mut(rows * shape.cols));
        let fill_band = |(band, values)| {
            fill(band, values);
            progress::advance(band.cells())
        };
        machine.each(bands, fill_band).map(drop)
    }

    /// Writes the least cost from any start to each cell, or infinity, into the caller's memory.
    pub fn costs_into(&self, query: CostQuery<'_>, costs: &mut [f64], machine: Machine) -> Result<()> {
        self.shape().check_len(costs.len())?;
        let field = self.spread(query, query.outward(), false, machine)?;
        self.fill_bands(costs, machine, |band, costs| {
            for area in band.split(Shape { rows: SIDE, cols: SIDE }) {
                if let Some(ahead) =
                    self.shape().step(Cell { row: area.top, col: area.left }, (0, SIDE as isize))
                {
                    field.pages.prefetch(ahead);
                }
                field.pages.copy_out(area, &mut costs[band.index(area.top, area.left)..], band.cols);
            }
            if query.max_cost < f64::INFINITY {
                costs
                    .iter_mut()
                    .for_each(|cost| *cost = if *cost > query.max_cost { f64::INFINITY } else { *cost });
            }
        })?;
        field.recycle();
        self.check_exact(query.moves, costs.iter().copied())
    }

    /// The cells that can be reached within the limit, in row order, with their costs.
    pub fn within(&self, query: CostQuery<'_>, machine: Machine) -> Result<Vec<(Cell, f64)>> {
        let field = self.spread(query, query.outward(), false, machine)?;
        let mut plots: Vec<Cell> = field.plots().collect();
        plots.sort_unstable();
        let mut found = Vec::new();
        for band in plots.chunk_by(|a, b| a.row == b.row) {
            for row in band[0].row..field.pages.plot(band[0]).bottom() {
                memory::reserve(&mut found, band.len() * SIDE)?;
                for &first in band {
                    let run = Rect { top: row, rows: 1, ..field.pages.plot(first) };
                    let costs = &mut [0.0; SIDE][..run.cols];
                    field.pages.copy_out(run, costs, 0);
                    let cells = (first.col..).map(|col| Cell { row, col }).zip(costs.iter().copied());
                    found.extend(cells.filter(|&(_, cost)| cost <= query.max_cost && cost < f64::INFINITY));
                }
            }
            progress::advance(band.len() * SIDE * SIDE)?;
        }
        field.recycle();
        self.check_exact(query.moves, found.iter().map(|it| it.1)).map(|()| found)
    }

    /// Arrows that lead each cell to a start by the route that is cheapest as walked that way. Starts are stops, and
    /// unreached cells void.
    pub fn arrows(&self, query: CostQuery<'_>, machine: Machine) -> Result<ArrowGrid> {
        let shape = self.shape();
        let rules = query.inward();
        let mut codes = memory::zeroed(shape.cells())?;
        for is_strict in [false, true] {
            let field = self.spread(query, rules, is_strict, machine)?;
            self.fill_bands(&mut codes, machine, |band, codes| {
                field.lay_arrows(self, rules, query.max_cost, band, codes, machine.simd);
            })?;
            field.recycle();
            if !codes.contains(&LOST) {
                break;
            }
        }
        ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, codes)?)
    }
}
