//! The ways in which tools write directions as numbers.

use std::fmt;
use std::str::FromStr;

use super::{ARROWS, Arrow, STOP, VOID};
use crate::numbers::{CodeTable, INVALID, Raster};
use crate::{Error, InstructionSet, Message, Result};

/// A way to write directions as numbers. Later releases may add encodings.
///
/// The values of a grid cannot tell these apart, so gridway never guesses.
///
/// ```
/// use gridway::Encoding;
///
/// assert_eq!("ldd".parse::<Encoding>().unwrap(), Encoding::Ldd);
/// assert_eq!(Encoding::default().to_string(), "esri");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// ArcGIS, HydroSHEDS and pysheds: powers of two, clockwise from east.
    #[default]
    Esri,
    /// MERIT Hydro and pyflwdir: as `Esri`, and 255 is a pit.
    Merit,
    /// WhiteboxTools: powers of two, clockwise from north-east.
    Whitebox,
    /// PCRaster and Wflow: the digits of a numeric keypad.
    Ldd,
    /// TauDEM: 1 to 8, anticlockwise from east.
    Taudem,
    /// GRASS: 1 to 8, anticlockwise from north-east. A negative code is the same arrow.
    Grass,
    /// RichDEM: 1 to 8, clockwise from west.
    Richdem,
    /// ArcGIS cost back links: 1 to 8, clockwise from east.
    Backlink,
    /// InVEST and overflow: 0 to 7, anticlockwise from east.
    Pygeoprocessing,
    /// Degrees, anticlockwise from east, which is 360.
    Degree,
}

/// Every encoding, in the order in which ties between suggestions are broken.
pub const ENCODINGS: [Encoding; 10] = {
    use Encoding::*;
    [Esri, Merit, Whitebox, Ldd, Taudem, Grass, Richdem, Backlink, Pygeoprocessing, Degree]
};

/// The numbers that one encoding uses.
struct Numbers {
    /// Its name on the command line.
    name: &'static str,
    /// The number of each arrow, clockwise from east.
    arrows: [i32; 8],
    /// The numbers of a stop. The first is the one written.
    stops: &'static [i32],
    /// The numbers of a void cell. The first is the one written.
    voids: &'static [i32],
}

fn numbers(encoding: Encoding) -> Numbers {
    let (name, arrows, stops, voids): (_, _, &[i32], &[i32]) = match encoding {
        Encoding::Esri => ("esri", [1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, -2], &[247, -9]),
        Encoding::Merit => ("merit", [1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, 255], &[247, -9]),
        Encoding::Whitebox => ("whitebox", [2, 4, 8, 16, 32, 64, 128, 1], &[0], &[-32768]),
        Encoding::Ldd => ("ldd", [6, 3, 2, 1, 4, 7, 8, 9], &[5], &[255]),
        Encoding::Taudem => ("taudem", [1, 8, 7, 6, 5, 4, 3, 2], &[], &[-32768]),
        Encoding::Grass => ("grass", [8, 7, 6, 5, 4, 3, 2, 1], &[0], &[]),
        Encoding::Richdem => ("richdem", [5, 6, 7, 8, 1, 2, 3, 4], &[0], &[255]),
        Encoding::Backlink => ("backlink", [1, 2, 3, 4, 5, 6, 7, 8], &[0], &[]),
        Encoding::Pygeoprocessing => ("pygeoprocessing", [0, 7, 6, 5, 4, 3, 2, 1], &[8], &[9, 128]),
        Encoding::Degree => ("degree", [360, 315, 270, 225, 180, 135, 90, 45], &[0], &[]),
    };
    Numbers { name, arrows, stops, voids }
}

/// What a raster's values mean. `nodata` overrides its own, and wins over any other meaning.
pub(super) fn code_table(
    raster: &dyn Raster,
    encoding: Encoding,
    nodata: Option<f64>,
    set: InstructionSet,
) -> CodeTable {
    let Numbers { arrows, stops, voids, .. } = numbers(encoding);
    let mut listed: Vec<(i32, u8)> = arrows.into_iter().zip(0..).collect();
    if encoding == Encoding::Grass {
        listed.extend(arrows.into_iter().map(|value| -value).zip(0..));
    }
    listed.extend(stops.iter().map(|&value| (value, STOP)));
    listed.extend(voids.iter().map(|&value| (value, VOID)));
    let missing = nodata.or(raster.nodata()).into_iter().chain([f64::NAN]).map(|value| (value, VOID));
    let named = missing.chain(listed.into_iter().map(|(value, code)| (f64::from(value), code))).collect();
    CodeTable::new(named, INVALID, raster.number_type(), set)
}

/// The number that an encoding writes for a kind of cell. Some have none for a stop or a void cell.
pub fn encode(encoding: Encoding, arrow: Arrow) -> Result<i32> {
    let Numbers { arrows, stops, voids, .. } = numbers(encoding);
    let (value, what) = match arrow {
        Arrow::Stop => (stops.first(), "a stop"),
        Arrow::Void => (voids.first(), "a void cell"),
        arrow => (arrows.get(arrow as usize), "an arrow"),
    };
    value.copied().ok_or_else(|| {
        let cause = format!("the grid holds {what}, for which the {encoding} encoding has no code; use ");
        Error::argument(Message::new(cause).setting("encoding", Encoding::Esri))
    })
}

/// Whether everything that an encoding writes fits in a byte.
pub fn encodes_in_bytes(encoding: Encoding) -> bool {
    ARROWS.iter().filter_map(|&arrow| encode(encoding, arrow).ok()).all(|value| u8::try_from(value).is_ok())
}

impl Encoding {
    /// Every encoding. Later releases may add more.
    pub const ALL: &[Self] = &ENCODINGS;
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(numbers(*self).name)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        ENCODINGS
            .into_iter()
            .find(|&known| numbers(known).name.eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::unknown_name("encoding", name, &ENCODINGS.map(|known| numbers(known).name)))
    }
}
