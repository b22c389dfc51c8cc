//! Reads the judges' form, rows of one width with nothing else in them, by window.

use gridway_core::numbers::ByteMap;
use gridway_core::walls::WallGrid;
use gridway_core::window::Source;
use gridway_core::{ErrorKind, Machine, Rect, Result, Shape};

use super::body::Body;
use super::fixed_rows::FixedRows;
use super::json;
use super::key::Key;
use super::layout::Layout;
use super::lines::{Lines, SAMPLE};
use super::symbols::{Gatherer, SymbolReader};
use crate::alphabet::Alphabet;
use crate::content::{ArrowCodes, Cells};
use crate::options::{ArrowOptions, ReadOptions};
use crate::reading::{Reading, Want};
use crate::store::Bytes;
use crate::wall_codes::WallCodes;
use crate::watched::Watched;

/// Rows that fill the file from `layout.start` to its last symbol, if its length allows of any.
fn find_rows(
    bytes: &Bytes,
    sample: &[u8],
    layout: &Layout,
    map: ByteMap,
    reading: &Reading<'_>,
) -> Result<Option<FixedRows>> {
    let first_end = memchr::memchr(b'\n', sample).unwrap_or(0);
    let ending: &[u8] = if sample[..first_end].ends_with(b"\r") { b"\r\n" } else { b"\n" };
    let tail = bytes.to_vec(bytes.len() - 64, 64)?;
    let end = bytes.len() - (tail.len() - tail.trim_ascii_end().len()) as u64;
    let start = layout.start as u64;
    let gap = ending.len() as u64;
    let len = end.saturating_sub(start) + gap;
    let sizes = match &layout.head.size {
        Some(size) => vec![size.sides, [size.sides[1], size.sides[0]]],
        None => {
            let stride = memchr::memchr(b'\n', &sample[layout.start..]).map_or(len, |end| end as u64 + 1);
            vec![[len / stride, stride.saturating_sub(gap)]]
        }
    };
    let fills = |&[rows, cols]: &[u64; 2]| rows.checked_mul(cols.saturating_add(gap)) == Some(len);
    let shape = sizes.into_iter().find(fills).and_then(|[rows, cols]| reading.declared(rows, cols).ok());
    Ok(shape.map(|shape| FixedRows {
        bytes: bytes.clone(),
        start,
        shape,
        ending,
        map,
        set: reading.machine.simd,
    }))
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
    fn diagnose(&self) -> Result<()> {
        let arrows = ArrowOptions::default();
        let options = ReadOptions { max_cells: Some(u64::MAX), ..ReadOptions::default() };
        let reading = Reading::new(Want::Arrows(&arrows), options, self.machine);
        let mut lines = Lines::new(Box::new(Watched(self.rows.bytes.reader(self.rows.start))), &reading);
        lines.skip(0, self.layout.skipped_lines);
        let mut outline = self.layout.outline(&mut lines, &reading)?;
        SymbolReader::with(Key::new(self.alphabet, reading.want), Gatherer::Nowhere).read_rows(
            &mut lines,
            &mut outline,
            &reading,
        )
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

/// Opens a stored text that starts with `sample`, if it is clean. The result is that of the lenient reader.
pub(crate) fn open_clean(bytes: &Bytes, sample: &[u8], reading: &mut Reading<'_>) -> Result<Option<Cells>> {
    // What the lenient reader would convert or refuse first is left to it.
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r');
    if sample.len() < SAMPLE
        || !sample[..1024].iter().all(is_plain)
        || (memchr::memchr(b'\n', sample).is_none() && memchr::memchr(b'\r', sample).is_some())
        || json::begins(sample)
        || matches!(reading.want, Want::Walls(options) if options.needs_key())
    {
        return Ok(None);
    }
    let layout = Layout::of_text(sample, reading)?;
    let (Body::Symbols(alphabet) | Body::Spaces { alphabet, by_fields: false }) = layout.body else {
        return Ok(None);
    };
    if reading.keeps_numbers && alphabet == Alphabet::Digits {
        return Ok(None);
    }
    let Some(rows) = find_rows(bytes, sample, &layout, alphabet.map(reading.want), reading)? else {
        return Ok(None);
    };
    let shape = rows.shape;
    let machine = reading.machine;
    let style = layout.style(alphabet, shape);
    let lazy = |source: Box<dyn Source<u8> + Send>| Cells::Arrows(ArrowCodes::Lazy(source), style);
    let cells = if !alphabet.is_of_arrows() {
        if_clean(WallGrid::from_source(&rows, machine))?.map(|grid| Cells::Walls(WallCodes::Packed(grid)))
    } else if layout.head.size.is_some() && rows.ending == b"\n" && alphabet != Alphabet::Unicode {
        // Read the other way round, a tall grid would have bytes to spare. Its first row rules that out.
        let first_row = if shape.rows > shape.cols { shape.cols } else { 0 };
        if_clean(rows.check(first_row, machine))?
            .map(|()| lazy(Box::new(Unchecked { rows, layout: layout.clone(), alphabet, machine })))
    } else {
        if_clean(rows.check(shape.cells(), machine))?.map(|()| lazy(Box::new(rows)))
    };
    reading.notes.extend(layout.head.notes.into_iter().filter(|_| cells.is_some()));
    Ok(cells)
}
