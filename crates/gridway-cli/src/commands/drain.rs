//! `gridway drain`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Maybe, Shape};
use gridway::{Cell, DrainJob, DrainReport, Encoding, Heights, HeightsBuilder, Result};
use serde_json::json;

use crate::answer::{Answer, with_picture};
use crate::arguments::{self, TileArgs, number, one_of};
use crate::layer_args::LayerArgs;
use crate::progress;
use crate::report::{Outcome, counted, with_commas};

#[derive(Args)]
#[command(mut_arg("files", |files| files.value_name("DEM")))]
#[command(after_help = "Each result is written in the format of its file's extension; `-` prints it as text.
Grids go to .tif, .npy, .asc, .csv or .txt.")]
pub struct Drain {
    #[command(flatten)]
    grid: TileArgs,

    /// A cell at which water leaves the grid, such as a sinkhole; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true)]
    sink: Vec<Cell>,

    /// Keep the resident memory under a size such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    memory: Option<u64>,

    /// The values of void cells, with commas between, in place of the file's own
    #[arg(long, value_name = "VALUES", value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    #[arg(help_heading = "Reading")]
    nodata: Vec<f64>,

    /// The heights with every depression filled, in the input's type
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    filled: Option<PathBuf>,

    /// The directions (D8) under which every cell escapes
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    arrows: Option<PathBuf>,

    /// How --arrows writes directions as numbers [default: esri]
    #[arg(long, value_name = "NAME", value_parser = one_of::<Encoding>(Encoding::ALL), ignore_case = true)]
    #[arg(help_heading = "Results")]
    encoding: Option<Encoding>,

    #[command(flatten)]
    layers: LayerArgs,

    /// A picture of the shaded relief, with its lakes and rivers (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Drain {
    pub fn run(self) -> Result<Outcome> {
        let paths = self.layers.paths().chain(&self.filled).chain(&self.arrows);
        let answer = Answer::new(self.grid.json, paths, self.picture.as_ref())?;
        let (input, weights) = (self.grid.input(), self.layers.weights());

        let reading = Heights::builder().nodata_values(self.nodata);
        let job = DrainJob::new(input.clone())
            .reading(self.grid.settings.apply(reading, HeightsBuilder::max_cells, HeightsBuilder::cell_size))
            .sinks(self.sink)
            .maybe(self.memory, DrainJob::memory)
            .maybe(self.filled, DrainJob::filled)
            .maybe(self.arrows, DrainJob::arrows)
            .maybe(self.encoding, DrainJob::encoding)
            .maybe(self.layers.outlets(), DrainJob::outlets)
            .maybe(weights.clone(), DrainJob::weights);
        let job = self.layers.files.0.into_iter().fold(job, |job, (layer, path)| job.layer(layer, path));
        let job = with_picture(job, self.picture.as_ref(), DrainJob::picture, DrainJob::terminal);
        let DrainReport { shape, void, raised, basins, .. } =
            progress::shown([&input].into_iter().chain(&weights), |on_note| job.run(on_note))?;

        let shape = Shape::from(shape);
        let json = || json!({"rows": shape.rows, "cols": shape.cols, "void": void, "raised": raised, "basins": basins});
        answer.print(Some(raised), json, || {
            let void = if void > 0 { format!(", {} void", with_commas(void)) } else { String::new() };
            format!("{shape}: {} raised, {}{void}", counted(raised, "cell"), counted(basins, "basin"))
        })
    }
}
