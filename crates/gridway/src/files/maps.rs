//! Pictures of land: its relief, its rivers and its catchments.

use gridway_core::arrows::layers::{AnySink, NumberSink};
use gridway_core::heights::Census;
use gridway_core::numbers::{MemoryRaster, Number, Raster};
use gridway_core::window::SliceSink;
use gridway_core::{Machine, Result, counted, memory, with_number_type};
use gridway_picture::{LandScene, Picture as Drawing};

use super::picture::Picture;
use crate::arrows::Arrows;
use crate::heights::{Heights, LinedUp};
#[cfg(feature = "vectors")]
use crate::rivers::Catchments;
use crate::rivers::Rivers;

impl Heights {
    /// The shaded relief, with the lakes that filling makes and the rivers.
    pub fn picture(&self) -> Result<Picture> {
        self.survey(None)?.picture()
    }

    /// Drains them. `filled_copy` gets the filled heights too.
    #[doc(hidden)]
    pub fn survey(&self, filled_copy: Option<&dyn NumberSink>) -> Result<Survey<'_>> {
        let shape = self.metadata.shape();
        with_number_type!(self.numbers.number_type(), T => {
            let mut filled: Vec<T> = memory::zeroed(shape.cells())?;
            let (arrows, census) = self.drained(Some(&AnySink::new(SliceSink::new(shape, &mut filled))))?;
            filled_copy.map_or(Ok(()), |sink| sink.write_values(shape.rect(), T::wrap(&filled)))?;
            let filled = Heights::builder().raster(&MemoryRaster::new(shape.rows, shape.cols, T::wrap(&filled))?)?;
            Ok(Survey { heights: self, filled, arrows, census })
        })
    }
}

/// What one draining of some heights gives, which is all that their picture needs.
#[doc(hidden)]
pub struct Survey<'a> {
    heights: &'a Heights,
    filled: Heights,
    pub census: Census,
    pub arrows: Arrows,
}

impl Survey<'_> {
    pub fn picture(&self) -> Result<Picture> {
        Ok(Picture::new(self.drawing()?, &self.heights.metadata))
    }

    pub(crate) fn drawing(&self) -> Result<Drawing> {
        let Census { raised, basins, .. } = self.census;
        let answer = format!("{} raised, {}", counted(raised, "cell"), counted(basins, "basin"));
        let filled = self.filled.beside_own_arrows();
        let scene = LandScene { filled: Some(&filled), ..self.arrows.scene(&answer) };
        self.arrows.draw(Some(&self.heights.beside_own_arrows()), scene)
    }
}

impl Arrows {
    /// Some rivers of this grid, over the shaded relief if there are heights.
    ///
    /// # Errors
    /// If the rivers or the heights are those of a grid of another shape.
    pub fn rivers_picture(&self, rivers: &Rivers, heights: Option<&Heights>) -> Result<Picture> {
        let heights = heights.map(|heights| heights.lined_up_with(&self.metadata)).transpose()?;
        Ok(Picture::new(self.draw_rivers(rivers, heights.as_ref())?, &self.metadata))
    }

    /// Some catchments of this grid with their gauges named, over the shaded relief if there are heights.
    ///
    /// # Errors
    /// If the catchments or the heights are those of a grid of another shape.
    #[cfg(feature = "vectors")]
    pub fn catchments_picture(&self, catchments: &Catchments, heights: Option<&Heights>) -> Result<Picture> {
        let heights = heights.map(|heights| heights.lined_up_with(&self.metadata)).transpose()?;
        Ok(Picture::new(self.draw_catchments(catchments, heights.as_ref())?, &catchments.metadata))
    }

    pub(crate) fn draw_rivers(&self, rivers: &Rivers, heights: Option<&LinedUp>) -> Result<Drawing> {
        self.grid.shape().check_result(rivers.metadata.shape())?;
        let length = rivers.length_km().map(|km| format!(", {km:.*} km in all", usize::from(km < 100.0)));
        let reaches = match rivers.reaches.len() {
            1 => "1 reach".to_owned(),
            count => format!("{count} reaches"),
        };
        let answer = format!("{reaches} up to order {}{}", rivers.order(), length.unwrap_or_default());
        self.draw(heights, LandScene { orders: Some(&rivers.orders), ..self.scene(&answer) })
    }

    #[cfg(feature = "vectors")]
    pub(crate) fn draw_catchments(
        &self,
        catchments: &Catchments,
        heights: Option<&LinedUp>,
    ) -> Result<Drawing> {
        self.grid.shape().check_result(catchments.metadata.shape())?;
        let answer = format!("{} of {} placed", catchments.placed(), counted(catchments.list.len(), "gauge"));
        let drawing =
            self.draw(heights, LandScene { partition: Some(&catchments.partition), ..self.scene(&answer) })?;
        let gauges =
            catchments.list.iter().filter_map(|catchment| Some((catchment.cell?, catchment.id.clone())));
        let polygons = catchments.list.iter().flat_map(|catchment| &catchment.polygons);
        Ok(drawing.with_gauges(gauges).with_divides(polygons.map(|polygon| &polygon.outside[..])))
    }

    fn scene<'a>(&'a self, answer: &'a str) -> LandScene<'a> {
        LandScene { arrows: &self.grid, heights: None, filled: None, orders: None, partition: None, answer }
    }

    fn draw(&self, heights: Option<&LinedUp>, scene: LandScene<'_>) -> Result<Drawing> {
        let scene = LandScene { heights: heights.map(|heights| heights as _), ..scene };
        Ok(Drawing::land(scene, Machine::current()?)?.measured(self.metadata.cell_sides()))
    }
}
