//! Opens a file or a pipe, and unwraps gzip.

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::bufread::MultiGzDecoder;
use gridway_core::{Error, Result, Shape, memory};

use crate::decode::decode_text;
use crate::input::Input;
use crate::reading::{Reading, too_large};
use crate::store::{Bytes, PIECE, Spool, Stamp, read_failed, with_scratch};
use crate::text::SAMPLE;
use crate::watched::{self, Access, Watched};

/// Deflate makes nothing smaller than this many times.
pub(crate) const DEFLATE_RATIO: u64 = 1032;

/// An input whose first bytes have been looked at.
pub(crate) struct Opened {
    /// The first [`SAMPLE`] bytes.
    pub sample: Vec<u8>,
    data: Data,
    /// The most bytes that there can be, if that is known.
    most: Option<u64>,
}

enum Data {
    Stored(Bytes),
    /// What follows the sample.
    Stream(Box<dyn Read>),
}

impl Opened {
    pub fn new(input: &Input, reading: &mut Reading<'_>) -> Result<Self> {
        let file = match input {
            Input::Path(path) => watched::open(path, Access::Read),
            Input::Tiles(_) => return Err(Error::argument("only a grid can come as tiles; name one file")),
            Input::Stdin => standard_input(),
            Input::Bytes(bytes) => return Self::of_bytes(Bytes::Memory(bytes.clone()))?.unzipped(reading),
        };
        let metadata = match &file {
            Ok(file) => metadata_on_disk(file),
            // Windows does not open a folder.
            Err(_) => input.path().and_then(|path| path.metadata().ok()),
        };
        if metadata.as_ref().is_some_and(Metadata::is_dir) {
            let cause = "this is a folder, not a file; name the files in it, or if it is an ArcInfo grid, convert it with \
                         `gdal_translate FOLDER grid.tif`";
            return Err(Error::io(cause, io::ErrorKind::IsADirectory.into()));
        }
        let mut file = file.map_err(|error| {
            error.downcast().unwrap_or_else(|error| Error::io(format!("cannot be opened: {error}"), error))
        })?;
        let metadata = metadata.filter(|metadata| metadata.is_file() && metadata.len() > 0);
        // The files of /proc have content, but a length of 0.
        let opened = if let Some(metadata) = metadata {
            let start = file.stream_position().map_err(read_failed)?;
            let file = Arc::new(file);
            reading.stamp.get_or_insert(Stamp::new(file.clone(), &metadata));
            Self::of_bytes(Bytes::File { file, start, len: metadata.len().saturating_sub(start) })
        } else {
            Self::of_stream(Box::new(Watched(file)), None)
        };
        opened?.unzipped(reading)
    }

    fn of_bytes(bytes: Bytes) -> Result<Self> {
        let sample = bytes.to_vec(0, bytes.len().min(SAMPLE as u64))?;
        Ok(Self { sample, most: Some(bytes.len()), data: Data::Stored(bytes) })
    }

    fn of_stream(mut stream: Box<dyn Read>, most: Option<u64>) -> Result<Self> {
        let mut sample = Vec::with_capacity(SAMPLE);
        stream.by_ref().take(SAMPLE as u64).read_to_end(&mut sample).map_err(read_failed)?;
        if sample.len() < SAMPLE {
            // A terminal must not be asked again once it has said that the input is over.
            return Self::of_bytes(Bytes::Memory(Arc::new(sample)));
        }
        Ok(Self { sample, data: Data::Stream(stream), most })
    }

    fn unzipped(self, reading: &mut Reading<'_>) -> Result<Self> {
        if !self.sample.starts_with(&[0x1f, 0x8b]) {
            reading.stored_len = self.most;
            return Ok(self);
        }
        let zipped = self.into_bytes(None, reading)?;
        reading.stored_len = Some(zipped.len());
        let decoder = MultiGzDecoder::new(BufReader::with_capacity(PIECE, Watched(zipped.reader(0))));
        let stream = Gunzip { decoder, inflated: 0, is_bounded: reading.is_bounded.clone() };
        Self::of_stream(Box::new(Watched(stream)), Some(zipped.len().saturating_mul(DEFLATE_RATIO)))
    }

