//! Adjacent tiles, laid out by their places.

use std::path::PathBuf;

use gridway_core::numbers::Declared;
use gridway_core::{Alignment, Cell, Error, Rect, Result, Shape, Transform, progress};

use super::mosaic::{Files, Mosaic, Open, Piece};
use crate::content::Content;
use crate::reading::Reading;

const RESAMPLE: &str = "bring them onto one grid, as with `gdalwarp TILES... mosaic.tif`";

pub(super) fn read(paths: &[PathBuf], open: Open, reading: &mut Reading<'_>) -> Result<Content> {
    let files = Files::new(open, reading);
    let add = |path: &PathBuf| progress::check().and_then(|()| files.add(path, reading));
    let mut pieces = paths.iter().map(add).collect::<Result<Vec<_>>>()?;
    let Some(first) = pieces.first() else {
        return Err(Error::argument("no tile is named; name at least one"));
    };

    // Where each begins, in the rows and columns of the first.
    let reference = transform_of(first)?;
    let corner = |piece| {
        let (x, y) = transform_of(piece)?.apply(0.0, 0.0);
        let (row, col) = reference.locate(x, y);
        let corner = (row.round_ties_even(), col.round_ties_even());
        check_alike(piece, first, corner).map(|()| corner)
    };
    let corners = pieces.iter().map(corner).collect::<Result<Vec<_>>>()?;
    let (top, left) =
        corners.iter().fold((0.0f64, 0.0f64), |(top, left), it| (top.min(it.0), left.min(it.1)));
    for (piece, (row, col)) in pieces.iter_mut().zip(corners) {
        // Past any limit on cells, and short of an overflow.
        let index = |cells: f64| cells.min((usize::MAX / 2) as f64) as usize;
        piece.area = Rect { top: index(row - top), left: index(col - left), ..piece.area };
    }
    let ends = pieces.iter().map(|piece| (piece.area.bottom() as u64, piece.area.right() as u64));
    let (rows, cols) = ends.fold((0, 0), |(rows, cols), it| (rows.max(it.0), cols.max(it.1)));
    let shape = reading.declared(rows, cols)?;
    warn_of_overlap(&pieces, reading);

    // The place does not depend on the order in which the tiles are named.
    let anchor = pieces.iter().min_by_key(|piece| piece.area.origin()).unwrap_or(&pieces[0]);
    let place = match anchor.area.left {
        0 => anchor.place.clone(),
        left => anchor.place.clone().with_transform(moved(transform_of(anchor)?, (0.0, -(left as f64)))?),
    };
    Mosaic::content(shape, place, pieces, Declared::default(), files)
}

fn transform_of(piece: &Piece) -> Result<Transform> {
    let cause =
        "this tile does not say where it lies, so it cannot be joined to the others; give each tile a place";
    piece.place.transform().ok_or_else(|| Error::input(cause).in_file(piece.path.display()))
}

/// The transform of the same cells, counted from another row and column.
fn moved(transform: Transform, (row, col): (f64, f64)) -> Result<Transform> {
    let ([a, b, _, d, e, _], (x, y)) = (transform.numbers(), transform.apply(row, col));
    Transform::new([a, b, x, d, e, y])
}

/// Refuses a tile whose cells are not those that the first has from `corner` on.
fn check_alike(piece: &Piece, first: &Piece, corner: (f64, f64)) -> Result<()> {
    let (own, theirs) = (transform_of(piece)?, transform_of(first)?);
    let lies_on = |transform, shape: Shape| {
        Alignment::between((own, shape), (transform, shape)).is_some_and(|found| found.is_plain(shape))
    };
    let side = |transform: Transform| {
        let [a, b, _, d, e, _] = transform.numbers();
        format!("{} by {}", a + d, b + e)
    };
    let (x, y) = own.xy(Cell::default());
    let cause = match theirs.locate(x, y) {
        _ if piece.place.is_defined_otherwise(&first.place) => {
            "is in another coordinate system than".to_owned()
        }
        _ if lies_on(moved(theirs, corner)?, piece.shape) => return Ok(()),
        (row, col) if lies_on(moved(theirs, (row - 0.5, col - 0.5))?, piece.shape) => {
            let (down, right) = ((row - 0.5 - corner.0).abs(), (col - 0.5 - corner.1).abs());
            format!(
                "does not line up: it lies {down:.2} of a row and {right:.2} of a column off the cells of"
            )
        }
        _ => format!("does not line up: its cells are {}, against {} in", side(own), side(theirs)),
    };
    let cause = format!("this tile {cause} {}; {RESAMPLE}", first.path.display());
    Err(Error::input(cause).in_file(piece.path.display()))
}

/// Many sets repeat a few rows along each seam. More is likely a file that does not belong, such as an earlier result.
fn warn_of_overlap(pieces: &[Piece], reading: &mut Reading<'_>) {
    let is_wide = |one: &Piece, other: &Piece| {
        one.area.intersect(other.area).is_some_and(|both| {
            both.rows.min(both.cols) > 16 || 2 * both.cells() > one.area.cells().min(other.area.cells())
        })
    };
    let mut pairs =
        pieces.iter().enumerate().flat_map(|(nth, later)| pieces[..nth].iter().map(move |it| (it, later)));
    if let Some((earlier, later)) = pairs.find(|(earlier, later)| is_wide(earlier, later)) {
        let (earlier, later) = (earlier.path.display(), later.path.display());
        reading.warn(format!(
            "{later} overlaps {earlier}, and counts where both have data; leave out what is no tile"
        ));
    }
}
