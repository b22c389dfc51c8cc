//! The flags that say what `rivers` and `catchments` read.

use std::path::PathBuf;

use clap::Args;
use gridway::internal::are_tiles;
use gridway::{Area, ArrowsBuilder, Error, Input, Result};

use crate::arguments::{self, EncodingArgs, TileArgs};

// A doc comment would become the help of each command that takes these.
#[derive(Args)]
pub struct LandArgs {
    #[command(flatten)]
    pub grid: TileArgs,

    /// The elevation model, or its tiles. With no FILE, the arrows are worked out from it
    #[arg(long, value_name = "FILE", num_args = 1..)]
    dem: Vec<PathBuf>,

    /// What must drain through a cell for it to be a river, such as 100km2 or 500cells
    #[arg(long, value_name = "AREA", default_value = "500cells", value_parser = arguments::parsed::<Area>)]
    pub min_area: Area,

    /// Taken only to say that it cannot be served.
    #[arg(long, hide = true)]
    memory: Option<String>,

    #[command(flatten)]
    encoding: EncodingArgs,
}

/// The arrows, the heights, or both.
pub enum Land {
    Arrows(Input, Option<Input>),
    Heights(Input),
}

impl Land {
    pub fn inputs(&self) -> Vec<Input> {
        match self {
            Self::Arrows(arrows, heights) => [arrows].into_iter().chain(heights).cloned().collect(),
            Self::Heights(heights) => vec![heights.clone()],
        }
    }
}

impl LandArgs {
    pub fn land(&self) -> Result<Land> {
        if self.memory.is_some() {
            return Err(Error::argument(
                "rivers and catchments need the whole grid in memory; leave out --memory. For a larger grid, \
                 `gridway drain` and `gridway escape` give --area and --basins within it",
            ));
        }
        Ok(match (&self.grid.files[..], &self.dem[..]) {
            (_, []) => Land::Arrows(self.grid.input(), None),
            // `--dem` has taken the FILE that came after it.
            ([], [heights @ .., arrows])
                if heights.first().is_some_and(|first| !are_tiles(first, arrows)) =>
            {
                Land::Arrows(arguments::input(arrows), Some(arguments::tiles(heights)))
            }
            ([], heights) => Land::Heights(arguments::tiles(heights)),
            (_, heights) => Land::Arrows(self.grid.input(), Some(arguments::tiles(heights))),
        })
    }

    pub fn builder(&self) -> ArrowsBuilder {
        self.grid.settings.apply(self.encoding.builder(), ArrowsBuilder::max_cells, ArrowsBuilder::cell_size)
    }
}
