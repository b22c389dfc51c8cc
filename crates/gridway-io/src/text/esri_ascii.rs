//! Reads ESRI ASCII grids. Line breaks mean nothing in them: the header fixes the shape.

use std::sync::Arc;

use gridway_core::{Error, Result, Shape};

use super::Content;
use super::fields::number;
use super::lines::{Line, Lines, quote};
use crate::Place;
use crate::options::Reading;
use crate::place::Corner;
use crate::store::NumberList;

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

fn key(word: &[u8]) -> Option<usize> {
    KEYS.iter().position(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

pub(super) fn begins(sample: &[u8]) -> bool {
    let head = Line::new(1, &sample[..sample.len().min(256)]);
    let mut words = head.text.split_ascii_whitespace();
    words.next().is_some_and(|word| key(word.as_bytes()).is_some()) && words.next().and_then(number).is_some()
}

/// The value of each of [`KEYS`].
#[derive(Default)]
struct Header([Option<f64>; KEYS.len()]);

impl Header {
    fn get(&self, name: &str) -> Option<f64> {
        self.0[key(name.as_bytes())?]
    }

    fn shape(&self, reading: &Reading<'_>) -> Result<Shape> {
        let side = |name| match self.get(name) {
            Some(side) if side >= 1.0 && side.fract() == 0.0 => Ok(side as u64),
            Some(side) => {
                Err(Error::input(format!("{name} is {side}; expected a whole number of 1 or more")))
            }
            None => Err(Error::input(format!("the ESRI ASCII header has no {name}"))),
        };
        reading.declared(side("nrows")?, side("ncols")?)
    }

    fn corner(&self) -> Option<Corner> {
        let (width, height) =
            (self.get("dx").or(self.get("cellsize"))?, self.get("dy").or(self.get("cellsize"))?);
        let left = self.get("xllcorner").or_else(|| Some(self.get("xllcenter")? - width / 2.0))?;
        let bottom = self.get("yllcorner").or_else(|| Some(self.get("yllcenter")? - height / 2.0))?;
        Some(Corner { left, bottom, width, height })
    }

    fn nodata(&self) -> Option<f64> {
        self.get("nodata_value").or(self.get("nodata"))
    }
}

pub(super) fn read(lines: &mut Lines<'_>, reading: &mut Reading<'_>) -> Result<Content> {
    let (mut header, mut numbers) = (Header::default(), NumberList::new(reading.options));
    let (mut open_key, mut shape, mut huge_nodata) = (None, None, None);
    while let Some(line) = lines.next()? {
        for word in line.text.split_ascii_whitespace() {
            let error = |cause: String| line.error(word.as_ptr().addr() - line.text.as_ptr().addr(), cause);
            if shape.is_none()
                && open_key.is_none()
                && let Some(index) = key(word.as_bytes())
            {
                open_key = Some(index);
                continue;
            }
            let mut value = number(word).ok_or_else(|| {
                let or_key =
                    if shape.is_none() && open_key.is_none() { " or a key of the header" } else { "" };
                error(format!("expected a number{or_key}, but found {}", quote(word)))
            })?;
            if let Some(index) = open_key.take() {
                if header.0[index].replace(value).is_some_and(|earlier| earlier.total_cmp(&value).is_ne()) {
                    return Err(error(format!("{} is given twice, with different values", KEYS[index])));
                }
                continue;
            }
            let declared = match shape {
                Some(shape) => shape,
                None => {
                    huge_nodata = header.nodata().filter(|nodata| nodata.abs() > 1e30);
                    *shape.insert(header.shape(reading)?)
                }
            };
            if numbers.len() == declared.cells() {
                return Err(error(format!("the header declares {declared}, but more values follow them")));
            }
            // The lowest f32 is often written with fewer digits in the cells than in the header.
            if let Some(nodata) = huge_nodata.filter(|nodata| (value / nodata - 1.0).abs() < 1e-6) {
                value = nodata;
            }
            numbers.push(value)?;
        }
        if shape.is_some() {
            lines.max_bytes = reading.max_bytes(shape);
        }
    }
    let shape = header.shape(reading)?;
    if numbers.len() < shape.cells() {
        return Err(Error::input(format!(
            "the header declares {shape}, but the file ends after {} of those {} values: it is cut short",
            numbers.len(),
            shape.cells()
        )));
    }
    reading.place = header.corner().map(|corner| Place::from_corner(corner, shape.rows)).unwrap_or_default();
    let raster = numbers.finish(shape, header.nodata())?;
    Ok(Content::Numbers(Arc::new(raster)))
}
