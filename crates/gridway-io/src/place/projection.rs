//! From a grid's own coordinates to longitude and latitude in WGS 84, and back.

use gridway_core::{Error, ErrorKind, Message, Note, Result};
use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::unit::Unit;
use super::{Place, epsg};
use crate::text::quote;

const WGS_84: &str = "+proj=longlat +datum=WGS84";

/// NAD27 is shifted by tables that come with PROJ. Without those, PROJ too takes this mean for the United States, which
/// EPSG gives as good to 10 m.
const NAD_27: (&str, &str) = ("+datum=NAD27", "+ellps=clrk66 +towgs84=-8,160,176");

/// Converts the points of one coordinate system.
pub struct Projection {
    own: Proj,
    wgs_84: Proj,
    /// What turns a coordinate into the unit that the library takes: radians, or the system's own length.
    factor: f64,
    /// Whether its coordinates are those of WGS 84 already, to within what a datum such as NAD83 differs.
    is_plain: bool,
    /// The warning for a datum whose shift is not known.
    pub doubt: Option<Note>,
}

impl Place {
    /// The projection of a grid, or the error that says what to do without one.
    pub fn needed_projection(&self) -> Result<Projection> {
        let cause = match (self.transform(), self.crs()) {
            (None, _) => "the grid has no place".to_owned(),
            (_, None) if !self.has_system() => "the grid names no coordinate system".to_owned(),
            (_, crs) => match self.projection() {
                Some(projection) => return Ok(projection),
                None => {
                    let name = crs
                        .as_deref()
                        .map(|crs| format!(", {},", quote(crs.split('"').nth(1).unwrap_or(crs))));
                    format!("the grid's coordinate system{} cannot be converted", name.unwrap_or_default())
                }
            },
        };
        let by = if self.transform().is_some() { "x and y" } else { "row and col" };
        let mut message = Message::new(format!("{cause}, so it has no longitudes and latitudes; "));
        if self.transform().is_none() || !self.has_system() {
            let named = "name its system, as with `gdal_translate -a_srs EPSG:32632 FILE named.tif`";
            message = message
                .each("give it .transform() and .crs()", named, "give it transform= and crs=")
                .text("; or ");
        }
        let fix = format!("give gauges by {by}, and write .gpkg, which keeps the grid's own coordinates");
        Err(Error::new(ErrorKind::Unsupported, message.text(fix)))
    }

    /// `None` if the grid names no coordinate system, or one that cannot be converted.
    pub fn projection(&self) -> Option<Projection> {
        let crs = self.crs()?;
        let text = self.to_prj().unwrap_or_else(|| crs.clone());
        let listed = crs.strip_prefix("EPSG:").and_then(|code| epsg::parameters(code.parse().ok()?));
        let mut parameters = listed.or_else(|| parameters_of(&text))?;
        // Some older systems count to the west, and their parameters do not say so.
        (!text.contains(",WEST]") || parameters.contains("+axis=")).then_some(())?;
        let datum = shift_in(&parameters).is_none().then(|| Datum::named_in(&text));
        if let Some(Datum::Shifted(shift)) = &datum {
            parameters = format!("{parameters} {shift}");
        }
        let parameters = parameters.replace(NAD_27.0, NAD_27.1);

        let own =
            Proj::from_proj_string(&parameters).ok().filter(|it| it.has_forward() && it.has_inverse())?;
        let factor = match (own.is_latlong(), Unit::of_text(&text)?) {
            (true, Unit::Radians(radians, _)) => radians,
            (false, Unit::Metres(_)) if !own.is_geocent() => 1.0,
            _ => return None,
        };
        let is_unshifted = shift_in(&parameters).is_none_or(|shift| {
            ["+datum=WGS84", "+datum=NAD83", "+towgs84=0,0,0,0,0,0,0", "+towgs84=0,0,0"].contains(&shift)
        });
        let is_in_degrees = (factor.to_degrees() - 1.0).abs() < 1e-9;
        let is_plain = own.is_latlong() && is_in_degrees && is_unshifted && own.from_greenwich() == 0.0;
        let is_known = match datum {
            Some(Datum::Unknown) => is_sphere(&own),
            Some(Datum::WithoutShift) => is_sphere(&own) || is_modern(&own),
            Some(Datum::Shifted(_)) | None => true,
        };
        let doubt = (!is_known).then(|| {
            Note::warning(
                "how the grid's datum lies to WGS 84 is not known, so longitudes and latitudes may be off by some \
                 hundred metres; to be exact, give gauges by x and y, and write .gpkg",
            )
        });
        Some(Projection { own, wgs_84: Proj::from_proj_string(WGS_84).ok()?, factor, is_plain, doubt })
    }
}

