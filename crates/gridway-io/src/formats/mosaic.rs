//! Several files as one raster, read by window. Whatever none of them covers is void.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gridway_core::numbers::{Declared, Number, NumberType, Raster, Visit, nodata_span};
use gridway_core::{Cell, Error, ErrorKind, Rect, Result, Shape, memory, with_number_type, with_values};

use crate::content::{Content, RasterFile};
use crate::options::ReadOptions;
use crate::place::Place;
use crate::reading::Reading;
use crate::store::holds;

/// The cells that are put together at a time, unless a grain has more.
const BAND: usize = 1 << 18;

/// How many files stay open. A system may allow a process as few as 256.
const MOST_OPEN: usize = 64;

/// Opens one file of a mosaic.
pub(super) type Open = fn(&Path, ReadOptions) -> Result<RasterFile>;

/// One file of a mosaic.
pub(super) struct Piece {
    pub path: PathBuf,
    pub place: Place,
    pub shape: Shape,
    pub number_type: NumberType,
    pub declared: Declared,
    grain: Shape,
    /// The cells of the mosaic that it covers, and the first of them in the file.
    pub area: Rect,
    pub first: Cell,
}

/// Keeps the files that were used last open.
pub(super) struct Files {
    open: Open,
    options: ReadOptions,
    recent: Mutex<Vec<(PathBuf, Arc<dyn Raster>)>>,
}

impl Files {
    pub fn new(open: Open, reading: &Reading<'_>) -> Self {
        Self { open, options: reading.options, recent: Mutex::default() }
    }

    /// Opens a file for the first time. It lies at the first cell of the mosaic until it is moved.
    pub fn add(&self, path: &Path, reading: &mut Reading<'_>) -> Result<Piece> {
        let RasterFile { raster, place, notes, .. } = (self.open)(path, self.options)?;
        for note in notes {
            reading.notes.extend((!reading.notes.contains(&note)).then_some(note));
        }
        let (shape, number_type) = (raster.shape(), raster.number_type());
        let (declared, grain) = (raster.declared(), raster.grain());
        self.remember(path, raster);
        let (area, first) = (shape.rect(), Cell::default());
        Ok(Piece { path: path.to_owned(), place, shape, number_type, declared, grain, area, first })
    }

    fn get(&self, piece: &Piece) -> Result<Arc<dyn Raster>> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().find(|(path, _)| *path == piece.path).map(|(_, raster)| raster.clone());
        drop(recent);
        let raster = known.map_or_else(|| (self.open)(&piece.path, self.options).map(|it| it.raster), Ok)?;
        if (raster.shape(), raster.number_type()) != (piece.shape, piece.number_type) {
            let cause = "the file changed while it was being read; try again once it is whole";
            return Err(Error::input(cause).in_file(piece.path.display()));
        }
        self.remember(&piece.path, raster.clone());
        Ok(raster)
    }

    fn remember(&self, path: &Path, raster: Arc<dyn Raster>) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|(known, _)| known != path);
        recent.insert(0, (path.to_owned(), raster));
        recent.truncate(MOST_OPEN);
    }
}

pub(super) struct Mosaic {
    shape: Shape,
    number_type: NumberType,
    declared: Declared,
    /// Where they overlap, the later counts unless it is void.
    pieces: Vec<Piece>,
    files: Files,
}

impl Mosaic {
    /// It keeps the type of its pieces if they agree on that, and if void has a value in it or does not occur. Else it
    /// is of floats. What is `stated` of the whole counts before what the pieces declare.
    pub fn content(
        shape: Shape,
        place: Place,
        pieces: Vec<Piece>,
        stated: Declared,
        files: Files,
    ) -> Result<Content> {
        let Some(first) = pieces.first() else {
            return Err(Error::input("the mosaic has no tile; name its files"));
        };
        let scale = |piece: &Piece| stated.scale_and_offset.or(piece.declared.scale_and_offset);
        if let Some(other) = pieces.iter().find(|piece| scale(piece) != scale(first)) {
            let cause = format!(
                "its scale or offset differs from that of {}; apply them with `gdal_translate -unscale`",
                first.path.display()
            );
            return Err(Error::new(ErrorKind::Unsupported, cause).in_file(other.path.display()));
        }
        let nodata = stated.nodata.or(first.declared.nodata).filter(|&it| holds(first.number_type, it));
        let is_alike = |piece: &Piece| {
            let has_same_nodata = stated.nodata.is_some() || piece.declared.nodata == first.declared.nodata;
            piece.number_type == first.number_type && has_same_nodata
        };
        let is_in_gaps = !covers(&pieces, shape);
        let is_never_void = !is_in_gaps && pieces.iter().all(|it| it.declared.nodata.is_none());
        let (number_type, nodata) = match () {
            () if pieces.iter().all(is_alike) && (nodata.is_some() || is_never_void) => {
                (first.number_type, nodata)
            }
            () if pieces.iter().all(|piece| piece.number_type.fits_f32()) => (NumberType::F32, stated.nodata),
            () => (NumberType::F64, stated.nodata),
        };
        let has_gaps = matches!(number_type, NumberType::F32 | NumberType::F64);
        let declared =
            Declared { nodata, is_in_gaps, has_gaps, is_boolean: false, scale_and_offset: scale(first) };
        let named_files = pieces.iter().map(|piece| piece.path.clone()).collect();
        Ok(Content {
            named_files,
            ..Content::numbers(Self { shape, number_type, declared, pieces, files }, place)
        })
    }

