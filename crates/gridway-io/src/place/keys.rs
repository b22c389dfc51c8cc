//! Spells GeoTIFF's keys as well-known text: an EPSG code, or one of the usual projections.

use super::epsg;
use super::tags::{GEOGRAPHIC, GeoTags, LINEAR_UNIT, MODEL, MODEL_GEOGRAPHIC, PROJECTED};

const DATUM: u16 = 2050;
const MERIDIAN: u16 = 2051;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const MERIDIAN_LONGITUDE: u16 = 2061;
const SHIFT: u16 = 2062;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT_SIZE: u16 = 3077;
const DOUBLES_TAG: u16 = 34736;

/// The keys that may hold a parameter. Writers differ on whether an origin is natural, false or a centre.
type Keys = &'static [u16];
const LATITUDE: Keys = &[3081, 3085, 3089];
const LONGITUDE: Keys = &[3080, 3084, 3088];
const ORIGIN: [(&str, Keys); 2] = [("latitude_of_origin", LATITUDE), ("central_meridian", LONGITUDE)];
const CENTRE: [(&str, Keys); 2] = [("latitude_of_center", LATITUDE), ("longitude_of_center", LONGITUDE)];
const PARALLELS: [(&str, Keys); 2] = [("standard_parallel_1", &[3078]), ("standard_parallel_2", &[3079])];
const SCALE: [(&str, Keys); 1] = [("scale_factor", &[3092])];
const OFFSETS: [(&str, Keys); 2] = [("false_easting", &[3082, 3086]), ("false_northing", &[3083, 3087])];

fn number(tags: &GeoTags, key: u16) -> Option<f64> {
    let [.., index] = tags.key(key).filter(|key| key[1] == DOUBLES_TAG)?;
    tags.doubles.get(usize::from(index)).copied()
}

/// `None` for a system that cannot be spelled in full.
pub(super) fn to_wkt(tags: &GeoTags) -> Option<String> {
    match tags.listed(PROJECTED) {
        Some(code) => {
            epsg::definition(code.into()).and_then(|wkt| in_own_unit(tags, &wkt).unwrap_or(Some(wkt)))
        }
        None if tags.code(MODEL) == Some(MODEL_GEOGRAPHIC) => geographic(tags),
        None => projected(tags),
    }
}

/// The EPSG code of the whole system, unless a key overrides part of that.
pub(super) fn epsg_code(tags: &GeoTags) -> Option<u16> {
    let is_overridden = |&code: &u16| {
        tags.key(LINEAR_UNIT).is_some()
            && epsg::definition(code.into()).is_some_and(|it| in_own_unit(tags, &it).is_some())
    };
    tags.epsg_code().filter(|code| !is_overridden(code))
}

/// The name of the unit that the keys give, and its length in metres.
pub(super) fn linear_unit(tags: &GeoTags) -> Option<(&'static str, f64)> {
    Some(match tags.code(LINEAR_UNIT)? {
        9001 => ("metre", 1.0),
        9002 => ("foot", 0.3048),
        9003 => ("US survey foot", 0.304800609601219),
        9036 => ("kilometre", 1000.0),
        _ => ("unknown", number(tags, LINEAR_UNIT_SIZE)?),
    })
}

/// `None` unless the keys give a projected system another unit than its definition has. Then: the system in
/// that unit, if it can be spelled.
fn in_own_unit(tags: &GeoTags, wkt: &str) -> Option<Option<String>> {
    let code = tags.code(LINEAR_UNIT).filter(|_| wkt.starts_with("PROJCS"))?;
    let (body, unit) = wkt.rsplit_once(",UNIT[")?;
    let usual: f64 = unit.split([',', ']']).nth(1)?.parse().ok()?;
    let Some((name, metres)) = linear_unit(tags) else {
        return (!unit.contains(&format!("\"{code}\""))).then_some(None);
    };
    ((usual / metres - 1.0).abs() > 1e-9).then_some(())?;
    let mut parts = body.split(",PARAMETER[");
    let (_, start) = parts.next()?.split_once(",GEOGCS[")?;
    let convert = |parameter: &str| {
        let (key, value) = parameter.strip_suffix(']')?.split_once(',')?;
        let ratio = if key.starts_with("\"false_") { usual / metres } else { 1.0 };
        Some(format!(",PARAMETER[{key},{}]", value.parse::<f64>().ok()? * ratio))
    };
    let parameters: Option<String> = parts.map(convert).collect();
    Some(parameters.map(|it| format!("PROJCS[\"unknown\",GEOGCS[{start}{it},UNIT[\"{name}\",{metres}]]")))
}

