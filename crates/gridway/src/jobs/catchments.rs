//! The job of `gridway catchments`.

use std::path::PathBuf;

use gridway_core::{Area, Length, Machine, Note, Result};
use gridway_io::{OutputKind, write_features, write_grid};

use super::land::{LandInputs, land_methods};
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::files::Input;
use crate::internal::Maybe;
use crate::rivers::{CatchmentSearch, Catchments, Gauges};

/// Places gauges on an arrow grid or on an elevation model, and outlines their catchments, in memory.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them. The settings mean what they do for a
/// [`CatchmentSearch`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # for name in ["dem.tif", "gauges.csv"] { std::fs::copy(format!("../../samples/{name}"), folder.path().join(name))?; }
/// # std::env::set_current_dir(&folder)?;
/// let job = gridway::CatchmentsJob::from_heights("dem.tif").gauges("gauges.csv").output("catchments.gpkg");
/// assert_eq!(job.run(|note| eprintln!("{note}"))?.placed(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CatchmentsJob {
    land: LandInputs,
    min_area: Area,
    gauges: Option<Input>,
    snap: Option<Length>,
    output: Option<PathBuf>,
    basins: Option<PathBuf>,
    picture: PictureFile,
}

impl CatchmentsJob {
    fn of(land: LandInputs) -> Self {
        let (min_area, picture) = Default::default();
        Self { land, min_area, gauges: None, snap: None, output: None, basins: None, picture }
    }

    land_methods!();

    /// The file of the gauges, as [`Gauges::read`] reads it. Without it, each large basin is a catchment.
    pub fn gauges(self, input: impl Into<Input>) -> Self {
        Self { gauges: Some(input.into()), ..self }
    }

    /// How far a gauge may move, in place of `10cells`.
    pub fn snap(self, snap: Length) -> Self {
        Self { snap: Some(snap), ..self }
    }

    /// Writes the catchments, as [`Catchments::write`] does.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// Writes the number of the first gauge on each cell's path, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`.
    pub fn basins(self, path: impl Into<PathBuf>) -> Self {
        Self { basins: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If an input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<Catchments> {
        let mut outputs = Outputs::new(&mut on_note);
        let output_to = outputs.plan_optional(self.output.as_deref(), OutputKind::Features)?;
        let basins_to = outputs.plan_optional(self.basins.as_deref(), OutputKind::Grid)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        outputs.begin(self.land.inputs().chain(&self.gauges))?;

        let gauges = self.gauges.as_ref().map(Gauges::read_from).transpose()?;
        let (arrows, heights) = self.land.read(output_to.as_ref(), &mut outputs)?;
        let search = arrows.catchments().min_area(self.min_area).maybe(self.snap, CatchmentSearch::snap);
        let found = search.maybe(gauges.as_ref(), CatchmentSearch::gauges).find()?;
        let place = &found.metadata.place;
        outputs.tell(found.metadata.notes().iter().cloned());
        outputs.write(output_to, |output| write_features(output, &found, place))?;
        outputs.write(basins_to, |output| {
            write_grid(output, &found.partition, Some(0), place, Machine::current()?)
        })?;
        outputs.draw(picture_to, || arrows.draw_catchments(&found, heights.as_ref()))?;
        outputs.commit()?;
        Ok(found)
    }
}
