//! The river network, and the height above it.

use std::fmt;
use std::sync::Arc;

use gridway_core::rivers::{Flow, Reach};
use gridway_core::{Area, Machine, Note, Result, Spacing, tidy};

use crate::arrows::Arrows;
use crate::grid::Grid;
use crate::heights::{Heights, LinedUp};
use crate::lengths::too_large_area;
use crate::metadata::{Metadata, metadata_methods};

/// The rivers of an arrow grid, as reaches.
///
/// ```
/// let arrows = gridway::Arrows::builder().cell_size("500m".parse()?).parse("RDL\n.D.\n.D.")?;
/// let rivers = arrows.rivers("1cells".parse()?)?;
/// assert_eq!((rivers.reaches().len(), rivers.order(), rivers.length_km()), (3, 2, Some(2.0)));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Rivers {
    pub(crate) reaches: Vec<Reach>,
    greatest_order: u8,
    is_measured: bool,
    /// Each cell's order, for the picture.
    #[cfg_attr(not(feature = "io"), allow(dead_code))]
    pub(crate) orders: Arc<Vec<u8>>,
    pub(crate) metadata: Metadata,
}

impl Rivers {
    metadata_methods!();

    /// Every reach of more than one cell, in the row order of their first cells.
    pub fn reaches(&self) -> &[Reach] {
        &self.reaches
    }

    /// The greatest Strahler order; 0 if there is no river.
    pub fn order(&self) -> u8 {
        self.greatest_order
    }

    /// The length of all reaches; `None` if the grid has neither a place nor a size of cells.
    pub fn length_km(&self) -> Option<f64> {
        let sum = || self.reaches.iter().filter_map(|reach| reach.length_km).fold(0.0, |sum, km| sum + km);
        self.is_measured.then(|| tidy(sum()))
    }
}

impl fmt::Debug for Rivers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Rivers").field("reaches", &self.reaches.len()).finish_non_exhaustive()
    }
}

/// A *river* is a cell through which at least `min_area` drains, and that is not trapped. Each of these fails if that
/// area is in km², and the grid has neither a place nor a size of cells.
impl Arrows {
    /// The Strahler order of each river cell, and 0 elsewhere.
    ///
    /// ```
    /// let order = "RDL\n.D.".parse::<gridway::Arrows>()?.order("1cells".parse()?)?;
    /// assert_eq!(order.as_slice(), [1, 2, 1, 0, 2, 0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn order(&self, min_area: Area) -> Result<Grid<u8>> {
        let (spacing, mut notes) = self.spacing_for(min_area, false)?;
        let network = self.flow(spacing.as_ref())?.network(min_area)?;
        notes.extend((network.greatest_order() == 0).then(|| too_large_area(min_area, "river")));
        Grid::result(network.orders, Some(0), self.metadata.with_notes(notes))
    }

    /// Each cell's height above the first river cell on its path, or NaN if it meets none. The heights are taken as
    /// they are, not filled, and are lined up by their place.
    ///
    /// ```
    /// let heights = gridway::Heights::from_slice(1, 4, &[9, 7, 4, 3])?;
    /// let hand = "RRRR".parse::<gridway::Arrows>()?.hand(&heights, "3cells".parse()?)?;
    /// assert_eq!(hand.as_slice(), [5.0, 3.0, 0.0, 0.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn hand(&self, heights: &Heights, min_area: Area) -> Result<Grid<f32>> {
        self.hand_over(&heights.lined_up_with(&self.metadata)?, min_area)
    }

    pub(crate) fn hand_over(&self, heights: &LinedUp, min_area: Area) -> Result<Grid<f32>> {
        let (spacing, mut notes) = self.spacing_for(min_area, false)?;
        notes.extend_from_slice(&heights.notes);
        let hand = self.flow(spacing.as_ref())?.hand(heights, min_area)?;
        notes.extend(hand.iter().all(|height| height.is_nan()).then(|| too_large_area(min_area, "river")));
        Grid::result(hand, Some(f32::NAN), self.metadata.with_notes(notes))
    }

    /// The rivers as lines, each from a source or a confluence to the next confluence or the end.
    pub fn rivers(&self, min_area: Area) -> Result<Rivers> {
        let (spacing, mut notes) = self.spacing_for(min_area, true)?;
        let flow = self.flow(spacing.as_ref())?;
        let network = flow.network(min_area)?;
        let (reaches, greatest_order) = (flow.reaches(&network)?, network.greatest_order());
        notes.extend((greatest_order == 0).then(|| too_large_area(min_area, "river")));
        let (orders, metadata) = (network.orders.into(), self.metadata.with_notes(notes));
        Ok(Rivers { reaches, greatest_order, is_measured: spacing.is_some(), orders, metadata })
    }

    pub(crate) fn flow<'a>(&'a self, spacing: Option<&'a Spacing>) -> Result<Flow<'a>> {
        Flow::new(&self.grid, spacing, self.summary()?, Machine::current()?)
    }

    /// The sizes of the cells, if an area needs them, or if they are `welcome` and known.
    pub(crate) fn spacing_for(&self, area: Area, welcome: bool) -> Result<(Option<Spacing>, Vec<Note>)> {
        let (spacing, note) = match area.km2() {
            Some(_) => self
                .metadata
                .needed_spacing(&format!("{area} cannot be turned into cells"), Some("500cells"))
                .map(|it| (Some(it.0), it.1))?,
            None if welcome => self.metadata.spacing_if_known()?,
            None => (None, None),
        };
        Ok((spacing, note.into_iter().collect()))
    }
}
