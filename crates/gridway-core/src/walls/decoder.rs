//! Reads a grid of numbers as walls.

use std::sync::{Mutex, PoisonError};

use super::{Legend, Terrain};
use crate::numbers::{CodeTable, INVALID, NumberType, Raster, scan_runs};
use crate::window::Source;
use crate::{Cell, Error, Machine, Message, Note, Rect, Result, Shape, shell_word};

/// Tiled keeps a tile's number in this many bits, and its flips and turns in the four above them.
const TILE_BITS: u32 = 28;

/// While a window is read: the code of a flipped tile whose own number is named.
const FLIPPED: u8 = 3;

/// The least code for cells that have a cost of their own. No [`WallGrid`](super::WallGrid) takes such codes.
pub const FIRST_PRICED: u8 = 4;

/// A raster read as [`Terrain`] codes. Its nodata is solid, unless that is 0, 1 or named.
pub struct WallDecoder<'a, R> {
    /// The numbers.
    raster: R,
    /// What the user has named.
    legend: &'a Legend,
    /// Whether values can be priced.
    offers_prices: bool,
    /// The code of each number.
    table: CodeTable,
    /// The least [`FLIPPED`] value met so far, if the grid could hold any.
    flipped: Option<Mutex<f64>>,
}

impl<'a, R: Raster> WallDecoder<'a, R> {
    /// Reads a raster by a legend.
    pub fn new(raster: R, legend: &'a Legend, machine: Machine) -> Result<Self> {
        Self::with_prices(raster, legend, None, machine)
    }

    /// The same, where values can be priced: those that are have the codes given, whatever the legend says.
    pub fn with_prices(
        raster: R,
        legend: &'a Legend,
        priced: Option<&[(f64, u8)]>,
        machine: Machine,
    ) -> Result<Self> {
        legend.check()?;
        let offers_prices = priced.is_some();
        let priced = priced.unwrap_or_default();
        let declared = raster.declared();
        // Where every value has a meaning, a NaN would pass for open ground or for a wall.
        let gaps = (declared.has_gaps || legend.other().is_some()).then_some(f64::NAN);
        // In a plain grid of walls, a nodata of 0 or 1 is a tool's default. Among priced kinds of ground it is meant.
        let is_missing = |value: &f64| !priced.is_empty() || ![0.0, 1.0].contains(value);
        let nodata: Vec<f64> = declared.nodata.filter(is_missing).into_iter().chain(gaps).collect();
        let missing = nodata.iter().map(|&value| (value, Terrain::Solid));
        let terrains =
            legend.pairs().chain(missing).chain(legend.usual()).map(|(value, it)| (value, it as u8));
        let mut named: Vec<_> = priced.iter().copied().chain(terrains).collect();
        let count = named.len();
        if raster.number_type().size() >= 4 && raster.number_type() != NumberType::F32 {
            let differs = |pair: &(f64, Terrain)| legend.other().is_some_and(|other| other != pair.1);
            let priced = priced.iter().filter(|_| legend.other().is_some()).map(|pair| pair.0);
            let tiles = legend.pairs().filter(differs).map(|pair| pair.0).chain(priced);
            named.extend(tiles.flat_map(flips).map(|it| (it, FLIPPED)));
        }
        let flipped = (named.len() > count).then(|| Mutex::new(f64::NAN));
        let other = legend.other().map_or(INVALID, |terrain| terrain as u8);
        let table =
            CodeTable::new(named, other, &raster, machine.simd).with_nodata(&nodata, Terrain::Solid as u8);
        Ok(Self { raster, legend, offers_prices, table, flipped })
    }

    /// The warning that is due for the cells read so far.
    pub fn warning(&self) -> Option<Note> {
        let value = *self.flipped.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let tile = Some(value).filter(|it| !it.is_nan())?.rem_euclid(f64::from(1 << TILE_BITS));
        let cause = format!("the grid holds {value}, which in a Tiled layer is tile {tile}, flipped; ");
        if self.table.code(tile) >= FIRST_PRICED {
            return Some(Note::warning(Message::new(cause).then(way_to_price(&value.to_string(), false))));
        }
        let (name, named) = match self.legend.named(tile)? {
            Terrain::Wall => ("wall", &self.legend.wall),
            Terrain::Open => ("open", &self.legend.open),
            Terrain::Solid => ("solid", &self.legend.solid),
        };
        Some(Note::warning(
            Message::new(cause + "to count it, use ")
                .setting(name, NumberType::F64.show_all(&[named, &[value][..]].concat())),
        ))
    }

    /// Gives flipped tiles the meaning of any other value, and remembers one.
    fn settle_flipped(&self, area: Rect, codes: &mut [u8], least: &Mutex<f64>) -> Result<()> {
        let mut least = least.lock().unwrap_or_else(PoisonError::into_inner);
        scan_runs(&self.raster, area, codes, |_, values, codes| {
            for (index, code) in codes.iter_mut().enumerate().filter(|(_, code)| **code == FLIPPED) {
                *least = least.min(values.get(index));
                *code = self.legend.other().unwrap_or_default() as u8;
            }
        })
    }

    fn unnamed(&self, cell: Cell, value: f64) -> Result<Error> {
        let shown = self.raster.number_type().show(value);
        let message = Message::new(format!("cell {cell} holds {shown}, which is neither open nor a wall; "));
        let or_price = if self.offers_prices {
            Message::new(", or ").then(way_to_price(&shown, false))
        } else {
            Message::default()
        };
        if value == -1.0 && self.legend.is_empty() {
            let message = message.text("in a Tiled layer -1 is empty and all else is a tile: use ");
            return Ok(Error::input(message.setting("open", -1).then(or_price)));
        }
        let whole = self.raster.shape().rect();
        let mut holds = [false; 2];
        scan_runs(&self.raster, whole, &mut vec![(); whole.cells()], |_, values, run| {
            let usual = (0..run.len()).map(|index| values.get(index)).filter(|it| [0.0, 1.0].contains(it));
            usual.for_each(|value| holds[value as usize] = true);
        })?;
        let ways = self.legend.ways_to_name(&shown, |value| holds[value as usize]);
        Ok(Error::input(message.text("say what it is with ").then(ways).then(or_price)))
    }
}

/// The advice to give a value or a symbol a cost.
pub fn way_to_price(name: &str, is_symbol: bool) -> Message {
    let word = shell_word(name);
    let flag = format!("--cost{}{word}=COST", if word.starts_with('-') { '=' } else { ' ' });
    let key = if is_symbol { format!("{name:?}") } else { name.to_owned() };
    Message::new("price it with ").each(".cost()", &flag, &format!("costs={{{key}: COST}}"))
}

/// The values of a tile in each of its flips, as unsigned and as signed numbers.
fn flips(tile: f64) -> impl Iterator<Item = f64> {
    let is_tile = tile.fract() == 0.0 && (0.0..f64::from(1 << TILE_BITS)).contains(&tile);
    let flipped = (1..16u32).filter(move |_| is_tile).map(move |flags| flags << TILE_BITS | tile as u32);
    flipped.flat_map(|value| [f64::from(value), f64::from(value as i32)])
}

impl<R: Raster> Source<u8> for WallDecoder<'_, R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        if let Some((cell, value)) = self.table.read(&self.raster, area, out)? {
            return Err(self.unnamed(cell, value)?);
        }
        match &self.flipped {
            Some(least) if out.contains(&FLIPPED) => self.settle_flipped(area, out, least),
            _ => Ok(()),
        }
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}
