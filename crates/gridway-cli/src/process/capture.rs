//! Drains a pipe on a thread of its own, into bounded memory.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How many bytes to keep from the start, and at least how many from the end.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    pub first: usize,
    pub last: usize,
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

    /// Waits until the pipe is closed, as it is when a program ends, but no longer than this. Says whether it is.
    pub fn wait_for_close(&self, most: Duration) -> bool {
        self.done.recv_timeout(most) == Err(RecvTimeoutError::Disconnected)
    }

    /// The text, and whether there was more. Call it once the writers have been ended.
    pub fn finish(self) -> (String, bool) {
        // A process beyond our reach may hold the pipe open for ever.
        self.wait_for_close(Duration::from_secs(1));
        let kept = lock(&self.kept);
        (String::from_utf8_lossy(&kept.bytes).into_owned(), kept.overflowed)
    }
}

fn drain(mut pipe: impl Read, keep: Keep, kept: &Mutex<Kept>) {
    let mut buffer = [0; 1 << 13];
    loop {
        let count = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let mut kept = lock(kept);
        kept.bytes.extend_from_slice(&buffer[..count]);
        let extra = kept.bytes.len().saturating_sub(keep.first + keep.last);
        // Dropping moves the last bytes, so it waits until there are as many again.
        if extra > keep.last {
            kept.overflowed = true;
            kept.bytes.drain(keep.first..keep.first + extra);
        }
    }
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
