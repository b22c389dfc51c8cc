//! A bar on a terminal, for work of more than a second.
//!
//! It is drawn here because `indicatif` links the maths library, whose loading slows every short run.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use console::Term;
use gridway_core::progress::Progress;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Workers only add to a counter. A thread of its own draws.
#[derive(Debug)]
struct Meter {
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
    /// Whether the bar is on the screen. Whoever holds this may print.
    shown: Mutex<bool>,
}

static METER: Meter =
    Meter { stage: Mutex::new(("reading", 0)), done: AtomicU64::new(0), shown: Mutex::new(false) };

pub fn listen(now: Progress) -> std::ops::ControlFlow<()> {
    *lock(&METER.stage) = (now.stage, now.total);
    METER.done.store(now.done, Relaxed);
    std::ops::ControlFlow::Continue(())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows progress until it is dropped.
#[derive(Default)]
pub struct Bar(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Bar {
    /// Makes a machine report its progress, if there is a terminal to show it.
    pub fn start() -> Self {
        if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return Self(None);
        }
        let (stop, stopped) = mpsc::channel();
        let painter = std::thread::Builder::new().spawn(move || {
            let (mut wait, start) = (DELAY, Instant::now());
            while stopped.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                draw(start.elapsed());
                wait = TICK;
            }
        });
        Self(painter.ok().map(|painter| (stop, painter)))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.0.take() {
            drop(stop);
            let _ = painter.join();
            aside(|| ());
        }
    }
}

fn draw(elapsed: Duration) {
    const WIDTH: u64 = 30;
    let ((stage, total), done) = (*lock(&METER.stage), METER.done.load(Relaxed));
    let mut line = format!("{} s  {stage}", elapsed.as_secs());
    // Some stages cannot tell how far they have come.
    if done < total {
        let filled = "#".repeat((done * WIDTH / total) as usize);
        line += &format!("  [{filled:-<0$}] {1}%", WIDTH as usize, done * 100 / total);
    }
    let (terminal, mut shown) = (Term::stderr(), lock(&METER.shown));
    // A line that wraps cannot be cleared.
    line.truncate(usize::from(terminal.size().1).saturating_sub(1));
    *shown = terminal.clear_line().and_then(|()| terminal.write_str(&line)).is_ok();
}

/// Hides the bar while something else is printed.
pub fn aside<R>(print: impl FnOnce() -> R) -> R {
    let mut shown = lock(&METER.shown);
    if std::mem::take(&mut *shown) {
        let _ = Term::stderr().clear_line();
    }
    print()
}
