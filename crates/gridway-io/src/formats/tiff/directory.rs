//! The tags of a TIFF's first image. Later images are overviews and masks.

use gridway_core::{Error, Result, Shape, memory};

use super::numbers::{field, tag};
use crate::reading::Reading;
use crate::store::Bytes;

struct Entry {
    tag: u16,
    field: u16,
    count: u64,
    /// The offset of the values if they are few, and else of their offset.
    offset: u64,
}

pub(super) struct Directory {
    pub bytes: Bytes,
    pub big_endian: bool,
    /// Bytes in an offset: 4, or 8 in BigTIFF.
    word: u64,
    entries: Vec<Entry>,
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the TIFF is damaged: {cause}"))
}

impl Directory {
    pub fn first(bytes: Bytes) -> Result<Self> {
        let magic = bytes.to_vec(0, 4)?;
        let word = if magic.contains(&43) { 8 } else { 4 };
        let mut directory = Self { bytes, big_endian: magic[0] == b'M', word, entries: Vec::new() };
        let start = directory.integer_at(word, word)?;
        let count_len = if word == 8 { 8 } else { 2 };
        if start < 8 {
            return Err(damaged("it holds no image"));
        }
        let count = directory.integer_at(start, count_len)?;
        let entry_len = 4 + 2 * word;
        if count > u16::MAX.into() {
            return Err(damaged(format!("it claims {count} tags")));
        }
        let table = directory.bytes.to_vec(start + count_len, count * entry_len)?;
        for (index, entry) in (0..).zip(table.chunks_exact(entry_len as usize)) {
            directory.entries.push(Entry {
                tag: directory.integer(&entry[..2]) as u16,
                field: directory.integer(&entry[2..4]) as u16,
                count: directory.integer(&entry[4..][..word as usize]),
                offset: start + count_len + index * entry_len + 4 + word,
            });
        }
        Ok(directory)
    }

    fn integer(&self, bytes: &[u8]) -> u64 {
        let append = |value: u64, byte: &u8| value << 8 | u64::from(*byte);
        if self.big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    }

    fn integer_at(&self, offset: u64, len: u64) -> Result<u64> {
        Ok(self.integer(&self.bytes.to_vec(offset, len)?))
    }

    /// The bytes of a tag's values, and the size of one. They are empty if the tag is absent.
    fn values(&self, tag: u16, fields: &[u16]) -> Result<(Vec<u8>, usize)> {
        let Some(entry) = self.entries.iter().find(|entry| entry.tag == tag) else {
            return Ok((Vec::new(), 1));
        };
        let size = match entry.field {
            other if !fields.contains(&other) => {
                return Err(damaged(format!("tag {tag} has the type {other}")));
            }
            field::BYTE | field::ASCII => 1,
            field::SHORT => 2,
            field::LONG => 4,
            _ => 8,
        };
        let len = entry.count.saturating_mul(size);
        let offset = if len <= self.word { entry.offset } else { self.integer_at(entry.offset, self.word)? };
        Ok((self.bytes.to_vec(offset, len)?, size as usize))
    }

    fn list<T>(&self, tag: u16, fields: &[u16], convert: impl Fn(u64) -> T) -> Result<Vec<T>> {
        let (bytes, size) = self.values(tag, fields)?;
        let mut list = memory::with_capacity(bytes.len() / size)?;
        list.extend(bytes.chunks_exact(size).map(|value| convert(self.integer(value))));
        Ok(list)
    }

    pub fn integers(&self, tag: u16) -> Result<Vec<u64>> {
        self.list(tag, &[field::BYTE, field::SHORT, field::LONG, field::LONG8], |value| value)
    }

    pub fn doubles(&self, tag: u16) -> Result<Vec<f64>> {
        self.list(tag, &[field::DOUBLE], f64::from_bits)
    }

    /// A tag's text, without the zeros that end it.
    pub fn text(&self, tag: u16) -> Result<Vec<u8>> {
        let (mut text, _) = self.values(tag, &[field::ASCII, field::BYTE])?;
        while text.pop_if(|byte| *byte == 0).is_some() {}
        Ok(text)
    }

    pub fn get(&self, tag: u16) -> Result<Option<u64>> {
        Ok(self.integers(tag)?.first().copied())
    }

    pub fn shape(&self, reading: &Reading<'_>) -> Result<Shape> {
        let (rows, cols) =
            self.get(tag::HEIGHT)?.zip(self.get(tag::WIDTH)?).ok_or_else(|| damaged("it gives no size"))?;
        reading.declared(rows, cols)
    }
}
