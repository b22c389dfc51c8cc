//! Spells GeoTIFF's keys as well-known text: an EPSG code, or one of the usual projections.

use super::epsg;
use super::tags::{GEOGRAPHIC, GeoTags, MODEL, MODEL_GEOGRAPHIC, PROJECTED};

const DATUM: u16 = 2050;
const MERIDIAN: u16 = 2051;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const MERIDIAN_LONGITUDE: u16 = 2061;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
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
        Some(code) => epsg::definition(code.into()),
        None if tags.code(MODEL) == Some(MODEL_GEOGRAPHIC) => geographic(tags),
        None => projected(tags),
    }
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
        return (6001..6800).contains(&datum).then(|| epsg::definition((datum - 2000).into()))?;
    }
    let major = number(tags, SEMI_MAJOR_AXIS)?;
    let from_minor = |minor| if minor == major { 0.0 } else { major / (major - minor) };
    let flattening = number(tags, INVERSE_FLATTENING).or(number(tags, SEMI_MINOR_AXIS).map(from_minor))?;
    let text = String::from_utf8_lossy(&tags.text).replace('"', "");
    let datum = text.split('|').find_map(|part| part.strip_prefix("Datum = ")).unwrap_or("unknown");
    Some(format!(
        "GEOGCS[\"unknown\",DATUM[\"{datum}\",SPHEROID[\"unknown\",{major},{flattening}]],\
         PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]"
    ))
}

fn projected(tags: &GeoTags) -> Option<String> {
    let (method, parameters) = match tags.code(METHOD).filter(|_| is_in_degrees(tags))? {
        1 => ("Transverse_Mercator", [&ORIGIN[..], &SCALE].concat()),
        8 => ("Lambert_Conformal_Conic_2SP", [ORIGIN, PARALLELS].concat()),
        9 => ("Lambert_Conformal_Conic_1SP", [&ORIGIN[..], &SCALE].concat()),
        10 => ("Lambert_Azimuthal_Equal_Area", CENTRE.to_vec()),
        11 => ("Albers_Conic_Equal_Area", [CENTRE, PARALLELS].concat()),
        24 => ("Sinusoidal", CENTRE[1..].to_vec()),
        _ => return None,
    };
    let unit = match tags.code(LINEAR_UNIT)? {
        9001 => "\"metre\",1",
        9002 => "\"foot\",0.3048",
        9003 => "\"US survey foot\",0.304800609601219",
        _ => return None,
    };
    let spell = |(name, keys): (&str, Keys)| {
        Some(format!("PARAMETER[\"{name}\",{}],", keys.iter().find_map(|&key| number(tags, key))?))
    };
    let parameters: String = parameters.into_iter().chain(OFFSETS).map(spell).collect::<Option<_>>()?;
    Some(format!(
        "PROJCS[\"unknown\",{},PROJECTION[\"{method}\"],{parameters}UNIT[{unit}]]",
        geographic(tags)?
    ))
}
