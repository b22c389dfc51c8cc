//! The table of formats, and all that is looked up in it.

use std::io::Read;

use gridway_core::{Error, Message, Result};

use super::reader::{Holds, ReadMethod, Reader};
use super::{esri_ascii, moving_ai};
use crate::binary::is_binary;
use crate::content::Content;
use crate::reading::{Reading, Want};
use crate::text::{self, Lines};
use crate::watched::Watched;
#[cfg(feature = "files")]
use {
    super::greys::{Greys, ReadImage},
    super::writer::Writer,
    super::{csv, json, netpbm, npy, plain, png, refused, ros, side_files, tiff, tile_set, tiled, vrt},
    crate::content::{Cells, RasterFile, SideFiles},
    crate::decode::to_utf8,
    crate::input::Input,
    crate::opened::Opened,
    crate::options::ReadOptions,
    crate::store::{Named, Stamp},
    gridway_core::{ErrorKind, Machine},
    std::path::Path,
    std::sync::Arc,
};

struct Format {
    /// What messages call it.
    names: &'static [&'static str],
    /// CSV, JSON and plain text have none: `text` reads whatever no reader claims.
    reader: Option<Reader>,
    #[cfg(feature = "files")]
    writer: Option<Writer>,
}

/// Messages list formats in this order.
static FORMATS: &[Format] = &[
    #[cfg(feature = "files")]
    Format { names: &["JSON"], reader: None, writer: Some(json::WRITER) },
    #[cfg(feature = "files")]
    Format { names: &[".npy"], reader: Some(npy::READER), writer: Some(npy::WRITER) },
    #[cfg(feature = "files")]
    Format { names: &["GeoTIFF"], reader: Some(tiff::READER), writer: Some(tiff::WRITER) },
    #[cfg(feature = "files")]
    Format { names: &["VRT"], reader: Some(VRT_READER), writer: None },
    Format {
        names: &["ESRI ASCII"],
        reader: Some(esri_ascii::READER),
        #[cfg(feature = "files")]
        writer: Some(esri_ascii::WRITER),
    },
    #[cfg(feature = "files")]
    Format { names: &["PNG"], reader: Some(png::READER), writer: None },
    #[cfg(feature = "files")]
    Format { names: &["PBM", "PGM"], reader: Some(netpbm::READER), writer: None },
    Format {
        names: &["MovingAI"],
        reader: Some(moving_ai::READER),
        #[cfg(feature = "files")]
        writer: None,
    },
    #[cfg(feature = "files")]
    Format { names: &["Tiled"], reader: Some(tiled::READER), writer: None },
    #[cfg(feature = "files")]
    Format { names: &["ROS maps"], reader: Some(ROS_READER), writer: None },
    #[cfg(feature = "vectors")]
    Format { names: &["GeoJSON"], reader: None, writer: Some(super::geojson::WRITER) },
    #[cfg(feature = "vectors")]
    Format { names: &["GeoPackage"], reader: None, writer: Some(super::geopackage::WRITER) },
    #[cfg(feature = "files")]
    Format { names: &["CSV"], reader: None, writer: Some(csv::WRITER) },
    #[cfg(feature = "files")]
    Format { names: &["text"], reader: None, writer: Some(plain::WRITER) },
];

/// A ROS map is lent the table, to find the format of its image.
#[cfg(feature = "files")]
const ROS_READER: Reader = Reader {
    begins: ros::begins,
    holds: Holds::Greys,
    method: ReadMethod::Bytes(|opened, reading| {
        check_has_files("a ROS map names its image")?;
        ros::read(opened, image_reader, reading)
    }),
};

/// So is a VRT, for its sources.
#[cfg(feature = "files")]
const VRT_READER: Reader = Reader {
    begins: vrt::begins,
    holds: Holds::Numbers,
    method: ReadMethod::Bytes(|opened, reading| {
        check_has_files("a VRT names its sources")?;
        vrt::read(opened, open_source, reading)
    }),
};

