//! Deflate for tiles of numbers.
//!
//! zlib spends its time looking for matches, and a grid has just two that matter: a run, and the row
//! above. So only those are tried, 16 bytes at a time. The rest is Huffman coded, which shrinks the
//! high bytes of small numbers to a bit each.
//!
//! Against level 1 of zlib-rs, for 2,048 x 2,048 cells of arrows that drift to one corner: accumulation took
//! 27 ms for 73 and is 36% smaller, basins 7 ms for 9 and 15% smaller, and random arrows 7 ms for 17 and 54%
//! smaller. Steps, whose rows there repeat with a shift, are the loss: 26 ms for 15, and six times the size.

use std::ops::Range;

/// How many bytes are compared at a time. A row is a whole number of these.
const CHUNK: usize = 16;

/// The distance of a run: a whole number of numbers, whatever their type.
const RUN_DISTANCE: usize = 8;

const LONGEST_MATCH: usize = 256;

/// Four codes of this length and an unfinished byte fit in a word.
const LONGEST_CODE: u32 = 14;

const END: usize = 256;
const SYMBOLS: usize = 286;

/// Some bits, first in the lowest, and how many.
type Code = (u64, u32);

enum Token<'a> {
    Literals(&'a [u8; CHUNK]),
    Match { len: usize, is_above: bool },
}

/// Room for any tile of `len` bytes.
pub(super) fn bound(len: usize) -> usize {
    len * 2 + 256
}

/// Compresses rows of `row_len` bytes, at most 32,768, to a zlib stream. Returns its length.
pub(super) fn compress(tile: &[u8], row_len: usize, out: &mut [u8]) -> usize {
    let codes = huffman_codes(&sample_counts(tile, row_len));
    let run = distance_symbol(RUN_DISTANCE);
    let above = distance_symbol(row_len);
    let mut bits = Bits { out, len: 0, waiting: (0, 0) };

    // The zlib header, then that of a last block with its own codes.
    bits.put((0x0178, 16));
    [(0b101, 3), (SYMBOLS as u64 - 257, 5), (above.0 as u64, 5), (19 - 4, 4)]
        .into_iter()
        .for_each(|it| bits.put(it));
    // Each code length is written in four bits, and the three symbols that repeat one are not used.
    (0..19).for_each(|index| bits.put((if index < 3 { 0 } else { 4 }, 3)));
    let distance_lens = (0..=above.0).map(|symbol| u32::from(symbol == run.0 || symbol == above.0));
    codes.iter().map(|code| code.1).chain(distance_lens).for_each(|len| bits.put(reversed(len.into(), 4)));

    let distances = [join((0, 1), run.1), join((1, 1), above.1)];
    tokenize(tile, row_len, 0..tile.len(), |token| match token {
        Token::Literals(chunk) => {
            for four in chunk.as_chunks::<4>().0 {
                let code = |index: usize| codes[usize::from(four[index])];
                bits.put(join(join(code(0), code(1)), join(code(2), code(3))));
            }
        }
        Token::Match { len, is_above } => {
            let (symbol, extra) = length_symbol(len);
            bits.put(join(join(codes[symbol], extra), distances[usize::from(is_above)]));
        }
    });
    bits.put(codes[END]);
    bits.put((0, (8 - bits.waiting.1) % 8));
    bits.put((simd_adler32::adler32(&tile).swap_bytes().into(), 32));
    bits.len
}

#[inline(always)]
fn tokenize<'a>(tile: &'a [u8], row_len: usize, part: Range<usize>, mut emit: impl FnMut(Token<'a>)) {
    let mut at = part.start;
    while let Some(chunk) = tile[at..part.end].first_chunk() {
        let repeats = |at: usize, distance: usize| {
            at >= distance && tile[at - distance..][..CHUNK] == tile[at..][..CHUNK]
        };
        let is_run = repeats(at, RUN_DISTANCE);
        if is_run || repeats(at, row_len) {
            let distance = if is_run { RUN_DISTANCE } else { row_len };
            let most = LONGEST_MATCH.min(part.end - at);
            let len = (CHUNK..most).step_by(CHUNK).find(|len| !repeats(at + len, distance)).unwrap_or(most);
            emit(Token::Match { len, is_above: !is_run });
            at += len;
        } else {
            emit(Token::Literals(chunk));
            at += CHUNK;
        }
    }
}

/// How often each symbol occurs in some of the rows.
fn sample_counts(tile: &[u8], row_len: usize) -> [u32; SYMBOLS] {
    let mut counts = [0; SYMBOLS];
    for start in (0..tile.len()).step_by(row_len * 17) {
        tokenize(tile, row_len, start..start + row_len, |token| match token {
            Token::Literals(chunk) => chunk.iter().for_each(|&byte| counts[usize::from(byte)] += 1),
            Token::Match { len, .. } => counts[length_symbol(len).0] += 1,
        });
    }
    counts
}

