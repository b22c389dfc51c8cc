//! Reads rows with a symbol for each cell.

use gridway_core::numbers::{ByteMap, INVALID};
use gridway_core::{Error, Message, Result, Shape};

use super::fields::Fields;
use super::fixed_rows::translate_rows;
use super::lines::{Line, Lines, quote};
use super::outline::Outline;
use crate::alphabet::Alphabet;
use crate::reading::Reading;
use crate::store::{PIECE, with_scratch};

/// Takes cell codes in row order.
pub(super) type Push<'a> = dyn FnMut(&[u8]) -> Result<()> + 'a;

pub(crate) struct SymbolReader<'a> {
    alphabet: Alphabet,
    map: ByteMap,
    outline: Outline,
    codes: Vec<u8>,
    reading: &'a Reading<'a>,
    /// Whether a row of arrows in a wall grid suggests that the whole grid is one of arrows.
    pub may_be_arrows: bool,
}

impl<'a> SymbolReader<'a> {
    pub fn new(alphabet: Alphabet, outline: Outline, reading: &'a Reading<'a>) -> Result<Self> {
        Ok(Self {
            alphabet,
            map: alphabet.map(reading)?,
            outline,
            codes: Vec::new(),
            reading,
            may_be_arrows: false,
        })
    }

    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// Reads all remaining lines.
    pub fn read(&mut self, lines: &mut Lines<'_>, push: &mut Push<'_>) -> Result<Shape> {
        loop {
            self.read_clean_rows(lines, push)?;
            self.reading.check_cells(self.outline.rows * self.outline.cols)?;
            let Some(line) = lines.next()? else { return self.outline.finish() };
            self.read_line(&line, push)?;
        }
    }

    /// Takes the rows at hand that are bare symbols of the right width, many at a time.
    fn read_clean_rows(&mut self, lines: &mut Lines<'_>, push: &mut Push<'_>) -> Result<()> {
        let cols = self.outline.cols;
        let text = lines.unread();
        let ending: &[u8] = match text.get(cols) {
            Some(b'\n') => b"\n",
            Some(b'\r') => b"\r\n",
            _ => return Ok(()),
        };
        let stride = cols + ending.len();
        let rows = (text.len().min(2 * PIECE) / stride).min(self.outline.room());
        if rows == 0 {
            return Ok(());
        }
        let done = with_scratch(2 * PIECE, |codes| {
            let codes = &mut codes[..rows * cols];
            let done = translate_rows(&self.map, text, cols, ending, codes, self.reading.machine.simd);
            push(&codes[..done * cols]).map(|()| done)
        })?;
        self.outline.rows += done;
        lines.skip(done * stride, done);
        Ok(())
    }

    pub fn read_line(&mut self, line: &Line<'_>, push: &mut Push<'_>) -> Result<()> {
        let Some(mut fields) = Fields::of(&line.text) else { return Ok(()) };
        let indent = fields.indent;
        let end = fields.end();
        if fields.separator.is_some() {
            let cols = self.read_parted(line, &fields, push)?;
            let offset = |cell| fields.clone().nth(cell).map_or(end, |(start, _)| start);
            self.outline.add(line, (indent, cols), offset)?;
        } else {
            let trimmed = line.text[..end].trim_start_matches([' ', '\t', ',', ';']);
            let is_quoted = trimmed.starts_with(['"', '\'']);
            let bare = (end - trimmed.len(), trimmed);
            let (start, row) = if is_quoted { fields.next().unwrap_or(bare) } else { bare };
            let cols = self.read_packed(line, start, row, push)?;
            let offset = |cell| start + row.char_indices().nth(cell).map_or(row.len(), |(offset, _)| offset);
            self.outline.add(line, (indent, cols), offset)?;
        }
        push(&self.codes)?;
        self.codes.clear();
        Ok(())
    }

    /// Reads symbols with separators between them, and returns how many there are.
    fn read_parted(&mut self, line: &Line<'_>, fields: &Fields<'_>, push: &mut Push<'_>) -> Result<usize> {
        if let Some(bytes) = fields.single_bytes() {
            self.codes.extend(bytes.map(|byte| self.map.get(byte)));
            if !self.codes.contains(&INVALID) {
                return Ok(self.codes.len());
            }
            self.codes.clear();
        }
        fields.clone().try_fold(0, |cols, (start, field)| {
            let code = self.field_code(line, start, field)?;
            self.put(code, push).map(|()| cols + 1)
        })
    }

