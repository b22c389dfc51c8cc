//! Reads a grid of numbers as prices.

use super::grid::{CostGrid, check_price, greatest_price, is_price};
use super::prices::is_single;
use crate::numbers::{NumberType, Raster, nodata_span, scan_runs};
use crate::simd::vectorize;
use crate::window::Source;
use crate::{Cell, Error, ErrorKind, Machine, Message, Rect, Result, Shape, with_values};

/// Past this, an `f64` no longer holds every whole number.
pub(super) const LAST_EXACT: f64 = (1u64 << 53) as f64;

/// A raster read as prices. NaN and its nodata cannot be entered.
pub struct CostDecoder<R> {
    raster: R,
    /// Each value with its price, in order of value. Without it, a number is its own price.
    table: Option<Vec<(f64, f64)>>,
    machine: Machine,
}

impl<R: Raster> CostDecoder<R> {
    /// Takes each number as its own price or, with a `table` of values and prices, looks it up there.
    pub fn new(raster: R, table: Option<&[(f64, f64)]>, machine: Machine) -> Result<Self> {
        let number_type = raster.number_type();
        let mut table = table.map(<[_]>::to_vec);
        if let Some(table) = &mut table {
            for (value, price) in &mut *table {
                check_price(*price, raster.shape(), || {
                    format!("the value {} is given the cost", NumberType::F64.show(*value))
                })?;
                // Adding 0 makes one value of 0 and -0.
                *value = number_type.round(*value) + 0.0;
                *price = price.min(f64::INFINITY);
            }
            table.sort_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(pair) = table.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
            {
                let value = number_type.show(pair[0].0);
                return Err(Error::argument(format!("the value {value} is given two costs; give it one")));
            }
        }
        Ok(Self { raster, table, machine })
    }

    /// Reads all cells.
    pub fn into_grid(self) -> Result<CostGrid> {
        let number_type = self.raster.number_type();
        let are_single = match &self.table {
            Some(table) => table.iter().all(|&(_, price)| is_single(price)),
            None => {
                (number_type.size() <= 2 || number_type == NumberType::F32)
                    && self.raster.declared().scale_and_offset.is_none()
            }
        };
        CostGrid::from_source(&self, are_single, self.machine)
    }

    /// Whether the prices are whole by their type, so that sums of them should be exact.
    pub fn is_whole(&self) -> bool {
        self.table.is_none()
            && !matches!(self.raster.number_type(), NumberType::F32 | NumberType::F64)
            && self.raster.declared().scale_and_offset.is_none()
    }

    fn refusal(&self, cell: Cell, value: f64) -> Error {
        let shown = self.raster.number_type().show(value);
        let holds = Message::new(format!("cell {cell} holds {shown}, "));
        let pricing = |price: [&str; 3]| {
            Message::default().each(
                &format!(".cost({shown}, {})", price[0]),
                &format!("--cost {shown}={}", price[1]),
                &format!("costs={{{shown}: {}, ...}}", price[2]),
            )
        };
        if self.table.is_some() {
            Error::input(
                holds.text("which has no cost; give it one, as in ").then(pricing(["1.0", "1", "1"])),
            )
        } else if value <= 0.0 {
            let message = holds.text(
                "but a cost must be above 0, and tools disagree on what such a value means; say it with ",
            );
            let message = message
                .then(pricing(["f64::INFINITY", "inf", "math.inf"]))
                .text(" if it cannot be entered, or ");
            Error::input(message.then(pricing(["1.0", "1", "1"])).text(" if it is easy ground"))
        } else {
            let too_large = check_price(value, self.shape(), || format!("cell {cell} holds")).err();
            too_large.unwrap_or_else(|| {
                let fix = "is too large to be added exactly; scale the costs down, or give them as floats";
                Error::new(
                    ErrorKind::Limit,
                    format!("cell {cell} holds a whole number over 2^53, which {fix}"),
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
        let greatest = if self.is_whole() { LAST_EXACT } else { greatest_price(self.shape()) };
        let mut first_bad: Option<(usize, f64)> = None;
        scan_runs(&self.raster, area, out, |first, values, out| {
            let mut is_good = true;
            vectorize!(self.machine.simd, _ => {
                with_values!(values, values => for (price, value) in out.iter_mut().zip(values) {
                    let value = crate::numbers::Number::widen_to_f64(*value);
                    *price = if value > most { most } else { value };
                });
                if self.table.is_none() {
                    for price in &mut *out {
                        *price = if is_missing(*price) { f64::INFINITY } else { *price * scale + offset };
                        is_good &= is_price(*price, greatest);
                    }
                }
            });
            let bad = match &self.table {
                None if is_good => None,
                None => out.iter().position(|&price| !is_price(price, greatest)),
                Some(table) => look_up(table, out, is_missing),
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

/// Replaces values with their prices, up to the first that has none. Returns the index of that.
fn look_up(table: &[(f64, f64)], values: &mut [f64], is_missing: impl Fn(f64) -> bool) -> Option<usize> {
    values.iter_mut().position(|value| {
        let price = match table.binary_search_by(|entry| entry.0.total_cmp(&(*value + 0.0))) {
            Ok(found) => table[found].1,
            Err(_) if is_missing(*value) || *value == f64::INFINITY => f64::INFINITY,
            Err(_) => return true,
        };
        *value = price;
        false
    })
}
