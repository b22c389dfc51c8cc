//! Large allocations: they fail with a message, and they ask for huge pages.

use bytemuck::Zeroable;

use crate::{Error, ErrorKind, Result};

#[cfg(target_os = "linux")]
const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// `len` zeros. Pages are mapped only as they are touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let values = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| exhausted::<T>(len))?;
    advise_huge_pages(&values);
    Ok(values)
}

/// An empty vector with room for `len` values.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, len)?;
    Ok(values)
}

/// Makes room for `more` values.
#[inline]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    if values.capacity() - values.len() < more {
        values.try_reserve(more).map_err(|_| exhausted::<T>(values.len().saturating_add(more)))?;
        advise_huge_pages(values);
    }
    Ok(())
}

/// Appends zeros until there are at least `len` values. If it must grow, it makes room for `capacity`:
/// room that is never touched costs nothing, and a large jump gets huge pages.
#[inline]
pub fn extend_zeroed<T: Zeroable>(values: &mut Vec<T>, len: usize, capacity: usize) -> Result<()> {
    if len > values.capacity() {
        reserve(values, len.max(capacity) - values.len())?;
    }
    if len > values.len() {
        values.resize_with(len, T::zeroed);
    }
    Ok(())
}

/// `len` values of a buffer that grows as needed. They hold whatever was left there.
pub fn reuse<T: Zeroable>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if buffer.len() < len {
        *buffer = Vec::new();
        *buffer = zeroed(len)?;
    }
    Ok(&mut buffer[..len])
}

/// Like [`reuse`], for scratch space. From a size at which that pays, it lies on whole huge pages.
pub fn scratch<T: Zeroable>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    let page = HUGE_PAGE / size_of::<T>();
    if len < page / 4 {
        let is_new = buffer.len() < len;
        let values = reuse(buffer, len)?;
        if is_new {
            prefault(values);
        }
        return Ok(values);
    }
    let room = reuse(buffer, len.next_multiple_of(page) + page)?;
    let skipped = room.as_ptr().addr().wrapping_neg() % HUGE_PAGE / size_of::<T>();
    Ok(&mut room[skipped..][..len])
}

fn exhausted<T>(len: usize) -> Error {
    let bytes = describe((len as u64).saturating_mul(size_of::<T>() as u64));
    let message = format!("not enough memory: {bytes} more is needed; free some, or use a smaller grid");
    Error::new(ErrorKind::Memory, message)
}

/// A number of bytes, rounded up, in the form that `--memory` reads: `300M`, `12G`.
pub fn describe(bytes: u64) -> String {
    match bytes {
        ..0x10_0000 => format!("{}K", bytes.div_ceil(1 << 10)),
        0x10_0000..0x2_8000_0000 => format!("{}M", bytes.div_ceil(1 << 20)),
        _ => format!("{}G", bytes.div_ceil(1 << 30)),
    }
}

/// Faulting in fresh memory costs as much as a kernel does, and a tenth of that with huge pages.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge_pages<T>(values: &Vec<T>) {
    let start = values.as_ptr().addr();
    let bytes = values.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE {
        // All of the mapping, since one that is split cannot be grown in place.
        let first = values.as_ptr().with_addr(start / PAGE * PAGE).cast_mut().cast();
        // SAFETY: each page of the range holds part of the vector, and this advice changes no contents.
        let _ =
            unsafe { rustix::mm::madvise(first, bytes + start % PAGE, rustix::mm::Advice::LinuxHugepage) };
    }
}

/// Maps at once the pages of values that are about to be written, which is cheaper than a fault for each.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn prefault<T>(values: &mut [T]) {
    let start = values.as_ptr().addr();
    let bytes = size_of_val(values);
    if bytes >= 8 * PAGE {
        let first = values.as_mut_ptr().with_addr(start / PAGE * PAGE).cast();
        // SAFETY: each page of the range holds part of the slice, and this advice changes no contents.
        let _ = unsafe {
            rustix::mm::madvise(first, bytes + start % PAGE, rustix::mm::Advice::LinuxPopulateWrite)
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefault<T>(_: &mut [T]) {}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages<T>(_: &Vec<T>) {}
