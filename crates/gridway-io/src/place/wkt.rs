//! Looks at the outermost level of well-known text, in version 1 or 2.

use super::tags::{MODEL_GEOGRAPHIC, MODEL_PROJECTED};

const VERSION_1: &str = "PROJCS GEOGCS GEOCCS COMPD_CS LOCAL_CS";
const VERSION_2: &str = "PROJCRS PROJECTEDCRS GEOGCRS GEOGRAPHICCRS GEODCRS GEODETICCRS COMPOUNDCRS \
                         BOUNDCRS DERIVEDPROJCRS ENGCRS ENGINEERINGCRS";

/// What the text says of the system as a whole.
pub(super) struct Wkt {
    pub is_version_1: bool,
    /// GeoTIFF's name for this sort of system, if it has one.
    pub model: Option<u16>,
    pub epsg_code: Option<u32>,
}

impl Wkt {
    /// `None` unless the text is one coordinate system, with its brackets closed.
    pub fn parse(text: &str) -> Option<Self> {
        let (keyword, parts) = split(text)?;
        let is_in = |list: &str| list.split(' ').any(|known| known == keyword);
        let model = match &*keyword {
            "PROJCS" | "PROJCRS" | "PROJECTEDCRS" => Some(MODEL_PROJECTED),
            "GEOGCS" | "GEOGCRS" | "GEOGRAPHICCRS" => Some(MODEL_GEOGRAPHIC),
            _ => None,
        };
        let epsg_code = parts.into_iter().find_map(epsg_code);
        (is_in(VERSION_1) || is_in(VERSION_2)).then(|| Self {
            is_version_1: is_in(VERSION_1),
            model,
            epsg_code,
        })
    }
}

/// The semi-major axis and the parameters of a text in version 1, but for the 0 and 1 that some programs leave out.
#[cfg(feature = "files")]
pub(super) fn defining_numbers(text: &str) -> Vec<f64> {
    let items = ["SPHEROID[", "PARAMETER["].into_iter().flat_map(|keyword| text.split(keyword).skip(1));
    let value = |item: &str| item.split_once("\",")?.1.split([',', ']']).next()?.trim().parse().ok();
    items.filter_map(value).filter(|number| ![0.0, 1.0].contains(number)).collect()
}

/// The longitude about which a system of version 1 is projected. Unlike its name, every tool spells that alike.
pub(super) fn central_meridian(text: &str) -> Option<f64> {
    let names = ["\"central_meridian\"", "\"longitude_of_center\""];
    split(text)?.1.into_iter().filter_map(split).find_map(|(_, parts)| match *parts {
        [name, value] if names.iter().any(|it| it.eq_ignore_ascii_case(name)) => value.parse().ok(),
        _ => None,
    })
}

/// The code in `AUTHORITY["EPSG","4326"]` or `ID["EPSG",4326]`.
fn epsg_code(part: &str) -> Option<u32> {
    let (keyword, parts) = split(part)?;
    let [authority, code, ..] = *parts else { return None };
    let is_epsg = matches!(&*keyword, "AUTHORITY" | "ID") && authority.eq_ignore_ascii_case("\"EPSG\"");
    code.trim_matches('"').parse().ok().filter(|&code| is_epsg && code > 0)
}

/// Splits `KEYWORD[part, part, ...]`. The keyword comes in upper case.
pub(super) fn split(text: &str) -> Option<(String, Vec<&str>)> {
    let (keyword, inside) = text.trim().strip_suffix([']', ')'])?.split_once(['[', '('])?;
    let mut depth = 0;
    let mut is_quoted = false;
    let mut is_broken = false;
    let ends_part = |symbol| {
        match symbol {
            '"' => is_quoted = !is_quoted,
            '[' | '(' if !is_quoted => depth += 1,
            ']' | ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        is_broken |= depth < 0 || symbol == '\0';
        symbol == ',' && depth == 0 && !is_quoted
    };
    let parts = inside.split(ends_part).map(str::trim).collect();
    (depth == 0 && !is_quoted && !is_broken).then(|| (keyword.trim().to_ascii_uppercase(), parts))
}
