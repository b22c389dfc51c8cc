//! How much drains through each cell, and which cells are rivers.

use std::sync::{Mutex, PoisonError};

use crate::arrows::layers::{AnySink, Given, Layer};
use crate::arrows::{ArrowGrid, Fate, Summary, VOID, counts_fit};
use crate::numbers::{Number, Values};
use crate::window::{FnSink, Sink, SliceSink};
use crate::{Area, Cell, Error, Grid, Machine, Rect, Result, Spacing, memory, with_values};

/// An arrow grid, with what it takes to tell its rivers.
pub struct Flow<'a> {
    pub(super) grid: &'a ArrowGrid,
    pub(super) spacing: Option<&'a Spacing>,
    pub(super) machine: Machine,
    pub(super) has_void: bool,
    /// Kept only if some cell is trapped.
    fates: Option<Grid<u8>>,
}

/// What drains through the cells of a window: cells, or km².
pub(super) struct Amounts<'a> {
    pub window: Rect,
    values: Values<'a>,
    /// If the values count cells and km² are wanted: the square metres of each.
    cell_area: Option<f64>,
}

impl Amounts<'_> {
    pub fn get(&self, cell: Cell) -> f64 {
        self.of(self.values.get(self.window.index(cell.row, cell.col)))
    }

    #[inline(always)]
    fn of(&self, value: f64) -> f64 {
        self.cell_area.map_or(value, |area| value * area / 1e6)
    }
}

/// An area as a number, and whether that is in km².
pub(super) fn amount_of(area: Area) -> (f64, bool) {
    area.km2().map_or((area.cells().unwrap_or_default(), false), |km2| (km2, true))
}

impl<'a> Flow<'a> {
    /// Without a spacing, nothing is measured in km.
    pub fn new(
        grid: &'a ArrowGrid,
        spacing: Option<&'a Spacing>,
        summary: Summary,
        machine: Machine,
    ) -> Result<Self> {
        let fates = (summary.loops > 0).then(|| grid.fates(machine)).transpose()?;
        Ok(Self { grid, spacing, machine, has_void: summary.void > 0, fates })
    }

    pub(super) fn has_loops(&self) -> bool {
        self.fates.is_some()
    }

    /// Whether a cell is neither void nor trapped.
    #[inline]
    pub(super) fn drains(&self, cell: Cell) -> bool {
        self.grid.get(cell) as u8 != VOID && !self.is_trapped(cell)
    }

    /// Whether a cell's path ends on a loop.
    #[inline]
    pub fn is_trapped(&self, cell: Cell) -> bool {
        self.fates.as_ref().is_some_and(|fates| fates[cell] == Fate::Trapped as u8)
    }

    /// Visits windows that cover the grid, from any thread.
    pub(super) fn visit(&self, in_km2: bool, visit: impl Fn(Amounts<'_>) -> Result<()> + Sync) -> Result<()> {
        match self.spacing.filter(|_| in_km2).map(Spacing::even_area) {
            None if in_km2 => Err(Error::argument("km² cannot be measured without the sizes of the cells")),
            Some(None) => self.visit_layer::<f64>(Layer::AREA, None, &visit),
            even if counts_fit::<u32>(self.grid.shape()) => {
                self.visit_layer::<u32>(Layer::ACCUMULATION, even.flatten(), &visit)
            }
            even => self.visit_layer::<u64>(Layer::ACCUMULATION, even.flatten(), &visit),
        }
    }

    fn visit_layer<T: Number>(
        &self,
        layer: Layer,
        cell_area: Option<f64>,
        visit: &(dyn Fn(Amounts<'_>) -> Result<()> + Sync),
    ) -> Result<()> {
        let sink =
            FnSink(|window, values: &[T]| visit(Amounts { window, values: T::wrap(values), cell_area }));
        layer.solve(
            self.grid,
            Given { spacing: self.spacing, ..Given::default() },
            &AnySink::new(sink),
            self.machine,
        )
    }

    /// For each cell in row order: 1 if it is a river, and else 0.
    pub(super) fn river_cells(&self, min_area: Area) -> Result<Vec<u8>> {
        let (least, in_km2) = amount_of(min_area);
        let mut rivers: Vec<u8> = memory::zeroed(self.grid.shape().cells())?;
        let sink = SliceSink::new(self.grid.shape(), &mut rivers);
        self.visit(in_km2, |amounts| {
            let is_river = |value: f64| u8::from((amounts.of(value) >= least) & (value > 0.0));
            let flags = with_values!(amounts.values, values => {
                memory::collect(values.iter().map(|value| is_river(value.widen_to_f64())))
            });
            sink.write(amounts.window, &flags?)
        })?;
        drop(sink);
        if let Some(fates) = &self.fates {
            let cells = rivers.iter_mut().zip(fates.as_slice());
            cells.for_each(|(river, &fate)| *river &= u8::from(fate != Fate::Trapped as u8));
        }
        Ok(rivers)
    }

    /// What drains through each of some cells.
    pub(super) fn amounts_at(&self, cells: &[Cell], in_km2: bool) -> Result<Vec<f64>> {
        let mut sorted = memory::collect(cells.iter().copied().enumerate().map(|(nth, cell)| (cell, nth)))?;
        sorted.sort_unstable();
        let found = Mutex::new(memory::zeroed(cells.len())?);
        self.visit(in_km2, |amounts| {
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            for row in amounts.window.top..amounts.window.bottom() {
                let first = sorted.partition_point(|it| it.0 < Cell { row, col: amounts.window.left });
                let in_row =
                    sorted[first..].iter().take_while(|it| it.0.row == row && amounts.window.contains(it.0));
                in_row.for_each(|&(cell, nth)| found[nth] = amounts.get(cell));
            }
            Ok(())
        })?;
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The index of each flag that is set, where few are.
pub(super) fn flagged(flags: &[u8]) -> impl Iterator<Item = usize> {
    const SPAN: usize = 16;
    let spans = flags.chunks(SPAN).enumerate().filter(|(_, span)| *span != [0; SPAN]);
    spans.flat_map(|(nth, span)| {
        (nth * SPAN..).zip(span).filter(|(_, flag)| **flag != 0).map(|(index, _)| index)
    })
}
