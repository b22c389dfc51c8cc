//! Brings text to UTF-8 with line feeds, whatever saved it.

use std::io::{self, Cursor, Read};

use gridway_core::{Error, Result};

use crate::store::{PIECE, read_failed};

/// Reads a unit of UTF-16 in one of the two byte orders.
type Unit = fn([u8; 2]) -> u16;

/// Drops a byte-order mark, converts UTF-16, and refuses what is no text at all.
pub(crate) fn to_utf8<'a>(mut stream: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>> {
    let mut head = Vec::with_capacity(1024);
    stream.by_ref().take(1024).read_to_end(&mut head).map_err(read_failed)?;
    let (mark, unit): (_, Option<Unit>) = match *head {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::input("the text is in UTF-32; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [b'\n'..=b'~', 0, b'\n'..=b'~', 0, ..] => (0, Some(u16::from_le_bytes)),
        [0, b'\n'..=b'~', 0, b'\n'..=b'~', ..] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    head.drain(..mark);
    let is_control = |code: u16| matches!(code, 0..=8 | 14..=25 | 28..=31);
    let is_binary = match unit {
        None => head.iter().any(|&byte| is_control(byte.into())),
        Some(unit) => head.as_chunks().0.iter().any(|&pair| is_control(unit(pair))),
    };
    if is_binary {
        return Err(Error::input(
            "this is a binary file in no format that gridway reads; it reads text, CSV, .npy, GeoTIFF, \
             ESRI ASCII, PNG, PBM, PGM, MovingAI and ROS maps",
        ));
    }
    let whole = Box::new(Cursor::new(head).chain(stream));
    let Some(unit) = unit else { return Ok(whole) };
    Ok(Box::new(Utf16 { stream: whole, unit, ready: Cursor::default() }))
}

/// The text in some bytes: UTF-8, or UTF-16 in either byte order.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    to_utf8(Box::new(bytes))?.read_to_end(&mut text).map_err(read_failed)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

struct Utf16<'a> {
    stream: Box<dyn Read + 'a>,
    unit: Unit,
    ready: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            let mut bytes = Vec::with_capacity(PIECE);
            self.stream.by_ref().take(PIECE as u64).read_to_end(&mut bytes)?;
            let (pairs, odd) = bytes.as_chunks();
            if !odd.is_empty() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            // A surrogate pair that is cut here is lost, but no such character is a cell.
            let units: Vec<u16> = pairs.iter().map(|&pair| (self.unit)(pair)).collect();
            self.ready = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.ready.read(out)
    }
}
