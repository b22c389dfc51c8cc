//! Tells from the first lines of a text what it is: a title, a size line, and the kind of its cells.

use gridway_core::arrows::{ARROWS, ENCODINGS, encode};
use gridway_core::numbers::INVALID;
use gridway_core::{Message, Result, Shape};

use super::fields::{Fields, number};
use super::lines::{Line, Lines, quote};
use super::outline::{Outline, SizeLine};
use crate::alphabet::{Alphabet, Style};
use crate::reading::{Reading, Want, holds_walls};

/// How many lines, and how many bytes of each, are looked at.
const ROWS: usize = 16;
const BYTES: usize = 256;

/// The kind of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Symbols(Alphabet),
    /// Spaces and `#`, unless a `.` turns up.
    Spaces,
    /// Numbers with separators between them.
    Table,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    title: Option<String>,
    pub size: Option<SizeLine>,
    pub body: Body,
    /// The byte after the title and the size line, and how many lines come before it.
    pub start: usize,
    pub skipped_lines: usize,
    /// How many fields the first row has, counted up to 3.
    pub first_width: usize,
    /// Whether the first rows hold a `#` or a digit, as no grid of arrow symbols does.
    pub has_walls: bool,
    /// Whether they hold spaces and `#`, and no `.`.
    pub is_of_spaces: bool,
    style: Style,
}

/// A line that is not blank, with the byte after it.
struct Row<'a> {
    line: Line<'a>,
    end: usize,
}

impl Row<'_> {
    fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        Fields::of(&self.line.text).into_iter().flatten().map(|(_, field)| field)
    }

    fn separator(&self) -> Option<u8> {
        Fields::of(&self.line.text)?.separator
    }

    fn is_digits(&self) -> bool {
        self.fields().all(|field| field.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn is_numeric(&self) -> bool {
        let is_number =
            |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit()) || number(field).is_some();
        let first = self.fields().filter(|field| !field.is_empty()).take(BYTES);
        first.clone().filter(is_number).count() * 2 >= first.count()
    }
}

fn first_rows(sample: &[u8]) -> Vec<Row<'_>> {
    let ends = memchr::memchr_iter(b'\n', sample).map(|end| end + 1).chain([sample.len()]);
    let rows = ends.zip(1..).scan(0, |start, (end, number)| {
        let bytes = &sample[std::mem::replace(start, end)..end];
        Some(Row { line: Line::new(number, bytes), end })
    });
    rows.filter(|row| Fields::of(&row.line.text).is_some()).take(ROWS).collect()
}

