//! The ways to make a cost map.

use std::path::PathBuf;
use std::str::FromStr;

use gridway_core::costs::{CostDecoder, CostGrid, check_price};
use gridway_core::numbers::{MemoryRaster, Number, Raster};
use gridway_core::walls::{Legend, Terrain, WallGrid};
use gridway_core::window::load;
use gridway_core::{Cell, Error, Machine, Message, Note, Result};
use gridway_io::{CostFile, Marks, Place, Priced, WallOptions, decode_walls, parse_costs, parse_walls};

use super::map::CostMap;
use crate::metadata::Metadata;
use crate::settings::{Settings, settings_methods};
use crate::walls::{Walls, WallsBuilder};

/// Says what cells cost, and then reads them.
///
/// | The grid | What its cells cost |
/// | --- | --- |
/// | numbers | each its own number |
/// | numbers, with any [`cost`](Self::cost) | what is given; any other value is an error, unless [`values`](Self::values) is set |
/// | a map, an image, or any grid with [`walls`](Self::walls) | what is given; other open cells 1, and walls cannot be entered |
///
/// Infinity, NaN and a file's nodata cannot be entered. A cost of 0 or less is an error.
///
/// ```
/// let land = gridway::CostMap::builder().cost(0, 1.0).cost(7, 3.5).slice(1, 3, &[0, 7, 0])?;
/// assert_eq!(land.route((0, 0), (0, 2))?.unwrap().cost, 4.5);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CostMapBuilder {
    /// How cells are told to be open or walls, if the user has said that they are.
    walls: Option<WallOptions>,
    prices: Vec<(Priced, f64)>,
    /// What an open cell and a wall cost, if they have no price of their own.
    terrains: [f64; 2],
    /// Whether a number with no price is its own cost in any case.
    takes_numbers: bool,
    /// The symbols whose cells are asked for.
    pub(crate) marks: Vec<char>,
    pub(crate) settings: Settings,
}

impl Default for CostMapBuilder {
    fn default() -> Self {
        Self {
            walls: None,
            prices: Vec::new(),
            terrains: [1.0, f64::INFINITY],
            takes_numbers: false,
            marks: Vec::new(),
            settings: Settings::default(),
        }
    }
}

impl CostMapBuilder {
    /// Gives a cost to a number, a digit, a grey or a tile.
    pub fn cost(mut self, value: impl Number, cost: f64) -> Self {
        self.prices.push((Priced::Value(value.widen_to_f64()), cost));
        self
    }

