//! GeoTIFF's tags, which are kept as they came so that a result lies exactly where its input does.

use gridway_core::Transform;

// The names of keys.
pub(super) const MODEL: u16 = 1024;
pub(super) const RASTER_TYPE: u16 = 1025;
pub(super) const GEOGRAPHIC: u16 = 2048;
pub(super) const PROJECTED: u16 = 3072;
pub(super) const CITATION: u16 = 3073;
pub(super) const LINEAR_UNIT: u16 = 3076;
const VERTICAL: u16 = 4096;

// The values of keys.
pub(super) const MODEL_PROJECTED: u16 = 1;
pub(super) const MODEL_GEOGRAPHIC: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

const TEXT_TAG: u16 = 34737;

/// How ArcGIS and GDAL carry a coordinate system as text in a GeoTIFF.
const AS_TEXT: &str = "ESRI PE String = ";

/// Each is empty if the file has none.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GeoTags {
    pub scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub matrix: Vec<f64>,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: Vec<u8>,
}

impl GeoTags {
    /// The four numbers of a key: its name, the tag that holds its value, a count, and the value or its index.
    pub(super) fn key(&self, name: u16) -> Option<[u16; 4]> {
        self.keys.as_chunks().0.iter().skip(1).find(|key| key[0] == name).copied()
    }

    /// The value of a key that holds one small number.
    pub(super) fn code(&self, name: u16) -> Option<u16> {
        self.key(name).filter(|key| key[1] == 0).map(|key| key[3])
    }

    /// The value of a key, if it is an EPSG code.
    pub(super) fn listed(&self, name: u16) -> Option<u16> {
        self.code(name).filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// The EPSG code of the whole coordinate system.
    pub(super) fn epsg_code(&self) -> Option<u16> {
        let is_geographic = self.code(MODEL) == Some(MODEL_GEOGRAPHIC);
        self.listed(PROJECTED).or(self.listed(GEOGRAPHIC).filter(|_| is_geographic))
    }

    /// Whether a unit of length is named. A site's own coordinate system may have nothing else.
    pub(super) fn has_linear_unit(&self) -> bool {
        self.key(LINEAR_UNIT).is_some()
    }

    pub(super) fn has_vertical_system(&self) -> bool {
        self.key(VERTICAL).is_some()
    }

    /// The coordinate system, if it is stored as text.
    pub(super) fn carried_wkt(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.text);
        text.split('|').find_map(|part| part.strip_prefix(AS_TEXT)).map(str::to_owned)
    }

    /// Whether coordinates are those of a cell's centre, and not of its outer corner.
    fn is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn transform(&self) -> Option<Transform> {
        let [a, b, c, d, e, f] = match (&*self.scale, &*self.tie_points, &*self.matrix) {
            (&[width, height, ..], &[col, row, _, x, y, _, ..], _) if width != 0.0 && height != 0.0 => {
                // GDAL takes a negative height for a writer's slip, and keeps north at the top.
                [width, 0.0, x - col * width, 0.0, -height.abs(), y + row * height.abs()]
            }
            (_, _, &[a, b, _, c, d, e, _, f, ..]) => [a, b, c, d, e, f],
            _ => return None,
        };
        let inset = if self.is_point() { 0.5 } else { 0.0 };
        Transform::new([a, b, c - inset * (a + b), d, e, f - inset * (d + e)]).ok()
    }

    pub(super) fn set_transform(&mut self, transform: Transform) {
        for numbers in [&mut self.scale, &mut self.tie_points, &mut self.matrix] {
            numbers.clear();
        }
        let [a, b, c, d, e, f] = transform.numbers();
        if b == 0.0 && d == 0.0 && a > 0.0 && e < 0.0 {
            self.scale = vec![a, -e, 0.0];
            self.tie_points = vec![0.0, 0.0, 0.0, c, f, 0.0];
        } else if transform != Transform::IDENTITY {
            self.matrix = [[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
        }
        for key in self.keys.as_chunks_mut().0.iter_mut().skip(1).filter(|key| key[0] == RASTER_TYPE) {
            *key = [RASTER_TYPE, 0, 1, PIXEL_IS_AREA];
        }
    }

    /// The same transform, with no coordinate system.
    pub(super) fn without_system(&self) -> Self {
        let keys = if self.is_point() { vec![1, 1, 0, 1, RASTER_TYPE, 0, 1, PIXEL_IS_POINT] } else { vec![] };
        Self { keys, doubles: Vec::new(), text: Vec::new(), ..self.clone() }
    }

    /// The same transform, in the system of an EPSG code.
    pub(super) fn with_code(&self, model: u16, code: u16) -> Self {
        let name = if model == MODEL_GEOGRAPHIC { GEOGRAPHIC } else { PROJECTED };
        self.with_system(model, [name, 0, 1, code], String::new())
    }

    /// The same transform, in a system that is given as text. `None` if the text is too long.
    pub(super) fn with_wkt(&self, wkt: &str) -> Option<Self> {
        let text = format!("{AS_TEXT}{wkt}|");
        let mut tags =
            self.with_system(USER_DEFINED, [CITATION, TEXT_TAG, u16::try_from(text.len()).ok()?, 0], text);
        // GDAL drops the heights of a compound system unless the keys say that they follow GeoTIFF 1.1.
        tags.keys[2] = wkt.starts_with("COMP").into();
        Some(tags)
    }

    fn with_system(&self, model: u16, system: [u16; 4], text: String) -> Self {
        let raster_type = if self.is_point() { PIXEL_IS_POINT } else { PIXEL_IS_AREA };
        let keys = [[1, 1, 0, 3], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, raster_type], system].concat();
        Self { keys, text: text.into_bytes(), ..self.without_system() }
    }
}
