//! Inflates zstd, and checks its sum.

use std::io::{self, Read};

use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

pub(super) struct Zstd<R: Read>(StreamingDecoder<R, FrameDecoder>);

impl<R: Read> Zstd<R> {
    pub fn new(packed: R) -> io::Result<Self> {
        StreamingDecoder::new(packed).map(Self).map_err(io::Error::other)
    }
}

impl<R: Read> Read for Zstd<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(out)?;
        let frame = &self.0.decoder;
        if len == 0
            && frame.get_checksum_from_data().is_some_and(|sum| frame.get_calculated_checksum() != Some(sum))
        {
            return Err(io::Error::other("the checksum does not match"));
        }
        Ok(len)
    }
}
