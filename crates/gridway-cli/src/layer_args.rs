//! The flags for the layers of an arrow grid, which `escape` and `drain` share.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, FromArgMatches, value_parser};
use gridway::{Cell, Input, Layer};

use crate::arguments;

// A doc comment would become the help of each command that takes these.
#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct LayerArgs {
    #[command(flatten)]
    pub files: LayerFiles,

    /// Number the basins by these cells, and mark them in the picture; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "by_outlet")]
    outlet: Vec<Cell>,

    /// Accumulate this grid's values instead of counting cells
    #[arg(long, value_name = "FILE", requires = "accumulation")]
    weights: Option<PathBuf>,
}

impl LayerArgs {
    pub fn outlets(&self) -> Option<Vec<Cell>> {
        (!self.outlet.is_empty()).then(|| self.outlet.clone())
    }

    pub fn weights(&self) -> Option<Input> {
        self.weights.as_deref().map(arguments::input)
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.0.iter().map(|(_, path)| path)
    }
}

/// A flag for each row of the table of layers. The command must have a `--picture`.
pub struct LayerFiles(pub Vec<(Layer, PathBuf)>);

impl Args for LayerFiles {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flags = Layer::ALL.iter().map(|layer| {
            let flag = Arg::new(layer.name()).long(layer.name()).help(layer.about());
            flag.value_name("FILE").value_parser(value_parser!(PathBuf))
        });
        command.args(flags).group(clap::ArgGroup::new("by_outlet").args(["basins", "picture"]).multiple(true))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LayerFiles {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let wanted = |&layer: &Layer| Some((layer, matches.get_one::<PathBuf>(layer.name())?.clone()));
        Ok(Self(Layer::ALL.iter().filter_map(wanted).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
