//! Reads mazes of spaces and `#`, where short lines are open to the right.

use gridway_core::walls::WallGridBuilder;
use gridway_core::{ErrorKind, Result, Shape, memory, progress};

use super::layout::Layout;
use super::lines::{Line, Lines, quote};
use super::outline::empty;
use super::symbols::{SymbolReader, advise_on_marker};
use crate::alphabet::Alphabet;
use crate::content::Cells;
use crate::reading::Reading;
use crate::store::PIECE;

/// The lines so far, a bit for each character. The width is not known until the last.
#[derive(Default)]
struct Held {
    bits: Vec<u8>,
    /// The number and the length of each line that is not empty.
    rows: Vec<(usize, usize)>,
    width: usize,
    has_space: bool,
    /// The first and last lines with a `#`, and the column after the last `#` of any.
    wall_lines: Option<(usize, usize)>,
    wall_width: usize,
}

impl Held {
    fn push(&mut self, line: &Line<'_>) -> Result<()> {
        let text = line.text.as_bytes();
        memory::reserve(&mut self.bits, text.len().div_ceil(8))?;
        memory::reserve(&mut self.rows, 1)?;
        let pack =
            |eight: &[u8]| eight.iter().rev().fold(0, |bits, &byte| bits << 1 | u8::from(byte == b'#'));
        self.bits.extend(text.chunks(8).map(pack));
        self.rows.push((line.number, text.len()));
        self.width = self.width.max(text.len());
        self.has_space |= text.contains(&b' ');
        if let Some(last) = memchr::memrchr(b'#', text) {
            self.wall_lines.get_or_insert((line.number, 0)).1 = line.number;
            self.wall_width = self.wall_width.max(last + 1);
        }
        Ok(())
    }

    /// The number of each line, and its cells as one of two bytes.
    fn lines(&self, symbols: [u8; 2]) -> impl Iterator<Item = (usize, Vec<u8>)> {
        self.rows.iter().scan(&*self.bits, move |bits, &(number, len)| {
            let own = bits.split_off(..len.div_ceil(8))?;
            Some((number, (0..len).map(|at| symbols[usize::from(own[at / 8] >> (at % 8) & 1)]).collect()))
        })
    }

    /// The size of the grid and the number of its first line. Empty lines at either end are rows only
    /// where the size line calls for them.
    fn extent(&self, layout: &Layout, last_line: usize) -> Result<(Shape, usize)> {
        let span = self.rows.first().zip(self.rows.last()).map(|(first, last)| (first.0, last.0));
        let Some(size) = &layout.size else {
            let (first, last) = span.filter(|_| self.wall_lines.is_some()).ok_or_else(empty)?;
            return Ok((Shape::new(last - first + 1, self.width)?, first));
        };
        let (first, last) = span.ok_or_else(|| size.error("but no rows follow it"))?;
        let top = layout.skipped_lines + 1;
        let [a, b] = size.sides.map(|side| side as usize);
        let is_full = self.rows.len() == last - first + 1 && self.rows.iter().all(|row| row.1 == self.width);
        // With no space anywhere, a short line is more likely cut short than open.
        let fits_width =
            |cols| if self.has_space { self.width <= cols } else { is_full && self.width == cols };
        let orders = [Shape { rows: a, cols: b }, Shape { rows: b, cols: a }];
        let orders = orders.into_iter().filter(|shape| fits_width(shape.cols));
        let exact = orders.clone().find(|shape| shape.rows == last - first + 1).map(|shape| (shape, first));
        let mut padded =
            orders.filter(|shape| self.has_space && (last..=last_line).contains(&(top + shape.rows - 1)));
        exact.or_else(|| padded.next().map(|shape| (shape, top))).ok_or_else(|| {
            let found = Shape { rows: last - first + 1, cols: self.width };
            size.error(format!(
                "but the lines make {found}{}",
                if is_full { "" } else { ", some of them short" }
            ))
        })
    }
}

pub(super) fn read(lines: &mut Lines<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Cells> {
    let outline = layout.outline(lines, reading)?;
    let mut builder = WallGridBuilder::new(reading.machine.simd);
    let mut push = |codes: &[u8]| builder.push(codes).and_then(|()| progress::advance(codes.len()));
    let mut held = Held::default();
    let mut last_line = 0;
    while let Some(line) = lines.next()? {
        last_line = line.number;
        let Some((offset, other)) = line.text.char_indices().find(|(_, symbol)| !matches!(symbol, ' ' | '#'))
        else {
            if !line.text.is_empty() {
                held.push(&line)?;
                reading.check_cells(held.rows.len().saturating_mul(held.width))?;
            }
            continue;
        };
        let found = quote(other.encode_utf8(&mut [0; 4]));
        let cause = format!("unknown symbol {found}; expected a space (open) or # (a wall)");
        let unknown = || line.error_with(offset, |position| advise_on_marker(position.text(&cause), other));
        let has_space = held.has_space || (layout.is_of_spaces && !matches!(other, '"' | '\''));
        if has_space && !line.text.contains(['.', ',', ';', '\t']) {
            return Err(unknown());
        }
        // It is a grid of `.` and `#` after all, in which spaces only part the cells.
        let mut reader = SymbolReader::new(Alphabet::Dots, outline, reading)?;
        reader.may_be_arrows = !layout.has_walls;
        for (number, text) in held.lines(*b" #") {
            let result = reader.read_line(&Line::new(number, &text), &mut push);
            result.map_err(|error| {
                if held.has_space && error.kind() == ErrorKind::Input { unknown() } else { error }
            })?;
        }
        reader.read_line(&line, &mut push)?;
        let shape = reader.read(lines, &mut push)?;
        return builder.finish(shape).map(Cells::Walls);
    }

    let (shape, first_line) = held.extent(layout, last_line)?;
    reading.declared(shape.rows as u64, shape.cols as u64)?;
    if !held.has_space && held.rows.iter().map(|row| row.1).sum::<usize>() < shape.cells() {
        reading.note("some lines of # are short or blank; they were read as open to the right");
    }
    let walled = held.wall_lines.map(|(first, last)| Shape { rows: last - first + 1, cols: held.wall_width });
    if layout.size.is_none() && walled != Some(shape) {
        reading
            .note(format!("every space is a cell, so the spaces at the edges make this a grid of {shape}"));
    }
    let codes = reading.codes(&[0.0, 1.0])?;
    let open = vec![codes[0]; shape.cells().min(PIECE)];
    let mut done = 0;
    let end = (first_line + shape.rows, Vec::new());
    for (number, row) in held.lines([codes[0], codes[1]]).chain([end]) {
        let start = (number - first_line) * shape.cols;
        (done..start).step_by(PIECE).try_for_each(|at| push(&open[..PIECE.min(start - at)]))?;
        push(&row)?;
        done = start + row.len();
    }
    builder.finish(shape).map(Cells::Walls)
}
