//! The labels that pandas, R and spreadsheets put on a table: a header above it, and an index at its left.
//!
//! Words and a sheet's letters are labels for certain, and so are numbers beside an empty corner. A bare
//! count such as `0,1,2,3` could be cells, and is taken for labels only if it holds a number that would
//! mean nothing there.

use std::collections::HashSet;

use gridway_core::{Message, Note};

use super::body::Body;
use super::fields::{Extent, Fields, is_comment, number};
use super::lines::quote;
use super::sample::Row;
use crate::reading::{Reading, Want};

/// What tools call an index, where they do not leave its corner empty.
const INDEX_NAMES: [&str; 6] = ["unnamed: 0", "index", "id", "row", "y", "x"];

const KEEP: &str = "; if it holds cells, put the grid's size on a line above it";

/// A count this long is no accident.
const SURE_COUNT: usize = 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The columns that the header spans, the index aside.
    pub header: Option<Extent>,
    pub has_index: bool,
    /// Whether the first row is a count, and a header if the known shape has no room for it.
    pub may_have_header: bool,
    pub notes: Vec<Note>,
}

/// What a count in the first row or column is.
#[derive(PartialEq)]
enum Count {
    Labels,
    Doubtful,
    Cells,
}

/// What a header holds above an index.
#[derive(Clone, Copy, PartialEq)]
enum Corner {
    /// A field of its own, which may be empty.
    Field,
    /// Blanks, where blanks part the fields.
    Blank,
    /// Nothing, as R writes it: the header is one field short.
    Missing,
}

impl Corner {
    /// The corner of a first row, if the rows below have an index.
    fn of(names: &[&str], extent: Extent, below: &[Row<'_>]) -> Option<Self> {
        let column = first_column(below);
        let has_keys = are_distinct(&column) && (are_numbers(&column) || below.iter().all(Row::is_numeric));
        let names_index = |name: &str| {
            name.is_empty()
                || INDEX_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name))
                || (are_words(&[name]) && are_evenly_spaced(&names[1..]))
        };
        match extent.indent {
            0 if has_keys && names_index(names[0]) => Some(Self::Field),
            1 if has_keys => Some(Self::Blank),
            _ => (extent.total + 1 == below[0].extent().total && counts_from(&column).is_some())
                .then_some(Self::Missing),
        }
    }
}

