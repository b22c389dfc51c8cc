//! Translates bytes through a table, a vector at a time.
//!
//! A shuffle looks up 16 entries, not 256. But in most tables nearly all bytes share one code, and the few
//! others fit a perfect hash of 16 buckets.

use fearless_simd::{prelude::*, u8x16, u8x64};

use crate::InstructionSet;
use crate::simd::vectorize;

/// The code of a value that means nothing.
pub const INVALID: u8 = 0xff;

/// A table from bytes to codes. It is fastest if codes are under 128, or [`INVALID`].
#[derive(Clone, Debug)]
pub struct ByteMap {
    /// The code of each byte.
    table: [u8; 256],
    /// The same table in the form for vectors, if it has one.
    hashed: Option<Hashed>,
}

/// A table in which at most 16 bytes have a code other than the usual one, as three shuffles.
#[derive(Clone, Debug)]
struct Hashed {
    /// The code of every byte that has no bucket.
    usual: u8,
    /// For each high half of a byte: what to add to the byte to get its bucket, modulo 16.
    rotations: [u8; 16],
    /// For each bucket: the byte that it is for.
    bytes: [u8; 16],
    /// For each bucket: its byte's code. An empty bucket holds the usual one.
    codes: [u8; 16],
}

impl ByteMap {
    /// Tabulates a function.
    pub fn new(code: impl Fn(u8) -> u8) -> Self {
        let table: [u8; 256] = std::array::from_fn(|byte| code(byte as u8));
        Self { table, hashed: Hashed::new(&table) }
    }

    /// The code of one byte.
    #[inline]
    pub fn get(&self, byte: u8) -> u8 {
        self.table[usize::from(byte)]
    }

    /// Fills `codes` from as many `bytes`. The error is the index of the first invalid one.
    #[inline]
    pub fn translate(&self, bytes: &[u8], codes: &mut [u8], set: InstructionSet) -> Result<(), usize> {
        let bytes = &bytes[..codes.len()];
        let all = match &self.hashed {
            Some(hashed) if set.has_shuffle() && codes.len() >= 64 => {
                vectorize!(set, simd => hashed.translate(simd, bytes, codes))
            }
            _ => codes.iter_mut().zip(bytes).fold(0, |all, (code, &byte)| {
                *code = self.get(byte);
                all | *code
            }),
        };
        // In most tables, only `INVALID` has the top bit set.
        if all < 128 { Ok(()) } else { codes.iter().position(|&code| code == INVALID).map_or(Ok(()), Err) }
    }
}

impl Hashed {
    /// `None` if the unusual bytes are too many, or no rotation gives each a bucket of its own.
    fn new(table: &[u8; 256]) -> Option<Self> {
        let mut counts = [0; 256];
        table.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let usual = (0..=u8::MAX).max_by_key(|&code| counts[usize::from(code)])?;
        let mut hashed = Self { usual, rotations: [0; 16], bytes: [0; 16], codes: [usual; 16] };
        // The unusual bytes that share a high half make a pattern of 16 bits. Rotate each pattern until
        // it misses all the buckets that are taken.
        let mut taken = 0u16;
        for (high, row) in table.as_chunks::<16>().0.iter().enumerate() {
            let lows = (0..16).filter(|&low| row[low] != usual);
            let wanted = lows.clone().fold(0u16, |bits, low| bits | 1 << low);
            let rotation = (0..16).find(|&rotation| wanted.rotate_left(rotation) & taken == 0)?;
            hashed.rotations[high] = rotation as u8;
            taken |= wanted.rotate_left(rotation);
            for low in lows {
                let bucket = (low + rotation as usize) % 16;
                hashed.bytes[bucket] = (16 * high + low) as u8;
                hashed.codes[bucket] = row[low];
            }
        }
        Some(hashed)
    }

    /// Returns a byte with its top bit set if any code has. There must be at least 64.
    ///
    /// ```text
    /// for 64 bytes at a time:
    ///     bucket = (byte + rotations[high half of the byte]) modulo 16
    ///     code = if bytes[bucket] is this very byte, codes[bucket], and else the usual one
    /// ```
    #[inline(always)]
    fn translate<S: Simd>(&self, simd: S, bytes: &[u8], codes: &mut [u8]) -> u8 {
        debug_assert!(codes.len() >= 64 && bytes.len() == codes.len());
        let table = |values| u8x64::block_splat(u8x16::load_array(simd, values));
        let rotations = table(self.rotations);
        let keys = table(self.bytes);
        let values = table(self.codes);
        let usual = u8x64::splat(simd, self.usual);
        let mut all = u8x64::splat(simd, 0);
        let last = codes.len() - 64;
        // The last vector overlaps the one before.
        for first in (0..codes.len().div_ceil(64)).map(|index| last.min(64 * index)) {
            let bytes = u8x64::from_slice(simd, &bytes[first..first + 64]);
            let buckets = (bytes + rotations.swizzle_dyn_within_blocks(bytes >> 4)) & 0x0f;
            let is_unusual = keys.swizzle_dyn_within_blocks(buckets).simd_eq(bytes);
            let found = is_unusual.select(values.swizzle_dyn_within_blocks(buckets), usual);
            found.store_slice(&mut codes[first..first + 64]);
            all |= found;
        }
        all.reduce_max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_agree_with_the_table() {
        let every_byte: Vec<u8> = (0..=u8::MAX).collect();
        for (set, period) in
            InstructionSet::available().into_iter().flat_map(|set| (3..90).map(move |period| (set, period)))
        {
            for usual in [7, INVALID] {
                let map = ByteMap::new(|byte| if byte % period < 2 { byte % 10 } else { usual });
                assert!(period < 70 || map.hashed.is_some());
                let mut codes = [0; 256];
                let outcome = map.translate(&every_byte, &mut codes, set);
                assert_eq!((codes, outcome), (map.table, if usual == INVALID { Err(2) } else { Ok(()) }));
            }
        }
    }

    #[test]
    fn the_first_invalid_byte_is_found_at_any_index() {
        let map = ByteMap::new(|byte| if byte == b'R' { 0 } else { INVALID });
        for set in InstructionSet::available() {
            for len in [1, 63, 64, 65, 127, 128, 129] {
                let mut bytes = vec![b'R'; len];
                let mut codes = vec![9; len];
                assert_eq!((map.translate(&bytes, &mut codes, set), codes.iter().max()), (Ok(()), Some(&0)));
                for bad in (0..len).rev() {
                    bytes[bad] = 200;
                    assert_eq!(map.translate(&bytes, &mut codes, set), Err(bad));
                }
            }
        }
    }
}
