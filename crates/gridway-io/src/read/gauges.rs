//! Reads a list of gauges: CSV with a header, or GeoJSON points.

use std::sync::Arc;

use gridway_core::{Error, Note, Result, memory, progress};
use serde_json::Value;

use super::records::{read_text, records};
use crate::gauge::{Gauge, Position};
use crate::input::Input;
use crate::text::quote;

/// The gauges of a file, in its order.
#[derive(Clone, Debug, Default)]
pub struct GaugeFile {
    /// There is at least one.
    pub gauges: Vec<Gauge>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
}

/// The names that a column may have, as [`plain`] spells them. Messages use the first.
type Names = &'static [&'static str];

/// The two columns of a position, and how it is made of their numbers.
type Axes = (Names, Names, fn(f64, f64) -> Position);

/// Of several in one header, the first counts.
const POSITIONS: [Axes; 3] = [
    (
        &["lon", "longitude", "long", "lng", "declongva", "gaugelon"],
        &["lat", "latitude", "declatva", "gaugelat"],
        Position::LonLat,
    ),
    (&["x", "easting", "pointx"], &["y", "northing", "pointy"], Position::Xy),
    (&["row"], &["col", "column"], Position::Cell),
];
/// Of these too.
const IDS: Names = &[
    "id",
    "gaugeid",
    "gageid",
    "stationid",
    "staid",
    "siteid",
    "siteno",
    "grdcno",
    "gauge",
    "station",
    "site",
    "name",
];
const AREAS: Names = &["areakm2", "areasqkm"];
const MISSING: [&str; 6] = ["", "na", "n/a", "nan", "null", "none"];

const HEADER: &str = "name the columns lon and lat (WGS 84), x and y (the grid's own system), or row and col";

/// The format is told by the content.
pub fn read_gauges(input: &Input) -> Result<GaugeFile> {
    let text = read_text(input).map_err(|error| match input.path().and_then(|path| path.extension()) {
        Some(it) if ["shp", "gpkg", "xlsx"].iter().any(|known| it.eq_ignore_ascii_case(known)) => {
            let fix = "convert it with `ogr2ogr -t_srs EPSG:4326 gauges.geojson FILE`, or save it as CSV";
            Error::input(format!("gauges come as CSV or GeoJSON; {fix}")).in_file(input)
        }
        _ => error,
    })?;
    let file = if text.trim_start().starts_with('{') { from_geojson(&text) } else { from_csv(&text) };
    file.and_then(GaugeFile::checked).map_err(|error| error.in_file(input))
}

/// Reads a table that is in memory, and whose rows are counted from 0.
pub fn gauges_from_table(header: &[String], rows: &[Vec<String>]) -> Result<GaugeFile> {
    let mut file = GaugeFile::default();
    let columns = Columns::new(&Vec::from_iter(header.iter().map(String::as_str)), &mut file.notes)?;
    for (nth, row) in rows.iter().enumerate() {
        let gauge = columns.gauge(&Vec::from_iter(row.iter().map(|field| field.trim())));
        file.add(gauge.map_err(|cause| Error::input(format!("row {nth} of the gauges: {cause}")))?)?;
    }
    file.checked()
}

impl GaugeFile {
    fn add(&mut self, gauge: Gauge) -> Result<()> {
        memory::reserve(&mut self.gauges, 1)?;
        self.gauges.push(gauge);
        progress::check()
    }

    fn checked(self) -> Result<Self> {
        if self.gauges.is_empty() {
            return Err(Error::input(
                "there is no gauge; give each a line of lon,lat under a header that says so",
            ));
        }
        Ok(self)
    }
}

/// A name without its case, its marks, or a unit of coordinates.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace('²', "2");
    let words = name.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| !["deg", "degrees", "dd", "wgs84", "m"].contains(word)).collect()
}

/// The note for an area whose name does not say that it is in km².
fn unused_area<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> Option<Note> {
    let has_area = names.clone().any(|name| AREAS.contains(&&*plain(name)));
    let unused = names.find(|name| plain(name).contains("area")).filter(|_| !has_area)?;
    Some(Note::new(format!("the column {} was not used; if it is in km², name it area_km2", quote(unused))))
}

/// The note for gauges that get numbers, though some column that has no other use may hold their ids.
fn unused_ids<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<Note> {
    let is_known = |name: &str| {
        name.contains("area") || POSITIONS.iter().any(|axes| axes.0.contains(&name) || axes.1.contains(&name))
    };
    let unused = quote(names.find(|name| !name.is_empty() && !is_known(&plain(name)))?);
    Some(Note::new(format!(
        "the gauges have no id, so they are numbered from 1; if {unused} holds theirs, name it id"
    )))
}

