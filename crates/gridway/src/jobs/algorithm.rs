//! Finds an algorithm by its name.

use gridway_core::{Error, Result};

/// The classic algorithm that was named, or `None` for the default. `known` lists the names of both.
pub(super) fn classic<A>(
    name: Option<&str>,
    known: impl Iterator<Item = &'static str>,
    from_name: fn(&str) -> Option<A>,
) -> Result<Option<A>> {
    let Some(name) = name else { return Ok(None) };
    let known: Vec<_> = known.collect();
    if known.contains(&name) {
        return Ok(from_name(name));
    }
    Err(Error::unknown_name("algorithm", name, &known))
}
