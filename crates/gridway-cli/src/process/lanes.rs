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

struct Order {
    input: String,
    quota: Quota,
    called_off: Arc<AtomicBool>,
    reply: Sender<Result<Run>>,
}

struct Lanes {
    count: usize,
    orders: Sender<Order>,
}

/// What the lanes share.
struct Road<'a> {
    run: &'a RunOnce<'a>,
    orders: Mutex<Receiver<Order>>,
    /// The memory that each run may hold while others go on.
    share_megabytes: u64,
    /// Every run holds this for reading, but one that needs more than its share, which runs alone.
    company: RwLock<()>,
    habits: Mutex<Habits>,
}

/// What the program's runs so far have shown of it.
#[derive(Clone, Copy, Default)]
struct Habits {
    /// The longest by the clock that it has taken to succeed.
    longest: Duration,
    /// The memory of its first run. It needs about that to start, even on a run too short to be measured.
    first_peak: Option<u64>,
}

/// Lets `work` make runs in so many lanes.
pub fn in_lanes<T>(count: usize, run: &RunOnce, work: impl FnOnce(&dyn Runner) -> Result<T>) -> Result<T> {
    let (orders, taken) = channel();
    let share_megabytes = if count == 1 { u64::MAX } else { (memory_at_hand() >> 20) / 2 / count as u64 };
    let road = Road {
        run,
        orders: Mutex::new(taken),
        share_megabytes,
        company: RwLock::new(()),
        habits: Mutex::default(),
    };
    std::thread::scope(|scope| {
        // The lanes end when this is dropped.
        let lanes = Lanes { count, orders };
        for _ in 0..count {
            let lane = std::thread::Builder::new().spawn_scoped(scope, || road.serve());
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
        let (reply, result) = channel();
        let wanted = Wanted(Arc::default());
        // If no lane takes the order, no reply comes either.
        let _ = self.orders.send(Order { input, quota, called_off: Arc::clone(&wanted.0), reply });
        Box::new(move || {
            let _until_now = wanted;
            result.recv().map_err(|cause| say!(CANNOT_WATCH, cause))?
        })
    }
}

impl Road<'_> {
    fn serve(&self) {
        while let Some(order) = self.orders.lock().ok().and_then(|orders| orders.recv().ok()) {
            if !order.called_off.load(Relaxed) {
                // Nobody listens if the run has been called off meanwhile.
                let _ = order.reply.send(self.fill(&order));
            }
        }
    }

    fn fill(&self, order: &Order) -> Result<Run> {
        let megabytes = order.quota.megabytes.unwrap_or(MEMORY_MEGABYTES);
        let company = self.company.read();
        let run = self.run_within(order, megabytes.min(self.share_megabytes))?;
        drop(company);
        if !matches!(run.ending, Ending::OutOfMemory { megabytes: reached } if reached < megabytes) {
            return Ok(run);
        }
        let _alone = self.company.write();
        self.run_within(order, megabytes)
    }

    fn run_within(&self, order: &Order, megabytes: u64) -> Result<Run> {
        let habits = || self.habits.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bounds = Bounds::new(order.quota.time, megabytes);
        // A program that always sleeps a while must not be cut short by a probe's small time limit.
        bounds.idle_time += 2 * habits().longest;
        let started = Instant::now();
        let mut run = (self.run)(&order.input, bounds, &order.called_off)?;
        let mut habits = habits();
        if run.ending == Ending::Success {
            habits.longest = started.elapsed().max(habits.longest);
        }
        let floor = *habits.first_peak.get_or_insert(run.usage.peak_bytes);
        run.usage.peak_bytes = run.usage.peak_bytes.max(floor.min(FLOOR_BYTES));
        Ok(run)
    }
}
