//! ROS maps: a YAML file that names an image, and says which of its greys are free.

use std::collections::HashMap;
use std::path::Path;

use gridway_core::{Error, Result};
use yaml_rust2::parser::{Event, Parser};

use super::greys::{Greys, Occupancy, ReadImage};
use crate::content::{Cells, Content};
use crate::decode::decode_text;
use crate::input::Input;
use crate::opened::Opened;
use crate::options::WallOptions;
use crate::place::{Corner, Place};
use crate::reading::Reading;
use crate::text::{SAMPLE, quote};

pub(super) fn begins(sample: &[u8]) -> bool {
    // Any grid is ruled out at memchr's speed.
    if sample.len() >= SAMPLE || memchr::memchr(b':', sample).is_none() {
        return false;
    }
    let mut text = decode_text(sample).unwrap_or_default();
    text.retain(|symbol| symbol.is_ascii_graphic() && !matches!(symbol, '"' | '\''));
    ["image:", "resolution:", "free_thresh:", "occupied_thresh:"]
        .iter()
        .filter(|key| text.contains(**key))
        .count()
        > 1
        || text.starts_with("image:")
}

/// The scalars under each key of the outer mapping. Aliases are not followed, so none can multiply.
struct Settings(HashMap<String, Vec<String>>);

impl Settings {
    fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::new_from_str(text);
        let mut settings = HashMap::<_, Vec<_>>::new();
        let mut depth = 0;
        let mut key = None;
        loop {
            let event = parser
                .next_token()
                .map_err(|error| Error::input(format!("the YAML is not valid: {error}")))?;
            match (event.0, &key) {
                (Event::StreamEnd | Event::DocumentEnd, _) => return Ok(Self(settings)),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => {
                    depth += 1;
                    continue;
                }
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                (Event::Scalar(name, ..), None) if depth == 1 => {
                    key = Some(name);
                    continue;
                }
                (Event::Scalar(value, ..), Some(key)) => settings.entry(key.clone()).or_default().push(value),
                _ => {}
            }
            key.take_if(|_| depth == 1);
        }
    }

    fn text(&self, key: &str) -> Result<Option<&str>> {
        match self.0.get(key).map(Vec::as_slice) {
            None => Ok(None),
            Some([value]) => Ok(Some(value)),
            Some(_) => Err(Error::input(format!("the ROS map gives '{key}' more than one value"))),
        }
    }

    fn required(&self, key: &str, example: &str) -> Result<&str> {
        let missing =
            || Error::input(format!("the ROS map has no '{key}'; add a line such as '{key}: {example}'"));
        self.text(key)?.ok_or_else(missing)
    }

    fn occupancy(&self, options: &WallOptions) -> Result<Occupancy> {
        let wrong = |key: &str, value: &str, expected: &str| {
            Error::input(format!("'{key}' is {}; expected {expected}", quote(value)))
        };
        let free = if options.threshold.is_some() { "0" } else { self.required("free_thresh", "0.196")? };
        let free_below = free.parse().ok().filter(|free| (0.0..=1.0).contains(free));
        let free_below = free_below.ok_or_else(|| wrong("free_thresh", free, "a number from 0 to 1"))?;
        let negate = match &*self.text("negate")?.unwrap_or("0").to_ascii_lowercase() {
            "0" | "0.0" | "false" | "no" | "off" => false,
            "1" | "1.0" | "true" | "yes" | "on" => true,
            other => return Err(wrong("negate", other, "0 or 1")),
        };
        let is_raw = match &*self.text("mode")?.unwrap_or("trinary").to_ascii_lowercase() {
            "trinary" | "scale" => false,
            "raw" => true,
            other => return Err(wrong("mode", other, "trinary, scale or raw")),
        };
        Ok(Occupancy { free_below, negate, is_raw })
    }

    /// The place of a map that is not turned.
    fn corner(&self) -> Option<Corner> {
        let numbers =
            |key| self.0.get(key)?.iter().map(|value| value.parse().ok()).collect::<Option<Vec<f64>>>();
        match (&*numbers("origin")?, &*numbers("resolution")?) {
            (&[left, bottom, 0.0], &[side]) => Some(Corner { left, bottom, width: side, height: side }),
            _ => None,
        }
    }
}

/// `image_reader` finds the reader for an image from its first bytes.
pub(super) fn read(
    opened: Opened,
    image_reader: fn(&[u8]) -> Result<ReadImage>,
    reading: &mut Reading<'_>,
) -> Result<Content> {
    let options = reading.wall_options("a ROS map")?;
    // `begins` takes only a file that the sample holds whole.
    let settings = Settings::parse(&decode_text(&opened.sample)?.replace('\u{a0}', " "))?;
    let occupancy = settings.occupancy(options)?;
    let name = settings.required("image", "map.pgm")?;
    let path = reading.input.and_then(Input::path).and_then(Path::parent).unwrap_or(Path::new("")).join(name);
    if matches!(reading.input, Some(Input::Bytes(_))) || !path.is_file() {
        let cause = format!("the map's image, {}, is not there; put it beside the YAML file", quote(name));
        return Err(Error::io(cause, std::io::ErrorKind::NotFound.into()));
    }
    let image = Input::Path(path.clone());
    let greys = Greys { options, occupancy: Some(occupancy) };
    let grid =
        Opened::new(&image, reading).and_then(|opened| image_reader(&opened.sample)?(opened, greys, reading));
    let grid = grid.map_err(|error| error.in_file(&image))?;
    let place = settings.corner().map(|corner| Place::from_corner(corner, grid.shape().rows));
    Ok(Content { cells: Cells::Walls(grid), place: place.unwrap_or_default(), image: Some(path) })
}
