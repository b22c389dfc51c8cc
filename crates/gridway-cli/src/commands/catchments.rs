//! `gridway catchments`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Features, Maybe, Shape};
use gridway::{CatchmentsJob, Length, Result};
use serde_json::json;

use crate::answer::{Answer, with_picture};
use crate::arguments;
use crate::land_args::{Land, LandArgs};
use crate::progress;
use crate::report::{Outcome, counted, with_commas};

#[derive(Args)]
#[command(
    after_help = "The header of a CSV of gauges names lon and lat (WGS 84), x and y (the grid's own system), or row and
col, and may name id and area_km2.
Each result is written in the format of its file's extension; `-` prints it as text."
)]
pub struct Catchments {
    /// The gauges, as CSV or as GeoJSON points [default: the mouth of each basin of at least --min-area]
    #[arg(long, value_name = "FILE")]
    gauges: Option<PathBuf>,

    /// How far a gauge may move to a river, such as 150m; 0cells leaves it where it is [default: 10cells]
    #[arg(long, value_name = "LENGTH", value_parser = arguments::parsed::<Length>)]
    snap: Option<Length>,

    #[command(flatten)]
    land: LandArgs,

    /// The catchments as polygons: .gpkg in the grid's system, .geojson in WGS 84, or .csv for their fields alone
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    output: Option<PathBuf>,

    /// For each cell: the number, from 1, of the first gauge on its path (.tif, .npy, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    basins: Option<PathBuf>,

    /// A map of the catchments with their gauges, over the shaded relief if there is a --dem (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Catchments {
    pub fn run(self) -> Result<Outcome> {
        let answer =
            Answer::new(self.land.grid.json, self.output.iter().chain(&self.basins), self.picture.as_ref())?;
        let (land, gauges) = (self.land.land()?, self.gauges.as_deref().map(arguments::input));
        let inputs = [land.inputs(), Vec::from_iter(gauges.clone())].concat();

        let reading_heights = self.land.heights_builder(&land);
        let job = match land {
            Land::Arrows(arrows, heights) => {
                CatchmentsJob::new(arrows).maybe(heights, CatchmentsJob::heights)
            }
            Land::Heights(heights) => CatchmentsJob::from_heights(heights),
        };
        let job = job
            .reading(self.land.builder())
            .reading_heights(reading_heights)
            .sinks(self.land.sink)
            .min_area(self.land.min_area)
            .maybe(gauges, CatchmentsJob::gauges)
            .maybe(self.snap, CatchmentsJob::snap)
            .maybe(self.output, CatchmentsJob::output)
            .maybe(self.basins, CatchmentsJob::basins);
        let job = with_picture(job, self.picture.as_ref(), CatchmentsJob::picture, CatchmentsJob::terminal);
        let found = progress::shown(&inputs, |on_note| job.run(on_note))?;

        let shape = Shape::from(found.shape());
        let gauges = || Vec::from_iter((0..found.count()).map(|nth| found.properties(nth)));
        let json = || json!({"rows": shape.rows, "cols": shape.cols, "gauges": gauges()});
        answer.print(Some(found.placed()), json, || {
            let furthest = found.as_slice().iter().filter_map(|it| it.moved_m).fold(0.0, f64::max);
            let moved =
                if furthest > 0.0 { format!(", moved by up to {furthest:.0} m") } else { String::new() };
            let (placed, all) = (with_commas(found.placed() as u64), counted(found.count() as u64, "gauge"));
            let cut_short = match found.as_slice().iter().filter(|it| it.touches_edge == Some(true)).count() {
                0 => String::new(),
                count => {
                    format!("; the edge of the data may cut {} short", counted(count as u64, "catchment"))
                }
            };
            format!("{shape}: {placed} of {all} placed{moved}{cut_short}")
        })
    }
}
