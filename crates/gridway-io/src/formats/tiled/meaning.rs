//! What each tile of a map means.

use std::collections::{BTreeMap, BTreeSet};

use gridway_core::numbers::NumberType;
use gridway_core::walls::Terrain;
use gridway_core::{Error, Message, Result};

use crate::options::WallOptions;
use crate::reading::Reading;

/// The bits of a tile's number. The four above them flip and turn it.
const NUMBER: u32 = (1 << 28) - 1;

/// Until [`Meaning::finish`]: the code of a cell that holds no tile.
pub(super) const EMPTY: u8 = 3;

pub(super) struct Meaning<'a> {
    options: &'a WallOptions,
    /// The code of each number that has one of its own, and whether a cell holds it.
    own: BTreeMap<u32, (u8, bool)>,
    /// The code of any other tile.
    other: u8,
    /// The tiles that have the property of walls, if one is named.
    walls: Option<BTreeSet<u32>>,
}

impl<'a> Meaning<'a> {
    pub fn new(options: &'a WallOptions, walls: Option<BTreeSet<u32>>) -> Result<Self> {
        options.refuse_symbols()?;
        let mut own: BTreeMap<_, _> =
            walls.iter().flatten().map(|&tile| (tile, (Terrain::Wall as u8, false))).collect();
        for (value, code) in named(options).chain(options.priced_values()) {
            if !(0.0..=f64::from(NUMBER)).contains(&value) || value.fract() != 0.0 {
                return Err(Error::argument(format!(
                    "{} names no tile: in a Tiled map, 0 is an empty cell, and tiles count from 1, flipped or not",
                    NumberType::F64.show(value)
                )));
            }
            own.insert(value as u32, (code, false));
        }
        let other =
            if walls.is_some() { Terrain::Open } else { options.legend.other().unwrap_or(Terrain::Wall) };
        Ok(Self { options, own, other: other as u8, walls })
    }

    pub fn code(&mut self, tile: u32) -> u8 {
        match tile & NUMBER {
            0 => EMPTY,
            number => self.own_code(number).unwrap_or(self.other),
        }
    }

    fn own_code(&mut self, number: u32) -> Option<u8> {
        let (code, is_held) = self.own.get_mut(&number)?;
        *is_held = true;
        Some(*code)
    }

    /// Gives the empty cells their meaning, and tells of names that have had no effect.
    pub fn finish(mut self, codes: &mut [u8], reading: &mut Reading<'_>) {
        let legend = &self.options.legend;
        if codes.contains(&EMPTY) {
            let own = self.own_code(0);
            let other = legend.other().filter(|_| self.walls.is_none()).unwrap_or(Terrain::Open);
            if own.is_none() && other == Terrain::Wall {
                let message =
                    Message::new("empty cells were not named as open, and so are walls; to open them, use ");
                reading.note(
                    message.setting("open", NumberType::F64.show_all(&[&[0.0], &*legend.open].concat())),
                );
            }
            let empty = own.unwrap_or(other as u8);
            codes.iter_mut().for_each(|code| *code = if *code == EMPTY { empty } else { *code });
        }
        let is_held = |number: &u32| self.own.get(number).is_some_and(|own| own.1);
        let numbers: Vec<u32> = named(self.options).map(|named| named.0 as u32).collect();
        if let Some(number) = numbers.first().filter(|_| !numbers.iter().any(is_held)) {
            reading.warn(format!(
                "tile {number} was named, but no cell holds it; a tile's number is its ID plus its tileset's firstgid"
            ));
        }
        if self.walls.as_ref().is_some_and(|walls| !walls.iter().any(is_held)) {
            let message = Message::default().setting("wall_property", "");
            reading.warn(message.text(" makes no wall: it is true of no tile in the cells that were read"));
        }
    }
}

fn named(options: &WallOptions) -> impl Iterator<Item = (f64, u8)> {
    options.legend.pairs().map(|(value, terrain)| (value, terrain as u8))
}
