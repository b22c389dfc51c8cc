//! Warnings for numbers that are taken as heights, and likely are none.

use gridway_core::heights::{Block, Census, Relief};
use gridway_core::{Machine, Message, Note, Rect, Result};

/// The warning for a height that more likely stands for no data, from draining.
pub(crate) fn nodata_warning(census: Census, relief: Relief<'_>) -> Option<Note> {
    let number_type = relief.raster.number_type();
    let value = census.likely_nodata?;
    let cause = format!(
        "some cells hold {}, which was taken as a height; if it means no data, use ",
        number_type.show(value)
    );
    let all: Vec<f64> = relief.nodata.iter().copied().filter(|it| !it.is_nan()).chain([value]).collect();
    Some(Note::warning(Message::new(cause).setting("nodata", number_type.show_all(&all))))
}

/// The same for heights beside arrows, where the command's `--nodata` is that of the arrows.
pub(super) fn nodata_warning_beside_arrows(relief: Relief<'_>) -> Result<Option<Note>> {
    let whole = Block { relief, area: relief.grid.rect(), tilts: None, tile_side: Block::TILE_SIDE };
    Ok(whole.likely_nodata(Machine::current()?)?.map(|value| {
        let value = relief.raster.number_type().show(value);
        let cause = format!("some heights are {value}; if that means no data, declare it for them, as with ");
        Note::warning(Message::new(cause).each(
            &format!("Heights::builder().nodata({value})"),
            &format!("`gdal_translate -a_nodata {value} DEM declared.tif`"),
            &format!("Heights(array, nodata={value})"),
        ))
    }))
}

/// The warning for a grid of directions. In its middle, all numbers are codes, and they jump as no low ground does.
pub(super) fn directions_warning(relief: Relief<'_>) -> Result<Option<Note>> {
    const SIDE: usize = 64;
    let grid = relief.grid;
    if grid.rows.min(grid.cols) < SIDE {
        return Ok(None);
    }
    let middle = Rect { top: (grid.rows - SIDE) / 2, left: (grid.cols - SIDE) / 2, rows: SIDE, cols: SIDE };
    let mut values = vec![0.0; middle.cells()];
    relief.heights(middle, &mut values, Machine::current()?.simd)?;
    values.retain(|value| value.is_finite());
    let is_code = |value: f64| {
        value.fract() == 0.0
            && (value.abs() <= 9.0 || [16.0, 32.0, 64.0, 128.0, 247.0, 255.0].contains(&value))
    };
    let jumps = values.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 1.0).count();
    Ok((values.iter().copied().all(is_code) && jumps > middle.cells() / 20).then(|| {
        let cause = "these heights look like the codes of flow directions; if they are, ";
        let as_file = "give the file to `escape`, `rivers` or `catchments` without --dem";
        Note::warning(Message::new(cause).each("read them as `Arrows`", as_file, "read them as `Arrows`"))
    }))
}