    /// The bytes, if they can be read at any offset.
    pub fn stored(&self) -> Option<&Bytes> {
        match &self.data {
            Data::Stored(bytes) => Some(bytes),
            Data::Stream(_) => None,
        }
    }

    /// Refuses a header that calls for a longer file than this can be.
    pub fn check_len(&self, needed: u128, declared: impl fmt::Display) -> Result<()> {
        match self.most {
            Some(most) if needed > u128::from(most) => Err(cut_short(declared, needed, most)),
            _ => Ok(()),
        }
    }

    pub fn into_stream(self) -> Box<dyn Read> {
        match self.data {
            Data::Stored(bytes) => Box::new(Watched(bytes.reader(0))),
            Data::Stream(rest) => Box::new(Cursor::new(self.sample).chain(rest)),
        }
    }

    /// All bytes, gathered if they come as a stream.
    pub fn into_bytes(self, declared: Option<Shape>, reading: &Reading<'_>) -> Result<Bytes> {
        let limit = reading.max_bytes(declared);
        let is_stream = self.stored().is_none();
        let bytes = self.into_first_bytes(limit, reading)?;
        if is_stream && bytes.len() > limit {
            let size = memory::describe(limit);
            return Err(too_large(format!("the data runs on past the limit of {size} for this file"), None));
        }
        Ok(bytes)
    }

    /// The same, but a stream is left soon after `len` bytes. Reading past them makes gzip check its sum.
    pub fn into_first_bytes(self, len: u64, reading: &Reading<'_>) -> Result<Bytes> {
        if let Data::Stored(bytes) = self.data {
            return Ok(bytes);
        }
        let mut stream = self.into_stream().take(len.saturating_add(1));
        let mut spool = Spool::for_bytes(reading.options);
        with_scratch(PIECE, |buffer| {
            loop {
                match stream.read(buffer) {
                    Ok(0) => return spool.finish(),
                    Ok(len) => spool.push(&buffer[..len])?,
                    Err(error) => return Err(read_failed(error)),
                }
            }
        })
    }

    /// The whole of a file that is text.
    pub fn into_text(self, reading: &Reading<'_>) -> Result<String> {
        // A large binary file is refused before it is gathered.
        decode_text(&self.sample)?;
        let bytes = self.into_bytes(None, reading)?;
        let bytes = bytes.to_vec(0, bytes.len())?;
        memory::check(bytes.len())?;
        decode_text(&bytes)
    }
}

pub(crate) fn cut_short(declared: impl fmt::Display, needed: u128, most: u64) -> Error {
    Error::input(format!(
        "the header declares {declared}, which take {needed} bytes, but the file holds no more than {most}: \
         it is cut short"
    ))
}

/// Inflates gzip. Data that declares no size can be judged only as it comes, so it is stopped once it is
/// both large and more repetitive than real grids are.
struct Gunzip<R> {
    decoder: MultiGzDecoder<R>,
    inflated: u64,
    is_bounded: Arc<AtomicBool>,
}

impl<R: io::BufRead + Seek> Read for Gunzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        const LARGE: u64 = 128 << 20;
        const RATIO: u64 = 500;
        if self.inflated > LARGE
            && !self.is_bounded.load(Relaxed)
            && self.inflated / RATIO > self.decoder.get_mut().stream_position()?
        {
            let cause = format!(
                "the file declares no size, and inflates more than {RATIO} times to over {}",
                memory::describe(LARGE)
            );
            return Err(io::Error::other(too_large(cause, None)));
        }
        let len = self.decoder.read(out).map_err(|error| {
            let damaged = |error| Error::input(format!("the gzip stream is corrupt or cut short ({error})"));
            io::Error::other(error.downcast::<Error>().unwrap_or_else(damaged))
        })?;
        self.inflated += len as u64;
        Ok(len)
    }
}

/// On Windows, a console or `NUL` has no metadata, and a pipe passes for a file of the bytes that wait in it.
fn metadata_on_disk(file: &File) -> Option<Metadata> {
    #[cfg(windows)]
    if !winapi_util::file::typ(file).ok()?.is_disk() {
        return None;
    }
    file.metadata().ok()
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}
