//! Where a grid lies on the earth: a transform and a coordinate system, in the terms of the file that gave them.

mod ellipsoid;
mod epsg;
mod keys;
#[cfg(feature = "vectors")]
mod projection;
mod ruler;
mod tags;
mod unit;
mod wkt;

use gridway_core::{Error, Length, Message, Result, Transform};

#[cfg(feature = "vectors")]
pub use projection::Projection;
pub use ruler::Ruler;
pub(crate) use tags::GeoTags;
use tags::{CITATION, GEOGRAPHIC, PROJECTED, USER_DEFINED};
use wkt::Wkt;

/// Comes first in [`Place::to_bytes`]. Version 1 began with a multiple of 8, so the two are never confused.
const FORMAT_VERSION: u8 = 2;

/// Where a grid lies on the earth. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct Place {
    tags: GeoTags,
    /// The transform as ESRI ASCII gave it, kept so that no digit changes on the way back.
    corner: Option<Corner>,
    /// The coordinate system, unless it is in the tags.
    system: Option<System>,
}

/// The outer corner of the bottom left cell, and the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Corner {
    pub left: f64,
    pub bottom: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
enum System {
    /// Whatever a `.prj` file held.
    Prj(String),
    Epsg(u32),
    Wkt(String),
    /// No system on the earth, but one that is known to be in metres, as a robot's is.
    Metres,
    /// No system and no transform, but square cells of so many metres.
    CellSize(f64),
}

impl Place {
    /// From cells to coordinates, as GDAL reports it. The identity counts as none.
    pub fn transform(&self) -> Option<Transform> {
        self.tags.transform().filter(|&transform| transform != Transform::IDENTITY)
    }

    /// The coordinate system: as `EPSG:32632` where its code is known, and else as well-known text.
    pub fn crs(&self) -> Option<String> {
        let name = |code: u32| format!("EPSG:{code}");
        let text = match (&self.system, keys::epsg_code(&self.tags)) {
            (Some(System::Epsg(code)), _) => return Some(name(*code)),
            (Some(System::Prj(text) | System::Wkt(text)), _) => text.clone(),
            (Some(System::Metres | System::CellSize(_)), _) => return None,
            (None, Some(code)) => return Some(name(code.into())),
            (None, None) => self.to_prj()?,
        };
        Some(Wkt::parse(&text)?.epsg_code.map_or(text, name))
    }

    /// Whether both are known to be in different coordinate systems: by their codes, or else by their meridians.
    pub fn is_in_other_system(&self, other: &Self) -> bool {
        let code = |place: &Self| place.crs().filter(|crs| crs.starts_with("EPSG:"));
        let meridian = |place: &Self| wkt::central_meridian(&place.to_prj()?);
        let by_meridians =
            || meridian(self).zip(meridian(other)).is_some_and(|(own, other)| (own - other).abs() > 1e-6);
        !self.is_spelled_as(other)
            && code(self).zip(code(other)).map_or_else(by_meridians, |(own, other)| own != other)
    }

    /// The same, or they differ in their ellipsoid or in any parameter. That is for files from one source, since programs
    /// spell some systems with different numbers.
    #[cfg(feature = "files")]
    pub(crate) fn is_defined_otherwise(&self, other: &Self) -> bool {
        let numbers = |place: &Self| place.to_prj().map(|text| wkt::defining_numbers(&text));
        let lacks = |these: &[f64], those: &[f64]| {
            those.iter().any(|that| these.iter().all(|this| (this - that).abs() > 1e-7 * that.abs()))
        };
        let differ = |(own, other): (Vec<_>, Vec<_>)| lacks(&own, &other) || lacks(&other, &own);
        !self.is_spelled_as(other)
            && (self.is_in_other_system(other) || numbers(self).zip(numbers(other)).is_some_and(differ))
    }

