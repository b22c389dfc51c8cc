//! A wall grid in memory: a bit for each cell, and a second once any cell is solid.

use std::borrow::Cow;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{prelude::*, u8x64};

use super::bits::{Bits, SIDE};
use super::jump::Lines;
use super::{Places, TERRAINS, Terrain, cells_of};
use crate::simd::vectorize;
use crate::window::{Source, range_len, read_range};
use crate::{Cell, InstructionSet, Machine, Message, Rect, Result, Shape, memory, progress};

/// Bytes after the last cell, so that a whole word can be loaded at any cell.
const SLACK: usize = 8;
/// The codes that are packed at a time: few enough to stay in the cache.
const BATCH: usize = 1 << 16;
/// The cells that a thread takes at a time.
const TASK_CELLS: usize = 1 << 20;

/// Cells that are open, walls or solid.
#[derive(Clone, Debug)]
pub struct WallGrid {
    /// The size of the grid.
    shape: Shape,
    /// A bit for each cell in row order, with no padding between rows: set unless the cell is open.
    closed: Vec<u8>,
    /// A bit for each cell, laid out as `closed` is: set if the cell is solid. Empty until one is.
    solid: Vec<u8>,
    /// The open cells once more, for jump point search. They are made when it first runs, and follow each change.
    lines: OnceLock<Box<Lines>>,
}

impl WallGrid {
    fn new(shape: Shape, closed: Vec<u8>, solid: Vec<u8>) -> Self {
        Self { shape, closed, solid, lines: OnceLock::new() }
    }

    /// A grid with no solid cells, from a function that sets the bits of its walls: one for each cell in row order.
    pub(crate) fn from_closed_bits<R>(
        shape: Shape,
        set: impl FnOnce(&mut [u8]) -> Result<R>,
    ) -> Result<(Self, R)> {
        let bytes = shape.cells().div_ceil(8);
        let mut closed = memory::zeroed(bytes + SLACK)?;
        set(&mut closed[..bytes]).map(|more| (Self::new(shape, closed, Vec::new()), more))
    }

    /// Packs a source of [`Terrain`] codes, on all cores. No byte grid is ever held.
    pub fn from_source(source: &dyn Source<u8>, machine: Machine) -> Result<Self> {
        let shape = source.shape();
        let bytes = shape.cells().div_ceil(8);
        let mut closed = memory::zeroed(bytes + SLACK)?;
        let solid = Mutex::new(Vec::new());

        let batch_len = range_len(source, BATCH);
        let task_len = TASK_CELLS.next_multiple_of(batch_len);
        progress::begin("reading", shape.cells())?;
        let tasks = closed[..bytes].chunks_mut(task_len / 8).enumerate();
        machine.each_with(tasks, Vec::new, |buffer, (index, bits)| {
            memory::prefault(bits);
            for (first, bits) in (index * task_len..).step_by(batch_len).zip(bits.chunks_mut(batch_len / 8)) {
                let codes = memory::reuse(buffer, batch_len.min(shape.cells() - first))?;
                read_range(source, first, codes)?;
                if pack(codes, Terrain::Wall, bits, machine.simd) {
                    let mut solid = solid.lock().unwrap_or_else(PoisonError::into_inner);
                    let solid = memory::reuse(&mut solid, bytes + SLACK)?;
                    pack(codes, Terrain::Solid, &mut solid[first / 8..][..bits.len()], machine.simd);
                }
                progress::advance(codes.len())?;
            }
            Ok(())
        })?;
        Ok(Self::new(shape, closed, solid.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Unlike `clone`, this reports that memory has run out, and leaves out what can be made again.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self::new(
            self.shape,
            memory::collect(self.closed.iter().copied())?,
            memory::collect(self.solid.iter().copied())?,
        ))
    }

    /// The size of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What a cell holds. It must be in the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Terrain {
        let (closed, solid) = self.bits(self.shape.index(cell));
        TERRAINS[(closed & 1) as usize + (solid & 1) as usize]
    }

