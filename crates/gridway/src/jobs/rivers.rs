//! The job of `gridway rivers`.

use std::path::PathBuf;

use gridway_core::window::View;
use gridway_core::{Area, Error, Machine, Message, Note, Result};
use gridway_io::{OutputKind, write_features, write_grid};

use super::land::{LandInputs, land_methods};
use super::outputs::{Outputs, PictureFile, picture_methods};

/// Finds the river network of an arrow grid or of an elevation model, in memory.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::fs::copy("../../samples/dem.tif", folder.path().join("dem.tif"))?;
/// # std::env::set_current_dir(&folder)?;
/// let job = gridway::RiversJob::from_heights("dem.tif").min_area("1km2".parse()?).output("rivers.gpkg");
/// assert!(job.run(|note| eprintln!("{note}"))?.order > 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RiversJob {
    land: LandInputs,
    min_area: Area,
    output: Option<PathBuf>,
    order: Option<PathBuf>,
    hand: Option<PathBuf>,
    picture: PictureFile,
}

/// The answer of a [`RiversJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RiversReport {
    /// The numbers of rows and of columns.
    pub shape: (usize, usize),
    /// How many reaches there are.
    pub reaches: u64,
    /// The greatest Strahler order.
    pub order: u8,
    /// The length of all reaches; `None` if the grid cannot be measured.
    pub length_km: Option<f64>,
}

impl RiversJob {
    fn of(land: LandInputs) -> Self {
        Self {
            land,
            min_area: Area::default(),
            output: None,
            order: None,
            hand: None,
            picture: PictureFile::default(),
        }
    }

    land_methods!();

    /// Writes the reaches, as [`Rivers::write`](crate::Rivers::write) does.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// Writes each cell's Strahler order, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`.
    pub fn order(self, path: impl Into<PathBuf>) -> Self {
        Self { order: Some(path.into()), ..self }
    }

    /// Writes each cell's height above its river, in one of the same formats. It needs heights.
    pub fn hand(self, path: impl Into<PathBuf>) -> Self {
        Self { hand: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If an input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<RiversReport> {
        if self.hand.is_some() && self.land.heights.is_none() {
            let message = Message::default().setting("hand", "").text(" needs the heights; name them with ");
            return Err(Error::argument(message.each(".heights()", "--dem FILE", "heights")));
        }
        let mut outputs = Outputs::new(&mut on_note);
        let output_to = outputs.plan_optional(self.output.as_deref(), OutputKind::Features)?;
        let order_to = outputs.plan_optional(self.order.as_deref(), OutputKind::Grid)?;
        let hand_to = outputs.plan_optional(self.hand.as_deref(), OutputKind::Grid)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        outputs.begin(self.land.inputs())?;

        let (arrows, heights) = self.land.read(output_to.as_ref(), &mut outputs)?;
        let (shape, place) = (arrows.metadata.shape(), &arrows.metadata.place);
        let rivers = arrows.rivers(self.min_area)?;
        outputs.tell(rivers.metadata.notes().iter().cloned());
        outputs.write(output_to, |output| write_features(output, &rivers, place))?;
        let orders = View { shape, values: &rivers.orders[..] };
        outputs.write(order_to, |output| write_grid(output, &orders, Some(0), place, Machine::current()?))?;
        if let Some(heights) = heights.as_ref().filter(|_| hand_to.is_some()) {
            outputs.write_grid(hand_to, &arrows.hand_over(heights, self.min_area)?)?;
        }
        outputs.draw(picture_to, || arrows.draw_rivers(&rivers, heights.as_ref()))?;
        outputs.commit()?;
        let reaches = rivers.reaches().len() as u64;
        Ok(RiversReport {
            shape: arrows.shape(),
            reaches,
            order: rivers.order(),
            length_km: rivers.length_km(),
        })
    }
}
