//! Reads a grid of numbers as prices.

use super::grid::{CostGrid, LAST_EXACT, check_price, greatest_price, is_price};
use super::prices::is_single;
use crate::numbers::{Number, NumberType, Raster, nodata_span, scan_runs};
use crate::simd::vectorize;
use crate::walls::way_to_price;
use crate::window::Source;
use crate::{Cell, Error, ErrorKind, Machine, Message, Rect, Result, Shape, with_values};

/// A raster read as prices. NaN and its nodata cannot be entered.
pub struct CostDecoder<R> {
    raster: R,
    /// Each value that has been given a price, with that price, in order of value.
    table: Vec<(f64, f64)>,
    /// Whether any other number is its own price, and not an error.
    takes_numbers: bool,
    machine: Machine,
}

impl<R: Raster> CostDecoder<R> {
    /// Looks each number up in a `table` of values and prices. With `takes_numbers`, one that is not there is its
    /// own price.
    pub fn new(raster: R, table: &[(f64, f64)], takes_numbers: bool, machine: Machine) -> Result<Self> {
        let number_type = raster.number_type();
        let mut table = table.to_vec();
        for (value, price) in &mut table {
            check_price(*price, raster.shape(), || {
                format!("the value {} is given the cost", NumberType::F64.show(*value))
            })?;
            // Adding 0 makes one value of 0 and -0.
            *value = number_type.round(*value) + 0.0;
            *price = price.min(f64::INFINITY);
        }
        table.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(pair) = table.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            let value = number_type.show(pair[0].0);
            return Err(Error::argument(format!("the value {value} is given two costs; give it one")));
        }
        Ok(Self { raster, table, takes_numbers, machine })
    }

    /// Takes each number as its own price.
    pub fn plain(raster: R, machine: Machine) -> Self {
        Self { raster, table: Vec::new(), takes_numbers: true, machine }
    }

    /// Reads all cells.
    pub fn into_grid(self) -> Result<CostGrid> {
        let number_type = self.raster.number_type();
        let is_narrow = (number_type.size() <= 2 || number_type == NumberType::F32) && !self.is_scaled();
        let are_single =
            (is_narrow || !self.takes_numbers) && self.table.iter().all(|&(_, price)| is_single(price));
        let mut grid = CostGrid::from_source(&self, are_single, self.machine)?;
        grid.is_whole = self.is_whole();
        Ok(grid)
    }

    fn is_scaled(&self) -> bool {
        self.raster.declared().scale_and_offset.is_some()
    }

    /// Whether the prices are whole by their type.
    fn is_whole(&self) -> bool {
        self.table.is_empty()
            && !matches!(self.raster.number_type(), NumberType::F32 | NumberType::F64)
            && !self.is_scaled()
    }

    fn refusal(&self, cell: Cell, value: f64) -> Error {
        let shown = self.raster.number_type().show(value);
        let holds = Message::new(format!("cell {cell} holds {shown}, "));
        if !self.takes_numbers {
            Error::input(holds.text("which has no cost; ").then(way_to_price(&shown, false)))
        } else if value <= 0.0 {
            let cause = "but a cost must be above 0, and tools disagree on what such a value means; ";
            Error::input(holds.text(cause).text("if it cannot be entered, say so with ").each(
                &format!(".values().cost({shown}, f64::INFINITY), or else give it another cost so"),
                &format!("--cost values,{shown}=inf, or else give it another cost so"),
                "np.where(grid > 0, grid, np.inf), or else give every value its cost with costs={value: cost, ...}",
            ))
        } else {
            let too_large = check_price(value, self.shape(), || format!("cell {cell} holds")).err();
            too_large.unwrap_or_else(|| {
                let fix = "is too large to be added exactly; scale the costs down, or give them as floats";
                Error::new(
                    ErrorKind::Limit,
                    format!("cell {cell} holds a whole number of 2^53 or more, which {fix}"),
                )
            })
        }
    }
}

impl<R: Raster> Source<f64> for CostDecoder<R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn read(&self, area: Rect, out: &mut [f64]) -> Result<()> {
        let declared = self.raster.declared();
        let (from, to) =
            nodata_span(declared.nodata.unwrap_or(f64::NAN), self.raster.number_type()).into_inner();
        let is_missing = |value: f64| value.is_nan() | ((value >= from) & (value <= to));
        let (scale, offset) = declared.scale_and_offset.unwrap_or((1.0, 0.0));
        let most = if declared.is_boolean { 1.0 } else { f64::INFINITY };
        let greatest = if self.is_whole() { LAST_EXACT - 1.0 } else { greatest_price(self.shape()) };
        let own_price = |value: f64| if is_missing(value) { f64::INFINITY } else { value * scale + offset };
        let is_plain = self.table.is_empty() && self.takes_numbers;
        let mut first_bad: Option<(usize, f64)> = None;
        scan_runs(&self.raster, area, out, |first, values, out| {
            let mut is_good = true;
            vectorize!(self.machine.simd, _ => {
                with_values!(values, values => for (price, value) in out.iter_mut().zip(values) {
                    let value = value.widen_to_f64();
                    *price = if value > most { most } else { value };
                });
                if is_plain {
                    for price in &mut *out {
                        *price = own_price(*price);
                        is_good &= is_price(*price, greatest);
                    }
                }
            });
            let bad = match is_plain {
                true if is_good => None,
                true => out.iter().position(|&price| !is_price(price, greatest)),
                false => out.iter_mut().position(|value| {
                    match self.table.binary_search_by(|entry| entry.0.total_cmp(&(*value + 0.0))) {
                        Ok(found) => *value = self.table[found].1,
                        Err(_) if self.takes_numbers || own_price(*value) == f64::INFINITY => {
                            *value = own_price(*value)
                        }
                        Err(_) => return true,
                    }
                    !is_price(*value, greatest)
                }),
            };
            if let Some(index) = bad.filter(|index| first_bad.is_none_or(|known| first + index < known.0)) {
                first_bad = Some((first + index, out[index]));
            }
        })?;
        first_bad.map_or(Ok(()), |(index, value)| {
            Err(self.refusal(
                Cell { row: area.top + index / area.cols, col: area.left + index % area.cols },
                value,
            ))
        })
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}
