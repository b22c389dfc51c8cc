//! The lines above a grid: titles, and then either a size line or a header.

use gridway_core::{Note, counted};

use super::body::Body;
use super::fields::{has_word, is_comment, number};
use super::labels::Labels;
use super::lines::quote;
use super::sample::{BYTES, Counts, Row};
use super::size_line::SizeLine;
use crate::alphabet::{Alphabet, END_MARKS};
use crate::reading::{Reading, Want};

const MOST_TITLES: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Head {
    /// How many rows of the sample it takes.
    pub rows: usize,
    pub size: Option<SizeLine>,
    pub labels: Labels,
    pub notes: Vec<Note>,
}

impl Head {
    pub fn of(rows: &[Row<'_>], reading: &Reading<'_>) -> Self {
        // Only the first line is ever a title if it could also be a row, of some other kind of grid.
        let most = rows.iter().take(MOST_TITLES).take_while(|row| has_words(row)).count();
        let are_titles = |count: usize, grid: usize| {
            rows[..count].iter().all(|row| is_title(row, &rows[grid.min(rows.len())..], reading.want))
        };
        for titles in 0..rows.len().min(most + 1) {
            let is_header = || are_titles(titles, titles + 1) && !is_caption(&rows[titles..], reading.want);
            if let Some(mut labels) = Labels::with_header(&rows[titles..], reading).filter(|_| is_header()) {
                let notes = title_note(&rows[..titles]).into_iter().chain(labels.notes.drain(..)).collect();
                return Self { rows: titles + 1, size: None, labels, notes };
            }
        }

        let titles =
            (1..=most.max(1).min(rows.len())).rev().find(|&count| are_titles(count, count)).unwrap_or(0);
        let last = titles.saturating_sub(1);
        if let Some(size) = loose_size(&rows[last..], titles > 0, reading.want) {
            // Numbers after the size are passed over, which calls for the note on titles.
            let has_more = titles > 0 && rows[last].is_digits() && rows[last].fields().count() > 2;
            let notes = Vec::from_iter(title_note(&rows[..last + usize::from(has_more)]));
            return Self { rows: last + 1, size: Some(size), notes, ..Self::default() };
        }
        let could_be_header = |size: &SizeLine| reading.shape.is_some() && size.values == Some([0.0, 1.0]);
        let size =
            rows.get(titles).and_then(|row| SizeLine::parse(&row.line)).filter(|it| !could_be_header(it));
        let mut labels =
            if size.is_some() { Labels::default() } else { Labels::without_header(&rows[titles..], reading) };
        let notes = title_note(&rows[..titles]).into_iter().chain(labels.notes.drain(..)).collect();
        Self { rows: titles + usize::from(size.is_some()), size, labels, notes }
    }
}

fn title_note(titles: &[Row<'_>]) -> Option<Note> {
    let first = quote(titles.first()?.line.text.trim());
    Some(Note::new(match titles.len() {
        1 => format!("the first line, {first}, was skipped as a title"),
        count => format!("the first {}, from {first} on, were skipped as a title", counted(count, "line")),
    }))
}

/// Whether a line has a letter that is no arrow, or is marked as a comment.
fn has_words(row: &Row<'_>) -> bool {
    let is_arrow = |symbol| Alphabet::OF_ARROWS.iter().any(|it| it.value(symbol).is_some());
    let text = &row.line.text;
    text.starts_with("# ")
        || *text == "#"
        || text.chars().take(BYTES).any(|it| it.is_alphabetic() && !is_arrow(it))
}

/// A first line that states the size, though not as two integers. It must not be skipped as a title, or
/// a file that is cut short would be answered.
fn loose_size(rows: &[Row<'_>], is_title: bool, want: Want<'_>) -> Option<SizeLine> {
    let (first, rest) = rows.split_first().filter(|(first, _)| SizeLine::parse(&first.line).is_none())?;
    let size = SizeLine::parse_loosely(&first.line)?;
    let next = rest.first().and_then(|row| SizeLine::parse(&row.line)).filter(|_| is_title);
    let is_size = if first.is_digits() {
        // `10` is made of a wall grid's symbols, but is no row above rows of ten.
        let is_as_wide = |row: &Row<'_>| row.line.text.trim().len() as u64 == size.sides[0];
        let is_side = first.separator().is_none()
            && rest.first().is_some_and(|row| match Body::of(rest, &[], want) {
                Body::Symbols(Alphabet::Digits) => size.sides[0] > 1 && is_as_wide(row),
                body => matches!(body, Body::Spaces { alphabet: Alphabet::Dots, .. }) && next.is_none(),
            });
        // Above a size line, a number counts a judge's cases.
        (is_title && next.is_none()) || is_side
    } else {
        next.is_none_or(|next| next.rows_for(size.sides[1] as usize) != Some(size.sides[0]))
    };
    is_size.then_some(size)
}

/// Whether a line is a title, though it has as many words as a header would. Tools quote or number the names of
/// a header, or part them as they do the cells.
fn is_caption(rows: &[Row<'_>], want: Want<'_>) -> bool {
    let [row, next, ..] = rows else { return false };
    let is_prose = row.separator() == Some(b' ') || row.separator() != next.separator();
    let is_numbered = row.fields().all(|name| name.ends_with(|it: char| it.is_ascii_digit()));
    is_prose
        && !is_numbered
        && !row.line.text.contains('"')
        && has_word(&row.line.text)
        && is_title(row, &rows[1..], want)
}

fn is_mostly_numbers(text: &str) -> bool {
    let words = text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.clone().filter(|word| number(word).is_some()).count() * 2 > words.count()
}

/// A title cannot be a row with a typo. It is a comment above numbers, or else most of its characters are no
/// symbols of the grid, and either its width differs or a size line follows.
fn is_title(row: &Row<'_>, below: &[Row<'_>], want: Want<'_>) -> bool {
    if below.is_empty() || SizeLine::parse(&row.line).is_some() {
        return false;
    }
    let size = SizeLine::parse(&below[0].line).filter(|_| below.len() > 1);
    let grid = &below[usize::from(size.is_some())..];
    let body = Body::of(grid, &[], want);
    let text = &*row.line.text;
    let counts = Counts::of(grid);
    if is_comment(text) && counts.of_any(b"#") == 0 && (body == Body::Table || has_word(text)) {
        return true;
    }
    let is_symbol = |symbol: char| match (body, want) {
        (Body::Table, _) => symbol.is_ascii_digit() || "+-.".contains(symbol),
        (Body::Spaces { .. }, _) if symbol == ' ' => true,
        (_, Want::Walls(_)) if " \t,;\"".contains(symbol) => false,
        (Body::Symbols(alphabet) | Body::Spaces { alphabet, .. }, Want::Walls(options)) => {
            let is_below = || grid.iter().any(|row| row.line.text.chars().take(BYTES).any(|it| it == symbol));
            let is_lone_mark = END_MARKS.contains(&symbol) && text.trim().len() == 1;
            let is_own = alphabet.value(symbol).is_some_and(|value| options.knows(value.into()));
            is_own || symbol == '#' || is_lone_mark || options.gives_symbol(symbol) || is_below()
        }
        (Body::Symbols(Alphabet::Unicode), _) => {
            Alphabet::OF_ARROWS.iter().any(|it| it.value(symbol).is_some())
        }
        (Body::Symbols(alphabet) | Body::Spaces { alphabet, .. }, _) => alphabet.value(symbol).is_some(),
    };
    let counted = |symbol: &char| !" \t,;\"'".contains(*symbol) || is_symbol(*symbol);
    let symbols = text.chars().filter(counted).take(BYTES);
    if symbols.clone().filter(|&symbol| is_symbol(symbol)).count() * 2 >= symbols.count()
        || (body == Body::Table && is_mostly_numbers(text))
    {
        return false;
    }
    let is_packed =
        body != Body::Table && (matches!(body, Body::Spaces { .. }) || grid[0].separator().is_none());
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
    size.is_some_and(|size| !may_be_row(&size)) || width(row) != width(&grid[0])
}