/// Refuses, in a browser, a format that is in several files. That leaves its reader out of the site's download too.
#[cfg(feature = "files")]
#[inline(always)]
fn check_has_files(what: &str) -> Result<()> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        let cause =
            format!("{what}, but a browser is given one file alone; open what it names, or use the command");
        return Err(gridway_core::Error::new(gridway_core::ErrorKind::Unsupported, cause));
    }
    Ok(())
}

/// The extension that standard output is taken to have.
#[cfg(feature = "files")]
pub(crate) const DEFAULT_EXTENSION: &str = plain::WRITER.extensions[0];

#[cfg(feature = "files")]
pub(crate) fn writers() -> impl Iterator<Item = &'static Writer> {
    FORMATS.iter().filter_map(|format| format.writer.as_ref())
}

fn readers() -> impl Iterator<Item = &'static Reader> {
    FORMATS.iter().filter_map(|format| format.reader.as_ref())
}

/// Opens a file in any format, or some tiles.
#[cfg(feature = "files")]
pub(crate) fn open_input<'a>(input: &'a Input, reading: &mut Reading<'a>) -> Result<Content> {
    reading.input = Some(input);
    let content = match input {
        Input::Tiles(paths) => check_has_files("tiles are named by their paths")
            .and_then(|()| tile_set::read(paths, open_source, reading)),
        _ => Opened::new(input, reading).and_then(|opened| read_file(opened, reading)),
    };
    let mut content = Stamp::vouch(reading.stamp.as_ref(), content)?;
    if let Cells::Numbers(raster) = &mut content.cells {
        *raster =
            Arc::new(Named { raster: raster.clone(), name: input.to_string(), stamp: reading.stamp.clone() });
    }
    Ok(content)
}

/// Opens one of the files of a mosaic.
#[cfg(feature = "files")]
fn open_source(path: &Path, options: ReadOptions) -> Result<RasterFile> {
    let input = Input::Path(path.to_owned());
    let want = Want::Numbers { what: "the numbers of a tile", formats: &names_for_numbers() };
    let mut reading = Reading { is_source: true, ..Reading::new(want, options, Machine::current()?) };
    let content = open_input(&input, &mut reading);
    content.and_then(|content| content.into_raster(reading.notes)).map_err(|error| error.in_file(&input))
}

#[cfg(feature = "files")]
fn read_file(opened: Opened, reading: &mut Reading<'_>) -> Result<Content> {
    let reader = reader_of_bytes(&opened.sample)?;
    if reader.is_none_or(|reader| reader.holds != Holds::Greys) {
        refuse_image_settings(reading.want)?;
    }
    if reader.is_none_or(|reader| reader.holds != Holds::Tiles) {
        refuse_tile_settings(reading.want)?;
    }
    let path = reading.input.and_then(Input::path);
    let content = match reader.map(|reader| reader.method) {
        Some(ReadMethod::Bytes(read)) => read(opened, reading)?,
        Some(ReadMethod::Image(read)) => {
            let greys = Greys { options: reading.wall_options("an image")?, occupancy: None };
            Content { side_files: SideFiles::Override, ..Cells::Walls(read(opened, greys, reading)?).into() }
        }
        // A name is asked only once the content has failed, and then tells more than that error would.
        Some(ReadMethod::Lines(_)) | None => {
            read_text(opened, reading).map_err(|error| match error.kind() {
                ErrorKind::Input => path.and_then(|path| refused::check_name(path).err()).unwrap_or(error),
                _ => error,
            })?
        }
    };
    match path {
        Some(path) if content.side_files != SideFiles::None => side_files::apply(path, content, reading),
        _ => Ok(content),
    }
}

#[cfg(feature = "files")]
fn read_text(opened: Opened, reading: &mut Reading<'_>) -> Result<Content> {
    if let Some(bytes) = opened.stored()
        && reader_of_lines(&opened.sample).is_none()
        && let Some(cells) = text::open_clean(bytes, &opened.sample, reading)?
    {
        return Ok(cells.into());
    }
    read_utf8(Box::new(to_utf8(opened.into_stream())?), reading)
}

