//! What all images share: each pixel becomes a grey from 0 to 255, and each grey a kind of cell.

use gridway_core::numbers::INVALID;
use gridway_core::walls::{Terrain, WallGrid};
use gridway_core::{Error, Message, Result};

use crate::opened::Opened;
use crate::options::WallOptions;
use crate::reading::Reading;

/// Greys under half of white are walls.
const THRESHOLD: f64 = 128.0;

pub(super) type ReadImage = fn(Opened, Greys<'_>, &mut Reading<'_>) -> Result<WallGrid>;

/// How a ROS map reads its image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occupancy {
    pub free_below: f64,
    pub negate: bool,
    /// Whether a grey is the occupancy itself, in percent.
    pub is_raw: bool,
}

/// What decides the meaning of a grey.
#[derive(Clone, Copy)]
pub(super) struct Greys<'a> {
    pub options: &'a WallOptions,
    pub occupancy: Option<Occupancy>,
}

impl Greys<'_> {
    /// In a bitmap, the user names a pixel by its bit and not by its grey.
    pub fn shades(self, is_bitmap: bool, reading: &mut Reading<'_>) -> Result<Shades> {
        check(self.options, is_bitmap, reading)?;
        let codes = std::array::from_fn(|grey| {
            let value = if is_bitmap { f64::from(grey == 0) } else { grey as f64 };
            terrain(grey as f64, value, self.options, self.occupancy) as u8
        });
        Ok(Shades { codes, averages: self.occupancy.is_some() })
    }
}

fn check(
    WallOptions { legend, threshold }: &WallOptions,
    is_bitmap: bool,
    reading: &mut Reading<'_>,
) -> Result<()> {
    if let Some(threshold) = threshold {
        let message = Message::default().setting("threshold", threshold);
        if !(0.0..=256.0).contains(threshold) {
            return Err(Error::argument(
                message.text(" is no grey; greys run from 0 (black) to 255 (white)"),
            ));
        } else if legend.wall.is_empty() != legend.open.is_empty() {
            let other = if legend.wall.is_empty() { "open" } else { "wall" };
            return Err(Error::argument(
                message.text(" and ").setting(other, "").text(" each decide every pixel; give one"),
            ));
        } else if *threshold > 0.0 && *threshold < 1.0 {
            reading.note(message.text(" makes walls of pure black alone: greys run from 0 to 255"));
        }
    }
    let (most, meaning) = if is_bitmap {
        (1.0, "a PBM holds 1 (black) and 0 (white)")
    } else {
        (255.0, "an image holds greys from 0 (black) to 255 (white)")
    };
    for (name, values) in [("wall", &legend.wall), ("open", &legend.open), ("solid", &legend.solid)] {
        if let Some(value) =
            values.iter().find(|value| !(0.0..=most).contains(*value) || value.fract() != 0.0)
        {
            return Err(Error::argument(
                Message::default().setting(name, value).text(format!(" names no pixel: {meaning}")),
            ));
        } else if !is_bitmap && *values == [1.0] {
            reading.note(
                Message::default()
                    .setting(name, 1)
                    .text(format!(" names a grey that is nearly black: {meaning}")),
            );
        }
    }
    Ok(())
}

/// What a grey means. `value` is the number by which the user names it.
fn terrain(grey: f64, value: f64, options: &WallOptions, occupancy: Option<Occupancy>) -> Terrain {
    let legend = &options.legend;
    let light = if occupancy.is_some_and(|it| it.negate) { 255.0 - grey } else { grey };
    let is_open = match (options.threshold, occupancy) {
        _ if legend.solid.contains(&value) => return Terrain::Solid,
        _ if legend.wall.contains(&value) => false,
        _ if legend.open.contains(&value) => true,
        _ if legend.wall.is_empty() != legend.open.is_empty() => legend.open.is_empty(),
        (None, Some(it)) if it.is_raw => grey / 100.0 < it.free_below,
        (None, Some(it)) => (255.0 - light) / 255.0 < it.free_below,
        (threshold, _) => light >= threshold.unwrap_or(THRESHOLD),
    };
    if is_open { Terrain::Open } else { Terrain::Wall }
}

/// The cell code of each grey.
pub(super) struct Shades {
    codes: [u8; 256],
    /// Whether a colour's grey is the mean of its parts, as in ROS, and not its brightness to the eye.
    averages: bool,
}

impl Shades {
    /// The code of a pixel of grey or colour, with or without alpha. It is laid over white.
    #[inline]
    pub fn code(&self, pixel: &[u8]) -> u8 {
        let part = |index: usize| u32::from(pixel[index]);
        let grey = match pixel.len() {
            ..3 => part(0),
            _ if self.averages => (part(0) + part(1) + part(2) + 1) / 3,
            _ => (299 * part(0) + 587 * part(1) + 114 * part(2) + 500) / 1000,
        };
        let alpha = if pixel.len().is_multiple_of(2) { part(pixel.len() - 1) } else { 255 };
        self.codes[((grey * alpha + 255 * (255 - alpha) + 127) / 255) as usize]
    }
}

/// A sample on the scale from 0 to 255.
pub(super) fn scale(sample: u32, white: u32) -> u8 {
    ((sample * 510 + white) / (2 * white)) as u8
}

/// Turns rows of packed samples, of 1 to 8 bits, into cell codes a byte at a time.
pub(super) struct Unpacker {
    table: [[u8; 8]; 256],
    per_byte: usize,
}

impl Unpacker {
    /// `code` gives `None` for a sample that means nothing.
    pub fn new(bits: usize, code: impl Fn(u8) -> Option<u8>) -> Self {
        let sample = |byte: usize, index: usize| (byte << (index * bits % 8)) as u8 >> (8 - bits);
        let table = std::array::from_fn(|byte| {
            std::array::from_fn(|index| code(sample(byte, index)).unwrap_or(INVALID))
        });
        Self { table, per_byte: 8 / bits }
    }

    /// Puts the first `len` codes in `codes`. Returns false if a sample means nothing.
    pub fn unpack(&self, bytes: &[u8], len: usize, codes: &mut Vec<u8>) -> bool {
        codes.resize(bytes.len() * self.per_byte + 8, 0);
        for (index, &byte) in bytes.iter().enumerate() {
            codes[index * self.per_byte..][..8].copy_from_slice(&self.table[usize::from(byte)]);
        }
        codes.truncate(len);
        codes.iter().fold(0, |all, code| all | code) != INVALID
    }
}