/// Which fields are which.
struct Columns {
    axes: Axes,
    position: [usize; 2],
    id: Option<usize>,
    area: Option<usize>,
    count: usize,
}

impl Columns {
    fn new(header: &[&str], notes: &mut Vec<Note>) -> Result<Self> {
        let names: Vec<String> = header.iter().map(|name| plain(name)).collect();
        let find = |known: Names| {
            let name = known.iter().find(|&known| names.iter().any(|name| name == known))?;
            let mut found = (0..names.len()).filter(|&index| names[index] == *name);
            Some(match (found.next()?, found.next()) {
                (index, None) => Ok(index),
                (_, Some(other)) => {
                    Err(Error::input(format!("the header has {} twice; rename one", quote(header[other]))))
                }
            })
        };
        let mut positions =
            POSITIONS.into_iter().filter_map(|axes| Some((axes, find(axes.0)?, find(axes.1)?)));
        let Some((axes, first, second)) = positions.next() else {
            return Err(Error::input(format!(
                "the header {} names no position; {HEADER}",
                quote(&header.join(","))
            )));
        };
        if let Some((other, ..)) = positions.next() {
            let [used, other] = [axes, other].map(|axes| format!("{} and {}", axes.0[0], axes.1[0]));
            notes.push(Note::new(format!("the gauges have both {used}, which were used, and {other}")));
        }
        let area = find(AREAS).transpose()?;
        notes.extend(unused_area(header.iter().copied()));
        let id = find(IDS).transpose()?;
        notes.extend(unused_ids(header.iter().copied()).filter(|_| id.is_none()));
        Ok(Self { axes, position: [first?, second?], id, area, count: header.len() })
    }

    /// The error is the cause and the fix.
    fn gauge(&self, fields: &[&str]) -> Result<Gauge, String> {
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        if let Some(last) =
            fields.iter().rposition(|field| !field.is_empty()).filter(|&last| last >= self.count)
        {
            return Err(format!(
                "it has {} fields, but the header has {}; put quotes round a field that holds a comma",
                last + 1,
                self.count
            ));
        }
        let coordinate = |index: usize, names: Names| {
            let is_index = self.axes.0[0] == "row";
            let expected = if is_index { "a whole number" } else { "a decimal number, such as -79.1" };
            let found = number(field(index)).filter(|number| !is_index || number.fract() == 0.0);
            found.ok_or_else(|| format!("{} is {}; expected {expected}", names[0], shown(field(index))))
        };
        let position = self.axes.2(
            coordinate(self.position[0], self.axes.0)?,
            coordinate(self.position[1], self.axes.1)?,
        );
        let id = self.id.map(field).filter(|id| !id.is_empty());
        if let Some(id) = id.filter(|id| id.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(format!("the id {} is not in UTF-8; save the file as \"CSV UTF-8\"", quote(id)));
        }
        let has_decimal_commas = self.position.iter().any(|&index| field(index).contains(','));
        Ok(Gauge {
            position,
            given_id: id.map(str::to_owned),
            given_km2: self.area.map_or(Ok(None), |index| area(field(index), has_decimal_commas))?,
        })
    }
}

/// A comma stands for the decimal point, as in many languages, unless there is a point too.
fn number(field: &str) -> Option<f64> {
    field
        .replace('\u{2212}', "-")
        .replacen(',', ".", 1)
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn area(field: &str, has_decimal_commas: bool) -> Result<Option<f64>, String> {
    let may_be_thousands = field
        .split_once(|mark| mark == ',' || (mark == '.' && has_decimal_commas))
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && whole != "0");
    match number(field) {
        _ if MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(field)) => Ok(None),
        Some(_) if may_be_thousands => Err(format!(
            "area_km2 is {}, whose mark may part decimals or thousands; leave thousands unparted, and \
             give decimals more or fewer digits than three",
            quote(field)
        )),
        Some(km2) if km2 > 0.0 => Ok(Some(km2)),
        _ => Err(format!(
            "area_km2 is {}; expected a number above 0, or nothing if it is not known",
            quote(field)
        )),
    }
}

fn shown(field: &str) -> String {
    if field.is_empty() { "missing".to_owned() } else { quote(field) }
}

