//! The settings that the builder of every kind of grid has.

use gridway_core::{Error, Length, Result, Transform};
use gridway_io::Place;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub transform: Option<[f64; 6]>,
    pub crs: Option<String>,
    pub cell_size: Option<Length>,
    #[cfg(feature = "io")]
    pub max_cells: Option<u64>,
}

impl Settings {
    /// These settings, with those of `other` where they are not given.
    pub fn or(self, other: Self) -> Self {
        Self {
            transform: self.transform.or(other.transform),
            crs: self.crs.or(other.crs),
            cell_size: self.cell_size.or(other.cell_size),
            #[cfg(feature = "io")]
            max_cells: self.max_cells.or(other.max_cells),
        }
    }

    /// The place that the input gave, with what the user has set in its stead.
    pub fn place(&self, mut place: Place) -> Result<Place> {
        if let Some(numbers) = self.transform {
            refuse_gdal_order(numbers)?;
            place = place.with_transform(Transform::new(numbers)?);
        }
        if let Some(crs) = &self.crs {
            place = place.with_crs(crs)?;
        }
        match self.cell_size {
            Some(side) => place.with_cell_size(side),
            None => Ok(place),
        }
    }
}

/// GDAL lists the same six numbers in another order. Read in rasterio's, they would give a valid but absurd shear.
fn refuse_gdal_order(numbers: [f64; 6]) -> Result<()> {
    // With 0 for `left`, they could also be a grid that is stored by columns, whose cells are `top` high.
    let is_by_columns = |width: f64, top: f64, height: f64| width != -height || top.abs() == width.abs();
    match numbers {
        [0.0, width, 0.0, top, 0.0, height] if is_by_columns(width, top, height) => Ok(()),
        [left, width, 0.0, top, 0.0, height] if width != 0.0 && height != 0.0 => {
            Err(Error::argument(format!(
                "the transform {numbers:?} is in GDAL's order; in rasterio's it is {:?}",
                [width, 0.0, left, 0.0, height, top]
            )))
        }
        _ => Ok(()),
    }
}

/// Gives a builder with a field `settings` the methods that set them.
macro_rules! settings_methods {
    () => {
        /// Where the grid lies, as six numbers in rasterio's order, in place of what a file says. With north
        /// at the top they are: cell width, 0, left edge, 0, minus the cell height, top edge.
        pub fn transform(mut self, transform: [f64; 6]) -> Self {
            self.settings.transform = Some(transform);
            self
        }

        /// The coordinate system, as a code such as `EPSG:32632` or as well-known text, in place of what a
        /// file says.
        pub fn crs(mut self, crs: impl Into<String>) -> Self {
            self.settings.crs = Some(crs.into());
            self
        }

        /// The side of a cell, by which a grid that has no place is measured.
        pub fn cell_size(mut self, side: $crate::Length) -> Self {
            self.settings.cell_size = Some(side);
            self
        }

        /// The most cells that a file may hold, in place of the default limit.
        #[cfg(feature = "io")]
        pub fn max_cells(mut self, cells: u64) -> Self {
            self.settings.max_cells = Some(cells);
            self
        }
    };
}
pub(crate) use settings_methods;
