//! A length as a user types it.

use std::fmt;
use std::str::FromStr;

use crate::quantity::{Dimension, Quantity, Unit};
use crate::{Error, Result};

/// A length with its unit, parsed from text such as `150m`, `2km` or `10cells`. It is finite and not negative.
///
/// The units are `mm`, `cm`, `m`, `km`, `ft` and `cells`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(Quantity);

static LENGTHS: Dimension = Dimension {
    name: "length",
    examples: "150m, 2km or 10cells",
    usual_unit: "m",
    units: &[
        Unit { names: &["mm"], size: Some((1.0, 1000.0)) },
        Unit { names: &["cm"], size: Some((1.0, 100.0)) },
        Unit { names: &["m", "metre", "metres", "meter", "meters"], size: Some((1.0, 1.0)) },
        Unit { names: &["km"], size: Some((1000.0, 1.0)) },
        Unit { names: &["ft", "foot", "feet"], size: Some((3048.0, 10_000.0)) },
        Unit::CELLS,
    ],
};

impl Length {
    /// The length in metres, or `None` if it counts cells.
    pub fn metres(self) -> Option<f64> {
        self.0.in_base_unit()
    }

    /// The length in cells, or `None` if it is in another unit.
    pub fn cells(self) -> Option<f64> {
        self.0.cells()
    }

    #[doc(hidden)]
    pub const fn of_cells(cells: f64) -> Self {
        Self(Quantity::of_cells(cells))
    }
}

/// A sum of lengths to 12 digits, without the noise that rounding has left in the rest.
pub fn tidy(length: f64) -> f64 {
    format!("{length:.11e}").parse().unwrap_or(length)
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        LENGTHS.parse(text).map(Self)
    }
}

/// In the unit that it was given in, as text that parses back.
impl fmt::Display for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_in_metres_or_in_cells() {
        for (text, metres) in [
            ("150m", 150.0),
            (" 2 KM ", 2000.0),
            ("35cm", 0.35),
            ("250mm", 0.25),
            ("10ft", 3.048),
            ("1e3m", 1000.0),
            ("-0m", 0.0),
        ] {
            let length: Length = text.parse().unwrap();
            assert_eq!((length.metres(), length.cells()), (Some(metres), None), "{text}");
            assert_eq!(length.to_string().parse::<Length>().unwrap(), length);
        }
        let length: Length = "1 cell".parse().unwrap();
        assert_eq!((length.metres(), length.cells(), &*length.to_string()), (None, Some(1.0), "1cells"));
    }

    #[test]
    fn what_is_no_length_is_told_the_fix() {
        for (text, fix) in [
            ("0.25", "as in 0.25m or 0.25cells"),
            ("-1m", "0 or more"),
            ("NaN m", "finite"),
            ("1e308km", "finite"),
            ("nanm", "a number and its unit"),
            ("", "a number and its unit"),
            ("100km2", "mm, cm, m, km, ft, cells"),
            ("0,25m", "with a point"),
            ("3µm", "mm, cm, m, km, ft, cells"),
        ] {
            let error = text.parse::<Length>().unwrap_err().to_string();
            assert!(error.contains(fix), "{error}");
        }
    }
}
