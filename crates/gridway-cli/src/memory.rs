//! How much memory there is, and how much of it the engine may have.

use std::path::Path;

use gridway_core::arrows::blocks::{Budget, Sinks};
use gridway_core::arrows::{Count, Request};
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
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    container_limit(&groups, Path::new("/sys/fs/cgroup")).map_or(machine, |limit| machine.min(limit))
}

/// The tightest limit on a process's control groups or any above them. The page cache counts towards a
/// group's use but gives way, so the limit says more than what is left of it.
fn container_limit(groups: &str, root: &Path) -> Option<u64> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit =
            |group: &Path| std::fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(path).ancestors().filter_map(limit).min()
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
pub fn fit<T: Count>(job: &mut Request<'_, T>, limit: Limit, cell_bytes: u64) -> Result<()> {
    // A compressed block is held as it is stored, as numbers of up to 8 bytes, and as codes.
    let grains = [Some(job.cells.grain()), job.weights.map(|weights| weights.grain())];
    let decoding = grains.into_iter().flatten().map(|grain| 16 * grain.cells() as u64).sum::<u64>();
    // Each buffer may be rounded up to a huge page.
    let Sinks { fates, basins, steps, accumulation, weighted, .. } = job.sinks;
    let buffers = 1
        + fates.iter().len()
        + [basins, steps, accumulation].iter().flatten().count()
        + 2 * weighted.iter().len();
    let bytes_per_thread = decoding + (1 << 20) + buffers as u64 * (2 << 20);
    job.budget = Budget { bytes: 0, band_bytes_per_cell: cell_bytes, bytes_per_thread };

    // Rounded, so that the least size which one run names is enough for the next.
    let held = (resident() + OVERHEAD / 2).next_multiple_of(OVERHEAD) + OVERHEAD / 2;
    let least = job.least_memory();
    job.budget.bytes = match limit {
        Limit::AtHand(bytes) => least.max((bytes / 4 * 3).saturating_sub(held)),
        Limit::Asked(bytes) if bytes >= held + least => bytes - held,
        Limit::Asked(bytes) => {
            let (least, shape) = (describe(held + least), job.cells.shape());
            let asked = if bytes < 1 << 20 { format!("{bytes} (bytes)") } else { describe(bytes) };
            let message = format!(
                "--memory {asked} is too little for this job on {shape}; the least is --memory {least}"
            );
            return Err(Error::new(ErrorKind::Memory, message));
        }
    };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_limits_the_memory() {
        let root = tempfile::tempdir().unwrap();
        let limits = [
            ("memory.max", "900"),
            ("pod/memory.max", "700"),
            ("pod/job/memory.max", "max"),
            ("memory/memory.limit_in_bytes", "500"),
        ];
        for (file, limit) in limits.map(|(file, limit)| (root.path().join(file), limit)) {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, format!("{limit}\n")).unwrap();
        }
        let found = ["0::/", "0::/pod/job", "4:memory:/docker/1f\n3:cpu:/", "3:cpu:/"];
        assert_eq!(
            found.map(|groups| container_limit(groups, root.path())),
            [Some(900), Some(700), Some(500), None]
        );
    }
}
