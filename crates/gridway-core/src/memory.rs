//! Large allocations: they fail with a message, and they ask for huge pages.

use bytemuck::Zeroable;

use crate::{Error, ErrorKind, Result};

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

/// Appends zeros until there are at least `len` values.
#[inline]
pub fn extend_zeroed<T: Zeroable>(values: &mut Vec<T>, len: usize) -> Result<()> {
    if let Some(more) = len.checked_sub(values.len()) {
        reserve(values, more)?;
        values.resize_with(len, T::zeroed);
    }
    Ok(())
}

/// The first `len` values of a buffer that grows as needed. They hold whatever was left there.
pub fn reuse<T: Zeroable>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if buffer.len() < len {
        *buffer = Vec::new();
        *buffer = zeroed(len)?;
    }
    Ok(&mut buffer[..len])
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
    const HUGE_PAGE: usize = 2 << 20;
    let start = values.as_ptr().addr();
    let first = start.next_multiple_of(HUGE_PAGE);
    let end = (start + values.capacity() * size_of::<T>()) / HUGE_PAGE * HUGE_PAGE;
    if first < end {
        // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
        unsafe {
            libc::madvise(
                values.as_ptr().with_addr(first).cast_mut().cast(),
                end - first,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages<T>(_: &Vec<T>) {}
