//! What the jobs on rivers read: arrows, heights, or both.

use gridway_core::{Cell, Error, Message, Note, Result};
use gridway_io::Output;

use super::outputs::Outputs;
use crate::arrows::{Arrows, ArrowsBuilder};
use crate::files::Input;
use crate::heights::{HeightsBuilder, LinedUp};
use crate::metadata::Metadata;

/// At least one of the two inputs is there.
#[derive(Clone, Debug, Default)]
pub(super) struct LandInputs {
    pub arrows: Option<Input>,
    pub heights: Option<Input>,
    pub reading: ArrowsBuilder,
    pub reading_heights: HeightsBuilder,
    pub sinks: Vec<Cell>,
}

impl LandInputs {
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.arrows.iter().chain(&self.heights)
    }

    /// The arrows, which come from the heights unless they are given, and the heights. `features` is where lines or
    /// polygons will go.
    pub fn read(
        &self,
        features: Option<&Output>,
        outputs: &mut Outputs<'_>,
    ) -> Result<(Arrows, Option<LinedUp>)> {
        if self.arrows.is_some() && !self.sinks.is_empty() {
            return Err(Error::argument(
                "sinks count only where arrows are worked out; give the heights alone",
            ));
        }
        let mut admit = |metadata: &Metadata| {
            outputs.tell(metadata.notes().iter().cloned());
            outputs.protect(metadata)
        };
        let arrows = self.arrows.as_ref().map(|input| self.reading.clone().read_from(input)).transpose()?;
        arrows.iter().try_for_each(|arrows| admit(&arrows.metadata))?;
        let heights =
            self.heights.as_ref().map(|input| self.reading_heights.clone().read_from(input)).transpose()?;
        heights.iter().try_for_each(|heights| admit(&heights.metadata))?;

        let place =
            arrows.as_ref().map(|it| &it.metadata.place).or(heights.as_ref().map(|it| &it.metadata.place));
        features.zip(place).map_or(Ok(()), |(output, place)| output.check_features(place))?;
        match (arrows, heights) {
            (Some(arrows), heights) => {
                let heights = heights.map(|heights| heights.lined_up_with(&arrows.metadata)).transpose()?;
                outputs.tell(heights.iter().flat_map(|heights| heights.notes.clone()));
                Ok((arrows, heights))
            }
            (None, Some(heights)) => {
                outputs.tell(self.unused_settings());
                let arrows = heights.sinks(self.sinks.iter().copied()).arrows()?;
                outputs.tell(arrows.metadata.notes().iter().cloned());
                Ok((arrows, Some(heights.beside_own_arrows())))
            }
            (None, None) => Err(Error::argument("give arrows or heights")),
        }
    }

    /// The notes on settings for reading arrows, where none are read.
    fn unused_settings(&self) -> impl Iterator<Item = Note> {
        let ArrowsBuilder { options, first_row, .. } = &self.reading;
        [options.encoding.map(|_| "encoding"), first_row.map(|_| "first_row")].into_iter().flatten().map(
            |name| {
                Note::new(
                    Message::default()
                        .setting(name, "")
                        .text(" has no effect: the arrows come from the heights"),
                )
            },
        )
    }
}

/// Gives a job with the fields `land` and `min_area` the methods that set them.
macro_rules! land_methods {
    () => {
        /// A job on an arrow grid.
        pub fn new(arrows: impl Into<$crate::Input>) -> Self {
            Self::of(LandInputs { arrows: Some(arrows.into()), ..LandInputs::default() })
        }

        /// A job on the arrows that an elevation model gives.
        pub fn from_heights(heights: impl Into<$crate::Input>) -> Self {
            Self::of(LandInputs::default()).heights(heights)
        }

        /// The elevation model of the same ground, which is lined up by its place.
        pub fn heights(mut self, heights: impl Into<$crate::Input>) -> Self {
            self.land.heights = Some(heights.into());
            self
        }

        /// How the arrows are read: their encoding, their nodata, and the like.
        pub fn reading(mut self, reading: $crate::ArrowsBuilder) -> Self {
            self.land.reading = reading;
            self
        }

        /// The same for the heights.
        pub fn reading_heights(mut self, reading: $crate::HeightsBuilder) -> Self {
            self.land.reading_heights = reading;
            self
        }

        /// Cells at which water leaves the grid, for a job that starts [from heights](Self::from_heights).
        pub fn sinks(mut self, cells: impl IntoIterator<Item = impl Into<$crate::Cell>>) -> Self {
            self.land.sinks = cells.into_iter().map(Into::into).collect();
            self
        }

        /// What must drain through a cell for it to be a river, in place of `500cells`.
        pub fn min_area(self, min_area: $crate::Area) -> Self {
            Self { min_area, ..self }
        }
    };
}
pub(super) use land_methods;
