//! The ways to read a wall grid.

use std::path::Path;

use gridway_core::Machine;
use gridway_core::numbers::MemoryRaster;
use gridway_core::walls::{WallDecoder, WallGrid};
use gridway_io::{WallFile, WallOptions, parse_walls};

use crate::origin::Origin;
use crate::{Number, Result, Walls};

/// Says which numbers mean what, and then reads them.
///
/// With no value named, 0 is open and 1 a wall. Given just one of [`wall`](Self::wall) and
/// [`open`](Self::open), every value not named is the other. Any other value is an error.
///
/// ```
/// let walls = gridway::Walls::builder().open([-1]).solid([7]).slice(1, 3, &[-1, 0, 7])?;
/// assert_eq!(walls.wall_cells(), 1);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WallsBuilder {
    options: WallOptions,
    #[cfg(feature = "io")]
    read: gridway_io::ReadOptions,
}

impl WallsBuilder {
    /// Names values that are walls.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().wall([0]).slice(1, 3, &[0, 1, 2])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn wall(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.wall.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// Names values that are open.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().open(0..2).slice(1, 3, &[0, 1, 2])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn open(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.open.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// Names values that are solid.
    ///
    /// ```
    /// let walls = gridway::Walls::builder().solid([2]).slice(1, 3, &[0, 1, 2])?;
    /// assert_eq!(walls.get((0, 2)), Some(gridway::Terrain::Solid));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn solid(mut self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.options.legend.solid.extend(values.into_iter().map(Number::widen_to_f64));
        self
    }

    /// The grey, from 0 to 255, below which a pixel of an image is a wall.
    ///
    /// ```
    /// let path = std::env::temp_dir().join("gridway-greys.pgm");
    /// std::fs::write(&path, "P2 3 1 255 0 205 254")?;
    /// assert_eq!(gridway::Walls::builder().threshold(250).read(&path)?.wall_cells(), 2);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn threshold(mut self, grey: impl Number) -> Self {
        self.options.threshold = Some(grey.widen_to_f64());
        self
    }

    /// The most cells that a file may hold, in place of the default limit.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert!(gridway::Walls::builder().max_cells(35).read("samples/breach.txt").is_err());
    /// ```
    #[cfg(feature = "io")]
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.read.max_cells = Some(cells);
        self
    }

    /// Reads numbers in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one has no meaning.
    ///
    /// ```
    /// let error = gridway::Walls::builder().slice(1, 2, &[0, 5]).unwrap_err();
    /// assert!(error.to_string().starts_with("cell (0, 1) holds 5"));
    /// ```
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<Walls> {
        let (raster, machine) = (MemoryRaster::new(rows, cols, T::wrap(values))?, Machine::current()?);
        WallGrid::from_source(&WallDecoder::new(raster, &self.options.legend, machine)?, machine)
            .map(Walls::new)
    }

    /// Reads text in any supported form.
    ///
    /// # Errors
    /// If the text is no wall grid. The message shows the line and the column.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().wall([0]).parse("110\n011")?.wall_cells(), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn parse(self, text: &str) -> Result<Walls> {
        parse_walls(text, &self.options, Machine::current()?).map(|file| finish(file, None))
    }

    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no wall grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Walls::builder().read("samples/breach.txt")?.search((0, 0)).fewest()?, Some(2));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn read(self, path: impl AsRef<Path>) -> Result<Walls> {
        let input = gridway_io::Input::Path(path.as_ref().to_owned());
        gridway_io::read_walls(&input, &self.options, self.read, Machine::current()?)
            .map(|file| finish(file, Some(path.as_ref())))
    }
}

fn finish(file: WallFile, path: Option<&Path>) -> Walls {
    let origin = Origin::new(file.place, path.map(Path::to_owned).into_iter().chain(file.image));
    Walls { grid: file.grid, origin, notes: crate::render(file.notes) }
}
