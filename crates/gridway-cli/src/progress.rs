//! A bar on a terminal, for work of more than a second.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use gridway_core::{Machine, Progress};
use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Workers only add to a counter. A thread of its own draws.
#[derive(Debug)]
struct Meter {
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
    shown: Mutex<Option<ProgressBar>>,
}

static METER: Meter =
    Meter { stage: Mutex::new(("reading", 0)), done: AtomicU64::new(0), shown: Mutex::new(None) };

impl Progress for Meter {
    fn begin(&self, stage: &'static str, total: u64) {
        *lock(&self.stage) = (stage, total);
        self.done.store(0, Relaxed);
    }

    fn advance(&self, done: u64) {
        self.done.fetch_add(done, Relaxed);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows progress until it is dropped.
#[derive(Default)]
pub struct Bar(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Bar {
    /// Makes a machine report its progress, if there is a terminal to show it.
    pub fn start(machine: &mut Machine) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        machine.progress = Some(&METER);
        let (stop, stopped) = mpsc::channel();
        let painter = std::thread::Builder::new().spawn(move || {
            let mut wait = DELAY;
            while stopped.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                draw();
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
            lock(&METER.shown).take().inspect(ProgressBar::finish_and_clear);
        }
    }
}

fn draw() {
    let ((stage, total), done) = (*lock(&METER.stage), METER.done.load(Relaxed));
    let template = if done < total { "{spinner} {msg} {wide_bar} {percent:>3}%" } else { "{spinner} {msg}" };
    let mut shown = lock(&METER.shown);
    let bar = shown.get_or_insert_with(|| ProgressBar::new(total));
    bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_message(stage);
    bar.update(|state| {
        state.set_len(total);
        state.set_pos(done);
    });
}

/// Hides the bar while something else is printed.
pub fn aside<R>(print: impl FnOnce() -> R) -> R {
    match &*lock(&METER.shown) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
