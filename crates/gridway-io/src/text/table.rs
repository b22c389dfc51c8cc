//! Reads rows of numbers: CSV, JSON lists, and ESRI ASCII with no header. An empty cell has no data.

use std::sync::Arc;

use gridway_core::numbers::Declared;
use gridway_core::{Message, Result, Shape};

use super::fields::{Extent, Fields, is_comment, number};
use super::frame::Frame;
use super::key::Key;
use super::layout::Layout;
use super::lines::{Line, Lines, quote};
use super::outline::Outline;
use super::size_line::SizeLine;
use super::thousands::Thousands;
use crate::alphabet::Alphabet;
use crate::content::Cells;
use crate::reading::{Reading, Want, holds_walls};
use crate::store::{ListRaster, NumberList};

struct Table<'a> {
    numbers: NumberList,
    /// For the few symbols among the numbers of a wall grid, such as its start and goal.
    key: Option<Key<'a>>,
    /// The symbols that are marks though they are digits.
    marks: &'a [char],
    has_empty_cell: bool,
}

pub(super) fn read(lines: &mut Lines<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Cells> {
    let walls = reading.wall_options("").ok();
    let mut table = Table {
        numbers: NumberList::new(reading.options),
        key: walls.map(|_| Key::new(Alphabet::Digits, reading.want)),
        marks: walls.map_or(&[], |options| &options.marks),
        has_empty_cell: false,
    };
    // Two integers that could be a row are read as one, and judged when the shape of the rest is known.
    let is_whole_grid = layout.first_fields.1 == 0 && reading.shape == Some(Shape { rows: 1, cols: 2 });
    let doubtful = layout.head.size.as_ref().filter(|size| {
        (layout.first_fields == (size.indent, 2) || is_whole_grid)
            && size.values.is_some_and(|values| values.iter().all(|&value| reading.knows(value)))
    });
    let mut outline = if doubtful.is_some() { Outline::plain() } else { layout.outline(lines, reading)? };
    if let Some(SizeLine { line, values: Some(values), indent, .. }) = doubtful {
        table.numbers.push_all(values)?;
        outline.add(line, Extent { indent: *indent, len: 2, total: indent + 2 }, |_| 0)?;
    }
    let mut thousands = Thousands::default();
    let mut comment = None;
    while let Some(line) = lines.next()? {
        if is_comment(&line.text) && line.text.contains(char::is_alphabetic) {
            comment.get_or_insert_with(|| {
                format!("line {}, {}, was skipped as a comment", line.number, quote(&line.text))
            });
        } else if let Some(fields) = outline.fields(&line) {
            let len = table.read_row(&line, &fields)?;
            thousands.watch(&line, &fields);
            outline.add(&line, fields.extent(len), |cell| {
                fields.clone().nth(cell).map_or(fields.end(), |it| it.0)
            })?;
            reading.check_cells(outline.cells() - 2 * usize::from(doubtful.is_some()))?;
        }
    }
    comment.into_iter().for_each(|comment| reading.note(comment));
    reading.notes.extend(thousands.finish()?);

    let all = outline.shape()?;
    let is_labelled =
        layout.head.labels.may_have_header && reading.shape.is_some_and(|it| it.rows + 1 == all.rows);
    if is_labelled {
        reading.note("the first line, which counts the columns, was skipped as a header");
    }
    let is_size = doubtful.is_some_and(|size| is_size(size, all, reading));
    let frame = outline.finish(usize::from(is_labelled || is_size), reading)?;
    table.finish(&frame, layout.head.size.is_some(), reading)
}

impl Table<'_> {
    /// Returns how many cells there are.
    fn read_row(&mut self, line: &Line<'_>, fields: &Fields<'_>) -> Result<usize> {
        let before = self.numbers.len();
        if let Some(mut digits) = fields.single_bytes().filter(|_| self.marks.is_empty())
            && digits.clone().all(|byte| byte.is_ascii_digit())
        {
            digits.try_for_each(|digit| self.numbers.push(f64::from(digit - b'0')))?;
        } else {
            let mut rest = fields.clone();
            while self.marks.is_empty()
                && let Some(value) = rest.next_plain_number()
            {
                self.numbers.push(value)?;
            }
            for (start, field) in rest {
                let value = match number(field) {
                    Some(value) if self.marks.is_empty() => value,
                    value => self.unusual_cell(line, start, field, value)?,
                };
                self.numbers.push(value)?;
            }
        }
        Ok(self.numbers.len() - before)
    }

    /// A symbol is left as a gap, to be filled in once the numbers have their meaning.
    fn unusual_cell(
        &mut self,
        line: &Line<'_>,
        start: usize,
        field: &str,
        value: Option<f64>,
    ) -> Result<f64> {
        let symbol = field.parse().ok().filter(|symbol| value.is_none() || self.marks.contains(symbol));
        match (symbol.zip(self.key.as_mut()), value) {
            (Some((symbol, key)), _) => key.set_aside(symbol, self.numbers.len(), line, start)?,
            (None, Some(value)) => return Ok(value),
            (None, None) if field.is_empty() => self.has_empty_cell = true,
            (None, None) => {
                let fix = if field.contains(',') && field.contains('.') {
                    "; remove what parts its thousands"
                } else {
                    ""
                };
                return Err(line.error(start, format!("expected a number, but found {}{fix}", quote(field))));
            }
        }
        Ok(f64::NAN)
    }

    fn finish(self, frame: &Frame, has_size_line: bool, reading: &mut Reading<'_>) -> Result<Cells> {
        let declared = Declared { has_gaps: true, ..Declared::default() };
        let mut numbers = self.numbers;
        if !frame.is_full() {
            let read = numbers.finish(Shape::new(1, frame.spans.cells)?, declared)?;
            numbers = NumberList::new(reading.options);
            frame.fill(&read, f64::NAN, &mut |values| numbers.push_all(values))?;
        }
        let raster = numbers.finish(frame.shape, declared)?;
        let Some(key) = self.key else {
            check_not_walls(&raster, has_size_line && frame.shape.cols == 1, reading)?;
            return Ok(Cells::Numbers(Arc::new(raster)));
        };
        let options = reading.wall_options("")?;
        if (self.has_empty_cell || frame.spans.cells < frame.shape.cells()) && !options.gives_value(f64::NAN)
        {
            let note = Message::new("empty cells have no data, and so are solid");
            let fix = Message::new("; if they are open, use ").setting("open", "0,NaN");
            reading.note(if options.legend.is_empty() { note.then(fix) } else { note });
        }
        let mut grid = reading.decode_walls(&raster, options)?;
        for (indices, code) in key.looked_up() {
            frame.cells(indices.iter().copied()).try_for_each(|cell| grid.set(cell, code))?;
        }
        key.finish(frame, &mut grid, reading)?;
        Ok(Cells::Walls(grid))
    }
}

