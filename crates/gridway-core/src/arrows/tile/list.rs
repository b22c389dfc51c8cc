//! Sets of a tile's cells, built from bit masks without a branch for each cell.

use fearless_simd::{prelude::*, u16x8};

use super::CAPACITY;

/// A power of two above any list's length, so that a mask can stand in for a bounds check.
const ROOM: usize = 2 * CAPACITY;

/// For each byte, the positions of its set bits.
static POSITIONS: [[u16; 8]; 256] = positions([0, 1, 2, 3, 4, 5, 6, 7]);
/// The same for a byte that stands for the first and last columns of four strips.
static STRIP_SIDES: [[u16; 8]; 256] = positions([0, 15, 16, 31, 32, 47, 48, 63]);

const fn positions(of_bits: [u16; 8]) -> [[u16; 8]; 256] {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut count) = (byte as u8, 0);
        while rest != 0 {
            table[byte][count] = of_bits[rest.trailing_zeros() as usize];
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
}

/// Places in a tile, each at most once.
pub(super) struct List {
    /// With room for a whole batch past the last place.
    pub places: Box<[u16; ROOM + 8]>,
    pub len: usize,
}

impl List {
    pub fn new() -> Self {
        Self { places: bytemuck::allocation::zeroed_box(), len: 0 }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.places[..self.len]
    }

    /// Appends `first + k` for each set bit `k`.
    #[inline(always)]
    pub fn push_bits<S: Simd>(&mut self, simd: S, first: usize, bits: u64) {
        // Loads before stores, here and in the other kernels: a load can be held up by any earlier store whose
        // address is not yet known.
        let (bytes, mut batches) = (bits.to_le_bytes(), [u16x8::splat(simd, first as u16); 8]);
        for (index, batch) in batches.iter_mut().enumerate() {
            *batch += u16x8::load_array_ref(simd, &POSITIONS[usize::from(bytes[index])]) + 8 * index as u16;
        }
        let (places, mut len) = (&mut *self.places, self.len);
        for (batch, byte) in batches.into_iter().zip(bytes) {
            batch.store_slice(&mut places[len % ROOM..][..8]);
            len += byte.count_ones() as usize;
        }
        self.len = len;
    }

    /// Makes this the list of the set bits of some words, where only the first and last of each 16 can be.
    #[inline(always)]
    pub fn fill_from_strip_sides<S: Simd>(&mut self, simd: S, words: &[u64]) {
        const LOWEST: u64 = 0x0001_0001_0001_0001;
        let (places, mut len, mut first) = (&mut *self.places, 0, u16x8::splat(simd, 0));
        for bits in words {
            let pairs = (bits & LOWEST) | (bits >> 14 & LOWEST << 1);
            let byte = (pairs.wrapping_mul(1 << 48 | 1 << 34 | 1 << 20 | 1 << 6) >> 48) as u8;
            let batch = u16x8::load_array_ref(simd, &STRIP_SIDES[usize::from(byte)]) + first;
            batch.store_slice(&mut places[len % ROOM..][..8]);
            (len, first) = (len + byte.count_ones() as usize, first + 64);
        }
        self.len = len;
    }
}

/// A set of small numbers that tells how many members come before a number.
#[derive(Default)]
pub(super) struct Ranks {
    /// 64 members' bits, and the count of all earlier members.
    words: Vec<(u64, u32)>,
}

impl Ranks {
    /// The members must be under `limit`, and may repeat.
    pub fn new(members: &[u16], limit: usize) -> Self {
        let mut words = vec![(0u64, 0); limit / 64 + 1];
        for &member in members {
            words[usize::from(member / 64)].0 |= 1 << (member % 64);
        }
        let mut total = 0;
        for (bits, before) in &mut words {
            *before = total;
            total += bits.count_ones();
        }
        Self { words }
    }

    /// How many members are less than `number`.
    #[inline(always)]
    pub fn rank(&self, number: usize) -> u32 {
        let (bits, before) = self.words[number / 64];
        before + (bits & ((1 << (number % 64)) - 1)).count_ones()
    }

    /// Replaces the contents of a list with the members, in order.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, list: &mut List) {
        list.len = 0;
        for (index, &(bits, _)) in self.words.iter().enumerate() {
            if bits != 0 {
                list.push_bits(simd, index * 64, bits);
            }
        }
    }
}
