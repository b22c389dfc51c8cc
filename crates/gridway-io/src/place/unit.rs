//! What the coordinates of a system measure.

use super::ellipsoid::Ellipsoid;
use super::wkt::split;

/// The size of one unit of x and y.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unit {
    Metres(f64),
    Radians(f64, Ellipsoid),
}

impl Unit {
    /// The unit of well-known text in either version, or of a `.prj` in ArcInfo's old form.
    pub fn of_text(text: &str) -> Option<Self> {
        // ArcGIS puts a vertical system after the horizontal one, with no brackets round the two.
        of_system(&format!("COMPD_CS[{text}]"), 0).or_else(|| of_old_prj(text))
    }
}

/// Bounds the recursion. No real system wraps its horizontal part this deep.
const DEEPEST: usize = 4;

fn of_system(text: &str, depth: usize) -> Option<Unit> {
    let (keyword, parts) = split(text).filter(|_| depth <= DEEPEST)?;
    let unit = || {
        size(&parts, &["UNIT", "LENGTHUNIT", "ANGLEUNIT"])
            .or_else(|| size(&find(&parts, &["AXIS"])?, &["UNIT", "LENGTHUNIT", "ANGLEUNIT"]))
    };
    let angular = || Some(Unit::Radians(unit()?, ellipsoid(&parts)?));
    match &*keyword {
        "COMPD_CS" | "COMPOUNDCRS" | "BOUNDCRS" | "SOURCECRS" => {
            of_system(parts.iter().find(|part| !part.starts_with('"'))?, depth + 1)
        }
        "PROJCS" | "PROJCRS" | "PROJECTEDCRS" | "DERIVEDPROJCRS" | "LOCAL_CS" | "ENGCRS"
        | "ENGINEERINGCRS" => unit().map(Unit::Metres),
        "GEOGCS" | "GEOGCRS" | "GEOGRAPHICCRS" => angular(),
        "GEODCRS" | "GEODETICCRS" if find(&parts, &["CS"])?[0].eq_ignore_ascii_case("ellipsoidal") => {
            angular()
        }
        _ => None,
    }
}

/// What is within the first part that has one of the keywords.
fn find<'a>(parts: &[&'a str], keywords: &[&str]) -> Option<Vec<&'a str>> {
    parts.iter().filter_map(|part| split(part)).find(|part| keywords.contains(&&*part.0)).map(|part| part.1)
}

fn positive(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

/// The number in `UNIT["foot",0.3048]`.
fn size(parts: &[&str], keywords: &[&str]) -> Option<f64> {
    positive(find(parts, keywords)?.get(1)?)
}

fn ellipsoid(system: &[&str]) -> Option<Ellipsoid> {
    let datum = find(system, &["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"])?;
    let parts = find(&datum, &["SPHEROID", "ELLIPSOID"])?;
    let radius = positive(parts.get(1)?)? * size(&parts, &["UNIT", "LENGTHUNIT"]).unwrap_or(1.0);
    // A sphere has 0. The series for distances need a body that is nearly one.
    match parts.get(2)?.parse::<f64>().ok()? {
        0.0 => Some(Ellipsoid { radius, flattening: 0.0 }),
        inverse @ 10.0.. => Some(Ellipsoid { radius, flattening: 1.0 / inverse }),
        _ => None,
    }
}

/// Reads lines such as `Units METERS`.
fn of_old_prj(text: &str) -> Option<Unit> {
    let text = text.to_ascii_uppercase();
    let value = |key| text.lines().find_map(|line| line.trim().strip_prefix(key)).map(str::trim);
    match value("UNITS")? {
        "METERS" => Some(Unit::Metres(1.0)),
        // ArcInfo's feet are US survey feet.
        "FEET" => Some(Unit::Metres(1200.0 / 3937.0)),
        "DD" if matches!(value("SPHEROID").or(value("DATUM"))?, "WGS84" | "GRS80" | "GRS1980" | "NAD83") => {
            Some(Unit::Radians(1f64.to_radians(), Ellipsoid::WGS_84))
        }
        _ => None,
    }
}
