//! `gridway escape`

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridway::internal::{Maybe, Shape, summary_fields};
use gridway::{ArrowsBuilder, Cell, EscapeJob, EscapeReport, Result};

use crate::answer::{Answer, with_picture};
use crate::arguments::{self, EncodingArgs, TileArgs};
use crate::layer_args::LayerArgs;
use crate::progress;
use crate::report::{Outcome, counted, with_commas};

#[derive(Args)]
#[command(after_help = "Each result is written in the format of its file's extension; `-` prints it as text.
Grids go to .npy, .tif, .asc, .csv or .txt, and lists to .json or .csv.")]
pub struct Escape {
    #[command(flatten)]
    grid: TileArgs,

    /// How the printed number is found
    #[arg(long, value_name = "NAME", default_value = EscapeJob::algorithms().next())]
    #[arg(value_parser = PossibleValuesParser::new(EscapeJob::algorithms()))]
    algorithm: String,

    /// Keep the resident memory under a size such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    memory: Option<u64>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    wanted: ResultArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
struct ResultArgs {
    #[command(flatten)]
    layers: LayerArgs,

    /// Every loop, with its cells and the size of its basin
    #[arg(long, value_name = "FILE")]
    loops: Option<PathBuf>,

    /// The cells of the path from --from
    #[arg(long, value_name = "FILE", requires = "from")]
    trace: Option<PathBuf>,

    /// Where --trace starts
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "trace")]
    from: Option<Cell>,

    /// A picture of the fates, or of the basins and rivers (.png, .svg)
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Escape {
    pub fn run(self) -> Result<Outcome> {
        let ResultArgs { layers, loops, trace, from, picture } = self.wanted;
        let answer =
            Answer::new(self.grid.json, layers.paths().chain(&loops).chain(&trace), picture.as_ref())?;
        let (input, weights) = (self.grid.input(), layers.weights());

        let job = EscapeJob::new(input.clone())
            .reading(self.grid.settings.apply(
                self.encoding.builder(),
                ArrowsBuilder::max_cells,
                ArrowsBuilder::cell_size,
            ))
            .algorithm(self.algorithm)
            .maybe(self.memory, EscapeJob::memory)
            .maybe(layers.outlets(), EscapeJob::outlets)
            .maybe(weights.clone(), EscapeJob::weights)
            .maybe(loops, EscapeJob::loops)
            .maybe(from.zip(trace), |job, (start, path)| job.trace(start, path));
        let job = layers.files.0.into_iter().fold(job, |job, (layer, path)| job.layer(layer, path));
        let job = with_picture(job, picture.as_ref(), EscapeJob::picture, EscapeJob::terminal);
        let report = progress::shown([&input].into_iter().chain(&weights), |on_note| job.run(on_note))?;

        let json = || summary_fields(report.shape, report.summary).into_iter().collect();
        answer.print(Some(report.summary.escaping), json, || in_words(&report))
    }
}

fn in_words(EscapeReport { shape, summary, .. }: &EscapeReport) -> String {
    let shape = Shape::from(*shape);
    let parts = [
        (summary.stopping, "stopping".to_owned()),
        (summary.trapped, format!("trapped by {}", counted(summary.loops, "loop"))),
        (summary.void, "void".to_owned()),
    ];
    let others = parts
        .into_iter()
        .filter(|part| part.0 > 0)
        .map(|(count, words)| format!(", {} {words}", with_commas(count)));
    format!("{shape}: {} escaping{}", counted(summary.escaping, "cell"), others.collect::<String>())
}
