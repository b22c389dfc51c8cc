//! Sets of a tile's cells, built from bit masks without a branch for each cell.

use super::CAPACITY;

/// For each byte, the positions of its set bits.
static POSITIONS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut count) = (byte as u8, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// Places in a tile, each at most once.
pub(super) struct List {
    /// With room for a whole batch past the last place.
    pub places: Box<[u16; CAPACITY + 8]>,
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
    pub fn push_bits(&mut self, first: usize, bits: u64) {
        let mut len = self.len;
        for (index, byte) in bits.to_le_bytes().into_iter().enumerate() {
            let mut batch = POSITIONS[usize::from(byte)];
            for place in &mut batch {
                *place += (first + 8 * index) as u16;
            }
            self.places[len..len + 8].copy_from_slice(&batch);
            len += byte.count_ones() as usize;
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
    pub fn list(&self, list: &mut List) {
        list.len = 0;
        for (index, &(bits, _)) in self.words.iter().enumerate() {
            if bits != 0 {
                list.push_bits(index * 64, bits);
            }
        }
    }
}
