//! What a job runs on: an instruction set, some threads, and someone to tell of its progress.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::threads::on_threads;
use crate::{InstructionSet, Result};

static THREADS: AtomicUsize = AtomicUsize::new(0);

/// Sets how many threads later calls may use, throughout the process. 0, the default, means all cores.
///
/// Results are the same for every number of threads. Without the `parallel` feature there is always one.
///
/// ```
/// gridway::set_threads(1);
/// ```
pub fn set_threads(threads: usize) {
    THREADS.store(threads, Relaxed);
}

/// Hears how far a long job has come.
pub trait Progress: Sync + Debug {
    /// A stage of about `total` units of work begins.
    fn begin(&self, stage: &'static str, total: u64);
    /// Some more units are done.
    fn advance(&self, done: u64);
}

/// What a job runs on.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// The instruction set of the kernels.
    pub simd: InstructionSet,
    /// The most threads to use; 0 for all cores.
    pub threads: usize,
    /// Who hears of progress.
    pub progress: Option<&'static dyn Progress>,
}

impl Machine {
    /// This processor, within `GRIDWAY_SIMD` and [`set_threads`].
    pub fn current() -> Result<Self> {
        Ok(Self { simd: InstructionSet::current()?, threads: THREADS.load(Relaxed), progress: None })
    }

    /// How many threads a job with enough work would use.
    pub fn thread_count(self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        match self.threads {
            _ if !cfg!(feature = "parallel") => 1,
            0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
            threads => threads.min(4096),
        }
    }

    /// Announces a stage of `total` units of work.
    pub fn begin(self, stage: &'static str, total: usize) {
        if let Some(progress) = self.progress {
            progress.begin(stage, total as u64);
        }
    }

    /// Announces that some more units are done.
    pub fn advance(self, done: usize) {
        if let Some(progress) = self.progress {
            progress.advance(done as u64);
        }
    }

    /// Does the jobs on as many threads as help, and returns their results in order.
    /// If some fail, the error is that of the earliest.
    pub fn each<J: Send, R: Send>(
        self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.each_with(jobs, || (), |(), job| work(job))
    }

    /// Like [`each`](Self::each), with scratch space that each thread makes once.
    pub fn each_with<J: Send, S, R: Send>(
        self,
        jobs: impl IntoIterator<Item = J>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let jobs: Vec<J> = jobs.into_iter().collect();
        let threads = if jobs.len() > 1 { self.thread_count().min(jobs.len()) } else { 1 };
        let results: Vec<_> = jobs.iter().map(|_| Mutex::new(None)).collect();
        let (queue, failed) = (Mutex::new(jobs.into_iter().zip(&results)), AtomicBool::new(false));
        on_threads(threads, &|| {
            let mut scratch = scratch();
            while !failed.load(Relaxed) {
                let Some((job, slot)) = queue.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                    break;
                };
                let result = work(&mut scratch, job);
                failed.fetch_or(result.is_err(), Relaxed);
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
        });
        drop(queue);
        results
            .into_iter()
            .filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect()
    }
}