/// The shift of a datum to WGS 84, as a part of well-known text. It is empty if the keys give none.
fn shift(tags: &GeoTags) -> Option<String> {
    let Some([_, _, count, index]) = tags.key(SHIFT) else { return Some(String::new()) };
    let numbers = tags.doubles.get(index.into()..)?.get(..count.into())?;
    let numbers: Vec<String> = numbers.iter().chain(&[0.0; 7]).take(7).map(f64::to_string).collect();
    Some(format!(",TOWGS84[{}]", numbers.join(",")))
}

fn is_in_degrees(tags: &GeoTags) -> bool {
    matches!(tags.code(ANGULAR_UNIT), None | Some(9102 | 9122))
}

fn geographic(tags: &GeoTags) -> Option<String> {
    if let Some(code) = tags.listed(GEOGRAPHIC) {
        return epsg::definition(code.into());
    }
    let is_from_greenwich = tags.listed(MERIDIAN).is_none_or(|code| code == 8901)
        && number(tags, MERIDIAN_LONGITUDE).is_none_or(|longitude| longitude == 0.0);
    (is_in_degrees(tags) && is_from_greenwich).then_some(())?;
    // EPSG numbers each of these datums 2000 after its geographic system.
    if let Some(datum) = tags.listed(DATUM) {
        let wkt = (6001..6800).contains(&datum).then(|| epsg::definition((datum - 2000).into()))??;
        let authority = format!(",AUTHORITY[\"EPSG\",\"{datum}\"]");
        return Some(wkt.replacen(&authority, &(shift(tags)? + &authority), 1));
    }
    let major = number(tags, SEMI_MAJOR_AXIS)?;
    let from_minor = |minor| if minor == major { 0.0 } else { major / (major - minor) };
    let flattening = number(tags, INVERSE_FLATTENING).or(number(tags, SEMI_MINOR_AXIS).map(from_minor))?;
    let shift = shift(tags)?;
    let text = String::from_utf8_lossy(&tags.text).replace('"', "");
    let datum = text.split('|').find_map(|part| part.strip_prefix("Datum = ")).unwrap_or("unknown");
    Some(format!(
        "GEOGCS[\"unknown\",DATUM[\"{datum}\",SPHEROID[\"unknown\",{major},{flattening}]{shift}],\
         PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]"
    ))
}

fn projected(tags: &GeoTags) -> Option<String> {
    let (unit, metres) = linear_unit(tags)?;
    let (method, parameters) = own_projection(tags).or_else(|| utm_zone(tags, metres))?;
    let parameters: String =
        parameters.iter().map(|(name, value)| format!("PARAMETER[\"{name}\",{value}],")).collect();
    Some(format!(
        "PROJCS[\"unknown\",{},PROJECTION[\"{method}\"],{parameters}UNIT[\"{unit}\",{metres}]]",
        geographic(tags)?
    ))
}

/// A method and its parameters.
type Projection = (&'static str, Vec<(&'static str, f64)>);

fn own_projection(tags: &GeoTags) -> Option<Projection> {
    let (method, parameters) = match tags.code(METHOD).filter(|_| is_in_degrees(tags))? {
        1 => ("Transverse_Mercator", [&ORIGIN[..], &SCALE].concat()),
        8 => ("Lambert_Conformal_Conic_2SP", [ORIGIN, PARALLELS].concat()),
        9 => ("Lambert_Conformal_Conic_1SP", [&ORIGIN[..], &SCALE].concat()),
        10 => ("Lambert_Azimuthal_Equal_Area", CENTRE.to_vec()),
        11 => ("Albers_Conic_Equal_Area", [CENTRE, PARALLELS].concat()),
        24 => ("Sinusoidal", CENTRE[1..].to_vec()),
        _ => return None,
    };
    let find = |(name, keys): (_, Keys)| Some((name, keys.iter().find_map(|&key| number(tags, key))?));
    Some((method, parameters.into_iter().chain(OFFSETS).map(find).collect::<Option<_>>()?))
}

/// A zone on a datum or in a unit of the file's own is stored as 160zz in the north, and 161zz in the south.
fn utm_zone(tags: &GeoTags, metres: f64) -> Option<Projection> {
    let (zone, northing) = match tags.code(PROJECTION).filter(|_| is_in_degrees(tags))? {
        code @ 16001..=16060 => (code - 16000, 0.0),
        code @ 16101..=16160 => (code - 16100, 1e7),
        _ => return None,
    };
    let names = ORIGIN.into_iter().chain(SCALE).chain(OFFSETS).map(|(name, _)| name);
    let values = [0.0, 6.0 * f64::from(zone) - 183.0, 0.9996, 5e5 / metres, northing / metres];
    Some(("Transverse_Mercator", names.zip(values).collect()))
}
