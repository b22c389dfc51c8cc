//! Starts threads for one call. There is no pool, so nothing breaks after `fork`.

/// Runs `own` on this thread and `worker` on up to `threads - 1` others, and waits for them all.
pub(crate) fn on_threads<R>(threads: usize, worker: &(dyn Fn() + Sync), own: impl FnOnce() -> R) -> R {
    /// A new thread maps its stack, and glibc 128 MB for its heap.
    const MAPPED: u64 = 160 << 20;
    if threads <= 1 {
        return own();
    }
    let threads =
        crate::memory::in_address_space().map_or(threads, |room| threads.min(1 + (room / MAPPED) as usize));
    let home = affinity::current();
    let watched = crate::progress::share(worker);
    let helper = || {
        affinity::leave(home);
        watched();
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that did start share the work.
            if std::thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
            std::thread::yield_now();
        }
        own()
    })
}

/// Linux may queue a new thread behind its parent while other cores idle, for longer than a whole call
/// takes. So the parent yields, and a thread that finds itself on its parent's core moves.
#[cfg(target_os = "linux")]
mod affinity {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    pub fn current() -> usize {
        sched_getcpu()
    }

    pub fn leave(core: usize) {
        if current() == core
            && core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(core);
            // Only the move is wanted, not the pinning. Where it is refused, the thread stays.
            let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod affinity {
    pub fn current() -> usize {
        0
    }

    pub fn leave(_: usize) {}
}
