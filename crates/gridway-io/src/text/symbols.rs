//! Reads rows with a symbol for each cell.

use std::sync::Arc;

use gridway_core::arrows::ArrowGrid;
use gridway_core::numbers::INVALID;
use gridway_core::window::Source;
use gridway_core::{Grid, Result, Shape};

use super::fields::{Extent, Fields};
use super::fixed_rows::{FixedRows, translate_rows};
use super::frame::Frame;
use super::key::Key;
use super::lines::{Line, Lines, quote};
use super::outline::Outline;
use crate::alphabet::{Alphabet, Style};
use crate::content::{ArrowCodes, Cells};
use crate::reading::{Reading, Want};
use crate::store::{Bytes, PIECE, Spool, with_scratch};
use crate::wall_codes::WallCodesBuilder;

/// Where the codes go.
pub(super) enum Gatherer {
    Arrows(Spool),
    Walls(WallCodesBuilder),
    /// The text is read only for its errors.
    Nowhere,
}

impl Gatherer {
    pub fn new(declared: Option<Shape>, reading: &Reading<'_>) -> Self {
        if let Want::Walls(options) = reading.want {
            return Self::Walls(WallCodesBuilder::new(options, reading.machine));
        }
        let mut spool = Spool::for_cells(reading.options);
        spool.expect(declared.map_or(0, Shape::cells));
        Self::Arrows(spool)
    }

    fn push(&mut self, codes: &[u8]) -> Result<()> {
        match self {
            Self::Arrows(spool) => spool.push(codes),
            Self::Walls(builder) => builder.push(codes),
            Self::Nowhere => Ok(()),
        }
    }

    fn finish(self, shape: Shape, reading: &Reading<'_>) -> Result<Cells> {
        let arrows = match self {
            Self::Walls(builder) => return builder.finish(shape).map(Cells::Walls),
            Self::Nowhere => unreachable!("cells that went nowhere are not asked for"),
            Self::Arrows(spool) => match spool.finish()? {
                Bytes::Memory(codes) => {
                    let codes = Grid::from_vec(shape.rows, shape.cols, Arc::unwrap_or_clone(codes))?;
                    ArrowCodes::Held(ArrowGrid::from_codes(codes)?)
                }
                file => ArrowCodes::Lazy(Box::new(FixedRows::of_codes(file, shape, reading))),
            },
        };
        Ok(Cells::Arrows(arrows, Style::default()))
    }
}

pub(crate) struct SymbolReader<'a> {
    pub(super) key: Key<'a>,
    gatherer: Gatherer,
    /// The codes that are not gathered yet, and how many came before them.
    waiting: Vec<u8>,
    gathered: usize,
}

impl<'a> SymbolReader<'a> {
    pub fn new(alphabet: Alphabet, reading: &Reading<'a>) -> Self {
        Self::with(Key::new(alphabet, reading.want), Gatherer::new(None, reading))
    }

    pub(super) fn with(key: Key<'a>, gatherer: Gatherer) -> Self {
        Self { key, gatherer, waiting: Vec::new(), gathered: 0 }
    }

    /// Reads all remaining lines as a grid.
    pub fn read(
        mut self,
        lines: &mut Lines<'_>,
        mut outline: Outline,
        reading: &mut Reading<'_>,
    ) -> Result<Cells> {
        self.read_rows(lines, &mut outline, reading)?;
        self.finish(&outline.finish(0, reading)?, reading)
    }

    pub(super) fn read_rows(
        &mut self,
        lines: &mut Lines<'_>,
        outline: &mut Outline,
        reading: &Reading<'_>,
    ) -> Result<()> {
        loop {
            self.read_clean_rows(lines, outline, reading)?;
            reading.check_cells(outline.cells())?;
            let Some(line) = lines.next()? else { return outline.shape().map(drop) };
            self.read_line(&line, outline, reading)?;
        }
    }

    /// The grid, with its empty cells filled in.
    pub(super) fn finish(mut self, frame: &Frame, reading: &mut Reading<'_>) -> Result<Cells> {
        self.flush()?;
        let mut gatherer = self.gatherer;
        if !frame.is_full() {
            let read = gatherer.finish(Shape::new(1, self.gathered)?, reading)?;
            let read: &dyn Source<u8> = match &read {
                Cells::Arrows(codes, _) => codes.source(),
                Cells::Walls(grid) => grid,
                Cells::Numbers(_) => unreachable!("symbols are gathered as codes"),
            };
            gatherer = Gatherer::new(Some(frame.shape), reading);
            frame.fill(read, self.key.blank(), &mut |codes| gatherer.push(codes))?;
        }
        let mut cells = gatherer.finish(frame.shape, reading)?;
        match &mut cells {
            Cells::Walls(grid) => self.key.finish(frame, grid, reading)?,
            Cells::Arrows(_, style) => style.alphabet = self.key.alphabet,
            Cells::Numbers(_) => {}
        }
        Ok(cells)
    }

