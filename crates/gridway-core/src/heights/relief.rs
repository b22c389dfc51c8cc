//! Reads a grid of numbers as heights.

use super::height::Height;
use crate::numbers::{Number, NumberType, Raster, Values, nodata_span};
use crate::simd::vectorize;
use crate::{Cell, Error, ErrorKind, InstructionSet, Rect, Result, Shape, memory, with_values};

/// Past this, an `f64` no longer holds every whole number.
const LAST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

const ROWS_AHEAD: usize = 4;
const CACHE_LINE: usize = 64;

/// The heights of a grid, or of a part of one. Whatever is nodata or not finite is void.
#[derive(Clone, Copy)]
pub struct Relief<'a> {
    /// The numbers.
    pub raster: &'a dyn Raster,
    /// The values of void cells.
    pub nodata: &'a [f64],
    /// The size of the whole grid.
    pub grid: Shape,
    /// The raster's first cell in the grid.
    pub origin: Cell,
    /// The sinks: cells of the grid at which water leaves it, in row order.
    pub stops: &'a [Cell],
}

impl<'a> Relief<'a> {
    /// A whole grid, without sinks.
    pub fn whole(raster: &'a dyn Raster, nodata: &'a [f64]) -> Self {
        Self { raster, nodata, grid: raster.shape(), origin: Cell::default(), stops: &[] }
    }

    /// The heights of an area, with minus infinity at void.
    pub fn heights(&self, area: Rect, out: &mut [f64], set: InstructionSet) -> Result<()> {
        self.read(area, out, area.cols, set)
    }

    /// Refuses a sink that is outside the grid or void.
    pub fn check_stops(&self, set: InstructionSet) -> Result<()> {
        debug_assert!(self.stops.is_sorted());
        let own = Rect { top: self.origin.row, left: self.origin.col, ..self.raster.shape().rect() };
        self.stops.iter().try_for_each(|&cell| self.grid.check(cell))?;
        self.stops_within(own).try_for_each(|cell| {
            let mut height = [0.0];
            self.heights(Rect { top: cell.row, left: cell.col, rows: 1, cols: 1 }, &mut height, set)?;
            if height[0] == f64::VOID {
                return Err(Error::argument(format!(
                    "the sink {cell} is void; name a cell that has a height"
                )));
            }
            Ok(())
        })
    }

    pub(super) fn stops_within(&self, area: Rect) -> impl Iterator<Item = Cell> + use<'a> {
        let first_from = |row| self.stops.partition_point(|stop| stop.row < row);
        let in_rows = &self.stops[first_from(area.top)..first_from(area.bottom())];
        in_rows.iter().copied().filter(move |&stop| area.contains(stop))
    }

    /// Visits the numbers of an area of the grid, each run with its first cell.
    pub(super) fn scan(
        &self,
        area: Rect,
        mut visit: impl FnMut(Cell, Values<'_>) -> Result<()>,
    ) -> Result<()> {
        let own = area.relative_to(self.origin);
        self.raster.scan(own, &mut |piece, values| {
            let Some(overlap) = piece.intersect(own) else { return Ok(()) };
            (overlap.top..overlap.bottom()).try_for_each(|row| {
                // The processor foresees no row of a tile, since each lies on a page of its own.
                if row + ROWS_AHEAD < overlap.bottom() {
                    let ahead = values.slice(piece.index(row + ROWS_AHEAD, overlap.left), overlap.cols);
                    ahead.bytes().iter().step_by(CACHE_LINE).for_each(memory::prefetch);
                }
                let first = Cell { row: row + self.origin.row, col: overlap.left + self.origin.col };
                visit(first, values.slice(piece.index(row, overlap.left), overlap.cols))
            })
        })
    }

    /// Reads an area of the grid into rows that begin `stride` apart.
    pub(super) fn read<H: Height>(
        &self,
        area: Rect,
        out: &mut [H],
        stride: usize,
        set: InstructionSet,
    ) -> Result<()> {
        let spans = self.spans();
        self.scan(area, |first, values| {
            let out = &mut out[(first.row - area.top) * stride + first.col - area.left..][..values.len()];
            vectorize!(set, _ => with_values!(values, values => convert(values, &spans, out)));
            match values {
                Values::I64(values) => {
                    check_exact(values.iter().map(|value| value.unsigned_abs()), out, first)
                }
                Values::U64(values) => check_exact(values.iter().copied(), out, first),
                _ => Ok(()),
            }
        })
    }

    /// The least and the greatest height that each nodata stands for.
    fn spans<H: Height>(&self) -> Vec<(H, H)> {
        let number_type = self.raster.number_type();
        // A fraction is no value of a grid of whole numbers, however near an `f32` brings it to one.
        let can_occur =
            |nodata: &&f64| matches!(number_type, NumberType::F32 | NumberType::F64) || nodata.fract() == 0.0;
        let spans = self.nodata.iter().filter(can_occur).map(|&it| nodata_span(it, number_type).into_inner());
        spans.map(|(least, most)| (H::cast_from_f64(least), H::cast_from_f64(most))).collect()
    }
}

#[inline(always)]
fn convert<T: Number, H: Height>(values: &[T], nodata: &[(H, H)], heights: &mut [H]) {
    for (height, &value) in heights.iter_mut().zip(values) {
        *height = H::of(value);
    }
    for &(least, most) in nodata {
        for height in &mut *heights {
            *height =
                std::hint::select_unpredictable((*height >= least) & (*height <= most), H::VOID, *height);
        }
    }
}

fn check_exact<H: Height>(sizes: impl Iterator<Item = u64>, heights: &[H], first: Cell) -> Result<()> {
    let Some(along) = sizes.zip(heights).position(|(size, &height)| size > LAST_EXACT && height != H::VOID)
    else {
        return Ok(());
    };
    let cell = Cell { col: first.col + along, ..first };
    Err(Error::new(
        ErrorKind::Limit,
        format!(
            "the height of cell {cell} is past 2^53, where heights cannot be told apart; \
             if it means no data, declare it so, and else subtract a constant from all"
        ),
    ))
}
