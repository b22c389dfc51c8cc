//! Lengths and areas on a grid, in cells and in metres.

use gridway_core::arrows::layers::Layer;
use gridway_core::{Area, Cell, Error, ErrorKind, Length, Message, Note, Rect, Result, Spacing, tidy};
use gridway_io::{Place, Ruler};

use crate::metadata::Metadata;

/// Cells count as square unless one side is this many times the other.
const NEARLY_SQUARE: f64 = 1.01;

impl Metadata {
    /// A length in cells, with the notes on how that was found. Of unequal sides the shorter counts, so that no
    /// distance that is kept falls short.
    pub(crate) fn in_cells(&self, length: Length) -> Result<(f64, Vec<Note>)> {
        let Some(metres) = length.metres() else {
            return Ok((length.cells().unwrap_or_default(), Vec::new()));
        };
        let ruler = self.needed_ruler(&format!("{length} cannot be turned into cells"), Some("3cells"))?;
        let (width, height) = ruler.cell_sides();
        // 0.15 / 0.05 is a hair under 3.
        let cells = tidy(metres / width.min(height));
        Ok((cells, self.assumption(ruler).into_iter().collect()))
    }

    /// `failure` says what cannot be done without a place, and `in_cells` is an example of how it could.
    fn needed_ruler(&self, failure: &str, in_cells: Option<&str>) -> Result<Ruler> {
        self.place.ruler(self.shape())?.ok_or_else(|| {
            let other_way =
                in_cells.map(|example| format!("give it in cells, as in {example}, or ")).unwrap_or_default();
            let message = Message::new(format!(
                "the grid has no place, so {failure}; {other_way}give the side of a cell with "
            ));
            Error::argument(message.each(".cell_size()", "--cell-size 30m", "cell_size=\"30m\""))
        })
    }

    /// The note for coordinates that are taken as metres only because nothing says what they are.
    fn assumption(&self, ruler: Ruler) -> Option<Note> {
        let cause = ruler
            .assumes_metres()
            .then_some("the grid names no coordinate system, so its coordinates are taken as metres")?;
        let Some((x, y)) = self.place.transform().map(|transform| transform.xy(Cell::default())) else {
            return Some(Note::new(cause));
        };
        let may_be_degrees = x.abs() <= 360.0 && y.abs() <= 90.0 && ruler.cell_sides().1 < 0.02;
        Some(match may_be_degrees {
            true => Note::warning(
                Message::new(format!("{cause}, though they look like degrees; if they are, ")).each(
                    "use .crs(\"EPSG:4326\")",
                    "name the system, as with `gdal_translate -a_srs EPSG:4326 FILE named.tif`",
                    "use crs=\"EPSG:4326\"",
                ),
            ),
            false => Note::new(cause),
        })
    }

    /// The sizes of the cells, and the note on them. The arguments are those of [`needed_ruler`](Self::needed_ruler).
    pub(crate) fn needed_spacing(
        &self,
        failure: &str,
        in_cells: Option<&str>,
    ) -> Result<(Spacing, Option<Note>)> {
        let ruler = self.needed_ruler(failure, in_cells)?;
        self.spacing_by(ruler, self.shape().rect())
    }

    fn spacing_by(&self, ruler: Ruler, area: Rect) -> Result<(Spacing, Option<Note>)> {
        let stretched = || {
            self.place.is_stretched(self.shape()).then(|| Note::warning(
                "the grid is in a Mercator projection, which stretches the ground: its km² are twice the true ones at \
                 45 degrees of latitude; warp the heights to degrees or to UTM first",
            ))
        };
        Ok((ruler.spacing(area)?, self.assumption(ruler).or_else(stretched)))
    }

    /// The same, for a layer that is measured.
    pub(crate) fn spacing_for_layer(&self, layer: Layer) -> Result<(Spacing, Option<Note>)> {
        self.spacing_of(self.shape().rect(), layer)
    }

    /// The same, for a part of the grid.
    pub fn spacing_of(&self, area: Rect, layer: Layer) -> Result<(Spacing, Option<Note>)> {
        let ruler = self.needed_ruler(&format!("its {} cannot be measured", layer.name()), None)?;
        self.spacing_by(ruler, area)
    }

    /// The same, where a result can do without.
    pub(crate) fn spacing_if_known(&self) -> Result<(Option<Spacing>, Option<Note>)> {
        match self.needed_spacing("nothing is measured in km", None) {
            Ok((spacing, note)) => Ok((Some(spacing), note)),
            Err(error) if matches!(error.kind(), ErrorKind::Argument | ErrorKind::Unsupported) => {
                Ok((None, Some(Note::new(error.into_message()))))
            }
            Err(error) => Err(error),
        }
    }

    /// The sizes of the cells of an area, for slopes. Those need no unit, and without a place the cells are square.
    pub(crate) fn proportions(&self, area: Rect) -> Result<(Spacing, Option<Note>)> {
        let ruler = match (self.place.ruler(self.shape()), self.place.transform()) {
            (Err(error), Some(transform)) if error.kind() == ErrorKind::Unsupported => {
                Place::default().with_transform(transform).ruler(self.shape())?
            }
            (ruler, _) => ruler?,
        };
        let Some(ruler) = ruler else { return Ok((Spacing::square(1.0), None)) };
        Ok((ruler.spacing(area)?, self.assumption(ruler).filter(Note::is_warning)))
    }

    /// The width and the height of a cell in metres, for a picture; `None` unless those are sure.
    #[cfg_attr(not(feature = "io"), allow(dead_code))]
    pub(crate) fn cell_sides(&self) -> Option<(f64, f64)> {
        self.place
            .ruler(self.shape())
            .ok()?
            .filter(|ruler| !ruler.assumes_metres())
            .map(|ruler| ruler.cell_sides())
    }

    /// The warning for cells that are not square.
    pub fn shape_warning(&self) -> Option<Note> {
        let (width, height) = self.place.ruler(self.shape()).ok()??.cell_sides();
        (width.max(height) > NEARLY_SQUARE * width.min(height)).then(|| {
            Note::warning(format!(
                "the cells are {width:.3} m wide and {height:.3} m high, but count as square; for true distances, \
                 resample the grid to square cells"
            ))
        })
    }

    /// The length in metres of the lines between some centres; `None` if the grid cannot be measured.
    #[cfg_attr(not(feature = "io"), allow(dead_code))]
    pub(crate) fn metres_along(&self, cells: &[Cell]) -> Option<f64> {
        let ruler = self.place.ruler(self.shape()).ok()??;
        Some(tidy(cells.windows(2).fold(0.0, |sum, pair| sum + ruler.metres(pair[0], pair[1]))))
    }
}

/// The warning for a least area that no river or basin has.
pub(crate) fn too_large_area(area: Area, what: &str) -> Note {
    Note::warning(Message::new(format!("no {what} drains {area}; try a smaller ")).setting("min_area", ""))
}
