//! The cost of every cell.
//!
//! A visit reaches a few scattered cells of a square, and to store each one's cost then would be slow. So the
//! levels are first noted in a [`Ledger`] of bit planes, and written to the [`CostBands`] when the square is done.
//! A second thread does that while the first goes on searching.

mod bands;
mod ledger;

use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

use bytemuck::Zeroable;
use fearless_simd::Simd;

use self::bands::CostBands;
use self::ledger::Ledger;
use super::atlas::Atlas;
use super::bits::SIDE;
use super::wavefront::{Board, FORWARD, Recorder, Search};
use super::{Query, WallGrid};
use crate::threads::on_threads;
use crate::{Error, ErrorKind, Grid, Machine, Result, memory, progress};

/// The cost of a cell that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Fewer cells than this are not worth a second thread.
const LEAST_SHARED: usize = 1 << 18;
/// The ledgers that go to that thread at a time, and how many such parcels may wait for it.
const PARCEL: usize = 32;
const WAITING_PARCELS: usize = 16;

/// Ledgers, each with its square.
type Parcel = Vec<(usize, Ledger)>;

impl WallGrid {
    /// The least cost from any start to each cell, or [`UNREACHED`].
    pub fn costs(&self, query: &Query, machine: Machine) -> Result<Grid<u32>> {
        let mut costs = memory::zeroed(self.shape().cells())?;
        self.costs_into(query, &mut costs, machine)?;
        Grid::from_vec(self.shape().rows, self.shape().cols, costs)
    }

    /// Like [`costs`](Self::costs), into the caller's memory.
    pub fn costs_into(&self, query: &Query, costs: &mut [u32], machine: Machine) -> Result<()> {
        let shape = self.shape();
        let mut search = Search::new(self, query, machine)?;
        shape.check_len(costs.len())?;
        let bands = CostBands::new(Atlas::new(shape), costs, machine.simd);
        let limit = query.max_walls.unwrap_or(u64::MAX);
        if shape.cells() < LEAST_SHARED || machine.thread_count() < 2 {
            CostRecorder::new(&bands, None).run(&mut search, limit)?;
        } else {
            let (sender, receiver) = sync_channel::<Parcel>(WAITING_PARCELS);
            let receiver = Mutex::new(receiver);
            let write_all = || {
                let parcels =
                    receiver.lock().into_iter().flat_map(|it| std::iter::from_fn(move || it.recv().ok()));
                parcels.for_each(|parcel| write(&bands, &parcel));
            };
            on_threads(2, &write_all, || CostRecorder::new(&bands, Some(sender)).run(&mut search, limit))?;
            // The system may have had no thread to give.
            write_all();
        }
        search.recycle();
        bands.finish(machine)
    }
}

fn write(bands: &CostBands<'_>, parcel: &Parcel) {
    parcel.iter().for_each(|(square, ledger)| bands.write(*square, ledger));
}

/// Listens to a front, and has the level at which it reaches each cell written.
struct CostRecorder<'a, 'b> {
    bands: &'a CostBands<'b>,
    /// The ledger of each of the front's patches.
    ledgers: Vec<Ledger>,
    /// The way to the thread that writes, if there is one, and what is being gathered for it.
    writer: Option<SyncSender<Parcel>>,
    parcel: Parcel,
}

impl<'a, 'b> CostRecorder<'a, 'b> {
    fn new(bands: &'a CostBands<'b>, writer: Option<SyncSender<Parcel>>) -> Self {
        Self { bands, ledgers: Vec::new(), writer, parcel: Vec::new() }
    }

    fn run(mut self, search: &mut Search<'_>, limit: u64) -> Result<()> {
        let most = u64::from(UNREACHED - 1);
        if search.spread(limit.min(most), &mut self)? && limit > most {
            return Err(Error::new(
                ErrorKind::Limit,
                "some costs do not fit in u32; set a limit on the walls",
            ));
        }
        // Squares with cells that were never reached still have their ledgers.
        progress::aside(|| {
            search.fronts[FORWARD].live_patches().try_for_each(|(patch, square)| {
                self.retire(patch, square);
                progress::advance(SIDE * SIDE)
            })
        })?;
        write(self.bands, &self.parcel);
        Ok(())
    }
}

impl Recorder for CostRecorder<'_, '_> {
    fn reserve(&mut self, patches: usize, capacity: usize) -> Result<()> {
        memory::extend_zeroed(&mut self.ledgers, patches, capacity)
    }

    /// If the level does not fit in the ledger, that is written out first and begins again.
    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, patch: usize, square: usize, cells: Board<S>, level: u64) {
        if !self.ledgers[patch].has_room_for(level) {
            self.retire(patch, square);
        }
        self.ledgers[patch].note(simd, cells, level);
    }

    #[inline(never)]
    fn retire(&mut self, patch: usize, square: usize) {
        let ledger = &mut self.ledgers[patch];
        match &self.writer {
            _ if ledger.is_empty() => return,
            None => self.bands.write(square, ledger),
            Some(writer) => {
                self.parcel.push((square, *ledger));
                if self.parcel.len() == PARCEL {
                    let parcel = std::mem::replace(&mut self.parcel, Vec::with_capacity(PARCEL));
                    // This thread lends a hand where the other is behind.
                    if let Err(TrySendError::Full(parcel) | TrySendError::Disconnected(parcel)) =
                        writer.try_send(parcel)
                    {
                        write(self.bands, &parcel);
                    }
                }
            }
        }
        *ledger = Ledger::zeroed();
    }
}
