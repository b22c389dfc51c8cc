//! Reads rows of numbers: CSV, JSON lists, and ESRI ASCII with no header.

use std::sync::Arc;

use gridway_core::numbers::INVALID;
use gridway_core::{Message, Result, Shape};

use super::fields::{Fields, number};
use super::layout::Layout;
use super::lines::{Line, Lines, quote};
use super::outline::{Outline, SizeLine};
use crate::content::Cells;
use crate::reading::{Reading, Want, holds_walls};
use crate::store::NumberList;

pub(super) fn read(lines: &mut Lines<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Cells> {
    let mut numbers = NumberList::new(reading.options);
    // Two integers that could be a row are judged at the end, when the shape of the rest is known.
    let is_whole_grid = layout.first_width == 0 && reading.shape == Some(Shape { rows: 1, cols: 2 });
    let doubtful = match &layout.size {
        Some(size @ SizeLine { values: Some(values), .. })
            if (layout.first_width == 2 || is_whole_grid) && !reading.codes(values)?.contains(&INVALID) =>
        {
            Some(size)
        }
        _ => None,
    };
    doubtful.iter().filter_map(|size| size.values).flatten().try_for_each(|value| numbers.push(value))?;
    let mut outline = if doubtful.is_some() { Outline::new(None) } else { layout.outline(lines, reading)? };
    let mut commas = Commas::default();
    while let Some(line) = lines.next()? {
        let Some(fields) = Fields::of(&line.text) else { continue };
        let before = numbers.len();
        read_row(&line, &fields, &mut numbers)?;
        if fields.separator != Some(b',') || line.text.contains('"') {
            commas.watch(&line, &fields);
        }
        let offset = |cell| fields.clone().nth(cell).map_or(fields.end(), |(start, _)| start);
        outline.add(&line, (fields.indent, numbers.len() - before), offset)?;
        reading.check_cells(numbers.len() - 2 * usize::from(doubtful.is_some()))?;
    }
    reading.notes.extend(commas.note());
    let shape = match doubtful {
        Some(_) if is_whole_grid && outline.rows == 0 => Shape::new(1, 2)?,
        Some(size) => settle(size, outline.finish()?, outline.indent, reading)?,
        None => outline.finish()?,
    };
    let raster = numbers.finish(shape, None)?;
    if matches!(reading.want, Want::Arrows(options) if options.encoding.is_none())
        && let Some(range) = raster.range_of_bytes().filter(|range| range.1 <= 1)
    {
        if layout.size.is_some() && shape.cols == 1 {
            return Err(holds_walls("a wall grid", reading.want));
        } else if range == (0, 1) {
            let note =
                Message::new("all values are 0 or 1, read as stops and arrows to the east; for walls use ");
            reading.note(note.each("`Walls`", "`gridway breach`", "`gridway.Walls`"));
        }
    }
    Ok(Cells::Numbers(Arc::new(raster)))
}

fn read_row(line: &Line<'_>, fields: &Fields<'_>, numbers: &mut NumberList) -> Result<()> {
    if let Some(mut digits) =
        fields.single_bytes().filter(|bytes| bytes.clone().all(|byte| byte.is_ascii_digit()))
    {
        return digits.try_for_each(|digit| numbers.push(f64::from(digit - b'0')));
    }
    fields.clone().try_for_each(|(start, field)| match number(field) {
        Some(value) => numbers.push(value),
        None if field.is_empty() => {
            Err(line.error(start, "a cell is empty; expected a number, or nan for no data"))
        }
        None => Err(line.error(start, format!("expected a number, but found {}", quote(field)))),
    })
}

/// Watches for numbers such as `1,250`, whose comma may part thousands.
#[derive(Default)]
struct Commas {
    doubtful: Option<String>,
    are_decimal: bool,
}

impl Commas {
    fn watch(&mut self, line: &Line<'_>, fields: &Fields<'_>) {
        if self.are_decimal || !line.text.contains(',') {
            return;
        }
        for (_, field) in fields.clone() {
            let Some((whole, rest)) = field.trim_start_matches('-').split_once(',') else { continue };
            self.are_decimal |= !(1..=3).contains(&whole.len()) || whole.starts_with('0') || rest.len() != 3;
            self.doubtful.get_or_insert_with(|| quote(field));
        }
    }

    fn note(self) -> Option<Message> {
        let example = self.doubtful.filter(|_| !self.are_decimal)?;
        Some(
            format!("the comma in {example} was read as a decimal point; if it parts thousands, remove it")
                .into(),
        )
    }
}

/// The shape of a grid whose first line is a size line if the `rest` fits it, and else a row. Where
/// both hold, a shape that is known beforehand decides.
fn settle(size: &SizeLine, rest: Shape, indent: usize, reading: &mut Reading<'_>) -> Result<Shape> {
    let fits = size.rows_for(rest.cols) == Some(rest.rows as u64);
    let is_row = rest.cols == 2 && indent == size.indent;
    let with_row = Shape::new(rest.rows + 1, 2)?;
    if is_row && (!fits || reading.shape == Some(with_row)) {
        Ok(with_row)
    } else if fits && reading.shape == Some(rest) {
        Ok(rest)
    } else if fits {
        let line = quote(size.line.text.trim());
        reading.note(format!(
            "the first line, {line}, was read as the size of the grid, though it could be a row; \
                          if it is one, put the grid's size on a line above it"
        ));
        Ok(rest)
    } else {
        Err(size.error(format!("but the lines make {rest}")))
    }
}
