//! A number with its unit, as a user types it.

use std::fmt;

use crate::{Error, Result};

/// Length or area.
pub(crate) struct Dimension {
    pub name: &'static str,
    pub examples: &'static str,
    /// What a bare number most likely meant, besides cells.
    pub usual_unit: &'static str,
    pub units: &'static [Unit],
}

#[derive(Debug, PartialEq)]
pub(crate) struct Unit {
    /// The first is the one that is shown.
    pub names: &'static [&'static str],
    /// Its size in the dimension's base unit as a fraction, since 35 * 0.01 is not 0.35. Cells have none.
    pub size: Option<(f64, f64)>,
}

impl Unit {
    pub const CELLS: Self = Self { names: &["cells", "cell"], size: None };
}

/// It is finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quantity {
    amount: f64,
    unit: &'static Unit,
}

impl Quantity {
    pub const fn of_cells(amount: f64) -> Self {
        Self { amount, unit: &Unit::CELLS }
    }

    pub fn in_base_unit(self) -> Option<f64> {
        self.unit.size.map(|(times, over)| self.amount * times / over)
    }

    pub fn cells(self) -> Option<f64> {
        self.unit.size.is_none().then_some(self.amount)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.amount, self.unit.names[0])
    }
}

impl Dimension {
    pub fn parse(&self, text: &str) -> Result<Quantity> {
        let Self { name: dimension, examples, usual_unit, units } = *self;
        let text = text.trim();
        let refuse = |fix: String| Err(Error::argument(format!("{text:?} is no {dimension}; {fix}")));
        // A unit may end in a square, and a number may have an exponent.
        let squareless = ["²", "^2", "2"].into_iter().find_map(|square| text.strip_suffix(square));
        let is_unit = |rest: &&str| rest.ends_with(|last: char| last.is_alphabetic() && last != 'e');
        let number = squareless.filter(is_unit).unwrap_or(text).trim_end_matches(char::is_alphabetic);
        let name = &text[number.len()..];
        let number = number.trim_end();
        let Ok(amount) = number.parse::<f64>() else {
            return refuse(match number.contains(',') {
                true => format!(
                    "write decimals with a point, and leave thousands unparted, as in 0.25{usual_unit} or \
                     1500{usual_unit}"
                ),
                false => format!("give a number and its unit, such as {examples}"),
            });
        };
        if amount < 0.0 || !(amount * 1e4).is_finite() {
            return refuse(format!("give a finite number of 0 or more, such as {examples}"));
        }
        match units.iter().find(|unit| unit.names.iter().any(|known| known.eq_ignore_ascii_case(name))) {
            Some(unit) => Ok(Quantity { amount: amount.abs(), unit }),
            None if name.is_empty() => {
                refuse(format!("add its unit, as in {number}{usual_unit} or {number}cells"))
            }
            None => refuse(format!(
                "the units are {}",
                Vec::from_iter(units.iter().map(|it| it.names[0])).join(", ")
            )),
        }
    }
}