fn from_csv(text: &str) -> Result<GaugeFile> {
    let names_a_position = |line: &str, separators: &[char]| {
        let has = |known: Names| line.split(separators).any(|name| known.contains(&&*plain(name)));
        POSITIONS.iter().any(|axes| has(axes.0) && has(axes.1))
    };
    // A title may speak of latitude and longitude too, so spaces part the names only if nothing else does.
    let marks = [',', ';', '\t', '|'];
    let has_marks = text.lines().any(|line| names_a_position(line, &marks));
    let is_header = |line: &str| match has_marks {
        true => names_a_position(line, &marks),
        false => !line.contains(marks) && !line.contains([':', '(']) && names_a_position(line, &[' ']),
    };
    let mut file = GaugeFile::default();
    let mut columns = None;
    records(text, is_header, |line, fields| {
        let at_line = |cause: String| Error::input(format!("line {line}: {cause}"));
        let Some(columns) = &columns else {
            columns =
                Some(Columns::new(fields, &mut file.notes).map_err(|error| at_line(error.to_string()))?);
            return Ok(());
        };
        let is_remark = fields[0].starts_with('#') && fields[1..].iter().all(|field| field.is_empty());
        // Under its header, a table of the USGS gives the width and the type of each column.
        let is_width =
            |field: &&str| field.strip_suffix(['s', 'd', 'n']).is_some_and(|it| it.parse::<u16>().is_ok());
        if is_remark || fields.iter().all(is_width) {
            Ok(())
        } else {
            file.add(columns.gauge(fields).map_err(at_line)?)
        }
    })?;
    Ok(file)
}

fn from_geojson(text: &str) -> Result<GaugeFile> {
    let root: Value = serde_json::from_str(text)
        .map_err(|error| Error::input(format!("the GeoJSON is not valid, or is cut short ({error})")))?;
    // RFC 7946 has only WGS 84, but QGIS and GDAL still name any other system here.
    let name = root["crs"]["properties"]["name"].as_str();
    let system = name.and_then(|name| match name.rsplit([':', '/']).next() {
        Some("CRS84" | "CRS84h" | "CRS83" | "4326" | "4979") => None,
        Some(code) if name.contains("EPSG") && !name.contains('[') => Some(Arc::from(format!("EPSG:{code}"))),
        _ => Some(Arc::from(name)),
    });
    let features = root["features"].as_array().or(root["geometries"].as_array());
    let mut file = GaugeFile::default();
    let features = features.map_or(std::slice::from_ref(&root), |features| features);
    let properties = features.first().and_then(|first| first["properties"].as_object());
    file.notes.extend(properties.and_then(|it| unused_area(it.keys().map(String::as_str))));
    for (nth, feature) in (1..).zip(features) {
        let gauge = from_feature(feature, system.clone());
        file.add(gauge.map_err(|cause| Error::input(format!("feature {nth}: {cause}")))?)?;
    }
    if file.gauges.iter().all(|gauge| gauge.given_id.is_none()) {
        file.notes.extend(properties.and_then(|it| unused_ids(it.keys().map(String::as_str))));
    }
    Ok(file)
}

fn from_feature(feature: &Value, system: Option<Arc<str>>) -> Result<Gauge, String> {
    let geometry = feature.get("geometry").unwrap_or(feature);
    let point = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        (Some("Point"), point) => point,
        (Some("MultiPoint"), Value::Array(points)) if points.len() == 1 => &points[0],
        (Some(other), _) => return Err(format!("it is a {}; give each gauge as one Point", quote(other))),
        (None, _) => return Err("it has no geometry; give each gauge as one Point".to_owned()),
    };
    let (x, y) = point[0].as_f64().zip(point[1].as_f64()).ok_or("its coordinates are not two numbers")?;
    let text = |value: &Value| {
        (!value.is_null()).then(|| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let property = |known: Names| {
        let properties = feature["properties"].as_object()?;
        known.iter().find_map(|known| text(properties.iter().find(|(name, _)| plain(name) == *known)?.1))
    };
    Ok(Gauge {
        position: system.map_or(Position::LonLat(x, y), |system| Position::In(system, x, y)),
        // A feature's own id is often only the label of a row, so all but a mere name come before it.
        given_id: property(&IDS[..IDS.len() - 1]).or_else(|| text(&feature["id"])).or_else(|| property(IDS)),
        given_km2: property(AREAS).map_or(Ok(None), |field| area(&field, false))?,
    })
}
