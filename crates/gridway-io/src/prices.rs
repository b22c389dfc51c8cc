//! The values and symbols that the user has given a cost, and the codes that their cells get.

use std::fmt;

use gridway_core::numbers::NumberType;
use gridway_core::walls::{FIRST_PRICED, Terrain};
use gridway_core::{Error, Message, Result};

use crate::options::WallOptions;

/// The most values and symbols that can be priced. Each needs a code of one byte.
pub const MAX_PRICED: usize = 240;

/// Something that has a cost of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priced {
    /// A number, a digit, a grey or a tile.
    Value(f64),
    /// A symbol of a text. A digit stands for its value.
    Symbol(char),
}

impl Priced {
    fn value(self) -> Option<f64> {
        match self {
            Self::Value(value) => Some(value),
            Self::Symbol(symbol) => symbol.to_digit(10).map(f64::from),
        }
    }

    fn symbol(self) -> Option<char> {
        match self {
            Self::Symbol(symbol) if !symbol.is_ascii_digit() => Some(symbol),
            _ => None,
        }
    }
}

impl fmt::Display for Priced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => write!(formatter, "the value {}", NumberType::F64.show(*value)),
            Self::Symbol(symbol) => write!(formatter, "the symbol {symbol:?}"),
        }
    }
}

impl WallOptions {
    fn price_codes(&self) -> impl Iterator<Item = (Priced, u8)> {
        self.priced.iter().copied().zip(FIRST_PRICED..=u8::MAX)
    }

    /// Each priced value, with the code of its cells.
    pub(crate) fn priced_values(&self) -> impl Iterator<Item = (f64, u8)> {
        self.price_codes().filter_map(|(priced, code)| Some((priced.value()?, code)))
    }

    /// Each priced symbol but the digits, with the code of its cells.
    pub(crate) fn priced_symbols(&self) -> impl Iterator<Item = (char, u8)> {
        self.price_codes().filter_map(|(priced, code)| Some((priced.symbol()?, code)))
    }

    /// The code of a value, if it is priced.
    pub(crate) fn priced_value(&self, value: f64) -> Option<u8> {
        self.priced_values().find(|it| it.0 == value || (it.0.is_nan() && value.is_nan())).map(|it| it.1)
    }

    /// The code of a symbol, if it is priced as a symbol.
    pub(crate) fn priced_symbol(&self, symbol: char) -> Option<u8> {
        self.priced_symbols().find(|it| it.0 == symbol).map(|it| it.1)
    }

    /// Whether advice on a cell that has no meaning should offer to price it.
    pub(crate) fn offers_prices(&self) -> bool {
        self.can_price || !self.priced.is_empty()
    }

    pub(crate) fn check_prices(&self) -> Result<()> {
        if self.priced.len() > MAX_PRICED {
            let cause = format!(
                "{} values and symbols are priced, but at most {MAX_PRICED} can be",
                self.priced.len()
            );
            return Err(Error::argument(cause + "; give a grid that holds the costs themselves"));
        }
        for (priced, code) in self.price_codes() {
            let (first_code, terrain) = match (priced.value(), priced.symbol()) {
                (Some(value), _) => (self.priced_value(value), self.legend.named(value)),
                (_, symbol) => {
                    (symbol.and_then(|it| self.priced_symbol(it)), symbol.and_then(|it| self.named(it)))
                }
            };
            let setting = match terrain {
                _ if first_code != Some(code) => {
                    return Err(Error::argument(format!("{priced} is priced twice; give it one cost")));
                }
                Some(Terrain::Wall) => "wall",
                Some(Terrain::Solid) => "solid",
                Some(Terrain::Open) | None => continue,
            };
            let message =
                Message::new(format!("{priced} is priced, and is also named by ")).setting(setting, "");
            return Err(Error::argument(message.text("; give it one meaning")));
        }
        Ok(())
    }
}
