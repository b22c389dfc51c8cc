//! The definition of each EPSG code. `build.rs` packs them, and each look-up inflates them up to its line.

/// The well-known text of a code, in version 1.
#[cfg(feature = "files")]
pub(super) fn definition(code: u32) -> Option<String> {
    lines(WELL_KNOWN_TEXTS).find(|line| line.0 == code).map(|line| line.1)
}

/// The same as PROJ's parameters, which hold the shift of its datum too.
#[cfg(feature = "vectors")]
pub(super) fn parameters(code: u32) -> Option<String> {
    lines(PARAMETERS).find(|line| line.0 == code).map(|line| line.1)
}

/// The well-known text and the parameters of every code.
#[cfg(feature = "vectors")]
pub(super) fn all() -> impl Iterator<Item = (String, String)> {
    lines(WELL_KNOWN_TEXTS).zip(lines(PARAMETERS)).map(|(text, parameters)| (text.1, parameters.1))
}

#[cfg(feature = "vectors")]
static PARAMETERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/proj.deflate"));

#[cfg(feature = "files")]
static WELL_KNOWN_TEXTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"));

#[cfg(feature = "files")]
fn lines(packed: &[u8]) -> impl Iterator<Item = (u32, String)> {
    use std::io::{BufRead, BufReader};

    BufReader::new(flate2::bufread::DeflateDecoder::new(packed)).lines().map_while(|line| {
        let (code, definition) = line.as_ref().ok()?.split_once(' ')?;
        Some((code.parse().ok()?, definition.to_owned()))
    })
}

/// Only files need the definitions.
#[cfg(not(feature = "files"))]
pub(super) fn definition(_: u32) -> Option<String> {
    None
}