    /// Whether a cell is open. It must be in the grid.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        let index = self.shape.index(cell);
        self.closed[index / 8] >> (index % 8) & 1 == 0
    }

    /// A bit for each of the 32 cells from this one on, set where it is open. Past the row's end none is.
    #[inline(always)]
    pub(crate) fn open_bits(&self, first: Cell) -> u32 {
        !word(&self.closed, self.shape.index(first))
            & u32::MAX >> 32usize.saturating_sub(self.shape.cols - first.col)
    }

    /// Makes now what jump point search needs, so that threads that begin together do not each make it.
    pub fn prepare_jumps(&self) -> Result<()> {
        self.lines().map(drop)
    }

    pub(super) fn lines(&self) -> Result<&Lines> {
        if let Some(lines) = self.lines.get() {
            return Ok(lines);
        }
        // Made outside the lock, so that no process is forked while it is held.
        let lines = Lines::new(self)?;
        Ok(self.lines.get_or_init(|| lines.into()))
    }

    /// Changes one cell.
    pub fn set(&mut self, cell: Cell, terrain: Terrain) -> Result<()> {
        self.shape.check(cell)?;
        if terrain == Terrain::Solid {
            memory::reuse(&mut self.solid, self.closed.len())?;
        }
        let index = self.shape.index(cell);
        let planes =
            [(&mut self.closed, terrain != Terrain::Open), (&mut self.solid, terrain == Terrain::Solid)];
        for (plane, on) in planes {
            if let Some(byte) = plane.get_mut(index / 8) {
                *byte = *byte & !(1 << (index % 8)) | u8::from(on) << (index % 8);
            }
        }
        if let Some(lines) = self.lines.get_mut() {
            lines.set(cell, terrain == Terrain::Open);
        }
        Ok(())
    }

    /// How many cells are walls. Solid cells are not.
    pub fn wall_cells(&self) -> u64 {
        self.count(0, self.shape.cells()).0
    }

    /// How many of `len` cells, from index `first` on, are walls, and how many are solid.
    pub(super) fn count(&self, first: usize, len: usize) -> (u64, u64) {
        (0..len).step_by(32).fold((0, 0), |(walls, solids), done| {
            let (closed, solid) = self.bits(first + done);
            let wanted = u32::MAX >> 32usize.saturating_sub(len - done);
            let ones = |bits: u32| u64::from((bits & wanted).count_ones());
            (walls + ones(closed & !solid), solids + ones(solid))
        })
    }

    /// Refuses named cells that are outside the grid.
    pub fn check_places(&self, places: &Places) -> Result<()> {
        let Places::Cells(cells) = places else { return Ok(()) };
        cells.iter().try_for_each(|&cell| self.shape.check(cell))
    }

    /// The open cells among `places`, which must be in the grid.
    pub(crate) fn open_among<'a>(&self, places: &'a Places) -> Result<Cow<'a, [Cell]>> {
        match places {
            Places::Cells(cells) if cells.iter().all(|&cell| self.is_open(cell)) => Ok(cells.into()),
            _ => {
                let all = cells_of(places, self.shape);
                let mut cells = memory::with_capacity(all.size_hint().0)?;
                cells.extend(all.filter(|&cell| self.is_open(cell)));
                Ok(cells.into())
            }
        }
    }

    /// A note on the cells among `places` that a search leaves out because they are solid. `role` says
    /// what they were meant to be.
    pub fn solid_note(&self, places: &Places, role: &str) -> Option<Message> {
        let Places::Cells(cells) = places else { return None };
        let mut solid =
            cells.iter().filter(|&&cell| self.shape.contains(cell) && self.get(cell) == Terrain::Solid);
        Some(Message::new(match (solid.next()?, solid.count()) {
            (cell, 0) => format!("the {role} {cell} is solid, so it is left out"),
            (cell, more) => format!("the {role} {cell} and {more} more are solid, so they are left out"),
        }))
    }

    /// Copies out a square's open cells, and those that are not solid. Both must be empty.
    #[inline(always)]
    pub(super) fn gather(&self, area: Rect, open: &mut Bits, passable: &mut Bits) {
        debug_assert!(
            area.rows <= SIDE && area.cols <= SIDE && self.shape.rect().intersect(area) == Some(area)
        );
        let first = area.top * self.shape.cols + area.left;
        let columns = u32::MAX >> (SIDE - area.cols);
        for row in 0..area.rows {
            open[row] = !word(&self.closed, first + row * self.shape.cols) & columns;
            passable[row] = columns;
        }
        if !self.solid.is_empty() {
            for row in 0..area.rows {
                passable[row] &= !word(&self.solid, first + row * self.shape.cols);
            }
        }
    }

    /// The closed and the solid bits of the 32 cells from index `first` on.
    #[inline(always)]
    pub(super) fn bits(&self, first: usize) -> (u32, u32) {
        (word(&self.closed, first), word(&self.solid, first))
    }
}

/// 32 bits of a plane, from bit `first` on. An empty plane is all zeros.
#[inline(always)]
fn word(plane: &[u8], first: usize) -> u32 {
    let bytes = plane.get(first / 8..first / 8 + 8).and_then(<[u8]>::first_chunk);
    bytes.map_or(0, |bytes| (u64::from_le_bytes(*bytes) >> (first % 8)) as u32)
}

