//! A length as a user types it.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A length with its unit, parsed from text such as `150m`, `2km` or `10cells`. It is finite and not negative.
///
/// The units are `mm`, `cm`, `m`, `km`, `ft` and `cells`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    amount: f64,
    unit: &'static Unit,
}

#[derive(Debug, PartialEq)]
struct Unit {
    /// The first is the one that is shown.
    names: &'static [&'static str],
    /// Its size in metres as a fraction, since 35 * 0.01 is not 0.35. Cells have none.
    metres: Option<(f64, f64)>,
}

static UNITS: [Unit; 6] = [
    Unit { names: &["mm"], metres: Some((1.0, 1000.0)) },
    Unit { names: &["cm"], metres: Some((1.0, 100.0)) },
    Unit { names: &["m", "metre", "metres", "meter", "meters"], metres: Some((1.0, 1.0)) },
    Unit { names: &["km"], metres: Some((1000.0, 1.0)) },
    Unit { names: &["ft", "foot", "feet"], metres: Some((3048.0, 10_000.0)) },
    Unit { names: &["cells", "cell"], metres: None },
];

impl Length {
    /// The length in metres, or `None` if it counts cells.
    pub fn metres(self) -> Option<f64> {
        self.unit.metres.map(|(times, over)| self.amount * times / over)
    }

    /// The length in cells, or `None` if it is in another unit.
    pub fn cells(self) -> Option<f64> {
        self.unit.metres.is_none().then_some(self.amount)
    }
}

/// A sum of lengths to 12 digits, without the noise that rounding has left in the rest.
pub fn tidy(length: f64) -> f64 {
    format!("{length:.11e}").parse().unwrap_or(length)
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let refuse = |fix: &str| Err(Error::argument(format!("{text:?} is no length; {fix}")));
        let number = text.trim_end_matches(char::is_alphabetic);
        let name = &text[number.len()..];
        let number = number.trim_end();
        let Ok(amount) = number.parse::<f64>() else {
            return refuse(if number.contains(',') {
                "write decimals with a point, and leave thousands unparted, as in 0.25m or 1500m"
            } else {
                "give a number and its unit, such as 150m, 2km or 10cells"
            });
        };
        if amount < 0.0 || !(amount * 1e4).is_finite() {
            return refuse("give a finite number of 0 or more, such as 150m, 2km or 10cells");
        }
        match UNITS.iter().find(|unit| unit.names.iter().any(|known| known.eq_ignore_ascii_case(name))) {
            Some(unit) => Ok(Self { amount: amount.abs(), unit }),
            None if name.is_empty() => refuse(&format!("add its unit, as in {number}m or {number}cells")),
            None => refuse(&format!("the units are {}", UNITS.each_ref().map(|it| it.names[0]).join(", "))),
        }
    }
}

/// In the unit that it was given in, as text that parses back.
impl fmt::Display for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.amount, self.unit.names[0])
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
            ("100km2", "a number and its unit"),
            ("0,25m", "with a point"),
            ("3µm", "mm, cm, m, km, ft, cells"),
        ] {
            let error = text.parse::<Length>().unwrap_err().to_string();
            assert!(error.contains(fix), "{error}");
        }
    }
}
