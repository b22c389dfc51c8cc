//! A wall grid in memory: a bit for each cell, and a second once any cell is solid.

use std::sync::{Mutex, PoisonError};

use fearless_simd::{prelude::*, u8x64};

use super::wavefront::Bits;
use super::{Places, TERRAINS, Terrain};
use crate::simd::vectorize;
use crate::window::{Source, range_len, read_range};
use crate::{Cell, InstructionSet, Machine, Message, Rect, Result, Shape, memory, progress};

/// Bytes after the last cell, so that a whole word can be loaded at any cell.
const SLACK: usize = 8;

/// Cells that are open, walls or solid.
#[derive(Clone, Debug)]
pub struct WallGrid {
    shape: Shape,
    /// A bit for each cell in row order, with no padding between rows: set unless the cell is open.
    closed: Vec<u8>,
    /// Likewise, set if the cell is solid. Empty until one is.
    solid: Vec<u8>,
}

impl WallGrid {
    /// Packs a source of [`Terrain`] codes, on all cores. No byte grid is ever held.
    pub fn from_source(source: &dyn Source<u8>, machine: Machine) -> Result<Self> {
        let shape = source.shape();
        let bytes = shape.cells().div_ceil(8);
        let (mut closed, solid) = (memory::zeroed(bytes + SLACK)?, Mutex::new(Vec::new()));
        // Small enough for the codes to stay in the cache.
        let step = range_len(source, 1 << 16);
        let job = (1usize << 20).next_multiple_of(step);
        progress::begin("reading", shape.cells())?;
        let jobs = closed[..bytes].chunks_mut(job / 8).enumerate();
        machine.each_with(jobs, Vec::new, |buffer, (index, bits)| {
            for (first, bits) in (index * job..).step_by(step).zip(bits.chunks_mut(step / 8)) {
                let codes = memory::reuse(buffer, step.min(shape.cells() - first))?;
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
        Ok(Self { shape, closed, solid: solid.into_inner().unwrap_or_else(PoisonError::into_inner) })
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
        Ok(())
    }

    /// How many cells are walls. Solid cells are not.
    pub fn wall_cells(&self) -> u64 {
        self.count(0, self.shape.cells()).0
    }

    /// How many of `len` cells, from place `first` on, are walls, and how many are solid.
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

    /// Copies out a tile's open cells, and those that are not solid. Both must be empty.
    #[inline(always)]
    pub(super) fn gather(&self, area: Rect, open: &mut Bits, passable: &mut Bits) {
        let (first, columns) = (area.top * self.shape.cols + area.left, u32::MAX >> (32 - area.cols));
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

    /// The closed and the solid bits of the 32 cells from place `first` on.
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

impl Source<u8> for WallGrid {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        for (row, out) in (area.top..).zip(out.chunks_exact_mut(area.cols)) {
            let first = self.shape.index(Cell { row, col: area.left });
            for (first, out) in (first..).step_by(32).zip(out.chunks_mut(32)) {
                let (closed, solid) = self.bits(first);
                for (bit, code) in out.iter_mut().enumerate() {
                    *code = ((closed >> bit & 1) + (solid >> bit & 1)) as u8;
                }
            }
        }
        Ok(())
    }
}

/// Packs a stream of [`Terrain`] codes whose length is not known beforehand.
#[derive(Debug)]
pub struct WallGridBuilder {
    closed: Vec<u8>,
    solid: Vec<u8>,
    waiting: Vec<u8>,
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
        for codes in codes.chunks(1 << 16) {
            self.waiting.extend_from_slice(codes);
            if self.waiting.len() >= 1 << 16 {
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
        Ok(WallGrid { shape, closed: self.closed, solid: self.solid })
    }

    fn flush(&mut self, cells: usize) -> Result<()> {
        let (start, codes) = (self.closed.len(), &self.waiting[..cells]);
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

#[inline(always)]
fn pack_with<S: Simd>(simd: S, codes: &[u8], least: u8, bits: &mut [u8]) -> bool {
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