/// A byte of 0 or 1 for each bit. Each byte keeps its own bit of a copy, and adding carries that to its top.
#[inline(always)]
pub(super) fn spread(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

impl Source<u8> for WallGrid {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        for (row, out) in (area.top..).zip(out.chunks_exact_mut(area.cols)) {
            let first = self.shape.index(Cell { row, col: area.left });
            let codes = |first: usize| {
                let (closed, solid) = self.bits(first);
                (spread(closed as u8) + spread(solid as u8)).to_le_bytes()
            };
            let (whole, rest) = out.as_chunks_mut::<8>();
            (first..).step_by(8).zip(&mut *whole).for_each(|(first, out)| *out = codes(first));
            rest.copy_from_slice(&codes(first + 8 * whole.len())[..rest.len()]);
        }
        Ok(())
    }
}

/// Packs a stream of [`Terrain`] codes whose length is not known beforehand.
#[derive(Debug)]
pub struct WallGridBuilder {
    /// For each cell packed so far, a bit: set unless it is open.
    closed: Vec<u8>,
    /// For each cell packed so far, a bit: set if it is solid. Empty until one is.
    solid: Vec<u8>,
    /// The codes that are not packed yet.
    waiting: Vec<u8>,
    /// The instruction set that packs them.
    set: InstructionSet,
}

impl WallGridBuilder {
    /// Starts with no cell.
    pub fn new(set: InstructionSet) -> Self {
        Self { closed: Vec::new(), solid: Vec::new(), waiting: Vec::new(), set }
    }

    /// Makes room for this many cells, or fails at once.
    pub fn reserve(&mut self, cells: usize) -> Result<()> {
        memory::reserve(&mut self.closed, cells.div_ceil(8) + SLACK)
    }

    /// Adds cells, in row order.
    #[inline]
    pub fn push(&mut self, codes: &[u8]) -> Result<()> {
        for codes in codes.chunks(BATCH) {
            self.waiting.extend_from_slice(codes);
            if self.waiting.len() >= BATCH {
                self.flush(self.waiting.len() / 8 * 8)?;
            }
        }
        Ok(())
    }

    /// The grid of all cells pushed, which must fill `shape`.
    pub fn finish(mut self, shape: Shape) -> Result<WallGrid> {
        shape.check_len(self.closed.len() * 8 + self.waiting.len())?;
        self.waiting.resize(self.waiting.len().next_multiple_of(8) + SLACK * 8, Terrain::Open as u8);
        self.flush(self.waiting.len())?;
        Ok(WallGrid::new(shape, self.closed, self.solid))
    }

    /// Packs the first `cells` of the waiting codes, which must be whole bytes.
    fn flush(&mut self, cells: usize) -> Result<()> {
        debug_assert!(cells.is_multiple_of(8));
        let start = self.closed.len();
        let codes = &self.waiting[..cells];
        let append = |plane: &mut Vec<u8>, least| {
            memory::reserve(plane, start + cells / 8 - plane.len())?;
            plane.resize(start + cells / 8, 0);
            Ok(pack(codes, least, &mut plane[start..], self.set))
        };
        if append(&mut self.closed, Terrain::Wall)? || !self.solid.is_empty() {
            append(&mut self.solid, Terrain::Solid)?;
        }
        self.waiting.drain(..cells);
        Ok(())
    }
}

/// Sets a bit for each code that is `least` or more. Returns whether any code is solid.
fn pack(codes: &[u8], least: Terrain, bits: &mut [u8], set: InstructionSet) -> bool {
    vectorize!(set, simd => pack_with(simd, codes, least as u8, bits))
}

/// The loop of [`pack`].
///
/// ```text
/// for 64 codes at a time:
///     compare them all with `least`, and store the 64 answers as 8 bytes
///     keep the highest code in each lane, to tell at the end whether any was solid
/// ```
///
/// The codes left over are padded with open cells to make one more vector, which is done first.
#[inline(always)]
fn pack_with<S: Simd>(simd: S, codes: &[u8], least: u8, bits: &mut [u8]) -> bool {
    debug_assert_eq!(bits.len(), codes.len().div_ceil(8));
    let (whole, rest) = codes.as_chunks::<64>();
    let (words, rest_bits) = bits.split_at_mut(whole.len() * 8);
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut most = u8x64::load_array(simd, last);
    rest_bits.copy_from_slice(&most.simd_ge(least).to_bitmask().to_le_bytes()[..rest_bits.len()]);
    for (codes, word) in whole.iter().zip(words.as_chunks_mut().0) {
        let codes = u8x64::load_array_ref(simd, codes);
        *word = codes.simd_ge(least).to_bitmask().to_le_bytes();
        most = most.max(codes);
    }
    most.reduce_max() >= Terrain::Solid as u8
}
