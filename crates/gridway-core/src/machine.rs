//! What a call runs on: an instruction set and some threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use once_cell::race::OnceBox;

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

/// What a call runs on.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// The instruction set of the kernels.
    pub simd: InstructionSet,
    /// The most threads to use; 0 for all cores.
    pub threads: usize,
}

impl Machine {
    /// This processor, within `GRIDWAY_SIMD` and [`set_threads`].
    pub fn current() -> Result<Self> {
        Ok(Self { simd: InstructionSet::current()?, threads: THREADS.load(Relaxed) })
    }

    /// How many threads a call with enough work would use.
    pub fn thread_count(self) -> usize {
        static CORES: OnceBox<usize> = OnceBox::new();
        match self.threads {
            _ if !cfg!(feature = "parallel") => 1,
            0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from).into()),
            threads => threads.min(4096),
        }
    }

    /// This machine, and then the same with half as many threads each time, down to one.
    pub(crate) fn with_fewer_threads(self) -> impl Iterator<Item = Self> {
        let counts =
            std::iter::successors(Some(self.thread_count()), |&threads| (threads > 1).then_some(threads / 2));
        counts.map(move |threads| Self { threads, ..self })
    }

    /// Does the tasks on as many threads as help, and returns their results in order.
    /// If some fail, the error is that of the earliest.
    pub fn each<Task: Send, R: Send>(
        self,
        tasks: impl IntoIterator<Item = Task>,
        work: impl Fn(Task) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.each_with(tasks, || (), |(), task| work(task))
    }

    /// Like [`each`](Self::each), with scratch space that each thread makes once.
    pub fn each_with<Task: Send, S, R: Send>(
        self,
        tasks: impl IntoIterator<Item = Task>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Task) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let tasks: Vec<Task> = tasks.into_iter().collect();
        let threads = if tasks.len() > 1 { self.thread_count().min(tasks.len()) } else { 1 };
        let results: Vec<_> = tasks.iter().map(|_| Mutex::new(None)).collect();
        let queue = Mutex::new(tasks.into_iter().zip(&results));
        let failed = AtomicBool::new(false);
        let worker = || {
            let mut scratch = scratch();
            while !failed.load(Relaxed) {
                let Some((task, answer)) = queue.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                    break;
                };
                let result = work(&mut scratch, task);
                failed.fetch_or(result.is_err(), Relaxed);
                *answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
        };
        on_threads(threads, &worker, worker);
        drop(queue);
        results
            .into_iter()
            .filter_map(|answer| answer.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect()
    }
}
