//! PBM, PGM and PPM, plain and binary.

use std::io::{self, BufRead, BufReader, Read};

use gridway_core::{Error, Result, Shape};

use super::greys::{Greys, Shades, Unpacker, scale};
use super::reader::{Holds, ReadMethod, Reader};
use crate::opened::Opened;
use crate::reading::Reading;
use crate::store::{PIECE, read_failed};
use crate::wall_codes::{WallCodes, WallCodesBuilder};

pub(super) const READER: Reader = Reader {
    begins: |sample| matches!(sample, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..]),
    holds: Holds::Greys,
    method: ReadMethod::Image(read),
};

/// Reads the whole numbers of a header or a plain image, past spaces and comments.
struct Numbers<R>(R);

impl<R: BufRead> Numbers<R> {
    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.0.fill_buf().map_err(read_failed)?.first().copied())
    }

    /// The next number, of at most so many digits. `None` at the end of the file.
    fn next(&mut self, digits: usize) -> Result<Option<u64>> {
        loop {
            match self.peek()? {
                None => return Ok(None),
                Some(b'0'..=b'9') => break,
                Some(b'#') => self.skip_comment()?,
                Some(byte) if byte.is_ascii_whitespace() => self.0.consume(1),
                Some(byte) => {
                    let found = byte.escape_ascii();
                    return Err(Error::input(format!("the image holds '{found}' where a number should be")));
                }
            }
        }
        let mut value = 0u64;
        for _ in 0..digits {
            let Some(digit @ b'0'..=b'9') = self.peek()? else { break };
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            self.0.consume(1);
        }
        Ok(Some(value))
    }

    fn skip_comment(&mut self) -> Result<()> {
        while self.peek()?.is_some_and(|byte| byte != b'\n' && byte != b'\r') {
            self.0.consume(1);
        }
        Ok(())
    }
}

struct Header {
    shape: Shape,
    is_plain: bool,
    is_bitmap: bool,
    /// Samples in a pixel.
    parts: usize,
    white: u32,
    len: usize,
}

impl Header {
    fn parse(sample: &[u8], reading: &Reading<'_>) -> Result<Self> {
        let kind = sample[1] - b'1';
        let mut numbers = Numbers(&sample[2..]);
        let mut next =
            || numbers.next(usize::MAX)?.ok_or_else(|| Error::input("the image's header is cut short"));
        let is_bitmap = kind.is_multiple_of(3);
        let cols = next()?;
        let rows = next()?;
        let white = match if is_bitmap { 1 } else { next()? } {
            white @ 1..=65535 => white as u32,
            white => return Err(Error::input(format!("the image's white is {white}; expected 1 to 65535"))),
        };
        if numbers.0.starts_with(b"#") {
            numbers.skip_comment()?;
        }
        // One byte ends the header, but a writer in text mode puts two after each line.
        let read = &sample[..sample.len() - numbers.0.len()];
        let is_crlf = numbers.0.starts_with(b"\r\n") && read.windows(2).any(|pair| pair == b"\r\n");
        let len = read.len() + 1 + usize::from(is_crlf);
        let parts = if kind % 3 == 2 { 3 } else { 1 };
        Ok(Self { shape: reading.declared(rows, cols)?, is_plain: kind < 3, is_bitmap, parts, white, len })
    }

    /// How many bytes hold this many pixels of a row, at the least.
    fn bytes(&self, pixels: usize) -> usize {
        match self {
            Self { is_plain: true, .. } => pixels,
            Self { is_bitmap: true, .. } => pixels.div_ceil(8),
            _ => pixels.saturating_mul(self.parts * if self.white > 255 { 2 } else { 1 }),
        }
    }

    /// A sample as a grey. In a bitmap, 1 is black.
    fn grey(&self, sample: u64) -> Option<u8> {
        let sample = u32::try_from(sample).ok().filter(|&sample| sample <= self.white)?;
        Some(scale(if self.is_bitmap { 1 - sample } else { sample }, self.white))
    }

