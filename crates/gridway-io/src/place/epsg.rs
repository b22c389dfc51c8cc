//! The definition of each EPSG code. `build.rs` packs them, and each look-up inflates them up to its line.

/// The well-known text of a code, in version 1.
#[cfg(feature = "files")]
pub(super) fn definition(code: u32) -> Option<String> {
    use std::io::{BufRead, BufReader};

    static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"));
    let start = format!("{code} ");
    let lines = BufReader::new(flate2::bufread::DeflateDecoder::new(PACKED)).lines();
    lines.map_while(Result::ok).find_map(|line| line.strip_prefix(&start).map(str::to_owned))
}

/// Only files need the definitions.
#[cfg(not(feature = "files"))]
pub(super) fn definition(_: u32) -> Option<String> {
    None
}
