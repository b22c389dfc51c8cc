//! A map in the terms that its two forms share.

use gridway_core::{Error, Message, Result, Shape, shell_word};

use crate::formats::refused::unsupported;
use crate::options::WallOptions;
use crate::reading::{Reading, too_large};
use crate::text::quote;

/// No data bears out the space between the chunks of an infinite map, so two of them could claim any amount.
const MOST_INFINITE_CELLS: u64 = 1 << 28;

/// How many names a message lists.
const MOST_NAMES: usize = 30;

pub(super) enum Document {
    Map(Level),
    Tileset(Vec<Property>),
}

pub(super) struct Level {
    /// The width and the height, unless the map is infinite.
    pub size: Option<(u32, u32)>,
    /// From the bottom up, with those of groups among them.
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    Tiles,
    Objects,
    Image,
    #[default]
    Group,
}

#[derive(Default)]
pub(super) struct Layer {
    pub kind: Kind,
    pub name: String,
    /// Its name after those of its groups, with `/` between.
    pub path: String,
    /// Whether it is drawn away from its cells.
    pub is_shifted: bool,
    pub is_base64: bool,
    pub compression: String,
    /// A layer of a finite map is one chunk.
    pub chunks: Vec<Chunk>,
}

pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// Base64, or numbers with commas between.
    pub data: String,
}

pub(super) struct Tileset {
    /// The number that the map gives its tile 0.
    pub first: u32,
    /// Its file, if it is not within the map.
    pub source: Option<String>,
    pub properties: Vec<Property>,
}

#[derive(Clone)]
pub(super) struct Property {
    /// The tile's number within its tileset.
    pub tile: u32,
    pub name: String,
    pub value: String,
}

/// The grid, and where its cell (0, 0) is in the map.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub shape: Shape,
    pub top: i64,
    pub left: i64,
}

/// Isometric and oblique maps are square grids that are drawn askew: each cell has the same neighbours.
pub(super) fn check_orientation(orientation: Option<&str>) -> Result<()> {
    let fix = "gridway needs cells in rows and columns, as an orthogonal or isometric map has them";
    match orientation {
        Some("orthogonal" | "isometric" | "oblique") => Ok(()),
        Some(name @ ("hexagonal" | "staggered")) => Err(unsupported(&format!("a {name} Tiled map"), fix)),
        Some(name) => Err(unsupported(&format!("a Tiled map of the orientation {}", quote(name)), fix)),
        None => Err(damaged("the map has no 'orientation'")),
    }
}

/// The error for what Tiled would not have written.
pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{cause}; if this is a file of Tiled's, save it from there again"))
}

pub(super) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MOST_NAMES).map(quote).collect();
    shown.join(", ") + if names.next().is_some() { " and more" } else { "" }
}

impl Layer {
    /// A layer of this group, with no tiles yet. The default layer stands for the map itself.
    pub fn member(&self, kind: Kind, name: &str, is_shifted: bool) -> Result<Self> {
        // Every member holds a copy of its group's path.
        if self.path.len() > 1024 {
            return Err(Error::input(format!(
                "the name of the group {} is too long; shorten it",
                quote(&self.path)
            )));
        }
        let path = if self.path.is_empty() { name.to_owned() } else { format!("{}/{name}", self.path) };
        Ok(Self {
            kind,
            name: name.to_owned(),
            path,
            is_shifted: is_shifted || self.is_shifted,
            ..Self::default()
        })
    }

    pub fn set_encoding(&mut self, encoding: Option<&str>, compression: Option<&str>) -> Result<()> {
        self.compression = compression.unwrap_or_default().to_owned();
        self.is_base64 = match encoding {
            None | Some("" | "csv") => false,
            Some("base64") => true,
            Some(other) => return Err(self.damaged(format!("has the unknown encoding {}", quote(other)))),
        };
        Ok(())
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        damaged(format!("the layer {} {cause}", quote(&self.path)))
    }
}

impl Level {
    fn tile_layers(&self) -> impl Iterator<Item = &Layer> + Clone {
        self.layers.iter().filter(|layer| layer.kind == Kind::Tiles)
    }

