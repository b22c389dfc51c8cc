//! A bar on a terminal, for work of more than a second.
//!
//! It is drawn here because `indicatif` links the maths library. Loading that adds 0.15 ms to every run, terminal or
//! not: 7% of the shortest, and 4% of `escape` on 500 x 500 (medians of interleaved runs, AMD EPYC).

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use gridway::internal::PRINTING;
use gridway::{Input, Note, Progress, Result};

use crate::report;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
const WIDTH: u64 = 30;

/// Does a job and prints its notes, under a bar unless there is no terminal or a person is typing the input.
pub fn shown<'a, T>(
    inputs: impl IntoIterator<Item = &'a Input>,
    job: impl FnOnce(&mut dyn FnMut(Note)) -> Result<T>,
) -> Result<T> {
    let is_typed = || inputs.into_iter().any(|input| input.typing_note().is_some());
    if !io::stderr().is_terminal()
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
        || is_typed()
    {
        return job(&mut |note| report::tell(&note));
    }
    let bar = Arc::new(Mutex::new(Bar::default()));
    let listener = {
        let bar = bar.clone();
        move |now| {
            lock(&bar).update(now);
            ControlFlow::Continue(())
        }
    };
    let mut tell = |note| {
        let mut bar = lock(&bar);
        bar.clear();
        report::tell(&note);
    };
    // A thread of its own draws, since the job may be waiting for its input.
    let outcome = thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel();
        // With no thread to be had, there is no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, || paint(&bar, done));
        gridway::watch(listener, || job(&mut tell))
    });
    lock(&bar).clear();
    outcome
}

fn paint(bar: &Mutex<Bar>, done: mpsc::Receiver<()>) {
    let start = Instant::now();
    let mut wait = DELAY;
    while done.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
        lock(bar).draw(start.elapsed());
        wait = TICK;
    }
}

fn lock(bar: &Mutex<Bar>) -> MutexGuard<'_, Bar> {
    bar.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Bar {
    latest: Option<Progress>,
    is_on_screen: bool,
    /// Whether a result has the screen, from then on.
    has_made_way: bool,
}

impl Bar {
    fn update(&mut self, now: Progress) {
        self.latest = Some(now);
        if now.stage == PRINTING && io::stdout().is_terminal() {
            self.clear();
            self.has_made_way = true;
        }
    }

    fn draw(&mut self, elapsed: Duration) {
        let Some(Progress { stage, done, total, .. }) = self.latest.filter(|_| !self.has_made_way) else {
            return;
        };
        let mut line = format!("{} s  {stage}", elapsed.as_secs());
        // Some stages cannot tell how far they have come.
        if done < total {
            let filled = "#".repeat((done * WIDTH / total) as usize);
            line += &format!("  [{filled:-<0$}] {1}%", WIDTH as usize, done * 100 / total);
        }
        let terminal = Term::stderr();
        // A line that wraps cannot be cleared.
        line.truncate(usize::from(terminal.size().1).saturating_sub(1));
        self.is_on_screen = terminal.clear_line().and_then(|()| terminal.write_str(&line)).is_ok();
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_on_screen) {
            let _ = Term::stderr().clear_line();
        }
    }
}
