//! Tips for the slips in a command line on which clap's own would mislead.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use gridway_learn::{Locale, messages};

/// Puts a tip in the error for an unknown argument, if its cause can be guessed.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let text = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (usage, argument) = (text(ContextKind::Usage), text(ContextKind::InvalidArg));
    let is_in = |command| usage.contains(&format!("gridway {command}"));
    let tip = match argument.strip_prefix("--") {
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        // A stray word is most likely the program to test.
        None if is_in("stress") => messages::DASHES_FIRST.get(Locale::English),
        None if is_in("repair") => {
            "repair takes one file for each grid; join tiles with `gdalbuildvrt all.vrt TILES...`"
        }
        Some("dem") if is_in("drain") => "name the elevation model without --dem",
        Some("output") if is_in("drain") => {
            "each result has a flag of its own, such as --filled, --arrows or --area"
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
