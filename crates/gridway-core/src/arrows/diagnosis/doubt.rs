//! The warning for a grid whose values all fit, but which traps too many cells.

use super::census::Census;
use super::trial::{Trial, trapped_share, with_paths};
use crate::arrows::{ENCODINGS, Encoding, FirstRow, Meaning, Orientation, Summary};
use crate::numbers::Raster;
use crate::{Machine, Message, Note, Rect, Result};

/// The side of the corner that is tried first. A loop there is a loop of the grid, and costs little to find.
const CORNER: usize = 256;

/// What is known of a grid besides its numbers.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    /// Whether the user named its encoding.
    pub is_named: bool,
    /// The orientation of its place, if it has one. It is then a landscape, in which no water circles.
    pub place: Option<Orientation>,
}

/// The warning that is due if `tried` traps 1% of the cells or more.
///
/// A grid with a place gets it in any case. Others may be puzzles, and get it only where `esri` was taken
/// by default and `whitebox`, which has the same values, traps none.
pub fn doubt(
    raster: &dyn Raster,
    tried: &Meaning,
    summary: &Summary,
    known: Known,
    machine: Machine,
) -> Result<Option<Note>> {
    if summary.trapped == 0 || summary.trapped.saturating_mul(100) < with_paths(summary) {
        return Ok(None);
    }
    let candidates: Vec<(Encoding, Orientation)> = match known.place {
        Some(place) => {
            let first_row = if tried.orientation.is_usual() { FirstRow::South } else { FirstRow::North };
            let reversed = place.with_first_row(first_row);
            let encodings = ENCODINGS.into_iter().filter(|&it| it != tried.encoding && !extends_esri(it));
            // Under a wrong encoding, the cells may have spoken for the wrong order too.
            let orientations = &[tried.orientation, reversed][..if place.is_usual() { 1 } else { 2 }];
            let others = encodings.flat_map(|encoding| orientations.iter().map(move |&it| (encoding, it)));
            [(tried.encoding, reversed)].into_iter().chain(others).collect()
        }
        None if known.is_named => return Ok(None),
        None => vec![(Encoding::Whitebox, tried.orientation)],
    };
    let whole = raster.shape().rect();
    let corner = Rect { rows: whole.rows.min(CORNER), cols: whole.cols.min(CORNER), ..whole };
    let likely = trapping_none(raster, corner, tried, candidates, machine)?;
    let likely = likely.iter().map(|trial| (trial.meaning.encoding, trial.meaning.orientation)).collect();
    let mut trials = trapping_none(raster, whole, tried, likely, machine)?;
    trials.retain(|trial| 2 * with_paths(&trial.summary) > with_paths(summary));
    trials.sort_by_key(|trial| trial.summary.basins);

    let cause = format!("read as {}, this grid traps {}", tried.encoding, trapped_share(summary));
    let settings = |trial: &Trial| trial.settings(tried, raster.number_type());
    let message = match &*trials {
        [] if known.place.is_none() => return Ok(None),
        [] => Message::new(
            cause + ", as no landscape does; no other encoding or first row frees them all, but ",
        )
        .each("`repair()`", "`gridway repair`", "`repair()`")
        .text(" can"),
        [first, ..] if first.meaning.encoding == Encoding::Whitebox => {
            let message = Message::new(cause + ", but as whitebox none; if WhiteboxTools wrote it, use ");
            let silencer =
                Message::new(", and if not, ").setting("encoding", Encoding::Esri).text(" silences this");
            message.then(settings(first)).then(if known.place.is_none() {
                silencer
            } else {
                Message::default()
            })
        }
        [first, others @ ..] => {
            let message = Message::new(cause + ", but none with ").then(settings(first));
            others.iter().fold(message, |message, other| message.text(", or with ").then(settings(other)))
        }
    };
    Ok(Some(Note::warning(message)))
}

/// These have the arrows of `esri`, and so trap what it does.
fn extends_esri(encoding: Encoding) -> bool {
    matches!(encoding, Encoding::Merit | Encoding::Arcgis)
}

fn trapping_none(
    raster: &dyn Raster,
    area: Rect,
    tried: &Meaning,
    candidates: Vec<(Encoding, Orientation)>,
    machine: Machine,
) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    if candidates.is_empty() {
        return Ok(trials);
    }
    let census = Census::take(raster, area)?;
    for (encoding, orientation) in candidates {
        let Some(meaning) = census.fit(raster, tried, encoding) else { continue };
        let trial = Trial::run(raster, area, Meaning { orientation, ..meaning }, machine)?;
        trials.extend((trial.summary.trapped == 0).then_some(trial));
    }
    Ok(trials)
}
