//! Gives tiles their offsets in a file in order, whatever the order in which they come.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;

use gridway_core::Result;

use crate::store::{Bytes, temporary_failed, temporary_file, write_at};

/// How many bytes of early tiles may wait in memory. The rest wait in a temporary file.
const ROOM: u64 = 8 << 20;

#[derive(Default)]
pub(super) struct Queue {
    /// The length of each tile that has an offset.
    pub lens: Vec<u64>,
    /// Their sum.
    pub end: u64,
    early: BTreeMap<usize, Bytes>,
    held: u64,
    /// The temporary file, and its length.
    overflow: Option<(Arc<File>, u64)>,
}

impl Queue {
    /// Takes a tile. Returns those that now have an offset, with that offset from the first.
    pub fn add(&mut self, index: usize, tile: &[u8]) -> Result<Vec<(u64, Bytes)>> {
        let len = tile.len() as u64;
        let tile = if index == self.lens.len() || self.held + len <= ROOM {
            self.held += len;
            Bytes::Memory(Arc::new(tile.to_vec()))
        } else {
            let (file, start) =
                self.overflow.take().map_or_else(|| temporary_file().map(|file| (file.into(), 0)), Ok)?;
            write_at(&file, start, tile).map_err(temporary_failed)?;
            self.overflow = Some((file.clone(), start + len));
            Bytes::File { file, start, len }
        };
        self.early.insert(index, tile);
        let mut ready = Vec::new();
        while let Some(tile) = self.early.remove(&self.lens.len()) {
            let len = tile.len();
            self.held -= if tile.is_in_memory() { len } else { 0 };
            ready.push((self.end, tile));
            self.lens.push(len);
            self.end += len;
        }
        Ok(ready)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_that_come_last_first_overflow_and_return_in_order() {
        let mut queue = Queue::default();
        let len = ROOM / 3;
        let ready: Vec<_> = (0..6)
            .rev()
            .flat_map(|index| queue.add(index, &vec![index as u8; len as usize]).unwrap())
            .collect();
        assert_eq!(
            ready.iter().map(|(_, tile)| tile.is_in_memory()).collect::<Vec<_>>(),
            [true, false, false, true, true, true]
        );
        for (index, (offset, tile)) in (0..).zip(ready) {
            assert_eq!((offset, tile.to_vec(len - 1, 1).unwrap()[0]), (index * len, index as u8));
        }
    }
}