/// Noughts and ones are codes of the default encoding, but far more often walls.
fn check_not_walls(raster: &ListRaster, is_judges_column: bool, reading: &mut Reading<'_>) -> Result<()> {
    let is_unnamed = matches!(reading.want, Want::Arrows(options) if options.encoding.is_none());
    match raster.range_of_bytes().filter(|_| is_unnamed) {
        Some((_, ..=1)) if is_judges_column => return Err(holds_walls("a wall grid", reading.want)),
        Some((0, 1)) => {
            let note =
                Message::new("all values are 0 or 1, read as stops and arrows to the east; for walls use ");
            reading.note(note.each("`Walls`", "`gridway breach`", "`gridway.Walls`"));
        }
        _ => {}
    }
    Ok(())
}

/// Whether the first of `all` rows is a size line, as it is if the rest fits it. Where the rows could also
/// be a grid with it, a shape that is known beforehand decides.
fn is_size(size: &SizeLine, all: Shape, reading: &mut Reading<'_>) -> bool {
    let rest = Shape { rows: all.rows - 1, ..all };
    let is_size =
        size.rows_for(rest.cols) == Some(rest.rows as u64) && rest.rows > 0 && reading.shape != Some(all);
    if is_size && reading.shape != Some(rest) {
        reading.note(format!(
            "the first line, {}, was read as the size of the grid, though it could be a row; if it is one, put \
             the grid's size on a line above it",
            quote(size.line.text.trim())
        ));
    }
    is_size
}
