//! Translates bytes through a table, a vector at a time.

use fearless_simd::{prelude::*, u8x16};

use crate::InstructionSet;
use crate::simd::vectorize;

/// The code of a value that means nothing.
pub const INVALID: u8 = 0xff;

/// A table from bytes to codes. Codes are under 128, or [`INVALID`].
#[derive(Clone, Debug)]
pub struct ByteMap {
    table: [u8; 256],
    /// The code of most bytes.
    usual: u8,
    /// The table's rows of 16 that hold any other code, each with its first byte. One shuffle does a row.
    rows: Vec<(u8, [u8; 16])>,
}

impl ByteMap {
    /// Tabulates a function.
    pub fn new(code: impl Fn(u8) -> u8) -> Self {
        let table: [u8; 256] = std::array::from_fn(|byte| code(byte as u8));
        let mut counts = [0; 256];
        table.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let usual = (0..=u8::MAX).max_by_key(|&code| counts[usize::from(code)]).unwrap_or(INVALID);
        let rows = (0..=u8::MAX).step_by(16).zip(table.as_chunks().0.iter().copied());
        Self { table, usual, rows: rows.filter(|(_, row)| *row != [usual; 16]).collect() }
    }

    /// The code of one byte.
    #[inline]
    pub fn get(&self, byte: u8) -> u8 {
        self.table[usize::from(byte)]
    }

    /// Fills `codes` from as many `bytes`. The error is the place of the first invalid one.
    #[inline]
    pub fn translate(&self, bytes: &[u8], codes: &mut [u8], set: InstructionSet) -> Result<(), usize> {
        let bytes = &bytes[..codes.len()];
        let all = if set.has_shuffle() && codes.len() >= 2 * 64 {
            vectorize!(set, simd => self.shuffle(simd, bytes, codes))
        } else {
            codes.iter_mut().zip(bytes).fold(0, |all, (code, &byte)| {
                *code = self.get(byte);
                all | *code
            })
        };
        if all < 128 { Ok(()) } else { Err(codes.iter().take_while(|&&code| code != INVALID).count()) }
    }

    /// Returns a byte with its top bit set if any code has.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, bytes: &[u8], codes: &mut [u8]) -> u8 {
        let width = S::u8s::LEN;
        let mut all = S::u8s::splat(simd, 0);
        for first in (0..codes.len()).step_by(2 * width) {
            // The last pair of vectors overlaps the one before.
            let first = first.min(codes.len() - 2 * width);
            let (from, to) = (&bytes[first..][..2 * width], &mut codes[first..][..2 * width]);
            let pair = [S::u8s::from_slice(simd, &from[..width]), S::u8s::from_slice(simd, &from[width..])];
            let mut found = [S::u8s::splat(simd, self.usual); 2];
            for (base, row) in &self.rows {
                let row = S::u8s::block_splat(u8x16::load_array_ref(simd, row));
                for half in 0..2 {
                    let here = row.swizzle_dyn_within_blocks(pair[half] & 0x0f);
                    found[half] = (pair[half] & 0xf0).simd_eq(*base).select(here, found[half]);
                }
            }
            all |= found[0] | found[1];
            found[0].store_slice(&mut to[..width]);
            found[1].store_slice(&mut to[width..]);
        }
        all.reduce_max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_agree_with_the_table() {
        let map = ByteMap::new(|byte| if byte % 37 < 5 { byte % 10 } else { INVALID });
        let valid = (0..=255).filter(|&byte| map.get(byte) != INVALID).cycle();
        for set in InstructionSet::available() {
            for len in [1, 127, 128, 129, 191, 192, 193, 300] {
                let mut bytes: Vec<u8> = valid.clone().take(len).collect();
                let mut codes = vec![0; len];
                assert_eq!(map.translate(&bytes, &mut codes, set), Ok(()));
                assert!(bytes.iter().zip(&codes).all(|(&byte, &code)| map.get(byte) == code));
                for bad in (0..len).rev() {
                    bytes[bad] = 200;
                    assert_eq!(map.translate(&bytes, &mut codes, set), Err(bad));
                }
            }
        }
    }
}