/// Whether the fields of a first row, its corner aside, name the columns below them.
fn name_columns(names: &[&str], corner: Option<Corner>, below: &[Row<'_>], reading: &Reading<'_>) -> bool {
    let has_corner = matches!(corner, Some(Corner::Field | Corner::Blank));
    match counts_from(names) {
        Some(_) if corner.is_none() => judge(names, below, 0, reading) == Count::Labels,
        Some(first) => has_corner || (below.len() > 1 && (first == 0 || names.len() > 2)),
        // Coordinates, or a slice of a count. Two codes could be either.
        None if has_corner && are_evenly_spaced(names) => match reading.shape {
            Some(shape) => shape.cols == names.len(),
            None => {
                let are_codes =
                    names.iter().filter_map(|it| number(it)).all(|it| is_named_value(it, reading));
                corner == Some(Corner::Field) || names.len() > 2 || !are_codes
            }
        },
        None => {
            let is_table = || corner.is_some() || Body::of(below, &[], reading.want) == Body::Table;
            are_letters(names) || (are_words(names) && is_table())
        }
    }
}

impl Labels {
    /// The labels of rows, if the first is a header.
    pub fn with_header(rows: &[Row<'_>], reading: &Reading<'_>) -> Option<Self> {
        let (first, below) = rows.split_first().filter(|(_, below)| !below.is_empty())?;
        let fields = Fields::of(&first.line.text).filter(|_| !is_comment(&first.line.text))?;
        (fields.separator.is_some() || fields.indent == 1).then_some(())?;
        let names: Vec<&str> = first.fields().collect();
        let extent = fields.extent(names.len());
        let corner = Corner::of(&names, extent, below);
        let names = &names[usize::from(corner == Some(Corner::Field))..];
        let next = below[0].extent();
        let fits = corner == Some(Corner::Missing)
            || extent.total == next.total
            || (extent.indent, extent.len) == (next.indent, next.len);
        (fits && !names.is_empty() && name_columns(names, corner, below, reading)).then_some(())?;

        let mut labels = match corner {
            Some(_) => Self { has_index: true, ..Self::default() },
            None => Self::of_first_column(below, reading),
        };
        let dropped = usize::from(labels.has_index && corner != Some(Corner::Missing));
        let indent = extent.indent.saturating_sub(dropped);
        labels.header = Some(Extent {
            indent,
            len: extent.indent + extent.len - dropped - indent,
            total: extent.total - dropped,
        });
        let mut note =
            Message::new(format!("the line {} was skipped as a header", quote(first.line.text.trim())));
        if corner.is_some() {
            note = note.text(", and the first column as its index");
            if matches!(reading.want, Want::Arrows(_)) && could_run_north(&first_column(below)) {
                note = note.text("; if that runs north, use ").setting("first_row", "south");
            }
        } else if counts_from(names).is_some() {
            note = note.text(KEEP);
        }
        labels.notes.insert(0, Note::new(note));
        Some(labels)
    }

    /// The labels of rows with no header.
    pub fn without_header(rows: &[Row<'_>], reading: &Reading<'_>) -> Self {
        let Some((first, below)) = rows.split_first().filter(|(first, _)| first.separator().is_some()) else {
            return Self::default();
        };
        let mut labels = Self::of_first_column(rows, reading);
        let names: Vec<&str> = first.fields().collect();
        labels.may_have_header = reading.shape.is_some() && counts_from(&names).is_some();
        if !below.is_empty() && judge(&names, below, 0, reading) == Count::Doubtful {
            labels.notes.push(doubt(&format!("line, {},", quote(first.line.text.trim())), "header"));
        }
        labels
    }

    fn of_first_column(rows: &[Row<'_>], reading: &Reading<'_>) -> Self {
        let column = first_column(rows);
        // R quotes its row names, and no number.
        let is_quoted_first =
            |row: &Row<'_>| row.line.text.starts_with('"') && row.line.text.matches('"').count() == 2;
        let count = match reading.shape {
            _ if rows.iter().any(|row| row.separator().is_none()) => Count::Cells,
            Some(shape) if counts_from(&column).is_some() && rows[0].extent().total == shape.cols + 1 => {
                Count::Labels
            }
            _ if counts_from(&column).is_some() && rows.iter().all(is_quoted_first) => Count::Labels,
            _ => judge(&column, rows, 1, reading),
        };
        let note = match count {
            Count::Labels => Some(Note::new(format!(
                "the first column, which counts the rows, was skipped as an index{KEEP}"
            ))),
            Count::Doubtful => Some(doubt("column", "index")),
            Count::Cells => None,
        };
        Self { has_index: count == Count::Labels, notes: Vec::from_iter(note), ..Self::default() }
    }
}

fn doubt(what: &str, name: &str) -> Note {
    Note::warning(format!(
        "the first {what} was read as cells, though it could be a table's {name}; if it is, remove it (in pandas, \
         {name}=False), and if not, put the grid's size on a line above it"
    ))
}

/// Whether a value has a meaning of its own, and not just that of all the others.
fn is_named_value(value: f64, reading: &Reading<'_>) -> bool {
    match reading.want {
        Want::Walls(options) => value == 0.0 || value == 1.0 || options.gives_value(value),
        _ => reading.knows(value),
    }
}

/// Judges some fields beside the cells of `rows`, which begin after `skipped` fields.
fn judge(fields: &[&str], rows: &[Row<'_>], skipped: usize, reading: &Reading<'_>) -> Count {
    // Any number is a weight, so there the grid's shape decides.
    if matches!(reading.want, Want::Numbers { .. } | Want::Costs) {
        return Count::Cells;
    }
    let Some(first) = counts_from(fields) else {
        let is_unnamed = |field: &&str| number(field).is_some_and(|it| !is_named_value(it, reading));
        let are_coordinates = fields.len() > 2 && are_evenly_spaced(fields) && fields.iter().all(is_unnamed);
        return if are_coordinates { Count::Doubtful } else { Count::Cells };
    };
    let cells = rows.iter().flat_map(|row| row.fields().skip(skipped)).filter(|field| !field.is_empty());
    let held: HashSet<u64> = cells.clone().filter_map(number).map(f64::to_bits).collect();
    let held_values = || held.iter().map(|&bits| f64::from_bits(bits));
    let strangers = (first..).take(fields.len()).map(f64::from).filter(|it| !held.contains(&it.to_bits()));
    let unnamed = strangers.clone().filter(|&it| !is_named_value(it, reading)).count();
    // Among the many values of a game's layer, a few tiles may well count up, or a whole set of them.
    let could_be_tiles = held_values().any(|it| it > 1.0 && !is_named_value(it, reading))
        && (fields.len() < SURE_COUNT || held_values().all(|it| it >= fields.len() as f64));
    // An index with no header is rarer than a mark in the first column.
    let could_be_mark = skipped > 0 && fields.len() == 3 && reading.knows(2.0);
    match () {
        () if fields.len() >= 2 && held.is_empty() && cells.count() > 0 => Count::Labels,
        () if fields.len() < 3 || (fields.len() < 4 && (first == 1 || strangers.count() == 0)) => {
            Count::Cells
        }
        () if unnamed == 0 || could_be_tiles || could_be_mark => Count::Doubtful,
        () => Count::Labels,
    }
}

fn first_column<'a>(rows: &'a [Row<'_>]) -> Vec<&'a str> {
    rows.iter().map(|row| row.fields().next().filter(|_| row.indent() == 0).unwrap_or("")).collect()
}

/// The first of whole numbers that count up from 0 or from 1.
fn counts_from(fields: &[&str]) -> Option<u32> {
    let first = fields.first()?.parse().ok().filter(|&first| first <= 1)?;
    (first..).zip(fields).all(|(count, field)| field.parse() == Ok(count)).then_some(first)
}

fn are_distinct(fields: &[&str]) -> bool {
    !fields.contains(&"") && fields.iter().collect::<HashSet<_>>().len() == fields.len()
}

fn are_numbers(fields: &[&str]) -> bool {
    fields.iter().all(|field| number(field).is_some())
}

/// Two numbers or more that rise or fall in steps of about one size.
fn are_evenly_spaced(fields: &[&str]) -> bool {
    let numbers: Option<Vec<f64>> = fields.iter().map(|field| number(field)).collect();
    let Some(numbers @ [first, second, ..]) = numbers.as_deref() else { return false };
    numbers.windows(2).all(|pair| ((pair[1] - pair[0]) / (second - first) - 1.0).abs() < 0.25)
}

/// Whether an index rises, and not as a count does.
fn could_run_north(column: &[&str]) -> bool {
    are_evenly_spaced(column) && number(column[0]) < number(column[1]) && counts_from(column).is_none()
}

/// A, B, C, ... as far as the alphabet goes.
fn are_letters(fields: &[&str]) -> bool {
    let is_letter = |(letter, field): (u8, &&str)| field.as_bytes().eq_ignore_ascii_case(&[letter]);
    fields.len() >= 2 && (b'A'..=b'Z').zip(fields).all(is_letter)
}

/// Names that differ, and that could not be cells.
fn are_words(fields: &[&str]) -> bool {
    let is_word = |field: &&str| {
        field.chars().count() > 1 && field.contains(char::is_alphabetic) && number(field).is_none()
    };
    fields.iter().all(is_word) && are_distinct(fields)
}
