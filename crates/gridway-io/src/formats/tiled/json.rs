//! Parses `.tmj` and `.tsj`, and the `.json` of older versions.

use gridway_core::{Result, memory};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::level::{Chunk, Document, Kind, Layer, Level, Property, Tileset, check_orientation, damaged};
use crate::text::quote;

/// About what is held for an object. Tiles take no more than their text.
const BYTES_PER_OBJECT: usize = 512;

pub(super) fn begins(text: &str) -> bool {
    // Tiled sorts its keys, so a large map shows only the first of these.
    let keys = ["\"layers\"", "\"tilesets\"", "\"tiledversion\"", "\"tilewidth\"", "\"tileheight\""];
    text.starts_with('{') && keys.iter().any(|key| text.contains(key))
}

/// A map or a tileset.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Root<'a> {
    orientation: Option<String>,
    infinite: bool,
    width: Option<u32>,
    height: Option<u32>,
    #[serde(borrow)]
    layers: Option<Vec<Part<'a>>>,
    tilesets: Vec<Root<'a>>,
    tilewidth: Option<f64>,
    firstgid: Option<u32>,
    source: Option<String>,
    tiles: Value,
    /// Where properties were before version 1.2, by the tile's number and then by name.
    tileproperties: Value,
}

/// A layer or a chunk.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Part<'a> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    x: i32,
    y: i32,
    offsetx: f64,
    offsety: f64,
    width: u32,
    height: u32,
    encoding: Option<String>,
    compression: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<Part<'a>>,
    layers: Vec<Part<'a>>,
}

pub(super) fn parse(text: &str) -> Result<Document> {
    let objects = memchr::memchr_iter(b'{', text.as_bytes()).count();
    memory::check(objects.saturating_mul(BYTES_PER_OBJECT).saturating_add(text.len()))?;
    let root: Root<'_> = serde_json::from_str(text).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        damaged(format!("the JSON is no map or tileset, or is cut short ({cause})"))
    })?;
    if root.layers.is_none() && root.orientation.is_none() && root.tilewidth.is_some() {
        return properties(&root).map(Document::Tileset);
    }
    check_orientation(root.orientation.as_deref())?;
    let size = root.width.zip(root.height).filter(|_| !root.infinite);
    if size.is_none() && !root.infinite {
        return Err(damaged("the map has no 'width' or no 'height'"));
    }
    let tileset = |set: &Root<'_>| {
        let first = set.firstgid.ok_or_else(|| damaged("a tileset of the map has no 'firstgid'"))?;
        Ok(Tileset { first, source: set.source.clone(), properties: properties(set)? })
    };
    let tilesets = root.tilesets.iter().map(tileset).collect::<Result<_>>()?;
    let mut level = Level { size, layers: Vec::new(), tilesets };
    add_layers(&root.layers.unwrap_or_default(), &Layer::default(), &mut level)?;
    Ok(Document::Map(level))
}

fn properties(tileset: &Root<'_>) -> Result<Vec<Property>> {
    let listed = tileset.tiles.as_array().into_iter().flatten();
    let listed =
        listed.map(|tile| (tile["id"].as_u64().and_then(|id| id.try_into().ok()), &tile["properties"]));
    let keyed =
        tileset.tileproperties.as_object().into_iter().flatten().map(|(id, all)| (id.parse().ok(), all));
    let mut properties = Vec::new();
    for (tile, all) in listed.chain(keyed) {
        let listed = all
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| (it["name"].as_str().unwrap_or_default(), &it["value"]));
        let keyed = all.as_object().into_iter().flatten().map(|(name, value)| (&**name, value));
        for (name, value) in listed.chain(keyed) {
            properties.push(Property {
                tile: tile.ok_or_else(|| {
                    damaged(format!("a tile with the property {} has no 'id'", quote(name)))
                })?,
                name: name.to_owned(),
                value: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
            });
        }
    }
    Ok(properties)
}

fn add_layers(parts: &[Part<'_>], group: &Layer, level: &mut Level) -> Result<()> {
    for part in parts {
        let kind = match &*part.kind {
            "tilelayer" => Kind::Tiles,
            "objectgroup" => Kind::Objects,
            "imagelayer" => Kind::Image,
            "group" => Kind::Group,
            other => {
                return Err(damaged(format!(
                    "the layer {} has the unknown type {}",
                    quote(&part.name),
                    quote(other)
                )));
            }
        };
        let is_shifted = (part.x, part.y, part.offsetx, part.offsety) != (0, 0, 0.0, 0.0);
        let mut layer = group.member(kind, &part.name, is_shifted)?;
        layer.set_encoding(part.encoding.as_deref(), part.compression.as_deref())?;
        layer.chunks = part.chunks.iter().map(|it| chunk(it, (it.x, it.y))).collect();
        layer.chunks.extend(part.data.map(|_| chunk(part, (0, 0))));
        add_layers(&part.layers, &layer, level)?;
        memory::reserve(&mut level.layers, 1)?;
        level.layers.push(layer);
    }
    Ok(())
}

fn chunk(part: &Part<'_>, (x, y): (i32, i32)) -> Chunk {
    let raw = part.data.map_or("", RawValue::get);
    let data = match raw.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(numbers) => numbers.to_owned(),
        // What is no string either is refused when it is unpacked.
        None => serde_json::from_str(raw).unwrap_or_default(),
    };
    Chunk { x, y, width: part.width, height: part.height, data }
}
