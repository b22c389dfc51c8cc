//! Where the paths go.
//!
//! Every call here fails if memory runs out, or if `GRIDWAY_SIMD` names no instruction set.

use gridway_core::arrows::layers::{AnySink, Given, Layer};
use gridway_core::arrows::{Count, FATES, Fate, Loop, Summary, check_counts_fit};
use gridway_core::numbers::{Declared, MemoryRaster, Number, Raster, Redeclared, Weights};
use gridway_core::window::SliceSink;
use gridway_core::{Cell, Machine, Note, Result, memory};

use super::grid::Arrows;
use crate::grid::Grid;

impl Arrows {
    /// How many cells' paths step off the grid or into a void cell.
    ///
    /// ```
    /// assert_eq!("RD\nUL".parse::<gridway::Arrows>()?.escaping()?, 0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn escaping(&self) -> Result<u64> {
        Ok(self.summary()?.escaping)
    }

    /// How many cells meet each fate, and how many basins and loops there are.
    ///
    /// ```
    /// let summary = "RLR".parse::<gridway::Arrows>()?.summary()?;
    /// assert_eq!((summary.escaping, summary.trapped, summary.loops), (1, 2, 1));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn summary(&self) -> Result<Summary> {
        if let Some(summary) = self.summary.get() {
            return Ok(*summary);
        }
        let summary = self.grid.summary(Machine::current()?)?;
        Ok(*self.summary.get_or_init(|| summary.into()))
    }

    /// What becomes of each cell's path.
    ///
    /// ```
    /// use gridway::Fate::{Escapes, Trapped};
    ///
    /// assert_eq!("RLR".parse::<gridway::Arrows>()?.fates()?.as_slice(), [Trapped, Trapped, Escapes]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn fates(&self) -> Result<Grid<Fate>> {
        let fates = self.layer::<u8>(Layer::FATES, None, None)?.map(|code| FATES[usize::from(code % 4)]);
        Ok(Grid { nodata: Some(Fate::Void), ..fates })
    }

    /// Each cell's basin: 1, 2, ... numbering the ends of the paths in row order, and 0 at a void cell.
    /// An end is a path's last cell, its stop, or the first cell of its loop in row order.
    ///
    /// # Errors
    /// If `T` is `u32` and the grid has 2^32 - 1 cells or more.
    ///
    /// ```
    /// assert_eq!("LLRR".parse::<gridway::Arrows>()?.basins::<u32>()?.as_slice(), [1, 1, 2, 2]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn basins<T: Count>(&self) -> Result<Grid<T>> {
        self.counts(Layer::BASINS, None)
    }

    /// For each cell: the number, from 1, of the first outlet that its path meets, or 0 if it meets none.
    ///
    /// Of two outlets on one cell the earlier counts. An outlet on a void cell holds its number, and
    /// catches the paths that step into it.
    ///
    /// # Errors
    /// If an outlet is outside the grid, or as for [`basins`](Self::basins).
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RRRR".parse()?;
    /// assert_eq!(arrows.outlet_basins::<u32>([(0, 2), (0, 0)])?.as_slice(), [2, 1, 1, 0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn outlet_basins<T: Count>(
        &self,
        outlets: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Grid<T>> {
        let outlets: Vec<Cell> = outlets.into_iter().map(Into::into).collect();
        self.counts(Layer::BASINS, Some(&outlets))
    }

    /// For each cell: the moves until its path has left (that move included), stands on its stop, or stands
    /// on its loop. A void cell holds `T::MAX`.
    ///
    /// # Errors
    /// As for [`basins`](Self::basins).
    ///
    /// ```
    /// assert_eq!("RRLRR".parse::<gridway::Arrows>()?.steps::<u32>()?.as_slice(), [1, 0, 0, 2, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn steps<T: Count>(&self) -> Result<Grid<T>> {
        self.counts(Layer::STEPS, None)
    }

    /// For each cell: how many cells' paths visit it, its own included. Every cell of a loop thus holds
    /// the size of its basin. A void cell holds 0.
    ///
    /// # Errors
    /// As for [`basins`](Self::basins).
    ///
    /// ```
    /// assert_eq!("RRLRR".parse::<gridway::Arrows>()?.accumulation::<u64>()?.as_slice(), [1, 3, 3, 1, 2]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn accumulation<T: Count>(&self) -> Result<Grid<T>> {
        self.counts(Layer::ACCUMULATION, None)
    }

    /// For each cell: the weight of the cells whose paths visit it. A weight that is NaN counts as 0,
    /// with a [note](Grid::notes). A void cell holds NaN. Weights that have a place are lined up by it.
    ///
    /// # Errors
    /// If the weights have another shape.
    ///
    /// ```
    /// let rain = gridway::Grid::from_vec(1, 3, vec![0.5, 1.0, 2.0])?;
    /// let sums = "RRR".parse::<gridway::Arrows>()?.weighted_accumulation(&rain)?;
    /// assert_eq!(sums.as_slice(), [0.5, 1.5, 3.5]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn weighted_accumulation<W: Number>(&self, weights: &Grid<W>) -> Result<Grid<f64>> {
        let (rows, cols) = weights.shape();
        let nodata = weights.nodata.map(Number::widen_to_f64).filter(|&nodata| nodata != 0.0);
        let raster = MemoryRaster::new(rows, cols, W::wrap(weights.as_slice()))?;
        let raster = Redeclared(raster, Declared { nodata, ..Declared::default() });
        let (alignment, note) = self.metadata.line_up(&weights.metadata, "weights")?;
        let weights = Weights::new(&raster as _).aligned(alignment);
        let mut sums = self.layer(Layer::ACCUMULATION.weighted_if(true), None, Some(&weights))?;
        sums.metadata = self.metadata.with_notes(note.into_iter().chain(weights.warnings()));
        Ok(sums)
    }

    /// For each cell: the km² that drain through it, on the ellipsoid for a grid in degrees. A void cell holds NaN.
    ///
    /// # Errors
    /// If the grid has neither a place nor a [size of cells](crate::ArrowsBuilder::cell_size).
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().cell_size("500m".parse()?).parse("RRR")?;
    /// assert_eq!(arrows.area()?.as_slice(), [0.25, 0.5, 0.75]);
    /// assert_eq!(arrows.length()?.as_slice(), [1.0, 0.5, 0.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn area(&self) -> Result<Grid<f64>> {
        self.layer(Layer::AREA, None, None)
    }

    /// For each cell: the km from centre to centre along its path, as far as [`steps`](Self::steps) counts but for the
    /// move that leaves. A void cell holds NaN.
    ///
    /// # Errors
    /// As for [`area`](Self::area).
    pub fn length(&self) -> Result<Grid<f64>> {
        self.layer(Layer::LENGTH, None, None)
    }

    /// Every loop, in the row order of their first cells.
    ///
    /// ```
    /// let loops = "RRL".parse::<gridway::Arrows>()?.loops()?;
    /// assert_eq!(loops[0].cells, [(0, 1).into(), (0, 2).into()]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn loops(&self) -> Result<Vec<Loop>> {
        self.grid.loops(Machine::current()?)
    }

    /// The cells of one path, each once and none void. It takes time in proportion to the path.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    /// ```
    /// assert_eq!("RD\nUL".parse::<gridway::Arrows>()?.trace((1, 1))?.len(), 4);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn trace(&self, start: impl Into<Cell>) -> Result<Vec<Cell>> {
        self.grid.trace(start.into())
    }

    /// The cell that an arrow leads to, for moving one step along a flow field. A cell with no next gives itself: a
    /// stop, a void cell, and one whose arrow escapes.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "R*".parse()?;
    /// assert_eq!((arrows.next((0, 0))?, arrows.next((0, 1))?), ((0, 1).into(), (0, 1).into()));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn next(&self, cell: impl Into<Cell>) -> Result<Cell> {
        let cell = cell.into();
        self.grid.shape().check(cell)?;
        Ok(self.grid.next(cell).unwrap_or(cell))
    }

    /// Writes a layer into memory that the caller owns, and returns any note on it.
    #[doc(hidden)]
    pub fn fill<T: Number>(
        &self,
        layer: Layer,
        outlets: Option<&[Cell]>,
        weights: Option<&Weights<&dyn Raster>>,
        values: &mut [T],
    ) -> Result<Option<Note>> {
        let (spacing, note) =
            layer.needs_spacing().then(|| self.metadata.spacing_for_layer(layer)).transpose()?.unzip();
        let given =
            Given { outlets, weights: weights.map(|weights| weights as _), spacing: spacing.as_ref() };
        let sink = AnySink::new(SliceSink::new(self.grid.shape(), values));
        layer.solve(&self.grid, given, &sink, Machine::current()?).map(|()| note.flatten())
    }

    fn counts<T: Count>(&self, layer: Layer, outlets: Option<&[Cell]>) -> Result<Grid<T>> {
        check_counts_fit::<T>(self.grid.shape())?;
        self.layer(layer, outlets, None)
    }

    /// `T` must be the layer's type.
    fn layer<T: Number>(
        &self,
        layer: Layer,
        outlets: Option<&[Cell]>,
        weights: Option<&Weights<&dyn Raster>>,
    ) -> Result<Grid<T>> {
        let mut values = memory::zeroed(self.grid.shape().cells())?;
        let note = self.fill(layer, outlets, weights, &mut values)?;
        Grid::result(values, Some(layer.nodata()), self.metadata.with_notes(note))
    }
}