    /// Equal keys spare the look-up of their definition.
    fn is_spelled_as(&self, other: &Self) -> bool {
        self.tags.keys == other.tags.keys
            && self.tags.doubles == other.tags.doubles
            && self.system == other.system
    }

    /// Replaces the transform, and keeps the coordinate system.
    #[must_use]
    pub fn with_transform(mut self, transform: Transform) -> Self {
        self.tags.set_transform(transform);
        Self { corner: None, ..self }
    }

    /// Replaces the coordinate system by `EPSG:n` or well-known text, and keeps the transform.
    pub fn with_crs(self, crs: &str) -> Result<Self> {
        let crs = crs.trim();
        let code = crs.split_once(':').filter(|(authority, _)| authority.eq_ignore_ascii_case("EPSG"));
        let system = match code.and_then(|(_, code)| code.parse().ok()) {
            Some(code @ 1..) => System::Epsg(code),
            _ if Wkt::parse(crs).is_some() => System::Wkt(crs.to_owned()),
            _ => {
                let start: String = crs.chars().take(40).collect();
                let more = if start.len() < crs.len() { "..." } else { "" };
                return Err(Error::argument(format!(
                    "{start:?}{more} is no coordinate system that gridway knows; \
                     give a code such as \"EPSG:32632\", or the whole of its well-known text"
                )));
            }
        };
        Ok(Self { tags: self.tags.without_system(), system: Some(system), ..self })
    }

    /// Gives the cells of a grid that lies nowhere a size, by which it can be measured.
    pub fn with_cell_size(self, side: Length) -> Result<Self> {
        let setting = Message::default().setting("cell_size", "");
        let Some(metres) = side.metres().filter(|metres| (1e-100..1e100).contains(metres)) else {
            return Err(Error::argument(setting.text(format!(" must be a length such as 30m, not {side}"))));
        };
        if self.transform().is_some() || self.has_system() {
            let cause = " is for a grid with no place, but this one has a transform or a coordinate system; leave it out";
            return Err(Error::argument(setting.text(cause)));
        }
        Ok(Self { system: Some(System::CellSize(metres)), ..self })
    }

    /// The whole of it as bytes, for [`from_bytes`](Self::from_bytes) on any machine.
    #[cfg(feature = "files")]
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![FORMAT_VERSION]).expect("every list has a known length")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    #[cfg(feature = "files")]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (place, rest) = postcard::take_from_bytes(bytes.strip_prefix(&[FORMAT_VERSION])?).ok()?;
        rest.is_empty().then_some(place)
    }

    /// Reads the place in a pickle of gridway 0.1.0: eight lists, each after its length in bytes.
    pub fn from_version_1(mut bytes: &[u8]) -> Option<Self> {
        let mut part = || {
            let len = u64::from_le_bytes(*bytes.split_off(..8)?.first_chunk()?);
            bytes.split_off(..usize::try_from(len).ok()?)
        };
        let mut numbers = || part().map(bytemuck::pod_collect_to_vec::<u8, f64>);
        let [scale, tie_points, matrix, doubles, corner] =
            [numbers()?, numbers()?, numbers()?, numbers()?, numbers()?];
        let corner =
            corner.first_chunk().map(|&[left, bottom, width, height]| Corner { left, bottom, width, height });
        let keys = bytemuck::pod_collect_to_vec(part()?);
        let tags = GeoTags { scale, tie_points, matrix, keys, doubles, text: part()?.to_vec() };
        let prj = str::from_utf8(part()?).unwrap_or_default();
        Some(Self { tags, corner, system: None }.with_prj(prj))
    }
}

/// In the terms of each format.
impl Place {
    pub(crate) fn from_tags(tags: GeoTags) -> Self {
        Self { tags, ..Self::default() }
    }

