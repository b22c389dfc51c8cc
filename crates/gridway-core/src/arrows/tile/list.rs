//! Sets of a tile's cells, built from bit masks without a branch for each cell.
//!
//! A table gives, for each byte of a mask, eight numbers of which the first few are its set bits. All eight
//! are stored, and the list grows by only as many as count. The next store overwrites the rest.

use fearless_simd::{prelude::*, u16x8};

use super::table::{CAPACITY, SPAN};

/// A power of two above any list's length, so that a mask can stand in for a bounds check.
const ROOM: usize = 2 * CAPACITY;

/// For each byte, the positions of its set bits.
static POSITIONS: [[u16; 8]; 256] = positions([0, 1, 2, 3, 4, 5, 6, 7]);
/// The same for a byte that stands for the first and last columns of four strips.
static STRIP_SIDES: [[u16; 8]; 256] = positions([0, 15, 16, 31, 32, 47, 48, 63]);

/// For each byte: `of_bits[k]` for each of its set bits `k`, and then zeros.
const fn positions(of_bits: [u16; 8]) -> [[u16; 8]; 256] {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte as u8;
        let mut count = 0;
        while rest != 0 {
            table[byte][count] = of_bits[rest.trailing_zeros() as usize];
            rest &= rest - 1;
            count += 1;
        }
        byte += 1;
    }
    table
}

/// Indices in a tile, each at most once.
pub(super) struct List {
    /// The list, and room for a whole store of eight past its end.
    pub indices: Box<[u16; ROOM + 8]>,
    /// How many of `indices` are in the list.
    pub len: usize,
}

impl List {
    /// The bytes of a list that holds every cell. The rest of its room is never touched.
    pub const BYTES: usize = CAPACITY * size_of::<u16>();

    pub fn new() -> Self {
        Self { indices: bytemuck::allocation::zeroed_box(), len: 0 }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.indices[..self.len]
    }

    /// Appends `first + k` for each set bit `k`.
    ///
    /// ```text
    /// for the nth byte of the bits:
    ///     store POSITIONS[byte] + first + 8 * nth at the end of the list
    ///     lengthen the list by the number of bits set in the byte
    /// ```
    #[inline(always)]
    pub fn push_bits<S: Simd>(&mut self, simd: S, first: usize, bits: u64) {
        debug_assert!(first + SPAN <= CAPACITY && self.len + bits.count_ones() as usize <= CAPACITY);
        let bytes = bits.to_le_bytes();
        let mut batches = [u16x8::splat(simd, first as u16); 8];
        for (nth, batch) in batches.iter_mut().enumerate() {
            *batch += u16x8::load_array_ref(simd, &POSITIONS[usize::from(bytes[nth])]) + 8 * nth as u16;
        }
        let indices = &mut *self.indices;
        let mut len = self.len;
        for (batch, byte) in batches.into_iter().zip(bytes) {
            batch.store_slice(&mut indices[len % ROOM..][..8]);
            len += byte.count_ones() as usize;
        }
        self.len = len;
    }

    /// Makes this the list of the set bits of some words, a word for each span. Only the first and the last
    /// column of a strip may be set, so the eight bits that matter are packed into one byte, and a word
    /// takes one store.
    #[inline(always)]
    pub fn fill_from_strip_sides<S: Simd>(&mut self, simd: S, words: &[u64]) {
        /// The first column of each of the four strips.
        const FIRSTS: u64 = 0x0001_0001_0001_0001;
        /// Multiplying by this adds up four shifted copies, which bring bit `16 * k` to bit `48 + 2 * k`.
        const GATHER: u64 = 1 << 48 | 1 << 34 | 1 << 20 | 1 << 6;

        let indices = &mut *self.indices;
        let mut len = 0;
        let mut first = u16x8::splat(simd, 0);
        for bits in words {
            debug_assert_eq!(bits & !(FIRSTS | FIRSTS << 15), 0);
            // Move each strip's last bit next to its first, and then the four pairs next to each other.
            let pairs = (bits & FIRSTS) | (bits >> 14 & FIRSTS << 1);
            let byte = (pairs.wrapping_mul(GATHER) >> 48) as u8;
            let batch = u16x8::load_array_ref(simd, &STRIP_SIDES[usize::from(byte)]) + first;
            batch.store_slice(&mut indices[len % ROOM..][..8]);
            len += byte.count_ones() as usize;
            first += SPAN as u16;
        }
        self.len = len;
    }
}

/// A set of small numbers that tells how many members come before a number.
#[derive(Default)]
pub(super) struct Ranks {
    /// For each 64 numbers: a bit for each that is a member, and how many members come before them all.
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
        for (nth, &(bits, _)) in self.words.iter().enumerate() {
            if bits != 0 {
                list.push_bits(simd, nth * 64, bits);
            }
        }
    }
}
