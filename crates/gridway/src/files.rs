//! Writes results as files.

use std::path::Path;

use gridway_core::window::View;
use gridway_core::{Machine, Shape};
use gridway_io::{Input, Output, OutputKind, check_distinct, write_grid};

use crate::origin::Origin;
use crate::{Arrows, Grid, Number, Result, Walls};

impl Arrows {
    /// Writes a result in the format of the path's extension (`.npy`, `.tif`, `.asc`, `.csv` or `.txt`),
    /// with the georeferencing that was read. `nodata` is the value that the file declares to mean "no data".
    ///
    /// Returns notes on anything that the format could not hold. The path `-` is standard output.
    ///
    /// # Errors
    /// If the result has another shape, or the file cannot be written or is the one that the grid was read
    /// from. An earlier file then stays as it was.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RRR".parse()?;
    /// let path = std::env::temp_dir().join("gridway-rivers.csv");
    /// arrows.write(&path, &arrows.accumulation::<u32>()?, Some(0))?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "1,2,3\n");
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<T: Number>(
        &self,
        path: impl AsRef<Path>,
        result: &Grid<T>,
        nodata: Option<T>,
    ) -> Result<Vec<String>> {
        write(path.as_ref(), result, nodata, self.grid.shape(), &self.origin)
    }
}

impl Walls {
    /// Writes a result with the georeferencing that was read, as [`Arrows::write`] does.
    ///
    /// ```
    /// let walls: gridway::Walls = "011".parse()?;
    /// let path = std::env::temp_dir().join("gridway-costs.csv");
    /// walls.write(&path, &walls.search((0, 0)).costs()?, Some(u32::MAX))?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "0,1,2\n");
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<T: Number>(
        &self,
        path: impl AsRef<Path>,
        result: &Grid<T>,
        nodata: Option<T>,
    ) -> Result<Vec<String>> {
        write(path.as_ref(), result, nodata, self.grid.shape(), &self.origin)
    }
}

fn write<T: Number>(
    path: &Path,
    result: &Grid<T>,
    nodata: Option<T>,
    shape: Shape,
    origin: &Origin,
) -> Result<Vec<String>> {
    let result = View::from(result);
    shape.check_result(result.shape)?;
    let (output, inputs) = (
        Output::check(path, OutputKind::Grid)?,
        origin.files.iter().cloned().map(Input::Path).collect::<Vec<_>>(),
    );
    check_distinct(&[&output], &inputs.iter().collect::<Vec<_>>())?;
    let finished = write_grid(&output, &result, nodata, &origin.place, Machine::current()?)?;
    Ok(crate::render(finished.commit()?))
}
