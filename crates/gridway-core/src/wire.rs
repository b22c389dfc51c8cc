//! What blocks tell each other, as bytes for processes that run the same build. It is no storage format.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A rim, a context or the like as bytes.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("postcard can write numbers and bytes to a vector")
}

/// The inverse of [`encode`].
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(damaged()),
    }
}

pub(crate) fn damaged() -> Error {
    Error::input("a block's rim or context is damaged; all workers must run the same build of gridway")
}
