//! Drains a pipe on a thread of its own, into bounded memory.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Which bytes to keep.
#[derive(Clone, Copy, Debug)]
pub enum Keep {
    First(usize),
    Last(usize),
}

#[derive(Debug, Default)]
struct Kept {
    bytes: Vec<u8>,
    overflowed: bool,
}

#[derive(Debug)]
pub struct Capture {
    kept: Arc<Mutex<Kept>>,
    /// Disconnects when the thread is done.
    done: Receiver<()>,
}

impl Capture {
    pub fn start(pipe: Option<impl Read + Send + 'static>, keep: Keep) -> Self {
        let kept = Arc::default();
        let (running, done) = channel();
        let shared = Arc::clone(&kept);
        // With no thread to be had the pipe closes, and the run fails rather than gridway.
        let _ = std::thread::Builder::new().spawn(move || {
            pipe.into_iter().for_each(|pipe| drain(pipe, keep, &shared));
            drop(running);
        });
        Self { kept, done }
    }

    /// Whether any bytes had to be dropped.
    pub fn overflowed(&self) -> bool {
        lock(&self.kept).overflowed
    }

    /// The text, and whether there was more. Call it once the writers have been ended.
    pub fn finish(self) -> (String, bool) {
        // A process beyond our reach may hold the pipe open for ever.
        let _ = self.done.recv_timeout(Duration::from_secs(1));
        let kept = lock(&self.kept);
        (String::from_utf8_lossy(&kept.bytes).into_owned(), kept.overflowed)
    }
}

fn drain(mut pipe: impl Read, keep: Keep, kept: &Mutex<Kept>) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let mut kept = lock(kept);
        kept.bytes.extend_from_slice(&buffer[..count]);
        let (Keep::First(most) | Keep::Last(most)) = keep;
        let extra = kept.bytes.len().saturating_sub(most);
        kept.overflowed |= extra > 0;
        match keep {
            Keep::First(_) => kept.bytes.truncate(most),
            Keep::Last(_) => drop(kept.bytes.drain(..extra)),
        }
    }
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
