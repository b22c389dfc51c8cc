//! The flags that say what `rivers` and `catchments` read.

use std::path::PathBuf;

use clap::Args;
use gridway::internal::is_further_tile;
use gridway::{Area, ArrowsBuilder, Cell, Error, Heights, HeightsBuilder, Input, Result};

use crate::arguments::{self, EncodingArgs, TileArgs};

// A doc comment would become the help of each command that takes these.
#[derive(Args)]
pub struct LandArgs {
    #[command(flatten)]
    pub grid: TileArgs,

    /// The elevation model, or its tiles. With no FILE, the arrows are worked out from it
    #[arg(long, value_name = "FILE", num_args = 1..)]
    dem: Vec<PathBuf>,

    /// With --dem alone: a cell at which water leaves the grid, such as a sinkhole; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true)]
    pub sink: Vec<Cell>,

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
            ([], [heights @ .., arrows]) if !heights.is_empty() && !is_further_tile(arrows, heights) => {
                Land::Arrows(arguments::input(arrows), Some(arguments::tiles(heights)))
            }
            ([], heights) => Land::Heights(arguments::tiles(heights)),
            (_, heights) => Land::Arrows(self.grid.input(), Some(arguments::tiles(heights))),
        })
    }

    /// `--nodata` and `--cell-size` are those of the arrows, if there are any.
    pub fn heights_builder(&self, land: &Land) -> HeightsBuilder {
        let (builder, max_cells) = (Heights::builder(), HeightsBuilder::max_cells);
        match land {
            Land::Arrows(..) => self.grid.settings.apply(builder, max_cells, |builder, _| builder),
            Land::Heights(_) => {
                let builder = builder.nodata_values(self.encoding.nodata.clone());
                self.grid.settings.apply(builder, max_cells, HeightsBuilder::cell_size)
            }
        }
    }

    pub fn builder(&self) -> ArrowsBuilder {
        self.grid.settings.apply(self.encoding.builder(), ArrowsBuilder::max_cells, ArrowsBuilder::cell_size)
    }
}