    /// Gives a cost to a symbol of a text.
    ///
    /// ```
    /// let land = gridway::CostMap::builder().symbol_cost('~', 3.0).parse(".~.\n.#.")?;
    /// assert_eq!(land.route((1, 0), (1, 2))?.unwrap().cost, 6.0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn symbol_cost(mut self, symbol: char, cost: f64) -> Self {
        match symbol.to_digit(10) {
            Some(digit) => self.prices.push((Priced::Value(digit.into()), cost)),
            None => self.prices.push((Priced::Symbol(symbol), cost)),
        }
        self
    }

    /// Lets a route dig through walls, at this cost each. The grid is then read as [`walls`](Self::walls).
    pub fn wall_cost(self, cost: f64) -> Self {
        self.terrain_cost(Terrain::Wall, cost)
    }

    /// What open cells cost, in place of 1. The grid is then read as [`walls`](Self::walls).
    pub fn open_cost(self, cost: f64) -> Self {
        self.terrain_cost(Terrain::Open, cost)
    }

    fn terrain_cost(mut self, terrain: Terrain, cost: f64) -> Self {
        self.terrains[terrain as usize] = cost;
        self.walls.get_or_insert_default();
        self
    }

    /// Reads the grid as this builder of walls would. Its place and its limit on cells count too.
    ///
    /// ```
    /// use gridway::{CostMap, Walls};
    ///
    /// let land = CostMap::builder().walls(Walls::builder().solid([2])).wall_cost(10.0).slice(1, 3, &[0, 1, 2])?;
    /// assert_eq!(land.costs((0, 0))?.as_slice(), [0.0, 10.0, f64::INFINITY]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn walls(self, walls: WallsBuilder) -> Self {
        Self { walls: Some(walls.options), settings: walls.settings.or(self.settings), ..self }
    }

    /// Takes each number that is neither priced nor named as its own cost. A map or an image is then an error.
    ///
    /// ```
    /// let land = gridway::CostMap::builder().values().cost(0, f64::INFINITY).slice(1, 3, &[3, 4, 0])?;
    /// assert_eq!(land.costs((0, 0))?.as_slice(), [0.0, 4.0, f64::INFINITY]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn values(self) -> Self {
        Self { takes_numbers: true, ..self }
    }

    /// Gives a cost to what a user has typed: `wall`, `open`, a number, or else symbols.
    #[doc(hidden)]
    pub fn word_cost(self, word: &str, cost: f64) -> Result<Self> {
        match (word.trim(), word.trim().parse::<f64>()) {
            (_, Ok(value)) => Ok(self.cost(value, cost)),
            ("wall" | "walls", _) => Ok(self.wall_cost(cost)),
            ("open", _) => Ok(self.open_cost(cost)),
            // `mud` or `1O` is a slip, and is not meant symbol by symbol.
            _ if word.is_empty() || word.chars().count() > 1 && word.contains(char::is_alphanumeric) => {
                Err(Error::argument(format!(
                    "{word:?} names nothing to give a cost; expected wall, open, a number such as 7, or one symbol such as T"
                )))
            }
            _ => Ok(word.chars().fold(self, |builder, symbol| builder.symbol_cost(symbol, cost))),
        }
    }

    /// Takes a list as `--cost` does, such as `values`, `wall=10` or `0=1,7=3.5`.
    #[doc(hidden)]
    pub fn cost_list(self, list: &str) -> Result<Self> {
        // A comma can be priced by a flag of its own.
        let is_comma = list.starts_with(",=") && list.matches(',').count() == 1;
        list.split(|symbol| symbol == ',' && !is_comma).try_fold(self, Self::cost_item)
    }

    fn cost_item(self, item: &str) -> Result<Self> {
        match item.rsplit_once('=').map(|(word, cost)| (word, cost.trim().parse())) {
            None if item.trim() == "values" => Ok(self.values()),
            Some((word, Ok(cost))) => {
                self.word_cost(if word.trim().is_empty() { word } else { word.trim() }, cost)
            }
            _ => Err(Error::argument(format!(
                "--cost cannot take {item:?}; expected `values`, or pairs such as wall=10 or 0=1,7=3.5, \
                 with a point in decimals"
            ))),
        }
    }

    settings_methods!();

    /// Reads numbers in row order.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or a cell has no cost.
    pub fn slice<T: Number>(self, rows: usize, cols: usize, values: &[T]) -> Result<CostMap> {
        self.raster(&MemoryRaster::new(rows, cols, T::wrap(values))?)
    }

    /// Reads numbers that lie in memory in any way.
    #[doc(hidden)]
    pub fn raster(self, raster: &dyn Raster) -> Result<CostMap> {
        if self.is_of_walls() {
            return self
                .load(CostFile::Walls(decode_walls(raster, &self.options()?, Machine::current()?)?), None);
        }
        self.finish(self.price_numbers(raster)?, Place::default(), Vec::new(), Vec::new(), Marks::default())
    }

    /// Reads text in any supported form. In rows of bare digits, each digit is a cell.
    ///
    /// # Errors
    /// If the text is no grid, or a cell has no cost.
    pub fn parse(self, text: &str) -> Result<CostMap> {
        let (options, machine) = (self.options()?, Machine::current()?);
        match self.is_of_walls() {
            true => self.load(CostFile::Walls(parse_walls(text, &options, machine)?), None),
            false => self.load(parse_costs(text, &options, machine)?, None),
        }
    }

    /// Whether even a grid of numbers is read as walls.
    pub(crate) fn is_of_walls(&self) -> bool {
        let prices_symbols = self.prices.iter().any(|(priced, _)| matches!(priced, Priced::Symbol(_)));
        prices_symbols || (self.walls.is_some() && !self.takes_numbers)
    }

    /// Whether routes may dig through walls.
    #[cfg(feature = "io")]
    pub(crate) fn digs(&self) -> bool {
        self.terrains[Terrain::Wall as usize].is_finite()
    }

    pub(crate) fn options(&self) -> Result<WallOptions> {
        if self.takes_numbers && self.is_of_walls() {
            return Err(numbers_alone());
        }
        let mut options = self.walls.clone().unwrap_or_default();
        if self.takes_numbers {
            options.legend = Legend::default();
        }
        Ok(WallOptions {
            priced: self.prices.iter().map(|&(priced, _)| priced).collect(),
            can_price: true,
            default_unknown: Some(Terrain::Solid),
            marks: self.marks.clone(),
            ..options
        })
    }

    pub(crate) fn load(&self, file: CostFile, path: Option<PathBuf>) -> Result<CostMap> {
        match file {
            CostFile::Numbers(file) => self.finish(
                self.price_numbers(&*file.raster)?,
                file.place,
                path.into_iter().chain(file.named_files).collect(),
                file.notes,
                Marks::default(),
            ),
            CostFile::Walls(_) if self.takes_numbers => Err(numbers_alone()),
            CostFile::Walls(file) => {
                let files = path.into_iter().chain(file.named_files).collect();
                self.finish(
                    self.price_walls(file.grid, file.classes)?,
                    file.place,
                    files,
                    file.notes,
                    file.marks,
                )
            }
        }
    }

    fn finish(
        &self,
        grid: CostGrid,
        place: Place,
        files: Vec<PathBuf>,
        notes: Vec<Note>,
        marks: Marks,
    ) -> Result<CostMap> {
        let metadata = Metadata::new(grid.shape(), self.settings.place(place)?, files);
        Ok(CostMap::new(grid, metadata.with_notes(notes.into_iter().chain(metadata.shape_warning())), marks))
    }

    fn price_numbers(&self, raster: &dyn Raster) -> Result<CostGrid> {
        let priced = self.prices.iter().filter_map(|&(priced, cost)| match priced {
            Priced::Value(value) => Some((value, cost)),
            Priced::Symbol(_) => None,
        });
        let legend = self.walls.as_ref().map(|walls| walls.legend.clone()).unwrap_or_default();
        if (legend.open.is_empty() && self.terrains[0] != 1.0)
            || (legend.wall.is_empty() && self.terrains[1].is_finite())
        {
            return Err(unused_terrain_cost());
        }
        let named =
            [(legend.open, self.terrains[0]), (legend.wall, self.terrains[1]), (legend.solid, f64::INFINITY)];
        let table: Vec<_> = named
            .into_iter()
            .flat_map(|(values, cost)| values.into_iter().map(move |value| (value, cost)))
            .chain(priced)
            .collect();
        CostDecoder::new(raster, &table, self.takes_numbers || table.is_empty(), Machine::current()?)?
            .into_grid()
    }

    /// `classes` says which cells have a price of their own, as [`WallFile`](gridway_io::WallFile) does.
    fn price_walls(&self, walls: WallGrid, classes: Option<Vec<u8>>) -> Result<CostGrid> {
        let shape = walls.shape();
        let [open, wall] = self.terrains;
        check_price(open, shape, || "open cells are given the cost".to_owned())?;
        check_price(wall, shape, || "walls are given the cost".to_owned())?;
        self.prices.iter().try_for_each(|(priced, cost)| {
            check_price(*cost, shape, || format!("{priced} is given the cost"))
        })?;
        if classes.is_none() && open.is_finite() && !wall.is_finite() {
            return Ok(CostGrid::even(walls, open));
        }
        // A cell's code is that of its terrain, or else follows them in the order of the prices.
        let machine = Machine::current()?;
        let mut codes = load(&walls, machine)?.into_vec();
        for (code, class) in codes.iter_mut().zip(classes.unwrap_or_default()) {
            *code = if class == 0 { *code } else { Terrain::Solid as u8 + class };
        }
        let prices = [open, wall, f64::INFINITY].into_iter().chain(self.prices.iter().map(|&(_, cost)| cost));
        let table: Vec<(f64, f64)> = (0..=u8::MAX).map(f64::from).zip(prices).collect();
        CostDecoder::new(
            MemoryRaster::new(shape.rows, shape.cols, u8::wrap(&codes))?,
            &table,
            false,
            machine,
        )?
        .into_grid()
    }
}

