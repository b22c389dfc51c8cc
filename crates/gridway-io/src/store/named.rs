//! A raster that is read long after its file was opened.

use std::sync::Arc;

use gridway_core::numbers::{Declared, NumberType, Raster, Visit};
use gridway_core::{Rect, Result, Shape};

use super::stamp::Stamp;

/// Names the file in the errors of a raster that is read later, and watches it for changes.
pub(crate) struct Named {
    pub raster: Arc<dyn Raster>,
    pub name: String,
    pub stamp: Option<Stamp>,
}

impl Raster for Named {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn number_type(&self) -> NumberType {
        self.raster.number_type()
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        Stamp::vouch(self.stamp.as_ref(), self.raster.scan(area, visit))
            .map_err(|error| error.in_file(&self.name))
    }

    fn declared(&self) -> Declared {
        self.raster.declared()
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}