    fn scan_as<T: Number>(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let grain = self.grain();
        let cols = area.cols.min((BAND / grain.rows).max(1).next_multiple_of(grain.cols));
        let within: Vec<_> =
            self.pieces.iter().filter(|piece| piece.area.intersect(area).is_some()).collect();
        let mut buffer = Vec::new();
        for band in area.split(Shape { rows: (BAND / cols).max(1).next_multiple_of(grain.rows), cols }) {
            let values: &mut [T] = memory::reuse(&mut buffer, band.cells())?;
            values.fill(T::cast_from_f64(self.declared.nodata.unwrap_or(f64::NAN)));
            within.iter().try_for_each(|piece| self.paste(piece, band, values))?;
            visit(band, T::wrap(values))?;
        }
        Ok(())
    }

    /// Lays the cells of a piece that are not void over those of a band.
    fn paste<T: Number>(&self, piece: &Piece, band: Rect, out: &mut [T]) -> Result<()> {
        let Some(covered) = piece.area.intersect(band) else { return Ok(()) };
        let in_piece = covered.relative_to(piece.area.origin());
        let in_file =
            Rect { top: piece.first.row + in_piece.top, left: piece.first.col + in_piece.left, ..in_piece };
        let void = nodata_span(piece.declared.nodata.unwrap_or(f64::NAN), piece.number_type);
        self.files.get(piece)?.scan(in_file, &mut |found, values| {
            let Some(part) = found.intersect(in_file) else { return Ok(()) };
            for row in part.top..part.bottom() {
                let first =
                    band.index(row - in_file.top + covered.top, part.left - in_file.left + covered.left);
                let out = &mut out[first..][..part.cols];
                with_values!(values.slice(found.index(row, part.left), part.cols), values => {
                    for (out, &value) in out.iter_mut().zip(values) {
                        let number = value.widen_to_f64();
                        let same = bytemuck::try_cast(value).ok().filter(|_| piece.number_type == T::TYPE);
                        let is_void = number.is_nan() | void.contains(&number);
                        *out = if is_void { *out } else { same.unwrap_or_else(|| T::cast_from_f64(number)) };
                    }
                });
            }
            Ok(())
        })
    }
}

/// Whether some pieces leave no cell of a grid out. A gap would show in the row where a piece ends, or in the first.
fn covers(pieces: &[Piece], shape: Shape) -> bool {
    let mut areas: Vec<Rect> = pieces.iter().map(|piece| piece.area).collect();
    areas.sort_by_key(|area| area.left);
    let mut rows: Vec<usize> = areas.iter().map(|area| area.bottom()).chain([0]).collect();
    rows.sort_unstable();
    rows.dedup();
    rows.into_iter().filter(|&row| row < shape.rows).all(|row| {
        let in_row = areas.iter().filter(|area| (area.top..area.bottom()).contains(&row));
        in_row.fold(0, |end, area| if area.left <= end { end.max(area.right()) } else { end }) == shape.cols
    })
}

impl Raster for Mosaic {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.number_type
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        with_number_type!(self.number_type, T => self.scan_as::<T>(area, visit))
    }

    fn declared(&self) -> Declared {
        self.declared
    }

    /// The largest of the pieces' own, and no less than is worth looking for its files.
    fn grain(&self) -> Shape {
        let largest = self.pieces.iter().map(|piece| piece.grain).max_by_key(|grain| grain.cells());
        largest.filter(|grain| grain.cells() > 1).unwrap_or(Shape { rows: 16, cols: 16 })
    }
}
