//! How much memory there is, and how much of it the engine may have.

use std::path::Path;

use gridway_core::arrows::blocks::Budget;
use gridway_core::arrows::{Count, Request};
use gridway_core::memory::describe;
use gridway_core::numbers::NumberType;
use gridway_core::{Error, ErrorKind, Message, Result};
use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Beyond what the process holds as a job starts: more of the program, its threads' stacks, and what the
/// allocator holds back.
const OVERHEAD: u64 = 12 << 20;

/// How much the starting size of a process may vary, so that the least which one run names serves the next.
const JITTER: u64 = 2 << 20;

/// A compressed piece of a file is held as it is stored, as numbers of up to 8 bytes, and as codes.
const DECODING_BYTES_PER_CELL: u64 = 16;

/// What a thread's readers and writers keep for their own use.
const SCRATCH_PER_THREAD: u64 = 1 << 20;

/// Each of a thread's buffers may be rounded up to a huge page.
const HUGE_PAGE: u64 = 2 << 20;

/// A grid of fewer cells fits anywhere, so the system is not asked.
const SMALL_GRID: u64 = 20_000_000;

/// The memory that this process can still take: the machine's, within its container's limit.
pub fn at_hand() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX);
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    container_limit(&groups, Path::new("/sys/fs/cgroup")).map_or(machine, |limit| machine.min(limit))
}

/// The tightest limit on a process's control groups or any above them. The page cache counts towards a
/// group's use but gives way, so the limit says more than what is left of it. `sysinfo` reads only the
/// topmost group, and so would miss the limit of a Slurm job or a systemd unit.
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
    let mut system = System::new();
    let own = Pid::from_u32(std::process::id());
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

impl Limit {
    /// The limit that was asked for or else, for a grid of this many cells, the system's.
    pub fn find(asked: Option<u64>, cells: usize) -> Option<Self> {
        asked.map(Self::Asked).or_else(|| (cells as u64 >= SMALL_GRID).then(|| Self::AtHand(at_hand())))
    }

    /// Whether a grid may be held whole, at a byte for each cell. That may take a quarter of what is at hand.
    pub fn has_room_for(self, cells: usize) -> bool {
        matches!(self, Self::AtHand(bytes) if cells as u64 <= bytes / 4)
    }

    /// Sets the budget of a request whose layers have these types.
    pub fn fit<T: Count>(self, request: &mut Request<'_, T>, layers: &[NumberType]) -> Result<()> {
        let grains = [Some(request.cells.grain()), request.weights.map(|weights| weights.grain())];
        let grain_cells: u64 = grains.into_iter().flatten().map(|grain| grain.cells() as u64).sum();
        // A buffer for the cells, one for each layer, and one for the weights.
        let buffers = (1 + layers.len() + usize::from(request.sinks.weighted.is_some())) as u64;
        request.budget = Budget {
            bytes: 0,
            band_bytes_per_cell: layers.iter().map(|number_type| number_type.size() as u64).sum(),
            bytes_per_thread: grain_cells * DECODING_BYTES_PER_CELL
                + SCRATCH_PER_THREAD
                + buffers * HUGE_PAGE,
        };

        let held = resident() + OVERHEAD;
        let least = request.least_memory();
        request.budget.bytes = match self {
            // A quarter is left for the rest of the system.
            Self::AtHand(bytes) => least.max((bytes / 4 * 3).saturating_sub(held)),
            Self::Asked(bytes) if bytes >= held + least => bytes - held,
            Self::Asked(bytes) => {
                let message = name_limit(Message::default(), bytes);
                let message =
                    message.text(format!(" is too little for this job on {}; ", request.cells.shape()));
                return Err(Error::new(
                    ErrorKind::Memory,
                    name_limit(message.text("the least is "), held + least + JITTER),
                ));
            }
        };
        Ok(())
    }
}

fn name_limit(message: Message, bytes: u64) -> Message {
    let size = if bytes < 1 << 20 { format!("{bytes} (bytes)") } else { describe(bytes) };
    message.each(&format!(".memory({bytes})"), &format!("--memory {size}"), &format!("memory={bytes}"))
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
