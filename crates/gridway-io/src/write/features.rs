//! Writes lines and polygons with their fields.

use gridway_core::Result;

use super::output::{Output, OutputKind};
use crate::features::Features;
use crate::formats::FeatureMethod;
use crate::place::Place;
use crate::save::Finished;

impl Output {
    /// Refuses, before any work is done, a format that cannot hold the features of a grid with this place.
    pub fn check_features(&self, place: &Place) -> Result<()> {
        (self.feature_method()?.check)(place).map_err(|error| error.in_file(self))
    }

    fn feature_method(&self) -> Result<FeatureMethod> {
        self.writer().features.ok_or_else(|| OutputKind::Features.no_format().in_file(self))
    }
}

/// Writes the features of a grid with this place.
pub fn write_features(output: &Output, features: &dyn Features, place: &Place) -> Result<Finished> {
    (output.feature_method()?.write)(&output.destination, features, place)
        .map_err(|error| error.in_file(output))
}
