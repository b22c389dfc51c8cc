//! An area as a user types it.

use std::fmt;
use std::str::FromStr;

use crate::quantity::{Dimension, Quantity, Unit};
use crate::{Error, Result};

/// An area with its unit, parsed from text such as `100km2` or `500cells`. It is finite and not negative.
///
/// The units are `m2`, `ha`, `km2`, `mi2` and `cells`. The default is `500cells`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(Quantity);

static AREAS: Dimension = Dimension {
    name: "area",
    examples: "100km2 or 500cells",
    usual_unit: "km2",
    units: &[
        Unit { names: &["m2", "m²", "m^2"], size: Some((1.0, 1e6)) },
        Unit { names: &["ha"], size: Some((1.0, 100.0)) },
        Unit { names: &["km2", "km²", "km^2", "sqkm"], size: Some((1.0, 1.0)) },
        Unit { names: &["mi2", "mi²", "mi^2", "sqmi"], size: Some((2.589_988_110_336, 1.0)) },
        Unit::CELLS,
    ],
};

impl Area {
    /// The area in km², or `None` if it counts cells.
    pub fn km2(self) -> Option<f64> {
        self.0.in_base_unit()
    }

    /// The area in cells, or `None` if it is in another unit.
    pub fn cells(self) -> Option<f64> {
        self.0.cells()
    }
}

impl Default for Area {
    fn default() -> Self {
        Self(Quantity::of_cells(500.0))
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        AREAS.parse(text).map(Self)
    }
}

/// In the unit that it was given in, as text that parses back.
impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_are_in_square_kilometres_or_in_cells() {
        for (text, km2) in
            [("100km2", 100.0), (" 2.5 KM² ", 2.5), ("50ha", 0.5), ("1e5m2", 0.1), ("1e2 km^2", 100.0)]
        {
            let area: Area = text.parse().unwrap();
            assert_eq!((area.km2(), area.cells()), (Some(km2), None), "{text}");
            assert_eq!(area.to_string().parse::<Area>().unwrap(), area);
        }
        assert_eq!("500 cells".parse::<Area>().unwrap(), Area::default());
    }

    #[test]
    fn what_is_no_area_is_told_the_fix() {
        for (text, fix) in [
            ("100", "as in 100km2 or 100cells"),
            ("100km", "m2, ha, km2"),
            ("0,5km2", "with a point"),
            ("-1ha", "0 or"),
        ] {
            let error = text.parse::<Area>().unwrap_err().to_string();
            assert!(error.contains(fix), "{error}");
        }
    }
}