/// Reads a string in any format that is text.
pub(crate) fn read_string(text: &str, reading: &mut Reading<'_>) -> Result<Content> {
    refuse_image_settings(reading.want)?;
    refuse_tile_settings(reading.want)?;
    read_utf8(Box::new(Watched(text.trim_start_matches('\u{feff}').as_bytes())), reading)
}

fn read_utf8<'a>(stream: Box<dyn Read + 'a>, reading: &mut Reading<'_>) -> Result<Content> {
    let mut lines = Lines::new(stream, reading);
    let sample = lines.sample()?;
    if is_binary(sample) {
        let names = list(names(|_| true), "and");
        return Err(Error::input(format!(
            "this is a binary file in no format that gridway reads; it reads text, CSV, {names}"
        )));
    }
    match reader_of_lines(sample).map(|reader| reader.method) {
        Some(ReadMethod::Lines(read)) => read(&mut lines, reading),
        _ => text::read(lines, reading).map(Content::from),
    }
}

fn reader_of_lines(sample: &[u8]) -> Option<&'static Reader> {
    readers().find(|reader| matches!(reader.method, ReadMethod::Lines(_)) && (reader.begins)(sample))
}

#[cfg(feature = "files")]
fn reader_of_bytes(sample: &[u8]) -> Result<Option<&'static Reader>> {
    let reader = readers().find(|it| !matches!(it.method, ReadMethod::Lines(_)) && (it.begins)(sample));
    // A Tiled map or a VRT may begin as any XML does.
    if reader.is_none_or(|reader| reader.holds == Holds::Greys) {
        refused::check(sample)?;
    }
    Ok(reader)
}

#[cfg(feature = "files")]
fn image_reader(sample: &[u8]) -> Result<ReadImage> {
    match reader_of_bytes(sample)?.map(|reader| reader.method) {
        Some(ReadMethod::Image(read)) => Ok(read),
        _ => Err(Error::input(format!("the image of a ROS map must be {}", list(image_names(), "or")))),
    }
}

/// Refuses what only greys can have, for a grid that has none.
fn refuse_image_settings(want: Want<'_>) -> Result<()> {
    let name = match want {
        Want::Walls(options) if options.threshold.is_some() => "threshold",
        Want::Walls(options) if options.unknown.is_some() => "unknown",
        _ => return Ok(()),
    };
    let images = format!("{} images", list(image_names(), "and"));
    let message = Message::default().setting(name, "");
    let message = message.text(format!(" is for {} and ROS maps; ", images.trim_start()));
    Err(Error::argument(message.text("for this grid, name the values of walls with ").setting("wall", "")))
}

fn refuse_tile_settings(want: Want<'_>) -> Result<()> {
    if let Want::Walls(options) = want { options.refuse_tile_settings() } else { Ok(()) }
}

/// The formats that can hold weights, as a list in words.
pub(crate) fn names_for_numbers() -> String {
    list(names(|reader| reader.holds == Holds::Numbers).chain(["CSV"]), "or")
}

fn image_names() -> impl Iterator<Item = &'static str> {
    names(|reader| match reader.method {
        #[cfg(feature = "files")]
        ReadMethod::Image(_) => true,
        _ => false,
    })
}

fn names(is_meant: fn(&Reader) -> bool) -> impl Iterator<Item = &'static str> {
    let formats = FORMATS.iter().filter(move |format| format.reader.as_ref().is_some_and(is_meant));
    formats.flat_map(|format| format.names).copied()
}

/// Such as `PNG, PBM or PGM`.
fn list(names: impl Iterator<Item = &'static str>, last_joint: &str) -> String {
    match &*names.collect::<Vec<_>>() {
        [most @ .., last] if !most.is_empty() => format!("{} {last_joint} {last}", most.join(", ")),
        few => few.concat(),
    }
}
