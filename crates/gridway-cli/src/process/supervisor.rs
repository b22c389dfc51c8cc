//! What belongs to all runs together: the user's wish to stop, and the processes that runs leave behind.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gridway_learn::{Result, say};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::system::Sentry;

/// Looking for strays reads about every process there is, which takes longer than a quick program's whole run.
const BETWEEN_SWEEPS: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub struct Supervisor {
    /// The programs that have been started and not yet waited for.
    running: Mutex<Vec<u32>>,
    /// When strays were last ended. It is held for reading while a program starts, lest that be taken for one.
    swept: RwLock<Instant>,
    sentry: Sentry,
}

impl Supervisor {
    /// Lets `work` run programs. Ctrl-C and the like take effect only once they have been ended.
    pub fn over<T>(work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let sentry = Sentry::new().map_err(|cause| say!(CANNOT_WATCH, cause))?;
        let supervisor = Self { running: Mutex::default(), swept: RwLock::new(Instant::now()), sentry };
        let result = work(&supervisor);
        supervisor.sentry.end_strays(&[]);
        supervisor.check_interrupt()?;
        result
    }

    /// Fails once the user has asked gridway to stop.
    pub(super) fn check_interrupt(&self) -> Result<()> {
        if self.sentry.interrupted() { Err(say!(INTERRUPTED).into()) } else { Ok(()) }
    }

    pub(super) fn spawn(&self, command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
        let _no_sweep = self.swept.read();
        command.spawn().inspect(|child| self.running().push(child.id()))
    }

    /// Hears that a program has been waited for, and ends what it left if that is `urgent` or due.
    pub(super) fn forget(&self, program: u32, urgent: bool) {
        self.running().retain(|&other| other != program);
        if urgent || self.swept.read().is_ok_and(|swept| swept.elapsed() >= BETWEEN_SWEEPS) {
            let mut swept = self.swept.write().unwrap_or_else(PoisonError::into_inner);
            let running = self.running().clone();
            self.sentry.end_strays(&running);
            *swept = Instant::now();
        }
    }

    fn running(&self) -> MutexGuard<'_, Vec<u32>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
