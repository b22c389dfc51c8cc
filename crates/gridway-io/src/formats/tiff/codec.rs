//! The ways in which a TIFF packs a chunk, each undone as a stream.

use std::io::{self, BufRead, Read};

use gridway_core::Result;
use weezl::{BitOrder, LzwStatus, decode};

use crate::formats::refused::unsupported;
use crate::formats::zstd::Zstd;
use crate::opened::DEFLATE_RATIO;
use crate::store::swap_bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Compression {
    pub fn from_code(code: u64) -> Result<Self> {
        let name = match code {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 | 34926 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax",
            6 | 7 => "JPEG",
            34712 => "JPEG 2000",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => &format!("code {code}"),
        };
        let fix = "convert it with `gdal_translate -co COMPRESS=DEFLATE FILE grid.tif`";
        Err(unsupported(&format!("{name} compression inside a TIFF"), fix))
    }

    /// No byte unpacks to more than this many.
    pub fn ratio(self) -> u64 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => DEFLATE_RATIO,
            Self::Lzw => 4096,
            Self::Zstd => 1 << 15,
        }
    }

    /// Whether a stream marks its end, and may have a checksum there.
    pub fn has_end(self) -> bool {
        matches!(self, Self::Deflate | Self::Zstd)
    }

    /// The bytes that it takes to unpack a stream which begins with `head` and gives `len` bytes. Only zstd needs
    /// many: as much as its frame's header says that it may look back, in a buffer that grows by doubling.
    pub fn memory(self, head: &[u8], len: u64) -> u64 {
        const IS_ONE_SEGMENT: u8 = 0x20;
        let window = match *head {
            _ if self != Self::Zstd => 0,
            [_, _, _, _, flags, window, ..] if flags & IS_ONE_SEGMENT == 0 => {
                (8 + u64::from(window & 7)) << (7 + (window >> 3))
            }
            _ => len,
        };
        window.min(len).saturating_mul(3)
    }

    pub fn unpack<'a>(self, packed: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::None => Box::new(packed),
            Self::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Self::PackBits => Box::new(PackBits { packed, left: 0, repeated: None }),
            Self::Zstd => Box::new(Zstd::new(packed)?),
            Self::Lzw => {
                let settings = decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
                Box::new(Lzw { packed, decoder: settings.with_yield_on_full_buffer(true).build() })
            }
        })
    }
}

struct Lzw<R> {
    packed: R,
    decoder: decode::Decoder,
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.packed.fill_buf()?, out);
            self.packed.consume(step.consumed_in);
            let is_over =
                matches!(step.status.map_err(io::Error::other)?, LzwStatus::Done) || step.consumed_in == 0;
            if step.consumed_out > 0 || is_over {
                return Ok(step.consumed_out);
            }
        }
    }
}

struct PackBits<R> {
    packed: R,
    /// What is left of the run.
    left: usize,
    repeated: Option<u8>,
}

impl<R: BufRead> Read for PackBits<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut byte = || {
            let mut byte = [0];
            self.packed.read_exact(&mut byte).map(|()| byte[0])
        };
        while self.left == 0 {
            (self.left, self.repeated) = match byte()? {
                count @ ..128 => (usize::from(count) + 1, None),
                128 => (0, None),
                count => (257 - usize::from(count), Some(byte()?)),
            };
        }
        let len = self.left.min(out.len());
        match self.repeated {
            Some(byte) => out[..len].fill(byte),
            None => self.packed.read_exact(&mut out[..len])?,
        }
        self.left -= len;
        Ok(len)
    }
}

/// Gives a byte to each number of fewer bits. The stored rows lie at the start of `rows`, each in whole bytes.
pub(super) fn widen(rows: &mut [u8], cols: usize, bits: usize) {
    if bits >= 8 {
        return;
    }
    let stored_len = (cols * bits).div_ceil(8);
    // From the end, so that no byte is overwritten before its last use.
    for row in (0..rows.len() / cols).rev() {
        for col in (0..cols).rev() {
            let (first, skipped) = (row * stored_len + col * bits / 8, col * bits % 8);
            let next = if skipped + bits > 8 { rows[first + 1] } else { 0 };
            rows[row * cols + col] =
                (u16::from_be_bytes([rows[first], next]) << skipped >> (16 - bits)) as u8;
        }
    }
}

/// What was done to the rows before they were packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predictor {
    None,
    /// Each number is the difference from the one before.
    Horizontal,
    /// The bytes of the numbers lie in planes, highest first, and each byte is a difference.
    Float,
}

impl Predictor {
    /// Brings whole rows to plain numbers of `size` bytes in this machine's order.
    pub fn undo(self, rows: &mut [u8], row_len: usize, size: usize, swapped: bool) {
        macro_rules! sum {
            ($row:expr, $type:ty) => {{
                let mut sum: $type = 0;
                for number in $row.as_chunks_mut().0 {
                    sum = sum.wrapping_add(<$type>::from_ne_bytes(*number));
                    *number = sum.to_ne_bytes();
                }
            }};
        }
        if swapped && self != Self::Float {
            swap_bytes(rows, size);
        }
        let mut planes = Vec::new();
        for row in rows.chunks_exact_mut(row_len) {
            match (self, size) {
                (Self::None, _) => return,
                (Self::Horizontal, 1) => sum!(row, u8),
                (Self::Horizontal, 2) => sum!(row, u16),
                (Self::Horizontal, 4) => sum!(row, u32),
                (Self::Horizontal, _) => sum!(row, u64),
                (Self::Float, _) => {
                    sum!(row, u8);
                    row.clone_into(&mut planes);
                    for (rank, plane) in planes.chunks_exact(row_len / size).enumerate() {
                        let index = if cfg!(target_endian = "big") { rank } else { size - 1 - rank };
                        row.chunks_exact_mut(size)
                            .zip(plane)
                            .for_each(|(number, &byte)| number[index] = byte);
                    }
                }
            }
        }
    }
}