    /// Reads symbols with nothing between them, and returns how many there are.
    fn read_packed(
        &mut self,
        line: &Line<'_>,
        start: usize,
        row: &str,
        push: &mut Push<'_>,
    ) -> Result<usize> {
        if row.is_empty() {
            return Err(self.unknown(line, start, row));
        }
        let mut done = 0;
        for bytes in row.as_bytes().chunks(PIECE) {
            self.codes.resize(bytes.len(), 0);
            if self.map.translate(bytes, &mut self.codes, self.reading.machine.simd).is_err() {
                break;
            }
            push(&self.codes)?;
            done += bytes.len();
        }
        self.codes.clear();
        let mut cols = done;
        for (offset, symbol) in row[done..].char_indices() {
            let offset = done + offset;
            let text = &row[offset..][..symbol.len_utf8()];
            let code = self.code(symbol)?.ok_or_else(|| self.unknown(line, start + offset, text))?;
            self.put(code, push)?;
            cols += 1;
        }
        Ok(cols)
    }

    #[inline]
    fn put(&mut self, code: u8, push: &mut Push<'_>) -> Result<()> {
        if self.codes.len() == PIECE {
            push(&self.codes)?;
            self.codes.clear();
        }
        self.codes.push(code);
        Ok(())
    }

    #[inline]
    fn field_code(&mut self, line: &Line<'_>, start: usize, field: &str) -> Result<u8> {
        let mut symbols = field.chars();
        let first = symbols.next().map(|symbol| self.code(symbol)).transpose()?.flatten();
        let code = if symbols.next().is_none() { first } else { self.alphabet.diagonal(field) };
        code.ok_or_else(|| self.unknown(line, start, field))
    }

    #[inline]
    fn code(&mut self, symbol: char) -> Result<Option<u8>> {
        if !symbol.is_ascii() {
            return Ok(self.alphabet.value(symbol));
        }
        if self.alphabet == Alphabet::Unicode
            && let Some(&owner) = Alphabet::OF_ARROWS.iter().find(|alphabet| alphabet.owns(symbol as u8))
        {
            self.alphabet = owner;
            self.map = owner.map(self.reading)?;
        }
        Ok(Some(self.map.get(symbol as u8)).filter(|&code| code != INVALID))
    }

    #[cold]
    fn unknown(&self, line: &Line<'_>, start: usize, field: &str) -> Error {
        let expected = self.alphabet.expected();
        let found = quote(field);
        let Some(first) = field.chars().next() else {
            return line.error(start, format!("a cell is empty; expected {expected}"));
        };
        if field.len() > first.len_utf8() {
            let fix = "put a separator between all cells of a row, or between none";
            return line.error(start, format!("{found} is not one cell; expected {expected}, and {fix}"));
        }
        let is_arrow = |symbol| Alphabet::OF_ARROWS.iter().any(|alphabet| alphabet.value(symbol).is_some());
        line.error_with(start, |position| {
            let message = position.text(format!("unknown symbol {found}; expected {expected}"));
            if self.alphabet == Alphabet::Digits && first.is_ascii_digit() {
                let message = message.text(", or say what it is with ").setting("wall", first).text(", ");
                message.setting("open", first).text(" or ").setting("solid", first)
            } else if self.alphabet.is_of_arrows() && is_arrow(first) {
                message.text(", since a grid keeps to one set of symbols")
            } else if !self.alphabet.is_of_arrows()
                && self.may_be_arrows
                && line.text.chars().filter(|it| !" \t,;\"".contains(*it)).all(is_arrow)
            {
                let message = message.text(". This looks like an arrow grid, for ");
                message.each("`Arrows`", "`gridway escape`", "`gridway.Arrows`")
            } else if matches!(self.alphabet, Alphabet::Digits | Alphabet::Dots) {
                advise_on_marker(message, first)
            } else {
                message
            }
        })
    }
}

/// Adds what to do about a symbol with which mazes often mark their ends.
pub(super) fn advise_on_marker(message: Message, symbol: char) -> Message {
    if !"SEGFTAB@*".contains(symbol.to_ascii_uppercase()) {
        return message;
    }
    message.text(". If it marks a start or a goal, make it an open cell and give its place ").each(
        "to the search",
        "to `gridway breach` with --from or --to",
        "as `start` or `goal`",
    )
}
