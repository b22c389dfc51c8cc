//! A grid of whichever kind a file holds.

use gridway::internal::Metadata;
use gridway::{Arrows, CostMap, Error, ErrorKind, Heights, Input, Result, Walls};

use super::settings::Settings;

pub enum Grid {
    Walls(Walls),
    Arrows(Arrows),
    Heights(Heights),
    Costs(CostMap),
}

impl Grid {
    /// The kinds that a file is taken for, the strictest first. Any numbers are heights.
    const GUESSES: [&str; 3] = ["walls", "arrows", "heights"];

    /// Reads the kind that the settings name, or else the first that fits. An error comes with the kind that it is of.
    pub fn read<'a>(input: &Input, settings: &'a Settings) -> std::result::Result<Self, (&'a str, Error)> {
        let read = |kind| Self::read_as(kind, input, settings).map_err(|error| (kind, error));
        if let Some(kind) = settings.text("kind") {
            return read(kind);
        }
        let mut failures = Vec::new();
        for kind in Self::GUESSES {
            match read(kind) {
                Err(failure) if !settles_the_kind(&failure.1) => failures.push(failure),
                settled => return settled,
            }
        }
        Err(failures.swap_remove(0))
    }

    fn read_as(kind: &str, input: &Input, settings: &Settings) -> Result<Self> {
        Ok(match kind {
            "arrows" => Self::Arrows(settings.arrows()?.read_from(input)?),
            "heights" => Self::Heights(settings.heights()?.read_from(input)?),
            "costs" => Self::Costs(settings.costs()?.read_from(input)?.with_moves(settings.moves())),
            _ => Self::Walls(settings.walls()?.read_from(input)?),
        })
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Walls(_) => "walls",
            Self::Arrows(_) => "arrows",
            Self::Heights(_) => "heights",
            Self::Costs(_) => "costs",
        }
    }

    pub fn metadata(&self) -> &Metadata {
        match self {
            Self::Walls(walls) => walls.metadata(),
            Self::Arrows(arrows) => arrows.metadata(),
            Self::Heights(heights) => heights.metadata(),
            Self::Costs(map) => map.metadata(),
        }
    }
}

pub fn is_too_large(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Limit | ErrorKind::Memory)
}

/// Whether no other kind is worth trying: the file is too large, or it holds directions in another encoding.
fn settles_the_kind(error: &Error) -> bool {
    is_too_large(error) || error.message().names_setting("encoding")
}
