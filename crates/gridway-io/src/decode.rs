//! The one place where bytes become text.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use gridway_core::{Error, Result};

use crate::binary::is_binary;
use crate::store::read_failed;

/// The stream as UTF-8, with no byte-order mark. Bytes that are not valid in it are passed on.
pub(crate) fn to_utf8<'a>(mut stream: impl Read + 'a) -> Result<impl Read + 'a> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head).map_err(read_failed)?;
    let utf_16 = match *head {
        [0xff, 0xfe, ..] | [b'\n'..=b'~', 0, b'\n'..=b'~', 0] => Some(ByteOrder::Little),
        [0xfe, 0xff, ..] | [0, b'\n'..=b'~', 0, b'\n'..=b'~'] => Some(ByteOrder::Big),
        _ => None,
    };
    decoded(Cursor::new(head).chain(stream), utf_16)
}

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

#[cfg(not(target_family = "wasm"))]
fn decoded(stream: impl Read, utf_16: Option<ByteOrder>) -> Result<impl Read> {
    let encoding = utf_16.map(|order| [encoding_rs::UTF_16LE, encoding_rs::UTF_16BE][order as usize]);
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(builder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(stream))
}

/// `encoding_rs` brings the tables of every encoding, which would add 120 kB to the site's download. In a browser the
/// whole file is in memory anyway.
#[cfg(target_family = "wasm")]
fn decoded(mut stream: impl Read, utf_16: Option<ByteOrder>) -> Result<impl Read> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(read_failed)?;
    if let Some(order) = utf_16 {
        let unit = [u16::from_le_bytes, u16::from_be_bytes][order as usize];
        bytes =
            String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).into();
    }
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let mut text = Cursor::new(bytes);
    text.set_position(mark);
    Ok(text)
}

/// The text in some bytes of UTF-8 or UTF-16. What is not valid becomes U+FFFD, and a binary file is refused.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let mut text = Vec::with_capacity(bytes.len());
    to_utf8(bytes)?.read_to_end(&mut text).map_err(read_failed)?;
    if is_binary(&text) {
        return Err(Error::input("this is a binary file, not text"));
    }
    Ok(String::from_utf8(text).unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into()))
}

/// The text of a small file that goes with a grid.
pub(crate) fn read_side_file(path: &Path) -> Result<String> {
    const LONGEST: u64 = 4 << 20;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes));
    read.map_err(|error| Error::io(error.to_string(), error))?;
    decode_text(&bytes)
}
