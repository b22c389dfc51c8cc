//! Reads the judges' form, rows of one width with nothing else in them, by window.

use gridway_core::numbers::{ByteMap, INVALID};
use gridway_core::walls::WallGrid;
use gridway_core::window::{Source, read_range};
use gridway_core::{Error, ErrorKind, InstructionSet, Machine, Rect, Result, Shape};

use super::alphabet::Alphabet;
use super::layout::{Body, Layout};
use super::lines::{Lines, SAMPLE};
use super::{Arrows, Content, esri_ascii, json, moving_ai, symbols};
use crate::options::{Reading, Want};
use crate::store::{Bytes, PIECE, with_scratch};
use crate::{ArrowOptions, ReadOptions};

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

/// Rows of one width at fixed places. A read fails with [`ErrorKind::Input`] if it meets anything else.
pub(super) struct FixedRows {
    bytes: Bytes,
    start: u64,
    shape: Shape,
    ending: &'static [u8],
    map: ByteMap,
    set: InstructionSet,
}

impl FixedRows {
    /// Cell codes as they are, with nothing between the rows.
    pub fn of_codes(bytes: Bytes, shape: Shape, reading: &Reading<'_>) -> Self {
        let map = ByteMap::new(|code| if code < 16 { code } else { INVALID });
        Self { bytes, start: 0, shape, ending: b"", map, set: reading.machine.simd }
    }

    /// Rows that fill the file from `layout.start` to its last symbol, if its length allows of any.
    fn find(
        bytes: &Bytes,
        sample: &[u8],
        layout: &Layout,
        map: ByteMap,
        reading: &Reading<'_>,
    ) -> Result<Option<Self>> {
        let first_end = memchr::memchr(b'\n', sample).unwrap_or(0);
        let ending: &[u8] = if sample[..first_end].ends_with(b"\r") { b"\r\n" } else { b"\n" };
        let tail = bytes.to_vec(bytes.len() - 64, 64)?;
        let end = bytes.len() - (tail.len() - tail.trim_ascii_end().len()) as u64;
        let (start, gap) = (layout.start as u64, ending.len() as u64);
        let len = end.saturating_sub(start) + gap;
        let sizes = match &layout.size {
            Some(size) => vec![size.sides, [size.sides[1], size.sides[0]]],
            None => {
                let stride = memchr::memchr(b'\n', &sample[layout.start..]).map_or(len, |end| end as u64 + 1);
                vec![[len / stride, stride.saturating_sub(gap)]]
            }
        };
        let fills = |&[rows, cols]: &[u64; 2]| rows.checked_mul(cols.saturating_add(gap)) == Some(len);
        let shape = sizes.into_iter().find(fills).and_then(|[rows, cols]| reading.declared(rows, cols).ok());
        Ok(shape.map(|shape| Self {
            bytes: bytes.clone(),
            start,
            shape,
            ending,
            map,
            set: reading.machine.simd,
        }))
    }

    /// Reads the first `cells` cells, only to see that they are clean.
    fn check(&self, cells: usize, machine: Machine) -> Result<()> {
        let step = PIECE.next_multiple_of(self.shape.cols.min(PIECE));
        let check = |first| with_scratch(step.min(cells - first), |codes| read_range(self, first, codes));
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

/// Rows that have not been checked, in a file with no byte to spare.
///
/// Its length is exactly that of the declared cells and a line feed between rows. So whatever is not clean
/// in it is an error for the lenient reader too, which is asked to word it.
struct Unchecked {
    rows: FixedRows,
    layout: Layout,
    alphabet: Alphabet,
    machine: Machine,
}

impl Unchecked {
    fn diagnose(&self) -> Result<Shape> {
        let (arrows, options) =
            (ArrowOptions::default(), ReadOptions { max_cells: Some(u64::MAX), ..ReadOptions::default() });
        let reading = Reading::new(Want::Arrows(&arrows), options, self.machine);
        let mut lines = Lines::new(Box::new(self.rows.bytes.reader(self.rows.start)), u64::MAX);
        lines.skip(0, self.layout.skipped_lines);
        let outline = self.layout.outline(&mut lines, &reading)?;
        symbols::Reader::new(self.alphabet, outline, &reading)?.read(&mut lines, &mut |_| Ok(()))
    }
}

impl Source<u8> for Unchecked {
    fn shape(&self) -> Shape {
        self.rows.shape
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        match self.rows.read(area, out) {
            Err(error) if error.kind() == ErrorKind::Input => self.diagnose().and(Err(error)),
            result => result,
        }
    }
}

/// `None` for what is not clean.
fn if_clean<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        result => result.map(Some),
    }
}

/// Opens a stored text that starts with `sample`, if it is clean. The result is that of [`super::read`].
pub(crate) fn open_clean(bytes: &Bytes, sample: &[u8], reading: &mut Reading<'_>) -> Result<Option<Content>> {
    // What the lenient reader would convert or refuse first is left to it.
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r');
    if sample.len() < SAMPLE
        || !sample[..1024].iter().all(is_plain)
        || (memchr::memchr(b'\n', sample).is_none() && memchr::memchr(b'\r', sample).is_some())
        || esri_ascii::begins(sample)
        || moving_ai::begins(sample)
        || json::begins(sample)
    {
        return Ok(None);
    }
    let layout = Layout::of_text(sample, reading)?;
    let Body::Symbols(alphabet) = layout.body else { return Ok(None) };
    let Some(rows) = FixedRows::find(bytes, sample, &layout, alphabet.map(reading)?, reading)? else {
        return Ok(None);
    };
    let (shape, machine) = (rows.shape, reading.machine);
    let style = layout.style(alphabet, shape);
    let lazy = |source: Box<dyn Source<u8> + Send>| Content::Arrows(Arrows::Lazy(source), style);
    let content = if !alphabet.is_of_arrows() {
        if_clean(WallGrid::from_source(&rows, machine))?.map(Content::Walls)
    } else if layout.size.is_some() && rows.ending == b"\n" && alphabet != Alphabet::Unicode {
        // Read the other way round, a tall grid would have bytes to spare. Its first row rules that out.
        let first_row = if shape.rows > shape.cols { shape.cols } else { 0 };
        if_clean(rows.check(first_row, machine))?
            .map(|()| lazy(Box::new(Unchecked { rows, layout: layout.clone(), alphabet, machine })))
    } else {
        if_clean(rows.check(shape.cells(), machine))?.map(|()| lazy(Box::new(rows)))
    };
    reading.notes.extend(layout.title_note().filter(|_| content.is_some()));
    Ok(content)
}