/// The library takes any datum on a modern ellipsoid for WGS 84, though the Greek one lies 300 m from it.
fn parameters_of(text: &str) -> Option<String> {
    let parameters = proj4wkt::wkt_to_projstring(text).ok()?;
    Some(if text.contains("TOWGS84[") {
        parameters
    } else {
        parameters.replace(" +towgs84=0,0,0,0,0,0,0", "")
    })
}

/// The parameter that says how a datum lies to WGS 84.
fn shift_in(parameters: &str) -> Option<&str> {
    parameters
        .split(' ')
        .find(|it| ["+towgs84=", "+datum=", "+nadgrids="].iter().any(|key| it.starts_with(key)))
}

/// What EPSG says of a datum that well-known text only names.
enum Datum {
    Shifted(String),
    /// It is listed with no shift, or has no name of its own. Only its ellipsoid then says anything of it.
    WithoutShift,
    Unknown,
}

impl Datum {
    /// Esri often names a datum as EPSG names its geographic system, but with the year in full.
    fn named_in(text: &str) -> Self {
        let name = |text: &str, keyword: &str| {
            let name = text.split_once(keyword)?.1.split_once('"')?.0.trim_start_matches("D_");
            let name = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
            Some(name.replace("datum", "").replace("worldgeodeticsystem", "wgs").replacen("19", "", 1))
        };
        let own = name(text, "DATUM[\"");
        if own.as_ref().is_none_or(|own| own.starts_with("unknown")) {
            return Self::WithoutShift;
        }
        let has_it =
            |other: &str| ["DATUM[\"", "GEOGCS[\""].iter().any(|keyword| name(other, keyword) == own);
        let mut found = Self::Unknown;
        for (_, parameters) in epsg::all().filter(|(other, _)| has_it(other)) {
            match shift_in(&parameters) {
                Some(shift) => return Self::Shifted(shift.to_owned()),
                None => found = Self::WithoutShift,
            }
        }
        found
    }
}

/// A datum on the ellipsoid of satellites is nearly always centred on the earth, as WGS 84 is.
fn is_modern(own: &Proj) -> bool {
    (own.ellipse_parameters().0 - 6_378_137.0).abs() < 1.0
}

/// Grids on a sphere, such as those of MODIS, take the latitudes of WGS 84 as they are.
fn is_sphere(own: &Proj) -> bool {
    let (major, minor) = own.ellipse_parameters();
    major == minor
}

impl Projection {
    /// A point's longitude and latitude, unless it lies where the projection does not reach.
    pub fn to_lon_lat(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        if self.is_plain {
            return Some((x, y));
        }
        let (lon, lat) = transform_xy(&self.own, &self.wgs_84, x * self.factor, y * self.factor).ok()?;
        (lon + lat).is_finite().then(|| (lon.to_degrees(), lat.to_degrees()))
    }

    /// The reverse.
    pub fn to_xy(&self, (lon, lat): (f64, f64)) -> Option<(f64, f64)> {
        (lat.abs() <= 90.0 && lon.abs() <= 360.0).then_some(())?;
        if self.is_plain {
            return Some((lon, lat));
        }
        let (x, y) = transform_xy(&self.wgs_84, &self.own, lon.to_radians(), lat.to_radians()).ok()?;
        (x + y).is_finite().then(|| (x / self.factor, y / self.factor))
    }

    /// Whether a straight line of the grid is straight in longitude and latitude too.
    pub fn keeps_lines(&self) -> bool {
        self.own.is_latlong()
    }
}
