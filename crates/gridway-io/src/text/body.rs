//! Tells what sort of cells the rows of a text hold.

use gridway_core::Result;
use gridway_core::arrows::{ARROWS, ENCODINGS, encode};
use gridway_core::walls::Terrain;

use super::fields::{Fields, number};
use super::lines::quote;
use super::sample::{BYTES, Counts, Row};
use crate::alphabet::{Alphabet, END_MARKS};
use crate::options::WallOptions;
use crate::reading::{Reading, Want, holds_walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    /// Numbers with separators between them.
    Table,
    /// A symbol for each cell, with or without separators.
    Symbols(Alphabet),
    /// Walls whose open cells are blank: spaces, or else empty fields.
    Spaces { alphabet: Alphabet, by_fields: bool },
}

impl Body {
    /// `rest` is as much of the text from these rows on as is at hand.
    pub fn of(rows: &[Row<'_>], rest: &[u8], want: Want<'_>) -> Self {
        let is_numeric = rows.first().is_some_and(Row::is_numeric);
        match want {
            Want::Costs if are_digit_rows(rows) => Self::Symbols(Alphabet::Digits),
            Want::Numbers { .. } | Want::Costs => Self::Table,
            Want::Arrows(_) if is_numeric => Self::Table,
            Want::Arrows(_) => {
                let counts = Counts::of(rows);
                let counted = Alphabet::OF_ARROWS.map(|it| (counts.of_those(|byte| it.owns(byte)), it));
                let most = counted.into_iter().rev().max_by_key(|pair| pair.0).filter(|pair| pair.0 > 0);
                Self::Symbols(most.map_or(Alphabet::Unicode, |(_, alphabet)| alphabet))
            }
            Want::Walls(options) => Self::of_walls(rows, rest, is_numeric, options),
        }
    }

    fn of_walls(rows: &[Row<'_>], rest: &[u8], is_numeric: bool, options: &WallOptions) -> Self {
        let counts = Counts::of(rows);
        let is_named = |value: f64| options.legend.named(value).is_some();
        let draws_with_digits = counts.of_any(b"#") == 0
            && counts.of_those(|byte| byte.is_ascii_digit() && is_named((byte - b'0').into())) > 0;
        let has_dots = counts.of_any(b".#") > counts.of_digits()
            || (counts.of_digits() == 0 && (rows.is_empty() || options.given_symbols().next().is_some()));
        let alphabet = if has_dots && !draws_with_digits { Alphabet::Dots } else { Alphabet::Digits };
        if let Some(by_fields) = blanks_are_cells(rows, rest, alphabet, options) {
            return Self::Spaces { alphabet, by_fields };
        }
        // A line of digits is a row of cells, unless it is one value: a named one, or one among empty fields.
        let is_one_value = |first: &Row<'_>| {
            let is_long_name =
                |field| number(field).is_some_and(|value| value > 9.0 && options.gives_value(value));
            (first.line.text.contains([',', ';', '\t']) && rows.iter().any(|row| row.separator().is_some()))
                || (options.gives_any() && rows.iter().flat_map(Row::fields).any(is_long_name))
        };
        let is_table = is_numeric && (!rows[0].is_packed_digits() || is_one_value(&rows[0]));
        if is_table { Self::Table } else { Self::Symbols(alphabet) }
    }
}

/// Whether rows of costs have a digit for each cell. One such row is enough, so that a slip in another is an
/// error, and does not turn them all into one column of large numbers.
fn are_digit_rows(rows: &[Row<'_>]) -> bool {
    let is_parted = |row: &Row<'_>| row.separator().is_some() || row.line.text.contains([',', ';']);
    let is_digit_row =
        |row: &Row<'_>| !is_parted(row) && row.is_digits() && row.fields().any(|it| it.len() > 1);
    rows.first().is_some_and(|first| !is_parted(first)) && rows.iter().any(is_digit_row)
}

/// Whether blanks are open cells, and if so whether they are empty fields. They are where the grid has no
/// other symbol for open ground, or where it would be no grid without them.
fn blanks_are_cells(
    rows: &[Row<'_>],
    rest: &[u8],
    alphabet: Alphabet,
    options: &WallOptions,
) -> Option<bool> {
    let texts = || rows.iter().map(|row| &*row.line.text);
    let has_spaces = texts().any(|text| text.trim_end().contains(' '));
    if alphabet == Alphabet::Digits && !has_spaces {
        return None;
    }
    let mut is_met = [false; 256];
    rest.iter().for_each(|&byte| is_met[usize::from(byte)] = true);
    let mut symbols: Vec<char> = (0..128).filter(|&byte| is_met[usize::from(byte)]).map(char::from).collect();
    symbols.extend(texts().flat_map(|text| text.chars().take(BYTES)));
    symbols.sort_unstable();
    symbols.dedup();
    let has_unnamed = |any: &str| symbols.iter().any(|&it| any.contains(it) && !options.gives_symbol(it));
    let is_ground = |&symbol: &char| match symbol {
        '.' => true,
        _ if symbol.is_whitespace() || "#,;\"".contains(symbol) || END_MARKS.contains(&symbol) => false,
        _ if options.marks.contains(&symbol) => false,
        // A price makes ground only of what has no other meaning.
        _ => match alphabet.terrain(symbol, options) {
            Some(terrain) => terrain == Terrain::Open,
            None => alphabet.code(symbol, options).is_some(),
        },
    };
    let has_ground = symbols.iter().any(is_ground);
    let longest_run =
        |text: &str| text.split([' ', '\t', ',', ';', '"']).map(|run| run.chars().count()).max();
    let run = texts().filter_map(longest_run).max().unwrap_or(0);
    let mut widths = texts().map(|text| text.chars().filter(|&symbol| symbol != ' ').count());
    let is_ragged = widths.next().is_some_and(|first| widths.any(|width| width != first));
    let has_gap_in_run = || texts().any(|text| text.trim().contains(' ') && longest_run(text) > Some(1));

    let are_cells = match alphabet {
        _ if has_unnamed(",;\t") => {
            return (alphabet == Alphabet::Dots && !has_ground && run <= 1).then_some(true);
        }
        _ if has_unnamed("\"'") && options.other_symbols().is_none() => false,
        // Numbers of several digits need their spaces to part them.
        Alphabet::Digits if options.priced_values().any(|(value, _)| value > 9.0) => false,
        Alphabet::Digits => !has_ground && is_ragged && run >= 3,
        _ if !has_ground => true,
        _ => {
            run > 1
                && has_spaces
                && (has_gap_in_run() || (is_ragged && texts().any(|it| it.trim().contains(' '))))
        }
    };
    are_cells.then_some(false)
}

/// Refuses rows that are not what is wanted, and would otherwise be misread or get a puzzling error.
pub(super) fn check(rows: &[Row<'_>], reading: &Reading<'_>) -> Result<()> {
    let Some(first) = rows.first().filter(|_| !matches!(reading.want, Want::Walls(_))) else { return Ok(()) };
    let counts = Counts::of(rows);
    // Rows such as `001` would pass for a column of codes.
    let is_bits = |field: &str| field.len() > 1 && field.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let has_bits = first.separator().is_none() && first.fields().all(is_bits);
    if (has_bits && matches!(reading.want, Want::Arrows(_)))
        || (counts.are_all_of(b".# ") && !counts.are_all_of(b". "))
    {
        return Err(holds_walls("a wall grid", reading.want));
    }
    refuse_packed_codes(rows, reading)
}

/// Rows such as `2266` are codes with nothing between them, unless each is one code of some encoding.
fn refuse_packed_codes(rows: &[Row<'_>], reading: &Reading<'_>) -> Result<()> {
    let (Want::Arrows(options), Some(first)) = (reading.want, rows.first()) else { return Ok(()) };
    let width = |row: &Row<'_>| row.fields().map(str::len).sum::<usize>().min(BYTES);
    let is_packed = |row: &Row<'_>| row.is_packed_digits() && width(row) == width(first);
    if width(first) < 2 || !rows.iter().all(is_packed) {
        return Ok(());
    }
    let codes = ENCODINGS.into_iter().flat_map(|it| ARROWS.map(|arrow| encode(it, arrow).ok())).flatten();
    for row in rows {
        let Some((start, field)) = Fields::of(&row.line.text).and_then(|mut it| it.next()) else { continue };
        if let Some(value) = number(field)
            && codes.clone().all(|code| f64::from(code) != value)
            && !reading.knows(value)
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