fn unused_terrain_cost() -> Error {
    let cause = "where each number is its own cost, a cost for walls or open cells applies to no cell; ";
    let message = Message::new(cause).text("give it to their value, as in ");
    Error::argument(message.each(".values().cost(7, 10.0)", "--cost values,7=10", "costs={7: 10, ...}"))
}

fn numbers_alone() -> Error {
    let message = Message::default().each(".values()", "--cost values", "taking values");
    let message = message.text(" is for a grid of numbers alone, and not for a map, an image or symbols; ");
    Error::argument(message.text("in its place, price each kind of cell with ").each(
        ".cost()",
        "--cost KIND=COST",
        "costs=",
    ))
}

impl CostMap {
    /// Chooses what cells cost.
    pub fn builder() -> CostMapBuilder {
        CostMapBuilder::default()
    }

    /// Takes numbers in row order as the costs of their cells. Infinity and NaN cannot be entered.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is 0 or less.
    ///
    /// ```
    /// let error = gridway::CostMap::from_slice(1, 2, &[1, 0]).unwrap_err();
    /// assert!(error.to_string().starts_with("cell (0, 1) holds 0, but a cost must be above 0"));
    /// ```
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }

    /// Asks a closure what each cell costs.
    ///
    /// # Errors
    /// If a side is 0, or a cost is 0 or less.
    pub fn from_fn(rows: usize, cols: usize, cost: impl FnMut(Cell) -> f64) -> Result<Self> {
        Self::from_slice(rows, cols, gridway_core::Grid::from_fn(rows, cols, cost)?.as_slice())
    }
}

/// Reads text in any supported form: numbers as their own costs, or a drawing of `.` and `#`.
impl FromStr for CostMap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().parse(text)
    }
}

impl Walls {
    /// A map on which open cells cost 1 and walls cost `wall`: infinity, if they cannot be dug through. Solid cells
    /// cannot be entered. It is a copy.
    ///
    /// # Errors
    /// If `wall` is 0 or less.
    ///
    /// ```
    /// let land = ".#.".parse::<gridway::Walls>()?.cost_map(10.0)?;
    /// assert_eq!(land.route((0, 0), (0, 2))?.unwrap().cost, 11.0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn cost_map(&self, wall: f64) -> Result<CostMap> {
        let grid = CostMap::builder().wall_cost(wall).price_walls(self.grid.try_clone()?, None)?;
        Ok(CostMap::new(grid, self.metadata.with_notes(self.metadata.shape_warning()), self.marks.clone()))
    }
}