    /// Takes the rows at hand that are bare symbols of the right width, many at a time.
    fn read_clean_rows(
        &mut self,
        lines: &mut Lines<'_>,
        outline: &mut Outline,
        reading: &Reading<'_>,
    ) -> Result<()> {
        let Some((cols, room)) = outline.room() else { return Ok(()) };
        let text = lines.unread();
        let ending: &[u8] = match text.get(cols) {
            Some(b'\n') => b"\n",
            Some(b'\r') => b"\r\n",
            _ => return Ok(()),
        };
        let stride = cols + ending.len();
        let rows = (text.len().min(2 * PIECE) / stride).min(room);
        if rows == 0 || cols == 0 {
            return Ok(());
        }
        let done = with_scratch(2 * PIECE, |codes| {
            let codes = &mut codes[..rows * cols];
            let done = translate_rows(&self.key.map, text, cols, ending, codes, reading.machine.simd);
            self.flush()?;
            self.gathered += done * cols;
            self.gatherer.push(&codes[..done * cols]).map(|()| done)
        })?;
        lines.skip(done * stride, done);
        outline.add_plain(done)
    }

    fn read_line(&mut self, line: &Line<'_>, outline: &mut Outline, reading: &Reading<'_>) -> Result<()> {
        let Some(fields) = outline.fields(line) else { return Ok(()) };
        let end = fields.end();
        let mut all = fields.clone();
        match (all.next(), fields.separator) {
            (Some((start, row)), None) if row.chars().nth(1).is_some() => {
                let len = self.read_packed(line, start, row, reading)?;
                let offset =
                    |cell| start + row.char_indices().nth(cell).map_or(row.len(), |(offset, _)| offset);
                outline.add(line, Extent { indent: 0, len, total: len }, offset)
            }
            _ => {
                let len = self.read_parted(line, &fields)?;
                outline.add(line, fields.extent(len), |cell| {
                    fields.clone().nth(cell).map_or(end, |field| field.0)
                })
            }
        }
    }

    /// Reads symbols with separators between them, and returns how many there are.
    pub(super) fn read_parted(&mut self, line: &Line<'_>, fields: &Fields<'_>) -> Result<usize> {
        if let Some(bytes) = fields.single_bytes() {
            self.flush()?;
            self.waiting.extend(bytes.map(|byte| self.key.map.get(byte)));
            if !self.waiting.contains(&INVALID) {
                return Ok(self.waiting.len());
            }
            self.waiting.clear();
        }
        fields.clone().try_fold(0, |len, (start, field)| {
            let mut symbols = field.chars();
            let code = match (symbols.next(), symbols.next()) {
                (None | Some(' '), None) => self.key.blank(),
                (Some(symbol), None) => self.key.code(symbol, self.count(), line, start)?,
                _ => self.diagonal(line, start, field)?,
            };
            self.put(code).map(|()| len + 1)
        })
    }

    /// The code of a field such as `NE`.
    fn diagonal(&mut self, line: &Line<'_>, start: usize, field: &str) -> Result<u8> {
        let is_unsettled = self.key.alphabet == Alphabet::Unicode;
        let alphabet = if is_unsettled { Alphabet::Compass } else { self.key.alphabet };
        let code = alphabet.diagonal(field).ok_or_else(|| {
            let fix = "put a separator between all cells of a row, or between none";
            line.error(
                start,
                format!("{} is not one cell; expected {}, and {fix}", quote(field), self.key.expected()),
            )
        })?;
        if is_unsettled {
            self.key.code('N', self.count(), line, start)?;
        }
        Ok(code)
    }

    /// Reads symbols with nothing between them, which begin at byte `start`, and returns how many there are.
    pub(super) fn read_packed(
        &mut self,
        line: &Line<'_>,
        start: usize,
        row: &str,
        reading: &Reading<'_>,
    ) -> Result<usize> {
        let before = self.count();
        let mut done = 0;
        for bytes in row.as_bytes().chunks(PIECE) {
            self.flush()?;
            self.waiting.resize(bytes.len(), 0);
            if self.key.map.translate(bytes, &mut self.waiting, reading.machine.simd).is_err() {
                self.waiting.clear();
                break;
            }
            done += bytes.len();
        }
        for (offset, symbol) in row[done..].char_indices() {
            let code = self.key.code(symbol, self.count(), line, start + done + offset)?;
            self.put(code)?;
        }
        Ok(self.count() - before)
    }

    fn count(&self) -> usize {
        self.gathered + self.waiting.len()
    }

    #[inline]
    fn put(&mut self, code: u8) -> Result<()> {
        if self.waiting.len() >= PIECE {
            self.flush()?;
        }
        self.waiting.push(code);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.gatherer.push(&self.waiting)?;
        self.gathered = self.count();
        self.waiting.clear();
        Ok(())
    }
}
