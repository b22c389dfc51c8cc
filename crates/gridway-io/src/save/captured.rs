//! Keeps outputs in memory, for a front end that has no file system.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridway_core::Result;

/// The bytes of one output.
#[derive(Clone, Debug, Default)]
pub(super) struct Captured(Arc<Mutex<Vec<u8>>>);

thread_local! {
    static CURRENT: RefCell<Option<Captured>> = const { RefCell::new(None) };
}

/// Runs `write`, which is to write one file, and gives the bytes of that file. Its path only names the format.
pub fn capture<T>(write: impl FnOnce() -> Result<T>) -> Result<Vec<u8>> {
    let captured = Captured::default();
    let outer = CURRENT.replace(Some(captured.clone()));
    let written = write();
    CURRENT.set(outer);
    written.map(|_| std::mem::take(&mut *captured.bytes()))
}

impl Captured {
    /// Where this thread's output goes, if it is being captured.
    pub fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    pub fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write_at(&self, offset: u64, part: &[u8]) -> Result<()> {
        let mut bytes = self.bytes();
        let start = usize::try_from(offset).unwrap_or(usize::MAX);
        let end = start.saturating_add(part.len());
        let more = end.saturating_sub(bytes.len());
        gridway_core::memory::reserve(&mut bytes, more)?;
        let len = bytes.len() + more;
        bytes.resize(len, 0);
        bytes[start..end].copy_from_slice(part);
        Ok(())
    }
}
