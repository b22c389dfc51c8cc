//! Where a grid lies on the earth, in the terms of both formats that say so.

/// Where a grid lies on the earth. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Georef {
    pub(crate) tags: GeoTags,
    /// The place as ESRI ASCII gave it, kept so that no digit changes on the way back.
    pub(crate) corner: Option<Corner>,
    /// The coordinate system as a `.prj` file gave it.
    pub(crate) wkt: Option<String>,
}

/// GeoTIFF's tags, copied as they are. Each is empty if the file has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoTags {
    pub scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub matrix: Vec<f64>,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: Vec<u8>,
}

/// The outer corner of the bottom left cell, and the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub left: f64,
    pub bottom: f64,
    pub width: f64,
    pub height: f64,
}

const RASTER_TYPE_KEY: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;

impl GeoTags {
    /// The four numbers of a key: its name, the tag that holds its value, a count, and the value or place.
    pub fn key(&self, name: u16) -> Option<[u16; 4]> {
        self.keys.as_chunks().0.iter().skip(1).find(|key| key[0] == name).copied()
    }

    /// The value of a key that holds one small number.
    pub fn code(&self, name: u16) -> Option<u16> {
        self.key(name).filter(|key| key[1] == 0).map(|key| key[3])
    }
}

impl Georef {
    /// The whole of it as bytes, for [`from_bytes`](Self::from_bytes) on the same kind of machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let GeoTags { scale, tie_points, matrix, keys, doubles, text } = &self.tags;
        let corner: Vec<f64> =
            self.corner.iter().flat_map(|it| [it.left, it.bottom, it.width, it.height]).collect();
        let numbers =
            [scale, tie_points, matrix, doubles, &corner].map(|values| bytemuck::cast_slice(values));
        let rest = [bytemuck::cast_slice(keys), text, self.wkt.as_deref().unwrap_or_default().as_bytes()];
        let with_len = |part: &[u8]| [&(part.len() as u64).to_le_bytes(), part].concat();
        numbers.into_iter().chain(rest).flat_map(with_len).collect()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut part = || {
            let len = u64::from_le_bytes(*bytes.split_off(..8)?.first_chunk()?);
            bytes.split_off(..usize::try_from(len).ok()?)
        };
        let mut numbers = || part().map(bytemuck::pod_collect_to_vec::<u8, f64>);
        let (scale, tie_points, matrix, doubles) = (numbers()?, numbers()?, numbers()?, numbers()?);
        let corner = numbers()?.first_chunk().map(|&[left, bottom, width, height]| Corner {
            left,
            bottom,
            width,
            height,
        });
        let (keys, text) = (bytemuck::pod_collect_to_vec(part()?), part()?.to_vec());
        let wkt = String::from_utf8(part()?.to_vec()).ok().filter(|wkt| !wkt.is_empty());
        Some(Self { tags: GeoTags { scale, tie_points, matrix, keys, doubles, text }, corner, wkt })
    }

    pub(crate) fn from_corner(corner: Corner, rows: usize) -> Self {
        let top = corner.bottom + corner.height * rows as f64;
        let tags = GeoTags {
            scale: vec![corner.width, corner.height, 0.0],
            tie_points: vec![0.0, 0.0, 0.0, corner.left, top, 0.0],
            ..GeoTags::default()
        };
        Self { tags, corner: Some(corner), wkt: None }
    }

    /// Whether the grid has a place at all.
    pub(crate) fn is_placed(&self) -> bool {
        !self.tags.tie_points.is_empty() || !self.tags.matrix.is_empty()
    }

    /// The place of a grid with north at the top. `None` if it is turned, flipped or not placed.
    pub(crate) fn corner(&self, rows: usize) -> Option<Corner> {
        if self.corner.is_some() {
            return self.corner;
        }
        let (left, top, width, height) = match (&*self.tags.scale, &*self.tags.tie_points, &*self.tags.matrix)
        {
            (&[width, height, ..], &[col, row, _, x, y, ..], _) => {
                (x - col * width, y + row * height, width, height)
            }
            (_, _, &[width, 0.0, _, left, 0.0, down, _, top, ..]) => (left, top, width, -down),
            _ => return None,
        };
        let inset = if self.tags.code(RASTER_TYPE_KEY) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
        let (left, top) = (left - inset * width, top + inset * height);
        let corner = Corner { left, bottom: top - height * rows as f64, width, height };
        (width > 0.0 && height > 0.0).then_some(corner)
    }
}