    pub(crate) fn from_corner(corner: Corner, rows: usize) -> Self {
        let top = corner.bottom + corner.height * rows as f64;
        let mut tags = GeoTags {
            scale: vec![corner.width, corner.height, 0.0],
            tie_points: vec![0.0, 0.0, 0.0, corner.left, top, 0.0],
            ..GeoTags::default()
        };
        // A scale cannot say that south is at the top.
        if corner.height < 0.0
            && let Ok(south_up) = Transform::new([corner.width, 0.0, corner.left, 0.0, -corner.height, top])
        {
            tags.set_transform(south_up);
        }
        Self { tags, corner: Some(corner), system: None }
    }

    pub(crate) fn with_prj(self, text: &str) -> Self {
        Self { system: (!text.is_empty()).then(|| System::Prj(text.to_owned())), ..self }
    }

    pub(crate) fn in_metres(self) -> Self {
        Self { system: Some(System::Metres), ..self }
    }

    /// Whether any cell has coordinates, if only by tie points that make no transform.
    pub(crate) fn has_coordinates(&self) -> bool {
        !self.tags.tie_points.is_empty() || !self.tags.matrix.is_empty()
    }

    /// Whether a coordinate system is named, if only in a way that cannot be translated.
    pub(crate) fn has_system(&self) -> bool {
        self.system.as_ref().is_some_and(|system| !matches!(system, System::Metres | System::CellSize(_)))
            || [GEOGRAPHIC, PROJECTED, CITATION].iter().any(|&key| self.tags.key(key).is_some())
    }

    /// Whether some of the coordinate system is missing from `prj`, which is what [`to_prj`](Self::to_prj) gave.
    pub(crate) fn is_lost_in(&self, prj: Option<&str>) -> bool {
        match prj {
            Some(text) => self.tags.has_vertical_system() && !text.contains("VERT"),
            None => self.has_system() || self.tags.has_linear_unit(),
        }
    }

    /// `None` if the grid is turned or flipped, or has no transform.
    pub(crate) fn to_corner(&self, rows: usize) -> Option<Corner> {
        self.corner.or_else(|| {
            let [width, 0.0, left, 0.0, down, top] = self.transform()?.numbers() else { return None };
            let corner = Corner { left, bottom: top + down * rows as f64, width, height: -down };
            (width > 0.0 && down < 0.0).then_some(corner)
        })
    }

    /// The tags of a GeoTIFF. `None` if the coordinate system cannot be put in them.
    pub(crate) fn to_tags(&self) -> Option<GeoTags> {
        let text = match &self.system {
            None | Some(System::Metres | System::CellSize(_)) => return Some(self.tags.clone()),
            Some(System::Epsg(code)) => epsg::definition(*code)?,
            Some(System::Prj(text) | System::Wkt(text)) => text.clone(),
        };
        match Wkt::parse(&text) {
            Some(Wkt { model: Some(model), epsg_code: Some(code), .. }) if code < USER_DEFINED.into() => {
                Some(self.tags.with_code(model, code as u16))
            }
            // ArcInfo's old form of `.prj` has no brackets.
            None if !text.contains('[') => None,
            _ => self.tags.with_wkt(&text),
        }
    }

    /// The tags for the transform alone.
    pub(crate) fn to_bare_tags(&self) -> GeoTags {
        self.tags.without_system()
    }

    /// The text of a `.prj` file, if there is a coordinate system that can be put in one.
    pub fn to_prj(&self) -> Option<String> {
        // GDAL reads only version 1 from such a file.
        let is_version_1 = |text: &String| Wkt::parse(text).is_some_and(|wkt| wkt.is_version_1);
        let code = match &self.system {
            None => return self.tags.carried_wkt().or_else(|| keys::to_wkt(&self.tags)),
            Some(System::Prj(text)) => return Some(text.clone()),
            Some(System::Wkt(text)) if is_version_1(text) => return Some(text.clone()),
            Some(System::Wkt(text)) => Wkt::parse(text)?.epsg_code?,
            Some(System::Epsg(code)) => *code,
            Some(System::Metres | System::CellSize(_)) => return None,
        };
        epsg::definition(code).filter(is_version_1)
    }
}
