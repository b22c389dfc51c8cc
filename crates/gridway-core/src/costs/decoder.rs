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

/// How a raster's numbers become their own prices.
#[derive(Clone, Copy)]
struct Scale {
    /// A greater number stands for this, as any byte but 0 does for true.
    most: f64,
    /// The least and the greatest number that mean no data.
    nodata: (f64, f64),
    factor: f64,
    offset: f64,
    /// The greatest price that is allowed.
    greatest: f64,
}

impl Scale {
    #[inline(always)]
    fn number(self, stored: f64) -> f64 {
        if stored > self.most { self.most } else { stored }
    }

    #[inline(always)]
    fn price(self, number: f64) -> f64 {
        let is_missing = number.is_nan() | ((number >= self.nodata.0) & (number <= self.nodata.1));
        std::hint::select_unpredictable(is_missing, f64::INFINITY, number * self.factor + self.offset)
    }

    /// Returns whether all are valid.
    #[inline(always)]
    fn price_all<T: Number>(self, values: &[T], prices: &mut [f64]) -> bool {
        // As wide as a price, so that the loop becomes vector code.
        let mut invalid = 0u64;
        for (price, value) in prices.iter_mut().zip(values) {
            *price = self.price(self.number(value.widen_to_f64()));
            invalid += u64::from(!is_price(*price, self.greatest));
        }
        invalid == 0
    }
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
        Ok(CostGrid::from_source(&self, are_single, self.machine)?.whole(self.is_whole()))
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

    fn scale(&self) -> Scale {
        let declared = self.raster.declared();
        let (factor, offset) = declared.scale_and_offset.unwrap_or((1.0, 0.0));
        Scale {
            most: if declared.is_boolean { 1.0 } else { f64::INFINITY },
            nodata: nodata_span(declared.nodata.unwrap_or(f64::NAN), self.raster.number_type()).into_inner(),
            factor,
            offset,
            greatest: if self.is_whole() { LAST_EXACT - 1.0 } else { greatest_price(self.shape()) },
        }
    }

    fn refusal(&self, cell: Cell, value: f64) -> Error {
        let shown = self.raster.number_type().show(value);
        let holds = Message::new(format!("cell {cell} holds {shown}, "));
        if !self.takes_numbers {
            Error::input(holds.text("which has no cost; ").then(way_to_price(&shown, false)))
        } else if value <= 0.0 {
            let cause = "but a cost must be above 0, and tools disagree on what such a value means; ";
            let ways = |closed: &str, easy: &str| {
                format!("if it cannot be entered, use {closed}, and if it is easy ground, {easy}")
            };
            Error::input(holds.text(cause).each(
                &ways(
                    &format!(".values().cost({shown}, f64::INFINITY)"),
                    &format!(".values().cost({shown}, 1.0)"),
                ),
                &ways(&format!("--cost values,{shown}=inf"), &format!("--cost values,{shown}=1")),
                &ways(
                    "np.inf in its place",
                    &format!("costs={{{shown}: 1, ...}} with a cost for every value (a grid of 0 and 1 is for `Walls.cost_map`)"),
                ),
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
        let scale = self.scale();
        let is_plain = self.table.is_empty() && self.takes_numbers;
        let mut first_bad: Option<(usize, f64)> = None;
        scan_runs(&self.raster, area, out, |first, values, out| {
            let bad = if !is_plain {
                out.iter_mut().enumerate().position(|(index, price)| {
                    let value = scale.number(values.get(index));
                    *price = match self.table.binary_search_by(|entry| entry.0.total_cmp(&(value + 0.0))) {
                        Ok(found) => self.table[found].1,
                        Err(_) if self.takes_numbers || scale.price(value) == f64::INFINITY => {
                            scale.price(value)
                        }
                        Err(_) => {
                            *price = value;
                            return true;
                        }
                    };
                    !is_price(*price, scale.greatest)
                })
            } else if with_values!(values, values => vectorize!(self.machine.simd, _ => scale.price_all(values, out)))
            {
                None
            } else {
                out.iter().position(|&price| !is_price(price, scale.greatest))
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
