//! ROS maps: a YAML file that names an image, and says which of its greys are free.

use std::collections::HashMap;

use gridway_core::window::Source;
use gridway_core::{Error, ErrorKind, Result, Transform};
use yaml_rust2::parser::{Event, Parser};

use super::greys::{Greys, Mode, Occupancy, ReadImage};
use super::named_file;
use crate::content::{Cells, Content, SideFiles};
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
        let fraction = |key, text: &str| {
            let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
            value.ok_or_else(|| wrong(key, text, "a number from 0 to 1"))
        };
        let free_up_to = fraction("free_thresh", free)?;
        // It only parts walls from unknown space, which are alike unless the user says otherwise.
        let occupied =
            self.text("occupied_thresh")?.filter(|_| options.unknown.or(options.default_unknown).is_some());
        let occupied_from = fraction("occupied_thresh", occupied.unwrap_or("0.65"))?;
        let negate = match &*self.text("negate")?.unwrap_or("0").to_ascii_lowercase() {
            "0" | "0.0" | "false" | "no" | "off" => false,
            "1" | "1.0" | "true" | "yes" | "on" => true,
            other => return Err(wrong("negate", other, "0 or 1")),
        };
        let mode = match &*self.text("mode")?.unwrap_or("trinary").to_ascii_lowercase() {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            other => return Err(wrong("mode", other, "trinary, scale or raw")),
        };
        Ok(Occupancy { free_up_to, occupied_from, negate, mode })
    }

    /// The origin is the bottom left corner, about which the map is turned anticlockwise by the yaw.
    fn place(&self, rows: usize) -> Option<Place> {
        let number = |text: &String| text.replace(".nan", "nan").replace(".NaN", "nan").parse().ok();
        let numbers = |key| self.0.get(key)?.iter().map(number).collect::<Option<Vec<f64>>>();
        let (&[left, bottom, ref yaw @ ..], &[side]) = (&*numbers("origin")?, &*numbers("resolution")?)
        else {
            return None;
        };
        // Old versions of the map saver wrote the yaw of an unset rotation as `-nan`.
        let yaw = yaw.first().copied().filter(|yaw| !yaw.is_nan()).unwrap_or(0.0);
        // For `f64::sin`, the command would load the system's maths library, and take 0.1 ms longer to start.
        let (sin, cos) = (side * libm::sin(yaw), side * libm::cos(yaw));
        let height = rows as f64;
        let transform =
            Transform::new([cos, sin, left - sin * height, sin, -cos, bottom + cos * height]).ok()?;
        Some(match yaw {
            0.0 => Place::from_corner(Corner { left, bottom, width: side, height: side }, rows),
            _ => Place::default().with_transform(transform),
        })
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
    let path = named_file::find(settings.required("image", "map.pgm")?, "image", "the YAML file", reading)?;
    let image = Input::Path(path.clone());
    let greys = Greys { options, occupancy: Some(occupancy) };
    let grid =
        Opened::new(&image, reading).and_then(|opened| image_reader(&opened.sample)?(opened, greys, reading));
    let grid = grid.map_err(|error| {
        match error.kind() {
            ErrorKind::Unsupported => {
                Error::new(error.kind(), format!("{error}, and name that as the map's 'image'"))
            }
            _ => error,
        }
        .in_file(&image)
    })?;
    let place = settings.place(grid.shape().rows);
    if place.is_none() && settings.0.contains_key("origin") {
        reading.note("the map has no place: that needs an origin of [x, y, yaw], and a resolution above 0");
    }
    Ok(Content {
        cells: Cells::Walls(grid),
        place: place.map(Place::in_metres).unwrap_or_default(),
        named_files: vec![path],
        side_files: SideFiles::None,
    })
}
