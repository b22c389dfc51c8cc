//! Rows of bare symbols that all have one width, and so can be read by window.

use gridway_core::numbers::{ByteMap, INVALID};
use gridway_core::window::{Source, read_range};
use gridway_core::{Error, InstructionSet, Machine, Rect, Result, Shape, progress};

use crate::reading::Reading;
use crate::store::{Bytes, PIECE, with_scratch};

/// Fills `codes` from rows of `cols` symbols, each followed by `ending`. Returns how many rows are so.
pub(super) fn translate_rows(
    map: &ByteMap,
    text: &[u8],
    cols: usize,
    ending: &[u8],
    codes: &mut [u8],
    set: InstructionSet,
) -> usize {
    match (cols, ending) {
        // Known lengths spare a column of single cells two loops for each of them.
        (1, b"\n") => count_rows(text, 1, b"\n", codes, |row, codes| one(map, row, codes)),
        (1, b"\r\n") => count_rows(text, 1, b"\r\n", codes, |row, codes| one(map, row, codes)),
        (_, b"\n") => {
            count_rows(text, cols, b"\n", codes, |row, codes| map.translate(row, codes, set).is_ok())
        }
        _ => count_rows(text, cols, ending, codes, |row, codes| map.translate(row, codes, set).is_ok()),
    }
}

#[inline(always)]
fn one(map: &ByteMap, row: &[u8], codes: &mut [u8]) -> bool {
    codes[0] = map.get(row[0]);
    codes[0] != INVALID
}

#[inline(always)]
fn count_rows(
    text: &[u8],
    cols: usize,
    ending: &[u8],
    codes: &mut [u8],
    translate: impl Fn(&[u8], &mut [u8]) -> bool,
) -> usize {
    let rows = codes.len() / cols;
    let mut pairs = text.chunks_exact(cols + ending.len()).zip(codes.chunks_exact_mut(cols));
    pairs.position(|(row, codes)| !(row[cols..] == *ending && translate(row, codes))).unwrap_or(rows)
}

/// Rows of one width at fixed offsets. A read fails with an error of input if it meets anything else.
pub(super) struct FixedRows {
    pub bytes: Bytes,
    pub start: u64,
    pub shape: Shape,
    pub ending: &'static [u8],
    pub map: ByteMap,
    pub set: InstructionSet,
}

impl FixedRows {
    /// Cell codes as they are, with nothing between the rows.
    pub fn of_codes(bytes: Bytes, shape: Shape, reading: &Reading<'_>) -> Self {
        let map = ByteMap::new(|code| if code < 16 { code } else { INVALID });
        Self { bytes, start: 0, shape, ending: b"", map, set: reading.machine.simd }
    }

    /// Reads the first `cells` cells, only to see that they are clean.
    pub fn check(&self, cells: usize, machine: Machine) -> Result<()> {
        let step = PIECE.next_multiple_of(self.shape.cols.min(PIECE));
        let check = |first| {
            let len = step.min(cells - first);
            with_scratch(len, |codes| read_range(self, first, codes))?;
            progress::advance(len)
        };
        machine.each((0..cells).step_by(step), check).map(drop)
    }

    /// Reads a piece that is whole rows, or part of one.
    fn read_piece(&self, piece: Rect, text: &mut [u8], codes: &mut [u8]) -> Result<()> {
        let ending = if piece.right() == self.shape.cols { self.ending } else { b"" };
        let text = &mut text[..piece.rows * (piece.cols + ending.len())];
        // The last row needs no line end.
        let stored = text.len() - if piece.bottom() == self.shape.rows { ending.len() } else { 0 };
        let (stored, missing) = text.split_at_mut(stored);
        missing.copy_from_slice(&ending[..missing.len()]);
        let stride = (self.shape.cols + self.ending.len()) as u64;
        self.bytes.read_at(self.start + piece.top as u64 * stride + piece.left as u64, stored)?;
        if translate_rows(&self.map, text, piece.cols, ending, codes, self.set) < piece.rows {
            return Err(Error::input("the file changed while it was being read"));
        }
        Ok(())
    }
}

impl Source<u8> for FixedRows {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        // A little over a piece, so that the line ends of a piece of cells fit too.
        const ROOM: usize = PIECE + PIECE / 8;
        let stride = area.cols + self.ending.len();
        let rows = if area.cols == self.shape.cols { (ROOM / stride).max(1) } else { 1 };
        with_scratch(ROOM + self.ending.len(), |text| {
            area.split(Shape { rows, cols: ROOM }).try_for_each(|piece| {
                self.read_piece(piece, text, &mut out[area.index(piece.top, piece.left)..][..piece.cells()])
            })
        })
    }
}
