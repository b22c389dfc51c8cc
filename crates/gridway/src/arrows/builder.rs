//! The ways to read an arrow grid.

use std::path::Path;

use gridway_core::arrows::{ArrowDecoder, ArrowGrid, encoding_warning};
use gridway_core::numbers::{MemoryRaster, Raster};
use gridway_core::{Machine, Message};
use gridway_io::{ArrowFile, ArrowOptions, parse_arrows};

use crate::origin::Origin;
use crate::{Arrows, Encoding, Number, Result};

/// Says how numbers are read as arrows, and then reads them.
///
/// ```
/// use gridway::{Arrows, Encoding};
///
/// let arrows = Arrows::builder().encoding(Encoding::Taudem).nodata(-9999).slice(1, 2, &[1, -9999])?;
/// assert_eq!((arrows.summary()?.escaping, arrows.summary()?.void), (1, 1));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ArrowsBuilder {
    options: ArrowOptions,
    #[cfg(feature = "io")]
    read: gridway_io::ReadOptions,
}

impl ArrowsBuilder {
    /// The encoding of the numbers. Without this it is `esri`, and a text or file that looks like
    /// `whitebox` gets a [note](Arrows::notes).
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().encoding("whitebox".parse()?).slice(1, 1, &[2])?;
    /// assert_eq!(arrows.get((0, 0)), Some(gridway::Arrow::East));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// The value of void cells, in place of the file's own. It is void even if the encoding uses it.
    ///
    /// ```
    /// assert_eq!(gridway::Arrows::builder().nodata(0).slice(1, 2, &[1, 0])?.escaping()?, 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn nodata(mut self, value: impl Number) -> Self {
        self.options.nodata = Some(value.widen_to_f64());
        self
    }

    /// The most cells that a file may hold, in place of the default limit.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// let error = gridway::Arrows::builder().max_cells(4).read("samples/escape.txt").unwrap_err();
    /// assert_eq!(error.kind(), gridway::ErrorKind::Limit);
    /// ```
    #[cfg(feature = "io")]
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.read.max_cells = Some(cells);
        self
    }

    /// Reads numbers in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is no code of the encoding. The message then ranks
    /// the encodings that fit.
    ///
    /// ```
    /// let error = gridway::Arrows::builder().slice(1, 2, &[5, 1]).unwrap_err();
    /// assert!(error.to_string().contains("Encoding::Taudem"));
    /// ```
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<Arrows> {
        let (raster, machine) = (MemoryRaster::new(rows, cols, T::wrap(values))?, Machine::current()?);
        let decoder = ArrowDecoder::new(
            raster,
            self.options.encoding.unwrap_or_default(),
            self.options.nodata,
            machine,
        );
        Ok(Arrows::new(ArrowGrid::from_source(&decoder, machine)?, Origin::default()))
    }

    /// Reads text in any supported form.
    ///
    /// # Errors
    /// If the text is no arrow grid. The message shows the line and the column.
    ///
    /// ```
    /// let arrows = gridway::Arrows::builder().encoding(gridway::Encoding::Ldd).parse("6,6,5\n8,8,8")?;
    /// assert_eq!(arrows.summary()?.stopping, 6);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn parse(self, text: &str) -> Result<Arrows> {
        let machine = Machine::current()?;
        self.finish(parse_arrows(text, &self.options, machine)?, None, machine)
    }

    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no arrow grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Arrows::builder().read("samples/escape.txt")?.escaping()?, 4);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn read(self, path: impl AsRef<Path>) -> Result<Arrows> {
        let (input, machine) = (gridway_io::Input::Path(path.as_ref().to_owned()), Machine::current()?);
        self.finish(
            gridway_io::open_arrows(&input, &self.options, self.read, machine)?,
            Some(path.as_ref()),
            machine,
        )
    }

    fn finish(&self, mut file: ArrowFile, path: Option<&Path>, machine: Machine) -> Result<Arrows> {
        let mut notes: Vec<Message> = std::mem::take(&mut file.notes);
        if self.options.encoding.is_none() && file.raster().is_some() {
            let summary = file.load(machine)?.summary(machine)?;
            let doubt =
                |raster: &dyn Raster| encoding_warning(raster, self.options.nodata, &summary, machine);
            notes.extend(file.raster().map(doubt).transpose()?.flatten());
        }
        let origin = Origin::new(std::mem::take(&mut file.place), path.map(Path::to_owned));
        Ok(Arrows { grid: file.into_grid(machine)?, origin, notes: crate::render(notes) })
    }
}