    fn too_bright(&self) -> Error {
        Error::input(format!("a pixel is above {}, the largest value that the header allows", self.white))
    }

    fn cut_short(&self) -> Error {
        Error::input(format!(
            "the header declares {}, but the file ends before them: it is cut short",
            self.shape
        ))
    }
}

fn read(opened: Opened, greys: Greys<'_>, reading: &mut Reading<'_>) -> Result<WallCodes> {
    let header = Header::parse(&opened.sample, reading)?;
    let shades = &greys.shades(header.is_bitmap, reading)?;
    let shape = header.shape;
    opened.check_len(header.len as u128 + shape.rows as u128 * header.bytes(shape.cols) as u128, shape)?;
    let mut stream =
        BufReader::with_capacity(PIECE, opened.into_stream().take(reading.max_bytes(Some(shape))));
    io::copy(&mut stream.by_ref().take(header.len as u64), &mut io::sink()).map_err(read_failed)?;
    let mut builder = WallCodesBuilder::new(greys.options, reading.machine);
    if header.is_plain {
        read_plain(&header, Numbers(stream), shades, &mut builder)?;
    } else {
        read_binary(&header, &mut stream, shades, &mut builder)?;
        // Reading on also makes gzip check its sum.
        let mut rest = Vec::new();
        stream.take(64).read_to_end(&mut rest).map_err(read_failed)?;
        if !rest.trim_ascii().is_empty() {
            reading.note("the file goes on after its image; only the first image was read");
        }
    }
    reading.notes.extend(shades.note());
    builder.finish(shape)
}

fn read_plain(
    header: &Header,
    mut numbers: Numbers<impl BufRead>,
    shades: &Shades,
    builder: &mut WallCodesBuilder,
) -> Result<()> {
    let digits = if header.is_bitmap { 1 } else { usize::MAX };
    let mut pixel = vec![0; header.parts];
    for _ in 0..header.shape.cells() {
        for part in &mut pixel {
            let sample = numbers.next(digits)?.ok_or_else(|| header.cut_short())?;
            *part = header.grey(sample).ok_or_else(|| header.too_bright())?;
        }
        builder.push(shades.settle(&mut [shades.code(&pixel)]))?;
    }
    match numbers.next(1)? {
        Some(_) => {
            Err(Error::input(format!("the header declares {}, but more values follow them", header.shape)))
        }
        None => Ok(()),
    }
}

fn read_binary(
    header: &Header,
    stream: &mut impl Read,
    shades: &Shades,
    builder: &mut WallCodesBuilder,
) -> Result<()> {
    let bits = if header.is_bitmap { 1 } else { 8 };
    let unpacker = Unpacker::new(bits, |sample| Some(shades.code(&[header.grey(sample.into())?])));
    let mut bytes = Vec::new();
    let mut codes = Vec::new();
    for piece in header.shape.rect().split(Shape { rows: 1, cols: PIECE }) {
        bytes.resize(header.bytes(piece.cols), 0);
        stream.read_exact(&mut bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => header.cut_short(),
            _ => read_failed(error),
        })?;
        if header.parts == 1 && header.white <= 255 {
            unpacker
                .unpack(&bytes, piece.cols, &mut codes)
                .then_some(())
                .ok_or_else(|| header.too_bright())?;
        } else {
            let big_endian =
                |sample: &[u8]| sample.iter().fold(0, |value, &byte| value << 8 | u64::from(byte));
            let greys =
                bytes.chunks_exact(header.bytes(1) / header.parts).map(|it| header.grey(big_endian(it)));
            let greys: Vec<u8> = greys.collect::<Option<_>>().ok_or_else(|| header.too_bright())?;
            codes = greys.chunks_exact(header.parts).map(|pixel| shades.code(pixel)).collect();
        }
        builder.push(shades.settle(&mut codes))?;
    }
    Ok(())
}
