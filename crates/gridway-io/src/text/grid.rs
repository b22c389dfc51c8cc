//! Reads a text that has no header to tell its format, with the reader that its layout calls for.

use gridway_core::Result;

use super::body::Body;
use super::key::Key;
use super::layout::Layout;
use super::lines::Lines;
use super::symbols::{Gatherer, SymbolReader};
use super::{digit_rows, json, spaces, table};
use crate::alphabet::Alphabet;
use crate::content::Cells;
use crate::reading::{Reading, Want};

pub(crate) fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<Cells> {
    let list = json::find(lines.telling_sample()?, reading);
    if let Some((start, _)) = list {
        lines = json::rows(lines, start, reading);
    }
    let sample = lines.telling_sample()?;
    let layout_for = |reading: &Reading<'_>| match &list {
        Some((_, size)) => Layout::of_list(sample, size.clone(), reading),
        None => Layout::of_text(sample, reading),
    };
    let mut layout = layout_for(reading)?;
    let is_drawing =
        matches!(layout.body, Body::Symbols(Alphabet::Dots) | Body::Spaces { alphabet: Alphabet::Dots, .. });
    if reading.keeps_numbers && !is_drawing {
        reading.want = Want::Costs;
        layout = layout_for(reading)?;
    }
    reading.notes.extend(layout.head.notes.iter().cloned());
    lines.skip(layout.start, layout.skipped_lines);

    let alphabet = match layout.body {
        Body::Table => return table::read(&mut lines, &layout, reading),
        _ if matches!(reading.want, Want::Costs) => return digit_rows::read(&mut lines, &layout, reading),
        Body::Symbols(alphabet) | Body::Spaces { alphabet, .. } => alphabet,
    };
    let mut key = Key::new(alphabet, reading.want);
    key.may_be_arrows = !layout.has_walls;
    let gatherer =
        Gatherer::new(layout.head.size.as_ref().and_then(|size| size.check(reading).ok()), reading);
    if let Body::Spaces { by_fields, .. } = layout.body {
        return spaces::read(
            &mut lines,
            SymbolReader::with(key.with_spaces(), gatherer),
            by_fields,
            &layout,
            reading,
        );
    }
    let outline = layout.outline(&mut lines, reading)?;
    let mut cells = SymbolReader::with(key, gatherer).read(&mut lines, outline, reading)?;
    if let Cells::Arrows(codes, style) = &mut cells {
        *style = layout.style(style.alphabet, codes.source().shape());
    }
    Ok(cells)
}
