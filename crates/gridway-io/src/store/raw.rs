//! Numbers that lie in a file row after row, as they are.

use gridway_core::{Rect, Result, Shape};

use super::bytes::Bytes;
use super::scratch::{PIECE, with_scratch};

/// Reading this many bytes that are not wanted costs about as much as one more system call.
const CHEAP_GAP: usize = 2048;

/// Where a rectangle of numbers lies in a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stored {
    pub offset: u64,
    pub rect: Rect,
    /// Bytes in one number.
    pub size: usize,
    /// Whether the bytes of a number are in the other order than this machine's.
    pub swapped: bool,
}

impl Stored {
    /// Visits small pieces that cover `area`, which lies within the rectangle, and may reach past it.
    pub fn scan(
        self,
        bytes: &Bytes,
        mut area: Rect,
        visit: &mut dyn FnMut(Rect, &[u8]) -> Result<()>,
    ) -> Result<()> {
        if (self.rect.cols - area.cols) * self.size <= CHEAP_GAP {
            area = Rect { left: self.rect.left, cols: self.rect.cols, ..area };
        }
        let cols = area.cols.min(PIECE / self.size);
        let rows = (PIECE / self.size / cols).min(area.rows);
        with_scratch(rows * cols * self.size, |buffer| {
            for piece in area.split(Shape { rows, cols }) {
                let buffer = &mut buffer[..piece.cells() * self.size];
                let run = if piece.cols == self.rect.cols { piece.cells() } else { piece.cols };
                for (row, out) in (piece.top..).zip(buffer.chunks_exact_mut(run * self.size)) {
                    let index = self.rect.index(row, piece.left) as u64;
                    bytes.read_at(self.offset + index * self.size as u64, out)?;
                }
                if self.swapped {
                    swap_bytes(buffer, self.size);
                }
                visit(piece, buffer)?;
            }
            Ok(())
        })
    }
}

/// Reverses the bytes of each number.
pub(crate) fn swap_bytes(bytes: &mut [u8], size: usize) {
    fn swap<const SIZE: usize>(bytes: &mut [u8]) {
        bytes.as_chunks_mut::<SIZE>().0.iter_mut().for_each(|number| number.reverse());
    }
    match size {
        2 => swap::<2>(bytes),
        4 => swap::<4>(bytes),
        8 => swap::<8>(bytes),
        _ => {}
    }
}
