//! What all images share: each pixel becomes a grey from 0 to 255, and each grey a kind of cell.

use std::cell::Cell;

use gridway_core::numbers::INVALID;
use gridway_core::walls::Terrain;
use gridway_core::{Error, Message, Note, Result};

use crate::opened::Opened;
use crate::options::WallOptions;
use crate::reading::Reading;
use crate::wall_codes::WallCodes;

/// Greys under half of white are walls.
const THRESHOLD: f64 = 128.0;

/// The grey in which ROS saves unknown space.
const UNKNOWN: f64 = 205.0;

/// Until [`Shades::settle`]: the code of that grey, where a map's thresholds make it free and the user has not
/// said what it is.
const OPEN_BY_THRESHOLD: u8 = 3;

pub(super) type ReadImage = fn(Opened, Greys<'_>, &mut Reading<'_>) -> Result<WallCodes>;

/// How a ROS map reads its image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occupancy {
    pub free_up_to: f64,
    pub occupied_from: f64,
    pub negate: bool,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Between the thresholds, a cell is unknown.
    Trinary,
    /// There it is partly occupied.
    Scale,
    /// A grey is the occupancy itself, in percent.
    Raw,
}

impl Occupancy {
    /// `None` for unknown space. Nav2 compares in 32 bits, so a threshold holds to that many.
    fn is_free(self, grey: f64) -> Option<bool> {
        let occupancy = match self.mode {
            Mode::Raw if grey > 100.0 => return None,
            Mode::Raw => grey / 100.0,
            _ if self.negate => grey / 255.0,
            _ => (255.0 - grey) / 255.0,
        };
        let is_free = occupancy <= self.free_up_to + 1e-7;
        (is_free || occupancy >= self.occupied_from - 1e-7 || self.mode != Mode::Trinary).then_some(is_free)
    }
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
            self.code(grey as f64, value)
        });
        let is_clear_unknown =
            self.occupancy.map_or(self.options.unknown.is_some(), |it| it.mode != Mode::Raw);
        let clear = is_clear_unknown.then_some(self.unknown() as u8);
        let unsaid = self.chosen_unknown().unwrap_or(Terrain::Open);
        Ok(Shades { codes, clear, unsaid, averages: self.occupancy.is_some(), met_unknown: Cell::new(false) })
    }

    pub fn names(self, grey: u8) -> bool {
        self.options.gives_value(grey.into())
    }

    fn chosen_unknown(self) -> Option<Terrain> {
        self.options.unknown.or(self.options.default_unknown.filter(|_| self.occupancy.is_some()))
    }

    fn unknown(self) -> Terrain {
        self.chosen_unknown().unwrap_or(Terrain::Wall)
    }

    /// What a grey means. `value` is the number by which the user names it.
    fn code(self, grey: f64, value: f64) -> u8 {
        if let Some(code) = self.options.priced_value(value) {
            return code;
        }
        let WallOptions { legend, threshold, unknown, .. } = self.options;
        let negate = self.occupancy.is_some_and(|it| it.negate);
        let is_usual_unknown =
            grey == UNKNOWN && !negate && self.occupancy.is_none_or(|it| it.mode == Mode::Trinary);
        let is_free = match (threshold, self.occupancy) {
            (None, Some(occupancy)) => occupancy.is_free(grey),
            _ => Some(if negate { 255.0 - grey } else { grey } >= threshold.unwrap_or(THRESHOLD)),
        };
        let as_unknown = self.chosen_unknown().filter(|_| is_usual_unknown || is_free.is_none());
        if as_unknown.is_some() && unknown.is_none() && is_free == Some(true) && legend.named(value).is_none()
        {
            return OPEN_BY_THRESHOLD;
        }
        let terrain = match (legend.named(value).or(as_unknown).or(legend.other()), is_free) {
            (Some(terrain), _) => terrain,
            (None, Some(true)) if is_usual_unknown && threshold.is_none() && self.occupancy.is_some() => {
                return OPEN_BY_THRESHOLD;
            }
            (None, Some(true)) => Terrain::Open,
            (None, _) => Terrain::Wall,
        };
        terrain as u8
    }
}

fn check(options: &WallOptions, is_bitmap: bool, reading: &mut Reading<'_>) -> Result<()> {
    options.refuse_symbols()?;
    let WallOptions { legend, threshold, .. } = options;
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
    let is_no_pixel = |value: &f64| !(0.0..=most).contains(value) || value.fract() != 0.0;
    if let Some(value) = options.priced_values().map(|priced| priced.0).find(is_no_pixel) {
        return Err(Error::argument(format!("the value {value} is priced, but names no pixel: {meaning}")));
    }
    for (name, values) in [("wall", &legend.wall), ("open", &legend.open), ("solid", &legend.solid)] {
        if let Some(value) = values.iter().find(|value| is_no_pixel(value)) {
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

/// The cell code of each grey.
pub(super) struct Shades {
    codes: [u8; 256],
    /// The code of a pixel that is not opaque, where that means unknown space.
    clear: Option<u8>,
    /// What [`OPEN_BY_THRESHOLD`] becomes.
    unsaid: Terrain,
    met_unknown: Cell<bool>,
    /// Whether a colour's grey is the mean of its parts, as in ROS, and not its brightness to the eye.
    averages: bool,
}

impl Shades {
    /// The code of a pixel of grey or colour, with or without alpha. It is laid over white, unless it is of a map.
    #[inline]
    pub fn code(&self, pixel: &[u8]) -> u8 {
        let part = |index: usize| u32::from(pixel[index]);
        let grey = match pixel.len() {
            ..3 => part(0),
            _ if self.averages => (part(0) + part(1) + part(2) + 1) / 3,
            _ => (299 * part(0) + 587 * part(1) + 114 * part(2) + 500) / 1000,
        };
        let alpha = if pixel.len().is_multiple_of(2) { part(pixel.len() - 1) } else { 255 };
        let over_white = || self.codes[((grey * alpha + 255 * (255 - alpha) + 127) / 255) as usize];
        self.clear.filter(|_| alpha < 255).unwrap_or_else(over_white)
    }

    /// Makes final codes of what [`code`](Self::code) gave.
    pub fn settle<'a>(&self, codes: &'a mut [u8]) -> &'a [u8] {
        if self.codes[UNKNOWN as usize] == OPEN_BY_THRESHOLD && codes.contains(&OPEN_BY_THRESHOLD) {
            self.met_unknown.set(true);
            let unsaid = self.unsaid as u8;
            codes.iter_mut().for_each(|code| *code = if *code == OPEN_BY_THRESHOLD { unsaid } else { *code });
        }
        codes
    }

    /// The note that is due for the pixels settled so far.
    pub fn note(&self) -> Option<Note> {
        self.met_unknown.get().then(|| {
            if self.unsaid != Terrain::Open {
                let cause = "grey 205 was read as unknown space, though the thresholds make it free; to enter it, use ";
                return Note::new(Message::new(cause).setting("unknown", "open"));
            }
            let message = Message::new(
                "the map's free_thresh makes unknown space (grey 205) open; to keep out of it, use ",
            );
            Note::new(
                message
                    .setting("unknown", "solid")
                    .text(", or to count it as walls, ")
                    .setting("unknown", "wall"),
            )
        })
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
        codes.iter().fold(0, |all, code| all | code) != INVALID || !codes.contains(&INVALID)
    }
}
