//! Buffers that each thread reuses, since fresh pages cost more than reading a file does.

use std::cell::RefCell;

use gridway_core::{Result, memory};

/// How many bytes to read at a time: few enough to stay in the cache.
pub(crate) const PIECE: usize = 1 << 16;

/// Larger buffers are freed after use.
const KEPT: usize = 4 << 20;

thread_local! {
    static SPARE: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
}

/// The first `len` bytes of a buffer that grows as needed, aligned for any number.
pub(crate) fn aligned(buffer: &mut Vec<u64>, len: usize) -> Result<&mut [u8]> {
    Ok(&mut bytemuck::cast_slice_mut(memory::reuse(buffer, len.div_ceil(8))?)[..len])
}

/// Lends `len` bytes, aligned for any number. They hold whatever was left there.
pub(crate) fn with_scratch<R>(len: usize, work: impl FnOnce(&mut [u8]) -> Result<R>) -> Result<R> {
    let mut buffer = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    let result = aligned(&mut buffer, len).and_then(work);
    if size_of_val(&*buffer) <= KEPT {
        SPARE.with_borrow_mut(|spare| spare.push(buffer));
    }
    result
}
