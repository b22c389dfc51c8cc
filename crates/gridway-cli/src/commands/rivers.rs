//! `gridway rivers`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Maybe, Shape};
use gridway::{Result, RiversJob, RiversReport};
use serde_json::json;

use crate::answer::{Answer, with_picture};
use crate::land_args::{Land, LandArgs};
use crate::progress;
use crate::report::{Outcome, with_commas};

#[derive(Args)]
#[command(after_help = "Each result is written in the format of its file's extension; `-` prints it as text.
Grids go to .tif, .npy, .asc, .csv or .txt.")]
pub struct Rivers {
    #[command(flatten)]
    land: LandArgs,

    /// The reaches as lines: .gpkg in the grid's system, .geojson in WGS 84, or .csv for their fields alone
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    output: Option<PathBuf>,

    /// Each river cell's Strahler order
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    order: Option<PathBuf>,

    /// Each cell's height above the first river cell on its path; needs --dem
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    hand: Option<PathBuf>,

    /// A picture of the rivers, over the shaded relief if there is a --dem (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Rivers {
    pub fn run(self) -> Result<Outcome> {
        let paths = [&self.output, &self.order, &self.hand].into_iter().flatten();
        let answer = Answer::new(self.land.grid.json, paths, self.picture.as_ref())?;
        let land = self.land.land()?;
        let inputs = land.inputs();

        let reading_heights = self.land.heights_builder(&land);
        let job = match land {
            Land::Arrows(arrows, heights) => RiversJob::new(arrows).maybe(heights, RiversJob::heights),
            Land::Heights(heights) => RiversJob::from_heights(heights),
        };
        let job = job
            .reading(self.land.builder())
            .reading_heights(reading_heights)
            .sinks(self.land.sink)
            .min_area(self.land.min_area)
            .maybe(self.output, RiversJob::output)
            .maybe(self.order, RiversJob::order)
            .maybe(self.hand, RiversJob::hand);
        let job = with_picture(job, self.picture.as_ref(), RiversJob::picture, RiversJob::terminal);
        let RiversReport { shape, reaches, order, length_km, .. } =
            progress::shown(&inputs, |on_note| job.run(on_note))?;

        let shape @ Shape { rows, cols } = shape.into();
        let json = || json!({"rows": rows, "cols": cols, "reaches": reaches, "order": order, "length_km": length_km});
        answer.print(Some(reaches), json, || {
            let noun = if reaches == 1 { "reach" } else { "reaches" };
            let length = length_km.map(|km| format!(", {km:.1} km in all")).unwrap_or_default();
            format!("{shape}: {} {noun} up to order {order}{length}", with_commas(reaches))
        })
    }
}