    /// The layers that the options mean.
    pub fn pick(&self, options: &WallOptions) -> Result<Vec<&Layer>> {
        let all: Vec<&Layer> = self.tile_layers().collect();
        let Some(last) = all.last() else {
            return Err(Error::input(
                "the map has no tile layer; objects and images are not read, so draw the walls as tiles",
            ));
        };
        let names = list(all.iter().map(|layer| &*layer.path));
        let Some(name) = options.layer.as_deref() else {
            if all.len() == 1 || options.wall_property.is_some() {
                return Ok(all);
            }
            let message =
                Message::new(format!("the map has {} tile layers: {names}; pick one, as with ", all.len()));
            let message =
                message.then(layer_setting(&last.path)).text(", or name the property of wall tiles with ");
            return Err(Error::argument(message.setting("wall_property", "")));
        };
        let by =
            |key: fn(&Layer) -> &str| Vec::from_iter(all.iter().copied().filter(|layer| key(layer) == name));
        let found = Some(by(|layer| &layer.path))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| by(|layer| &layer.name));
        let shown = quote(name);
        let what = match (found.len(), self.layers.iter().find(|it| it.path == name || it.name == name)) {
            (1, _) => return Ok(found),
            (2.., _) => {
                return Err(Error::argument(format!(
                    "{shown} could be any of the layers {}; give it with its groups, or rename it in Tiled",
                    list(found.iter().map(|layer| &*layer.path))
                )));
            }
            (_, None) => "no layer of the map",
            (_, Some(Layer { kind: Kind::Objects, .. })) => "an object layer, which has no cells",
            (_, Some(Layer { kind: Kind::Image, .. })) => "an image layer, which has no cells",
            (_, Some(_)) => "a group of layers",
        };
        Err(Error::argument(format!("{shown} is {what}; pick one of the tile layers: {names}")))
    }

    /// An infinite map spans the chunks of all its layers, so that a cell is the same in each.
    pub fn extent(&self, reading: &mut Reading<'_>) -> Result<Extent> {
        if let Some((width, height)) = self.size {
            let shape = reading.declared(height.into(), width.into())?;
            let fills = |it: &Chunk| (it.x, it.y, it.width, it.height) == (0, 0, width, height);
            return match self.tile_layers().find(|layer| !matches!(&*layer.chunks, [chunk] if fills(chunk))) {
                Some(layer) => Err(layer.damaged(format!("does not have the map's {shape}"))),
                None => Ok(Extent { shape, top: 0, left: 0 }),
            };
        }
        let chunks = self.tile_layers().flat_map(|layer| &layer.chunks);
        let span = |side: fn(&Chunk) -> (i32, u32)| {
            let ends = chunks
                .clone()
                .map(side)
                .map(|(first, len)| (i64::from(first), i64::from(first) + i64::from(len)));
            let (first, end) = ends.reduce(|all, it| (all.0.min(it.0), all.1.max(it.1)))?;
            Some((first, end.abs_diff(first)))
        };
        let Some(((top, rows), (left, cols))) = span(|it| (it.y, it.height)).zip(span(|it| (it.x, it.width)))
        else {
            return Err(Error::input("the map is infinite and has no tile, so it has no cells; draw some"));
        };
        if reading.options.max_cells.is_none() && rows.saturating_mul(cols) > MOST_INFINITE_CELLS {
            let cause = format!(
                "the chunks of this infinite map span {rows} x {cols} cells, more than the limit of {MOST_INFINITE_CELLS}"
            );
            return Err(too_large(cause, rows.checked_mul(cols)));
        }
        let shape = reading.declared(rows, cols)?;
        reading.note(format!(
            "the map is infinite; its chunks span {shape}, and cell (0, 0) is Tiled's x = {left}, y = {top}"
        ));
        Ok(Extent { shape, top, left })
    }
}

fn layer_setting(name: &str) -> Message {
    // A file's control characters must not reach a terminal.
    let name: String = name.chars().filter(|it| !it.is_control()).take(200).collect();
    let word = if name.is_empty() { "''".to_owned() } else { shell_word(&name) };
    Message::default().each(
        &format!(".layer({name:?})"),
        &format!("--layer {word}"),
        &format!("layer={name:?}"),
    )
}
