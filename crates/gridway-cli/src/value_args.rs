//! The flags that say which cells of a grid are walls.

use clap::Args;
use gridway::internal::Maybe;
use gridway::{Terrain, Walls, WallsBuilder};

use crate::arguments::{number, one_of};

// A doc comment would become the help of each command that takes these.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Reading")]
pub struct ValueArgs {
    /// The values or symbols of walls, with commas between; without --open, all others are open
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    wall: Vec<String>,

    /// The values or symbols of open cells; without --wall, all others are walls
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    open: Vec<String>,

    /// The values or symbols of cells that cannot be broken
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    solid: Vec<String>,

    /// What the unknown cells of a ROS map are [default: wall; for `route`, solid]
    #[arg(long, value_name = "KIND", value_parser = one_of::<Terrain>(["open", "wall", "solid"]), ignore_case = true)]
    unknown: Option<Terrain>,

    /// The grey, from 0 to 255, below which a pixel is a wall
    #[arg(long, value_name = "GREY", value_parser = number, allow_negative_numbers = true)]
    threshold: Option<f64>,

    /// The tile layer of a Tiled map; its tiles are walls, unless values or a property are named
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,

    /// The property that makes a wall of a Tiled map's tile; without --layer, in any layer
    #[arg(long, value_name = "NAME")]
    wall_property: Option<String>,
}

impl ValueArgs {
    pub fn builder(&self) -> gridway::Result<WallsBuilder> {
        let mut builder = Walls::builder();
        for (terrain, lists) in
            [(Terrain::Wall, &self.wall), (Terrain::Open, &self.open), (Terrain::Solid, &self.solid)]
        {
            builder = lists.iter().try_fold(builder, |builder, list| builder.words(terrain, list))?;
        }
        Ok(builder
            .maybe(self.threshold, WallsBuilder::threshold)
            .maybe(self.unknown, WallsBuilder::unknown)
            .maybe(self.layer.as_deref(), WallsBuilder::layer)
            .maybe(self.wall_property.as_deref(), WallsBuilder::wall_property))
    }
}