fn first_bytes<'a>(rows: &'a [Row<'_>]) -> impl Iterator<Item = u8> + Clone + 'a {
    rows.iter().flat_map(|row| row.line.text.bytes().take(BYTES))
}

impl Layout {
    pub fn of_text(sample: &[u8], reading: &Reading<'_>) -> Result<Self> {
        let all = first_rows(sample);
        let has_title = starts_with_title(&all, reading);
        let loose = loose_size(&all, has_title, reading);
        // Numbers after the size are passed over, which calls for the note on titles.
        let is_skipped =
            has_title && (loose.is_none() || (all[0].is_digits() && all[0].fields().count() > 2));
        let has_title = has_title && loose.is_none();
        let size = loose.or_else(|| SizeLine::parse(&all.get(usize::from(has_title))?.line));
        let (head, rows) = all.split_at(usize::from(has_title) + usize::from(size.is_some()));
        let mut layout = Self::of_rows(rows, reading)?;
        layout.title = is_skipped.then(|| quote(head[0].line.text.trim()));
        layout.size = size;
        layout.style.crlf = all.first().is_some_and(|row| sample[..row.end].ends_with(b"\r\n"));
        (layout.start, layout.skipped_lines) = head.last().map_or((0, 0), |row| (row.end, row.line.number));
        Ok(layout)
    }

    /// The layout of a JSON list, once each of its items is a line. A line from a list ends in a comma.
    pub fn of_list(sample: &[u8], size: Option<SizeLine>, reading: &Reading<'_>) -> Result<Self> {
        let rows = first_rows(sample);
        if rows.first().is_some_and(|row| row.line.text.ends_with(',') && row.is_numeric()) {
            return Ok(Self { size, ..Self::of_body(Body::Table) });
        }
        Ok(Self { size, ..Self::of_rows(&rows, reading)? })
    }

    pub fn of_body(body: Body) -> Self {
        Self {
            title: None,
            size: None,
            body,
            start: 0,
            skipped_lines: 0,
            first_width: 0,
            has_walls: false,
            is_of_spaces: false,
            style: Style::default(),
        }
    }

    fn of_rows(rows: &[Row<'_>], reading: &Reading<'_>) -> Result<Self> {
        let mut layout = Self::of_body(body_of(rows, reading));
        if !matches!(reading.want, Want::Walls(_)) && looks_like_walls(rows, reading.want) {
            return Err(holds_walls("a wall grid", reading.want));
        }
        refuse_packed_codes(rows, reading)?;
        let has = |symbol| first_bytes(rows).any(|byte| byte == symbol);
        layout.has_walls = has(b'#') || first_bytes(rows).any(|byte| byte.is_ascii_digit());
        layout.is_of_spaces = has(b'#') && has(b' ') && !has(b'.');
        if layout.body == Body::Table {
            layout.first_width = rows.first().map_or(0, |row| row.fields().take(3).count());
        }
        layout.style.separator = rows.first().and_then(Row::separator);
        let letter = first_bytes(rows).find(u8::is_ascii_alphabetic);
        layout.style.lower_case = letter.is_some_and(|letter| letter.is_ascii_lowercase());
        Ok(layout)
    }

    pub fn title_note(&self) -> Option<Message> {
        self.title.as_ref().map(|title| format!("the first line, {title}, was skipped as a title").into())
    }

    /// What the rows must fit. A size line that is past the limit is refused here.
    pub fn outline(&self, lines: &mut Lines<'_>, reading: &Reading<'_>) -> Result<Outline> {
        if let Some(size) = &self.size {
            lines.max_bytes = reading.max_bytes(Some(size.check(reading)?));
        }
        Ok(Outline::new(self.size.clone()))
    }

    pub fn style(&self, alphabet: Alphabet, shape: Shape) -> Style {
        let in_order = |size: &SizeLine| {
            if size.sides[0] == shape.rows as u64 {
                [shape.rows, shape.cols]
            } else {
                [shape.cols, shape.rows]
            }
        };
        Style { alphabet, size_line: self.size.as_ref().map(in_order), ..self.style.clone() }
    }
}

fn body_of(rows: &[Row<'_>], reading: &Reading<'_>) -> Body {
    let count = |wanted: &dyn Fn(u8) -> bool| first_bytes(rows).filter(|&byte| wanted(byte)).count();
    let is_numeric = rows.first().is_some_and(Row::is_numeric);
    match reading.want {
        Want::Numbers { .. } => Body::Table,
        Want::Arrows(_) if is_numeric => Body::Table,
        Want::Arrows(_) => {
            let counted = Alphabet::OF_ARROWS.map(|alphabet| (count(&|byte| alphabet.owns(byte)), alphabet));
            let most =
                counted.into_iter().rev().max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 0);
            Body::Symbols(most.map_or(Alphabet::Unicode, |(_, alphabet)| alphabet))
        }
        Want::Walls(options) => {
            // A line of digits is a row of cells, unless the user has named it as one value.
            let legend = &options.legend;
            let named = || legend.wall.iter().chain(&legend.open).chain(&legend.solid);
            let is_named =
                |field| number(field).is_some_and(|value| value > 9.0 && named().any(|&it| it == value));
            let is_packed = |row: &Row<'_>| row.separator().is_none() && row.is_digits();
            let has_named = || !legend.is_empty() && rows.iter().flat_map(Row::fields).any(is_named);
            if is_numeric && (!is_packed(&rows[0]) || has_named()) {
                Body::Table
            } else if count(&|byte| byte == b'.') > count(&|byte| byte == b' ' || byte.is_ascii_digit()) {
                Body::Symbols(Alphabet::Dots)
            } else if rows.is_empty()
                || count(&|byte| b".#".contains(&byte)) > count(&|byte| byte.is_ascii_digit())
            {
                Body::Spaces
            } else {
                Body::Symbols(Alphabet::Digits)
            }
        }
    }
}

/// Rows such as `001` would pass for a column of codes, so they are caught here.
fn looks_like_walls(rows: &[Row<'_>], want: Want<'_>) -> bool {
    let Some(first) = rows.first() else { return false };
    let only = |symbols: &[u8]| first_bytes(rows).all(|byte| symbols.contains(&byte));
    let is_bits = |field: &str| field.len() > 1 && field.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let is_packed = first.separator().is_none() && first.fields().all(is_bits);
    (is_packed && matches!(want, Want::Arrows(_))) || (only(b".# ") && !only(b". "))
}

/// Rows such as `2266` are codes with nothing between them, unless each is one code of some encoding.
fn refuse_packed_codes(rows: &[Row<'_>], reading: &Reading<'_>) -> Result<()> {
    let (Want::Arrows(options), Some(first)) = (reading.want, rows.first()) else { return Ok(()) };
    let width = |row: &Row<'_>| row.fields().map(str::len).sum::<usize>().min(BYTES);
    let is_packed =
        |row: &Row<'_>| row.separator().is_none() && row.is_digits() && width(row) == width(first);
    if width(first) < 2 || !rows.iter().all(is_packed) {
        return Ok(());
    }
    let codes = ENCODINGS.into_iter().flat_map(|it| ARROWS.map(|arrow| encode(it, arrow).ok())).flatten();
    for row in rows {
        let Some((start, field)) = Fields::of(&row.line.text).and_then(|mut it| it.next()) else { continue };
        if let Some(value) = number(field)
            && codes.clone().all(|code| f64::from(code) != value)
            && reading.codes(&[value])? == [INVALID]
        {
            let found = quote(field);
            let encoding = options.encoding.unwrap_or_default();
            let fix = "if each digit is a cell, put spaces or commas between the codes";
            return Err(row
                .line
                .error(start, format!("{found} is no code of the {encoding} encoding; {fix}")));
        }
    }
    Ok(())
}

/// A first line that states the size, though not as two integers. It must not be skipped as a title, or
/// a file that is cut short would be answered.
fn loose_size(rows: &[Row<'_>], is_title: bool, reading: &Reading<'_>) -> Option<SizeLine> {
    let (first, rest) = rows.split_first().filter(|(first, _)| SizeLine::parse(&first.line).is_none())?;
    let size = SizeLine::parse_loosely(&first.line)?;
    let next = rest.first().and_then(|row| SizeLine::parse(&row.line)).filter(|_| is_title);
    let is_size = if first.is_digits() {
        // `10` is made of a wall grid's symbols, but is no row above rows of ten.
        let is_as_wide = |row: &Row<'_>| row.line.text.trim().len() as u64 == size.sides[0];
        let is_side = first.separator().is_none()
            && rest.first().is_some_and(|row| match body_of(rest, reading) {
                Body::Symbols(Alphabet::Digits) => size.sides[0] > 1 && is_as_wide(row),
                body => body == Body::Spaces && next.is_none(),
            });
        // Above a size line, a number counts a judge's cases.
        (is_title && next.is_none()) || is_side
    } else {
        next.is_none_or(|next| next.rows_for(size.sides[1] as usize) != Some(size.sides[0]))
    };
    is_size.then_some(size)
}

fn is_mostly_numbers(text: &str) -> bool {
    let words = text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.clone().filter(|word| number(word).is_some()).count() * 2 > words.count()
}

/// A title cannot be a row with a typo: most of its characters are no symbols of the grid, and either
/// its width differs or a size line follows.
fn starts_with_title(rows: &[Row<'_>], reading: &Reading<'_>) -> bool {
    let [first, second, rest @ ..] = rows else { return false };
    if SizeLine::parse(&first.line).is_some() {
        return false;
    }
    let size = SizeLine::parse(&second.line).filter(|_| !rest.is_empty());
    let grid = if size.is_some() { rest } else { &rows[1..] };
    let body = body_of(grid, reading);
    let is_packed = body != Body::Table && (body == Body::Spaces || grid[0].separator().is_none());
    let is_symbol = |symbol: char| match body {
        Body::Table => symbol.is_ascii_digit() || "+-.".contains(symbol),
        Body::Spaces => " .#".contains(symbol),
        Body::Symbols(Alphabet::Digits) if matches!(reading.want, Want::Walls(it) if it.legend.is_empty()) => {
            "01".contains(symbol)
        }
        Body::Symbols(Alphabet::Unicode) => Alphabet::OF_ARROWS.iter().any(|it| it.value(symbol).is_some()),
        Body::Symbols(alphabet) => alphabet.value(symbol).is_some(),
    };
    let counts = |symbol: &char| is_symbol(*symbol) || !" \t,;\"'".contains(*symbol);
    let symbols = first.line.text.chars().filter(counts).take(16 * BYTES);
    if symbols.clone().filter(|&symbol| is_symbol(symbol)).count() * 2 >= symbols.count()
        || (body == Body::Table && is_mostly_numbers(&first.line.text))
    {
        return false;
    }
    let width = |row: &Row<'_>| match grid[0].separator() {
        _ if is_packed => row.line.text.trim().chars().count(),
        Some(separator @ (b',' | b';')) if row.separator() != Some(separator) => {
            row.line.text.trim_matches([' ', ',', ';']).split(char::from(separator)).count()
        }
        _ => row.fields().count(),
    };
    // Two numbers above rows of two may be a row themselves.
    let may_be_row =
        |size: &SizeLine| body == Body::Table && width(&grid[0]) == 2 && !size.sides.contains(&2);
    size.is_some_and(|size| !may_be_row(&size)) || width(first) != width(&grid[0])
}
