//! Finishes one tile after another, and hands the results to their sinks.

use std::sync::{Mutex, PoisonError};

use crate::arrows::Count;
use crate::arrows::boundary::{Context, Outlets, Wants};
use crate::arrows::tile::{Table, Tile};
use crate::window::{Sink, Window};
use crate::{Cell, Rect, Result, memory};

/// Where the results go. Those that are `None` are not worked out.
#[derive(Clone, Copy, Default)]
pub struct Sinks<'a, T> {
    /// The code of each cell's fate.
    pub fates: Option<&'a dyn Sink<u8>>,
    /// Basins.
    pub basins: Option<&'a dyn Sink<T>>,
    /// Steps.
    pub steps: Option<&'a dyn Sink<T>>,
    /// Accumulation of cells. In one block it cannot be had together with weights.
    pub accumulation: Option<&'a dyn Sink<T>>,
    /// Accumulation of weights.
    pub weighted: Option<&'a dyn Sink<f64>>,
    /// The first cell of each loop and the size of its basin, in any order.
    pub loop_ends: Option<&'a Mutex<Vec<(Cell, u64)>>>,
}

impl<T> Sinks<'_, T> {
    /// What the rims must carry for these results.
    pub fn wants(&self) -> Wants {
        Wants {
            summary: false,
            basins: self.basins.is_some() || self.loop_ends.is_some(),
            steps: self.steps.is_some(),
            accumulation: self.accumulation.is_some() || self.weighted.is_some() || self.loop_ends.is_some(),
        }
    }

    /// Whether no result is asked for.
    pub fn is_empty(&self) -> bool {
        self.fates.is_none() && self.wants() == Wants::default()
    }
}

/// One thread's tables and buffers.
pub(super) struct Finisher<'a, T> {
    /// If given, basins are those of these outlets.
    outlets: Option<&'a Outlets>,
    /// Where each loop's first cell and the size of its basin go.
    loop_ends: Option<&'a Mutex<Vec<(Cell, u64)>>>,
    /// Where fates go, and the table in which a tile's are worked out.
    fates: Option<(Gatherer<'a, u8>, Box<Table<u8>>)>,
    /// Where basins go.
    basins: Option<Gatherer<'a, T>>,
    /// Where steps go.
    steps: Option<Gatherer<'a, T>>,
    /// Where the accumulation of cells goes.
    accumulation: Option<Gatherer<'a, T>>,
    /// Where the accumulation of weights goes.
    weighted: Option<Gatherer<'a, f64>>,
    /// The table in which a tile's basins, accumulation and steps are worked out in turn.
    counts: Box<Table<T>>,
}

impl<'a, T: Count> Finisher<'a, T> {
    /// The sinks' first cell is `origin` in the grid.
    pub fn new(sinks: &Sinks<'a, T>, origin: Cell, outlets: Option<&'a Outlets>) -> Self {
        Self {
            outlets,
            loop_ends: sinks.loop_ends,
            fates: Gatherer::new(sinks.fates, origin).map(|gatherer| (gatherer, Table::boxed())),
            basins: Gatherer::new(sinks.basins, origin),
            steps: Gatherer::new(sinks.steps, origin),
            accumulation: Gatherer::new(sinks.accumulation, origin),
            weighted: Gatherer::new(sinks.weighted, origin),
            counts: Table::boxed(),
        }
    }

    /// Finishes the loaded tile. The tiles of a window must come in row order.
    pub fn finish(
        &mut self,
        tile: &mut Tile,
        context: &Context,
        window: Rect,
        weights: Option<&mut Table<f64>>,
    ) -> Result<()> {
        let area = context.area;
        let stride = tile.stride();
        let counts = &mut *self.counts;
        let needs_ends = self.basins.is_some() || self.loop_ends.is_some();
        if self.fates.is_some() || needs_ends {
            tile.link();
        }
        if let Some((gatherer, fates)) = &mut self.fates {
            tile.fates(context, fates);
            gatherer.put(Window { area, stride, values: &fates.0 }, window)?;
        }
        if needs_ends {
            tile.find_ends(context);
        }
        if let Some(gatherer) = &mut self.basins {
            tile.basins(context, self.outlets, counts);
            gatherer.put(Window { area, stride, values: &counts.0 }, window)?;
        }
        let loop_ends = if self.loop_ends.is_some() { tile.loop_ends(context) } else { Vec::new() };

        let needs_sums = self.accumulation.is_some() || !loop_ends.is_empty();
        if self.steps.is_none() && self.weighted.is_none() && !needs_sums {
            return Ok(());
        }
        let crossing = tile.cut_crossing_loops(context);
        if let Some((gatherer, weights)) = self.weighted.as_mut().zip(weights) {
            tile.accumulate_weights(context, &crossing, weights);
            gatherer.put(Window { area, stride, values: &weights.0 }, window)?;
        } else if needs_sums {
            tile.accumulate_cells(context, &crossing, counts);
            if let Some(gatherer) = &mut self.accumulation {
                gatherer.put(Window { area, stride, values: &counts.0 }, window)?;
            }
            if let Some(all) = self.loop_ends {
                let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
                memory::reserve(&mut all, loop_ends.len())?;
                all.extend(loop_ends.into_iter().map(|end| (tile.cell(end), counts[end].into())));
            }
        }
        // Last, since it cuts the tile's own loops too.
        if let Some(gatherer) = &mut self.steps {
            tile.steps(context, counts);
            gatherer.put(Window { area, stride, values: &counts.0 }, window)?;
        }
        Ok(())
    }
}

/// A sink, with a buffer in which tiles are gathered into the windows that it likes.
struct Gatherer<'a, T> {
    /// Where the windows go.
    sink: &'a dyn Sink<T>,
    /// The block's first cell in the grid, which is the sink's cell (0, 0).
    origin: Cell,
    /// The tiles of the present band, side by side.
    buffer: Vec<T>,
}

impl<'a, T: bytemuck::Pod> Gatherer<'a, T> {
    fn new(sink: Option<&'a dyn Sink<T>>, origin: Cell) -> Option<Self> {
        sink.map(|sink| Self { sink, origin, buffer: Vec::new() })
    }

    /// Takes one tile of a window. A sink that prefers wide windows gets a whole band of tiles with its last.
    fn put(&mut self, tile: Window<'_, T>, window: Rect) -> Result<()> {
        let area = tile.area;
        debug_assert_eq!(window.intersect(area), Some(area));
        let band = if self.sink.prefers_wide() {
            Rect { left: window.left, cols: window.cols, ..area }
        } else {
            area
        };
        let target = band.relative_to(self.origin);
        if band == area && tile.stride == area.cols {
            return self.sink.write(target, &tile.values[..area.cells()]);
        }
        let gathered = memory::scratch(&mut self.buffer, band.cells())?;
        for (index, run) in tile.runs(area, band.cols).enumerate() {
            gathered[index * band.cols + area.left - band.left..][..run.len()].copy_from_slice(run);
        }
        if area.right() == band.right() { self.sink.write(target, gathered) } else { Ok(()) }
    }
}
