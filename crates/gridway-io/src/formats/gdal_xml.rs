//! The XML in which GDAL keeps what a format has no room for, in a tag or in a side file.

use gridway_core::{Error, Result, Transform};
use roxmltree::{Document, ParsingOptions};

use crate::text::number;

/// Parses XML. The parser calls itself for each level, so their number is bounded by that of the nodes.
pub(super) fn parse_xml(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { nodes_limit: 4096, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| Error::input(error.to_string()))
}

/// `None` for the scale and the offset that change nothing.
pub(super) fn scale_and_offset(scale: Option<f64>, offset: Option<f64>) -> Option<(f64, f64)> {
    Some((scale.unwrap_or(1.0), offset.unwrap_or(0.0))).filter(|&pair| pair != (1.0, 0.0))
}

pub(super) fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = words.map(|word| number(word.trim())).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| Error::input("expected six numbers"))
}

/// GDAL lists the six numbers in an order of its own.
pub(super) fn geo_transform(list: &str) -> Result<Transform> {
    let [c, a, b, f, d, e] = six_numbers(list.split(','))?;
    Transform::new([a, b, c, d, e, f])
}
