//! Parses `.tmx` and `.tsx`.

use std::str::FromStr;

use gridway_core::{Result, memory};
use roxmltree::Node;

use super::level::{Chunk, Document, Kind, Layer, Level, Property, Tileset, check_orientation, damaged};
use crate::formats::xml;
use crate::text::quote;

pub(super) fn begins(text: &str) -> bool {
    matches!(xml::root_name(text), Some("map" | "tileset"))
}

pub(super) fn parse(text: &str) -> Result<Document> {
    let document = xml::parse(text, damaged)?;
    let root = document.root_element();
    if root.has_tag_name("tileset") {
        return properties(root).map(Document::Tileset);
    }
    check_orientation(root.attribute("orientation"))?;
    let is_infinite = matches!(root.attribute("infinite"), Some("1" | "true"));
    let size = if is_infinite { None } else { Some((number(root, "width")?, number(root, "height")?)) };
    let tileset = |node: Node<'_, '_>| {
        let source = node.attribute("source").map(str::to_owned);
        Ok(Tileset { first: number(node, "firstgid")?, source, properties: properties(node)? })
    };
    let tilesets = children(root, "tileset").map(tileset).collect::<Result<_>>()?;
    let mut level = Level { size, layers: Vec::new(), tilesets };
    add_layers(root, &Layer::default(), &mut level)?;
    Ok(Document::Map(level))
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn number<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<T> {
    let value = node.attribute(name);
    value.and_then(|value| value.trim().parse().ok()).ok_or_else(|| {
        let line = node.document().text_pos_at(node.range().start).row;
        let found = value.map_or_else(|| "missing".to_owned(), quote);
        damaged(format!(
            "line {line}: the {name} of <{}> is {found}, and no whole number in range",
            node.tag_name().name()
        ))
    })
}

fn text_of(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

fn properties(tileset: Node<'_, '_>) -> Result<Vec<Property>> {
    let mut properties = Vec::new();
    for tile in children(tileset, "tile") {
        for property in children(tile, "properties").flat_map(|list| children(list, "property")) {
            properties.push(Property {
                tile: number(tile, "id")?,
                name: property.attribute("name").unwrap_or_default().to_owned(),
                value: property.attribute("value").map_or_else(|| text_of(property), str::to_owned),
            });
        }
    }
    Ok(properties)
}

fn add_layers(parent: Node<'_, '_>, group: &Layer, level: &mut Level) -> Result<()> {
    for node in parent.children() {
        let kind = match node.tag_name().name() {
            "layer" => Kind::Tiles,
            "objectgroup" => Kind::Objects,
            "imagelayer" => Kind::Image,
            "group" => Kind::Group,
            _ => continue,
        };
        let mut offsets =
            ["x", "y", "offsetx", "offsety"].into_iter().filter_map(|name| node.attribute(name));
        let is_shifted = offsets.any(|offset| offset.parse() != Ok(0.0));
        let mut layer = group.member(kind, node.attribute("name").unwrap_or_default(), is_shifted)?;
        match (kind, children(node, "data").next()) {
            (Kind::Group, _) => add_layers(node, &layer, level)?,
            (Kind::Tiles, Some(data)) => {
                layer.set_encoding(data.attribute("encoding"), data.attribute("compression"))?;
                let chunks = children(data, "chunk")
                    .map(|it| chunk(it, (number(it, "x")?, number(it, "y")?), tiles(it)));
                layer.chunks = chunks.collect::<Result<_>>()?;
                // An empty layer of an infinite map has no data at all.
                let whole = tiles(data);
                if level.size.is_some() || !whole.trim().is_empty() {
                    layer.chunks.push(chunk(node, (0, 0), whole)?);
                }
            }
            _ => {}
        }
        memory::reserve(&mut level.layers, 1)?;
        level.layers.push(layer);
    }
    Ok(())
}

fn chunk(sized: Node<'_, '_>, (x, y): (i32, i32), data: String) -> Result<Chunk> {
    Ok(Chunk { x, y, width: number(sized, "width")?, height: number(sized, "height")?, data })
}

/// The text of some data. Tiles that are elements become numbers with commas between.
fn tiles(data: Node<'_, '_>) -> String {
    let elements = children(data, "tile").flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","]);
    text_of(data) + &elements.collect::<String>()
}
