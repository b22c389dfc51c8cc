//! How much memory there is, and how much of it the engine may have.

use gridway_core::arrows::blocks::{Budget, MODEST_MEMORY};
use gridway_core::arrows::layers::{Given, Layer, NumberSink};
use gridway_core::arrows::{Count, Request, Summary};
use gridway_core::heights::{Drain, Relief, Results};
use gridway_core::numbers::{NumberType, Raster};
use gridway_core::window::Source;
use gridway_core::{Error, ErrorKind, Machine, Result, Shape, memory};
use gridway_io::{MemoryLimit, TemporaryGrid};
use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Beyond what the process holds as a job starts: more of the program, its threads' stacks, and what the
/// allocator holds back.
const OVERHEAD: u64 = 12 << 20;

/// A compressed piece of a file is held as it is stored, as numbers of up to 8 bytes, and as codes.
const DECODING_BYTES_PER_CELL: u64 = 16;

/// What a thread's readers and writers keep for their own use.
const SCRATCH_PER_THREAD: u64 = 1 << 20;

/// Each of a thread's buffers may be rounded up to a huge page.
const HUGE_PAGE: u64 = 2 << 20;

/// The memory that this process can still take: the machine's, within its own limits and its container's.
pub fn at_hand() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX);
    memory::room(machine).map_or(machine, |room| machine.min(room))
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
    AtHand,
}

impl Limit {
    /// The limit that a file's reader must keep.
    pub fn for_readers(self) -> Option<MemoryLimit> {
        let Self::Asked(bytes) = self else { return None };
        Some(MemoryLimit { bytes, held: resident() + OVERHEAD })
    }

    /// Whether a grid may be held whole, at a byte for each cell. That may take a quarter of what is at hand.
    pub fn has_room_for(self, cells: usize) -> bool {
        matches!(self, Self::AtHand if cells as u64 <= MODEST_MEMORY / 4 || cells as u64 <= at_hand() / 4)
    }

    /// Counts a grid within the limit.
    pub fn count(self, cells: &dyn Source<u8>, machine: Machine) -> Result<Summary> {
        let mut request = Request::<u32> { summary: true, ..Request::new(cells) };
        self.fit(&mut request, &[], machine)?;
        request.run(machine)
    }

    /// Sets the budget of a request whose layers have these types.
    pub fn fit<T: Count>(
        self,
        request: &mut Request<'_, T>,
        layers: &[NumberType],
        machine: Machine,
    ) -> Result<()> {
        let grains = [Some(request.cells.grain()), request.weights.map(|weights| weights.grain())];
        // A buffer for the cells, one for each layer, and one for the weights.
        let buffers = 1 + layers.len() + usize::from(request.sinks.weighted.is_some());
        request.budget = budget(grains.into_iter().flatten(), layers, buffers);
        request.budget.bytes =
            self.grant(request.least_memory(), request.most_memory(machine), request.cells.shape())?;
        Ok(())
    }

    /// Writes a layer that needs the sizes of the cells, within the limit.
    pub fn measure(
        self,
        layer: Layer,
        cells: &dyn Source<u8>,
        given: Given<'_>,
        sink: &dyn NumberSink,
        machine: Machine,
    ) -> Result<()> {
        // A band is held as sums, and again in km.
        let budget = budget([cells.grain()], &[NumberType::F64; 2], 3);
        layer.measure(
            cells,
            given,
            sink,
            budget,
            &|least, most| self.grant(least, most, cells.shape()),
            machine,
        )
    }

    /// Whether some heights, their arrows and the engine's state can all be held. Under a limit that the user has set,
    /// they never are: what they leave behind in the allocator would count against later results.
    pub fn can_drain_in_memory(self, heights: &dyn Raster) -> Result<bool> {
        let held = heights.shape().cells() as u64 * (heights.number_type().size() as u64 + 1);
        let bytes = held
            + Drain::new(Relief::whole(heights, &[]), Results::default()).most_memory(0, Machine::current()?);
        Ok(matches!(self, Self::AtHand if bytes <= 2 * MODEST_MEMORY || bytes <= at_hand() / 4 * 3))
    }

    /// The fastest way to drain a grid within the limit, and the threads for it. They may first copy its heights.
    pub fn fit_drain(self, drain: Drain<'_>, machine: Machine) -> Result<(Drain<'_>, Machine)> {
        let heights = drain.relief.raster;
        let copying = (TemporaryGrid::window(heights).cells() * heights.number_type().size()) as u64;
        let per_thread = budget([heights.grain()], &[], 2).bytes_per_thread + copying;
        let (least, most) = (drain.least_memory(per_thread), drain.most_memory(per_thread, machine));
        Ok(drain.within(self.grant(least, most, heights.shape())?, per_thread, machine))
    }

    /// The bytes for some work on a grid, which takes at least `least` and has no use for more than `most`.
    fn grant(self, least: u64, most: u64, grid: Shape) -> Result<u64> {
        match self.for_readers() {
            None if most < MODEST_MEMORY => Ok(MODEST_MEMORY),
            // A quarter is left for the rest of the system.
            None => Ok(least.max(at_hand() / 4 * 3)),
            Some(MemoryLimit { bytes, held }) if bytes >= held + least => Ok(bytes - held),
            Some(MemoryLimit { bytes, held }) => {
                let cause = format!(" is too little for this job on {grid}; the least is ");
                let least = MemoryLimit::enough_for(held + least);
                Err(Error::new(ErrorKind::Memory, MemoryLimit::setting(bytes).text(cause).then(least)))
            }
        }
    }
}

/// What each thread needs to read sources of these grains and to write these layers, with so many buffers.
fn budget(grains: impl IntoIterator<Item = Shape>, layers: &[NumberType], buffers: usize) -> Budget {
    let grain_cells: u64 = grains.into_iter().map(|grain| grain.cells() as u64).sum();
    Budget {
        bytes: 0,
        band_bytes_per_cell: layers.iter().map(|number_type| number_type.size() as u64).sum(),
        bytes_per_thread: grain_cells * DECODING_BYTES_PER_CELL
            + SCRATCH_PER_THREAD
            + buffers as u64 * HUGE_PAGE,
    }
}
