//! How much memory there is, and how much of it the engine may have.

use gridway_core::arrows::blocks::Budget;
use gridway_core::arrows::{Count, Job};
use gridway_core::memory::describe;
use gridway_core::{Error, ErrorKind, Result};
use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The program itself, its threads' stacks, and what the allocator holds back.
const OVERHEAD: u64 = 12 << 20;

/// A grid of fewer cells fits anywhere, so the system is not asked.
pub const SMALL_GRID: u64 = 20_000_000;

/// The memory that this process can still take: the machine's, within its container's limit.
pub fn at_hand() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX);
    container_limit().map_or(machine, |limit| machine.min(limit))
}

/// The tightest limit on this process's control group or any above it. The page cache counts towards a
/// group's use but gives way, so the limit says more than what is left of it.
fn container_limit() -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &std::path::Path| {
            std::fs::read_to_string(format!("{root}{}/{file}", group.display()))
                .ok()?
                .trim()
                .parse::<u64>()
                .ok()
        };
        std::path::Path::new(path).ancestors().filter_map(limit).min()
    });
    limits.min()
}

/// What the process holds already. Under Python that is more than the program alone.
fn resident() -> u64 {
    let (mut system, own) = (System::new(), Pid::from_u32(std::process::id()));
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    system.process(own).map_or(0, sysinfo::Process::memory)
}

/// A limit on the whole process's resident memory.
#[derive(Clone, Copy)]
pub enum Limit {
    /// The user set it, and it must hold.
    Asked(u64),
    /// It is what the system has to spare.
    AtHand(u64),
}

/// Fits a job within a limit. `cell_bytes` is the size of one cell of all its results together.
pub fn fit<T: Count>(job: &mut Job<'_, T>, limit: Limit, cell_bytes: u64) -> Result<()> {
    // A compressed block is held as it is stored, as numbers of up to 8 bytes, and as codes.
    let grains = [Some(job.cells.grain()), job.weights.map(|weights| weights.grain())];
    let decoding = grains.into_iter().flatten().map(|grain| 16 * grain.cells() as u64).sum::<u64>();
    job.budget = Budget { bytes: 0, band_bytes_per_cell: cell_bytes, bytes_per_thread: decoding + (3 << 20) };

    // Rounded, so that the least size which one run names is enough for the next.
    let held = (resident() + OVERHEAD / 2).next_multiple_of(OVERHEAD) + OVERHEAD / 2;
    let least = job.least_memory();
    job.budget.bytes = match limit {
        Limit::AtHand(bytes) => least.max((bytes / 4 * 3).saturating_sub(held)),
        Limit::Asked(bytes) if bytes >= held + least => bytes - held,
        Limit::Asked(bytes) => {
            let (asked, least, shape) = (describe(bytes), describe(held + least), job.cells.shape());
            let message = format!(
                "--memory {asked} is too little for this job on {shape}; the least is --memory {least}"
            );
            return Err(Error::new(ErrorKind::Memory, message));
        }
    };
    Ok(())
}
