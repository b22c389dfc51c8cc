//! Large allocations: they fail with a message, and they ask for huge pages.

mod room;

use std::mem::MaybeUninit;

use bytemuck::Zeroable;

pub(crate) use room::in_address_space;
use room::in_container;

use crate::{Error, ErrorKind, Machine, Result};

#[cfg(target_os = "linux")]
const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// What must stay free for all the allocations that are too small to ask.
const HEADROOM: u64 = 12 << 20;
/// The least allocation that asks the container, which takes some tens of microseconds.
const ASKS_CONTAINER: usize = 4 << 20;
/// The least that looks at the address space, which is quick unless that has a limit.
const ASKS_ADDRESS_SPACE: usize = 64 << 10;

/// How many more bytes the process may take, if it has a limit of its own. The answer may be any that is at
/// least `wanted`.
pub fn room(wanted: u64) -> Option<u64> {
    let container = (wanted >= ASKS_CONTAINER as u64).then(|| in_container(wanted.saturating_add(HEADROOM)));
    container.flatten().into_iter().chain(in_address_space()).min().map(|room| room.saturating_sub(HEADROOM))
}

/// Fails unless there is room for memory that is about to be taken in some other way, as by a library.
pub fn check(bytes: usize) -> Result<()> {
    if bytes >= ASKS_ADDRESS_SPACE && room(bytes as u64).is_some_and(|room| room < bytes as u64) {
        return Err(exhausted::<u8>(bytes));
    }
    Ok(())
}

/// Fails unless fresh values can be written, and the process can go on afterwards.
pub fn secure<T>(values: &mut [T]) -> Result<()> {
    let bytes = size_of_val(values);
    if bytes >= ASKS_ADDRESS_SPACE && in_address_space().is_some_and(|room| room < HEADROOM) {
        return Err(exhausted::<u8>(bytes));
    }
    // A container counts only the pages that were touched. Where it is nearly full, the next call must see these.
    let plenty = 8 * bytes as u64 + HEADROOM;
    match (bytes >= ASKS_CONTAINER).then(|| in_container(plenty)).flatten() {
        Some(room) if room < bytes as u64 + HEADROOM => return Err(exhausted::<u8>(bytes)),
        Some(room) if room < plenty => prefault(values),
        _ => {}
    }
    Ok(())
}

/// `len` zeros. Pages are mapped only as they are touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let mut values = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| exhausted::<T>(len))?;
    advise_huge_pages(&values);
    secure(&mut values)?;
    Ok(values)
}

/// `len` zeros, of which few will be touched. Those take small pages.
pub(crate) fn sparse<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let mut values = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| exhausted::<T>(len))?;
    secure(&mut values)?;
    Ok(values)
}

/// Zeroes some of a vector's spare room. Where the allocator hands out used memory, [`zeroed`] clears it all on one
/// thread. With this, each thread clears what it is about to write.
#[allow(unsafe_code)]
pub(crate) fn zero<T: Zeroable + Copy>(room: &mut [MaybeUninit<T>]) -> &mut [T] {
    room.fill(MaybeUninit::new(T::zeroed()));
    // SAFETY: every item now has a value, and `MaybeUninit<T>` is laid out as `T` is.
    unsafe { &mut *(std::ptr::from_mut(room) as *mut [T]) }
}

/// `len` values, of which `write` is given `part` at a time, with the index of the first. Each part holds zeros, which
/// the thread that writes it has put there a moment before.
#[allow(unsafe_code)]
pub(crate) fn in_parts<T: Zeroable + Copy + Send>(
    len: usize,
    part: usize,
    machine: Machine,
    write: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let mut values = with_capacity(len)?;
    // Whole huge pages to a thread, for the most part: two that fault on the same one both pay for it.
    let share = (2 * HUGE_PAGE / size_of::<T>()).next_multiple_of(part);
    machine.each(values.spare_capacity_mut()[..len].chunks_mut(share).enumerate(), |(nth, room)| {
        (nth * share..)
            .step_by(part)
            .zip(room.chunks_mut(part))
            .try_for_each(|(first, it)| write(first, zero(it)))
    })?;
    // SAFETY: no task has failed, so each has zeroed its share, and together those are the first `len` values.
    unsafe { values.set_len(len) };
    Ok(values)
}

/// An empty vector with room for `len` values.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, len)?;
    Ok(values)
}

/// The values of an iterator, in a vector.
pub fn collect<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(values.len())?;
    collected.extend(values);
    Ok(collected)
}

/// Fails unless a heap or a queue with this much room can take one more value.
#[inline]
pub(crate) fn check_growth<T>(len: usize, capacity: usize) -> Result<()> {
    if len < capacity { Ok(()) } else { check(2 * capacity * size_of::<T>()) }
}

/// Makes room for `more` values.
#[inline]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    if values.capacity() - values.len() < more {
        grow(values, more)?;
        secure(values.spare_capacity_mut())?;
    }
    Ok(())
}

fn grow<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    values.try_reserve(more).map_err(|_| exhausted::<T>(values.len().saturating_add(more)))?;
    advise_huge_pages(values);
    Ok(())
}

/// Appends zeros until there are at least `len` values. If it must grow, it makes room for `capacity`:
/// room that is never touched costs nothing, and a large jump gets huge pages.
#[inline]
pub fn extend_zeroed<T: Zeroable>(values: &mut Vec<T>, len: usize, capacity: usize) -> Result<()> {
    if len > values.capacity() {
        grow(values, len.max(capacity) - values.len())?;
        check(ASKS_ADDRESS_SPACE)?;
    }
    if len > values.len() {
        let steps = |len: usize| len * size_of::<T>() / ASKS_CONTAINER;
        if steps(len) > steps(values.len()) {
            let more = (len - values.len()).max(ASKS_CONTAINER / size_of::<T>());
            let spare = values.spare_capacity_mut();
            let more = more.min(spare.len());
            secure(&mut spare[..more])?;
        }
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

/// Asks the processor to bring a value into its cache, without waiting for it.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe, unused_variables)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it is only a hint, which reads and writes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(
            std::ptr::from_ref(value).cast(),
        );
    }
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
