//! Works a layer out: for a grid in memory, as part of a larger request, or for one block.

use super::area::CellAreas;
use super::layer::{Given, Layer, Measured, Method, Tiled, Whole};
use super::length::Lengths;
use super::sink::NumberSink;
use crate::arrows::blocks::{self, Block, Budget, Context, Sinks, Wants};
use crate::arrows::{ArrowGrid, Count, Request};
use crate::numbers::{Number, NumberType};
use crate::window::{Source, View, copy_to_sink};
use crate::{Error, Machine, Result, Shape};

// For gridway's own crates: hidden, and so not promised.
#[doc(hidden)]
impl Layer {
    /// Writes the layer of a grid in memory to a sink of the layer's type.
    pub fn solve(
        self,
        grid: &ArrowGrid,
        given: Given<'_>,
        sink: &dyn NumberSink,
        machine: Machine,
    ) -> Result<()> {
        let shape = grid.shape();
        match self.method {
            Method::Tiled(_) if sink.number_type() == NumberType::U64 => {
                self.solve_tiled::<u64>(grid, given, sink, machine)
            }
            Method::Tiled(_) => self.solve_tiled::<u32>(grid, given, sink, machine),
            Method::Measured(_) => {
                self.measure(grid, given, sink, Budget::UNLIMITED, &|_, most| Ok(most), machine)
            }
            Method::Whole(Whole::U8(compute)) => copy(shape, &compute(grid, given)?, sink, machine),
            Method::Whole(Whole::U32(compute)) => copy(shape, &compute(grid, given)?, sink, machine),
            Method::Whole(Whole::F32(compute)) => copy(shape, &compute(grid, given)?, sink, machine),
            Method::Whole(Whole::F64(compute)) => copy(shape, &compute(grid, given)?, sink, machine),
        }
    }

    /// Writes a layer that needs the sizes of the cells, for a grid of any size. `grant` is told the least and the most
    /// bytes that this can take, and answers with those of the budget.
    pub fn measure(
        self,
        cells: &dyn Source<u8>,
        given: Given<'_>,
        sink: &dyn NumberSink,
        budget: Budget,
        grant: &dyn Fn(u64, u64) -> Result<u64>,
        machine: Machine,
    ) -> Result<()> {
        let grid = cells.shape();
        let (Method::Measured(measured), Some(spacing)) = (self.method, given.spacing) else {
            return Err(Error::argument(format!(
                "{} cannot be measured without the sizes of the cells",
                self.name
            )));
        };
        match measured {
            Measured::Area => {
                let areas = CellAreas::new(spacing, grid, grid.rect());
                let in_km2 = areas.in_km2(&sink);
                let sinks = Sinks::<u32> { weighted: Some(&in_km2), ..Sinks::default() };
                let mut request = Request { sinks, weights: Some(&areas), budget, ..Request::new(cells) };
                request.budget.bytes = grant(request.least_memory(), request.most_memory(machine))?;
                request.run(machine).map(drop)
            }
            Measured::Length => {
                let (least, most) = Lengths::memory(grid, budget, machine);
                Lengths::solve(
                    cells,
                    spacing,
                    &sink,
                    Budget { bytes: grant(least, most)?, ..budget },
                    machine,
                )
            }
        }
    }

    fn solve_tiled<T: Count>(
        self,
        grid: &ArrowGrid,
        Given { weights, outlets, .. }: Given<'_>,
        sink: &dyn NumberSink,
        machine: Machine,
    ) -> Result<()> {
        let sinks = self.added_to(Sinks::<T>::default(), &sink)?;
        Request { sinks, weights, outlets, ..Request::new(grid) }.run(machine).map(drop)
    }

    /// Adds the layer to those that one pass over the tiles gives.
    pub fn added_to<'a, T: Count>(
        self,
        sinks: Sinks<'a, T>,
        sink: &'a &dyn NumberSink,
    ) -> Result<Sinks<'a, T>> {
        Ok(match self.tiled()? {
            Tiled::Fates => Sinks { fates: Some(sink), ..sinks },
            Tiled::Basins => Sinks { basins: Some(sink), ..sinks },
            Tiled::Steps => Sinks { steps: Some(sink), ..sinks },
            Tiled::Accumulation => Sinks { accumulation: Some(sink), ..sinks },
            Tiled::WeightedAccumulation => Sinks { weighted: Some(sink), ..sinks },
        })
    }

    /// What the rims of blocks must carry for the layer.
    pub fn wants(self) -> Result<Wants> {
        let none = Wants::default();
        Ok(match self.tiled()? {
            Tiled::Fates => none,
            Tiled::Basins => Wants { basins: true, ..none },
            Tiled::Steps => Wants { steps: true, ..none },
            Tiled::Accumulation | Tiled::WeightedAccumulation => Wants { accumulation: true, ..none },
        })
    }

    /// Writes one block of the layer to a sink of the block's shape.
    pub fn finish(
        self,
        block: Block<'_>,
        context: &Context,
        sink: &dyn NumberSink,
        machine: Machine,
    ) -> Result<()> {
        if sink.number_type() == NumberType::U64 {
            blocks::finish::<u64>(block, context, &self.added_to(Sinks::default(), &sink)?, machine)
        } else {
            blocks::finish::<u32>(block, context, &self.added_to(Sinks::default(), &sink)?, machine)
        }
    }

    fn tiled(self) -> Result<Tiled> {
        match self.method {
            Method::Tiled(tiled) => Ok(tiled),
            _ => Err(Error::argument(format!("{} is not worked out in tiles", self.name))),
        }
    }
}

fn copy<T: Number>(shape: Shape, values: &[T], sink: &dyn NumberSink, machine: Machine) -> Result<()> {
    shape.check_len(values.len())?;
    copy_to_sink(&View { shape, values }, &sink, machine)
}
