//! Lets a loop of many tiny turns be watched and cancelled.

use crate::{Result, progress};

/// The turns between two reports: about a millisecond of work.
pub(crate) const BATCH: usize = 1 << 16;

/// Counts a loop's turns in a register, and goes to the thread's listener only once for a [`BATCH`].
pub(crate) struct Ticker {
    /// The turns until the next report.
    left: usize,
}

impl Ticker {
    pub fn new() -> Self {
        Self { left: BATCH }
    }

    /// Counts one turn as a unit of the present stage. Fails if the call has been cancelled.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<()> {
        self.left -= 1;
        if self.left == 0 {
            report()?;
            self.left = BATCH;
        }
        Ok(())
    }
}

#[cold]
fn report() -> Result<()> {
    progress::advance(BATCH)
}
