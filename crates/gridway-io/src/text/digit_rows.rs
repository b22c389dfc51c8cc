//! Reads rows of bare digits, such as `1163751742`, as a number for each digit.

use std::sync::Arc;

use gridway_core::Result;
use gridway_core::numbers::Declared;

use super::fields::Extent;
use super::layout::Layout;
use super::lines::{Lines, quote};
use crate::content::Cells;
use crate::reading::Reading;
use crate::store::NumberList;

/// Lines of up to this many digits could well be one column of numbers.
const WIDEST_DOUBTFUL: usize = 4;

const FOR_A_COLUMN: &str = "if each line is one number, end each with a comma";

pub(super) fn read(lines: &mut Lines<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Cells> {
    let mut outline = layout.outline(lines, reading)?;
    let mut numbers = NumberList::new(reading.options);
    let mut width = None;
    while let Some(line) = lines.next()? {
        let is_margin = |symbol: char| symbol.is_whitespace() || symbol == '"';
        let start = line.text.len() - line.text.trim_start_matches(is_margin).len();
        let row = line.text.trim_matches(is_margin);
        if row.is_empty() {
            continue;
        }
        if let Some((offset, symbol)) = row.char_indices().find(|it| !it.1.is_ascii_digit()) {
            let found = quote(&symbol.to_string());
            let cause = format!("expected a digit for each cell, but found {found}; {FOR_A_COLUMN}");
            return Err(line.error(start + offset, cause));
        }
        let len = row.len();
        if let Some(width) = width.replace(len).filter(|&width| width != len) {
            let cause =
                format!("each digit is a cell, and this row has {len} where those above have {width}");
            return Err(line.error(start + len.min(width), format!("{cause}; {FOR_A_COLUMN}")));
        }
        outline.add(&line, Extent { indent: 0, len, total: len }, |cell| start + cell.min(len))?;
        reading.check_cells(outline.cells())?;
        row.bytes().try_for_each(|digit| numbers.push(f64::from(digit - b'0')))?;
    }
    let shape = outline.shape()?;
    if shape.cols <= WIDEST_DOUBTFUL && layout.head.size.is_none() {
        reading.note(format!(
            "each digit was read as a cell, which makes this a grid of {shape}; {FOR_A_COLUMN}"
        ));
    }
    Ok(Cells::Numbers(Arc::new(numbers.finish(shape, Declared::default())?)))
}
