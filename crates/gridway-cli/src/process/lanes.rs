//! Several runs at once, each **lane** a thread that makes one after another.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gridway::internal::memory_at_hand;
use gridway_learn::stress::{Ending, Pending, Run, Runner};
use gridway_learn::{Quota, Result, say};

use super::run::{Bounds, MEMORY_MEGABYTES};

/// A program that needs more memory than this just to start runs for long enough to be measured.
const FLOOR_BYTES: u64 = 4 << 20;

/// Makes one run. The flag says when the run is no longer wanted.
pub type RunOnce<'a> = dyn Fn(&str, Bounds, &AtomicBool) -> Result<Run> + Sync + 'a;

struct Request {
    input: String,
    quota: Quota,
    is_alone: bool,
    called_off: Arc<AtomicBool>,
    reply: Sender<Result<Run>>,
}

struct Lanes {
    count: usize,
    requests: Sender<Request>,
}

/// What the lanes share.
struct Shared<'a> {
    run: &'a RunOnce<'a>,
    requests: Mutex<Receiver<Request>>,
    /// The memory that each run may hold while others go on.
    share_megabytes: u64,
    /// Every run holds this for reading, but one that runs alone.
    exclusive: RwLock<()>,
    history: Mutex<History>,
}

/// What the program's runs so far have shown of it.
#[derive(Clone, Copy, Default)]
struct History {
    /// The longest by the clock that it has taken to succeed.
    longest: Duration,
    /// The memory of its first run. It needs about that to start, even on a run too short to be measured.
    first_peak: Option<u64>,
}

/// Lets `work` make runs in so many lanes.
pub fn in_lanes<T>(count: usize, run: &RunOnce, work: impl FnOnce(&dyn Runner) -> Result<T>) -> Result<T> {
    let (requests, taken) = channel();
    let share_megabytes = if count == 1 { u64::MAX } else { (memory_at_hand() >> 20) / 2 / count as u64 };
    let shared = Shared {
        run,
        requests: Mutex::new(taken),
        share_megabytes,
        exclusive: RwLock::new(()),
        history: Mutex::default(),
    };
    std::thread::scope(|scope| {
        // The lanes end when this is dropped.
        let lanes = Lanes { count, requests };
        for _ in 0..count {
            let lane = std::thread::Builder::new().spawn_scoped(scope, || shared.serve());
            lane.map_err(|cause| say!(CANNOT_WATCH, cause))?;
        }
        work(&lanes)
    })
}

/// Calls a run off when it is dropped.
struct Wanted(Arc<AtomicBool>);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Runner for Lanes {
    fn lanes(&self) -> usize {
        self.count
    }

    fn start(&self, input: String, quota: Quota) -> Pending<'_> {
        self.request(input, quota, false)
    }

    fn start_alone(&self, input: String, quota: Quota) -> Pending<'_> {
        self.request(input, quota, true)
    }
}

impl Lanes {
    fn request(&self, input: String, quota: Quota, is_alone: bool) -> Pending<'_> {
        let (reply, result) = channel();
        let wanted = Wanted(Arc::default());
        // If no lane takes the request, no reply comes either.
        let _ =
            self.requests.send(Request { input, quota, is_alone, called_off: Arc::clone(&wanted.0), reply });
        // This blocks, since the thread that tests has nothing else to do.
        Box::pin(async move {
            let _until_now = wanted;
            result.recv().map_err(|cause| say!(CANNOT_WATCH, cause))?
        })
    }
}

impl Shared<'_> {
    fn serve(&self) {
        while let Some(request) = self.requests.lock().ok().and_then(|requests| requests.recv().ok()) {
            if !request.called_off.load(Relaxed) {
                // Nobody listens if the run has been called off meanwhile.
                let _ = request.reply.send(self.answer(&request));
            }
        }
    }

    fn answer(&self, request: &Request) -> Result<Run> {
        let megabytes = request.quota.megabytes.unwrap_or(MEMORY_MEGABYTES);
        if !request.is_alone {
            let _beside_others = self.exclusive.read();
            let run = self.run_within(request, megabytes.min(self.share_megabytes))?;
            if !matches!(run.ending, Ending::OutOfMemory { megabytes: reached } if reached < megabytes) {
                return Ok(run);
            }
        }
        let _alone = self.exclusive.write();
        self.run_within(request, megabytes)
    }

    fn run_within(&self, request: &Request, megabytes: u64) -> Result<Run> {
        let history = || self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bounds = Bounds::new(request.quota.time, megabytes);
        // A program that always sleeps a while must not be cut short by a probe's small time limit.
        bounds.idle_time += 2 * history().longest;
        let started = Instant::now();
        let mut run = (self.run)(&request.input, bounds, &request.called_off)?;
        let mut history = history();
        if run.ending == Ending::Success {
            history.longest = started.elapsed().max(history.longest);
        }
        let floor = *history.first_peak.get_or_insert(run.usage.peak_bytes);
        run.usage.peak_bytes = run.usage.peak_bytes.max(floor.min(FLOOR_BYTES));
        Ok(run)
    }
}