/// A code for every symbol, even one that the sample missed.
fn huffman_codes(counts: &[u32; SYMBOLS]) -> [Code; SYMBOLS] {
    // Rare symbols are made less rare until no code is too long.
    let mut least = 1;
    let lens = loop {
        let lens = code_lengths(counts.map(|count| (count * 16).max(least)));
        if lens.iter().all(|&len| len <= LONGEST_CODE) {
            break lens;
        }
        least *= 8;
    };
    let mut codes = [(0, 0); SYMBOLS];
    let mut next = 0;
    for len in 1..=LONGEST_CODE {
        for (code, _) in codes.iter_mut().zip(lens).filter(|(_, own)| *own == len) {
            *code = reversed(next, len);
            next += 1;
        }
        next *= 2;
    }
    codes
}

/// Huffman's algorithm with two queues: the sorted leaves, and the joined nodes, which come out sorted.
fn code_lengths(counts: [u32; SYMBOLS]) -> [u32; SYMBOLS] {
    const NODES: usize = 2 * SYMBOLS - 1;
    let mut order: [usize; SYMBOLS] = std::array::from_fn(|symbol| symbol);
    order.sort_by_key(|&symbol| counts[symbol]);
    let mut weights = [0; NODES];
    let mut parents = [0; NODES];
    weights[..SYMBOLS].copy_from_slice(&order.map(|symbol| counts[symbol]));
    let mut leaf = 0;
    let mut joined = SYMBOLS;
    for node in (SYMBOLS..NODES).flat_map(|node| [node; 2]) {
        let takes_leaf = leaf < SYMBOLS && (joined == node || weights[leaf] <= weights[joined]);
        let lightest = if takes_leaf { &mut leaf } else { &mut joined };
        weights[node] += weights[*lightest];
        parents[*lightest] = node;
        *lightest += 1;
    }
    let mut depths = [0; NODES];
    let mut lens = [0; SYMBOLS];
    (0..NODES - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    order.iter().zip(depths).for_each(|(&symbol, depth)| lens[symbol] = depth);
    lens
}

/// Deflate writes a number as a symbol for its size and its `kept` next bits, then its other bits.
#[inline]
fn split(value: usize, kept: u32) -> (usize, Code) {
    let extra = value.ilog2() - kept;
    (((extra as usize) << kept) + (value >> extra), (value as u64 & ((1 << extra) - 1), extra))
}

#[inline]
fn length_symbol(len: usize) -> (usize, Code) {
    let (symbol, extra) = split(len - 3, 2);
    (257 + symbol, extra)
}

fn distance_symbol(distance: usize) -> (usize, Code) {
    split(distance - 1, 1)
}

fn reversed(bits: u64, len: u32) -> Code {
    (bits.reverse_bits() >> (64 - len), len)
}

#[inline(always)]
fn join(first: Code, second: Code) -> Code {
    (first.0 | second.0 << first.1, first.1 + second.1)
}

struct Bits<'a> {
    out: &'a mut [u8],
    len: usize,
    /// The bits of the unfinished byte.
    waiting: Code,
}

impl Bits<'_> {
    /// Stores a whole word each time, so that no branch depends on the data.
    #[inline(always)]
    fn put(&mut self, code: Code) {
        let (bits, count) = join(self.waiting, code);
        self.out[self.len..][..8].copy_from_slice(&bits.to_le_bytes());
        self.len += count as usize / 8;
        self.waiting = (bits >> (count & !7), count % 8);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn zlib_reads_every_tile_back() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        for case in 0..400 {
            let row_len = CHUNK * (1 + below(128));
            let rows = 1 + below(60);
            let mut tile: Vec<u8> = Vec::new();
            while tile.len() < row_len * rows {
                let kind = below(4);
                let skew = below(9);
                for _ in 0..below(600) {
                    let back = |distance| tile.len().checked_sub(distance).map_or(0, |index| tile[index]);
                    tile.push(match kind {
                        // The sample sees only zeros here, so that all other bytes get the longest codes.
                        _ if case % 8 == 0 => (tile.len() / row_len % 17 * below(256)) as u8,
                        0 => back(4),
                        1 => back(row_len),
                        _ => (below(256) >> skew) as u8,
                    });
                }
            }
            tile.truncate(row_len * rows);
            let mut packed = vec![0xaa; bound(tile.len())];
            let mut unpacked = Vec::new();
            let len = compress(&tile, row_len, &mut packed);
            let mut decoder = flate2::bufread::ZlibDecoder::new(&packed[..len]);
            decoder.read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == tile && decoder.total_in() == len as u64, "case {case}");
        }
    }

    #[test]
    fn codes_stay_short_however_skewed_the_counts() {
        let codes = huffman_codes(&std::array::from_fn(|symbol| if symbol < 16 { 1 << symbol } else { 0 }));
        assert_eq!(codes.iter().map(|code| 1 << (LONGEST_CODE - code.1)).sum::<u32>(), 1 << LONGEST_CODE);
    }

    #[test]
    fn a_flat_tile_shrinks_a_hundredfold() {
        let tile = [7, 1, 0, 0].repeat(1 << 16);
        assert!(compress(&tile, 1024, &mut vec![0; bound(tile.len())]) < tile.len() / 100);
    }
}
