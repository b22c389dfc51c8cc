//! The error for a value that is outside the encoding.

use std::f64::consts::{FRAC_PI_4, TAU};

use super::census::{Census, is_wrapped_code};
use super::trial::{Trial, trapped_share, with_paths};
use crate::arrows::{ENCODINGS, Encoding, Meaning, VOID};
use crate::numbers::Raster;
use crate::{Cell, Error, ErrorKind, Machine, Message, Rect, Result};

/// Advice on a larger grid comes from a square of this side, so that an error comes quickly.
const SAMPLE_SIDE: usize = 8192;

/// Why a raster does not fit its encoding, and what to do.
pub(in crate::arrows) struct Misfit {
    kind: ErrorKind,
    advice: Message,
}

impl Misfit {
    /// Looks at the cells around one that does not fit.
    pub fn explain(raster: &dyn Raster, tried: &Meaning, near: Cell, machine: Machine) -> Result<Self> {
        let area = sample(raster, near);
        let census = Census::take(raster, area)?;
        let trials = likeliest(raster, area, &census, tried, machine)?;
        if trials.is_empty() {
            return Ok(Self::of_other_data(raster, &census, tried));
        }
        let list = |advice: Message, trial: &Trial| {
            let traps = format!(" (traps {})", trapped_share(&trial.summary));
            advice.text("\n  ").then(trial.settings(tried, raster.number_type())).text(traps)
        };
        let advice = trials.iter().fold(Message::new(". These fit, the likeliest first:"), list);
        Ok(Self { kind: ErrorKind::Input, advice })
    }

    pub fn error(&self, cell: Cell, shown: &str, tried: Encoding) -> Error {
        let cause = format!("cell {cell} holds {shown}, which is no code of the {tried} encoding");
        Error::new(self.kind, Message::new(cause).then(self.advice.clone()))
    }

    /// Says what a grid looks like that no encoding fits.
    fn of_other_data(raster: &dyn Raster, census: &Census, tried: &Meaning) -> Self {
        let misfits = census.misfits(raster, tried);
        let data = census.only(raster, tried, |code| code != VOID);
        // Tools mark the cells that have no angle with a negative number.
        let angles = data.values().filter(|&value| value >= 0.0);
        let greatest = angles.clone().fold(0.0, f64::max);
        let has_fractions = angles.clone().any(|value| value.fract() != 0.0);
        let is_eighth = |angle: f64| (angle - (angle / FRAC_PI_4).round() * FRAC_PI_4).abs() < 0.005;
        let could_be_angles = greatest <= 360.0 && (has_fractions || tried.encoding == Encoding::Degree);
        let is_of_radians = has_fractions && greatest < TAU + 0.005;
        let is_mostly_other = 2 * misfits.cells() > data.cells();

        let unsupported = |advice: Message| Self { kind: ErrorKind::Unsupported, advice };
        if is_of_radians && angles.clone().all(is_eighth) {
            let advice = "; the angles are multiples of 45 degrees, in radians. If they run anticlockwise from \
                          east, convert them with `numpy.where(a >= 0, numpy.round(a * 4 / numpy.pi) % 8, \
                          numpy.nan)`, and read that with ";
            return unsupported(Message::new(advice).setting("encoding", Encoding::Pygeoprocessing));
        }
        let heights = "gridway needs the direction in which each cell drains, so compute D8 directions from \
                       the heights first, with `gridway drain FILE --arrows d8.tif`, `--dem FILE` or `Heights`";
        if could_be_angles && is_mostly_other && !is_of_radians && tried.encoding != Encoding::Degree {
            return unsupported(
                format!(
                    "; the grid looks like heights, or else like D-infinity angles. Either way, {heights}"
                )
                .into(),
            );
        } else if could_be_angles {
            let advice = "; angles that are not multiples of 45 degrees are D-infinity directions, which are not \
                          supported; compute D8 directions instead";
            return unsupported(advice.into());
        }
        let advice = if misfits.values().any(|value| is_wrapped_code(raster, tried, value)) {
            Message::new(
                "; if the grid was once of signed bytes, -128 stands for 128: put that in those cells",
            )
        } else if is_mostly_other {
            format!("; the grid looks like heights, and {heights}").into()
        } else if misfits.values().len() > 8 {
            Message::new(", and no other encoding fits the grid; check that it holds D8 directions")
        } else {
            let nodata = misfits.as_nodata(raster, tried.clone()).nodata;
            let what = if misfits.values().len() == 1 { "that value means" } else { "such values mean" };
            Message::new(format!(", and no other encoding fits the grid; if {what} no data, use "))
                .setting("nodata", raster.number_type().show_all(&nodata))
        };
        Self { kind: ErrorKind::Input, advice }
    }
}

fn sample(raster: &dyn Raster, near: Cell) -> Rect {
    let whole = raster.shape();
    let span = |at: usize, len: usize, other: usize| {
        let wanted = len.min(SAMPLE_SIDE.max(SAMPLE_SIDE * SAMPLE_SIDE / other));
        (at.saturating_sub(wanted / 2).min(len - wanted), wanted)
    };
    let (top, rows) = span(near.row, whole.rows, whole.cols);
    let (left, cols) = span(near.col, whole.cols, whole.rows);
    Rect { top, left, rows, cols }
}

/// The meanings that fit, the likeliest first.
fn likeliest(
    raster: &dyn Raster,
    area: Rect,
    census: &Census,
    tried: &Meaning,
    machine: Machine,
) -> Result<Vec<Trial>> {
    let adds_nodata = |meaning: &Meaning| meaning.nodata.len() != tried.nodata.len();
    let mut fits: Vec<_> = ENCODINGS.into_iter().filter_map(|it| census.fit(raster, tried, it)).collect();

    // Any grid of bytes fits `arcgis`, but in a real one the sums are few, and are not just a nodata of 255.
    let sums = census.misfits(raster, &Meaning { encoding: Encoding::Esri, ..tried.clone() });
    let has_few_sums = 2 * sums.cells() < census.only(raster, tried, |code| code != VOID).cells()
        && sums.values().any(|value| (3.0..255.0).contains(&value));
    let has_rivals = fits.iter().any(|it| it.encoding != Encoding::Arcgis && !adds_nodata(it));
    let is_likely = has_few_sums && (!has_rivals || 4 * sums.cells() < census.cells());
    fits.retain(|meaning| meaning.encoding != Encoding::Arcgis || is_likely);
    if !fits.iter().all(adds_nodata) {
        fits.retain(|meaning| !adds_nodata(meaning) || meaning.encoding == tried.encoding);
    }

    let mut trials = Vec::new();
    for meaning in fits {
        let trial = Trial::run(raster, area, meaning, machine)?;
        // A grid whose cells are mostly nodata is usual, but not one with no path at all.
        trials.extend((with_paths(&trial.summary) > 0).then_some(trial));
    }
    trials.sort_by_key(|Trial { meaning, summary }| (summary.trapped, summary.basins, adds_nodata(meaning)));
    Ok(trials)
}
