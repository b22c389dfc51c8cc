//! Writes features as GeoJSON, by RFC 7946.
//!
//! They go through `serde_json` one at a time. The types of the `geojson` crate would hold all of them at once.

use std::io::{self, Write};

use gridway_core::{Result, progress};
use serde_json::to_writer;

use super::writer::{FeatureMethod, Writer};
use crate::features::{Drafter, Drawn, Features};
use crate::place::Place;
use crate::save::{Destination, Finished};
use crate::store::read_failed;

pub(super) const WRITER: Writer = Writer {
    extensions: &["geojson"],
    features: Some(FeatureMethod { check: |place| place.needed_projection().map(drop), write }),
    ..Writer::NONE
};

fn write(destination: &Destination, features: &dyn Features, place: &Place) -> Result<Finished> {
    let projection = place.needed_projection()?;
    let drafter = Drafter::new(place, Some(&projection));
    let mut finished = destination.write_with(|out| write_collection(out, features, &drafter))?;
    finished.notes.extend(projection.doubt);
    Ok(finished)
}

/// The same text, but in the grid's own coordinates.
pub fn to_geojson(features: &dyn Features, place: &Place) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let written = write_collection(&mut text, features, &Drafter::new(place, None));
    written.map_err(read_failed).map(|()| text)
}

fn write_collection(out: &mut impl Write, features: &dyn Features, drafter: &Drafter<'_>) -> io::Result<()> {
    out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
    for nth in 0..features.count() {
        let drawn = progress::check()
            .and_then(|()| drafter.draw(features.geometry(nth)))
            .map_err(io::Error::other)?;
        write!(out, "{}\n{{\"type\":\"Feature\",\"properties\":", if nth == 0 { "" } else { "," })?;
        to_writer(&mut *out, &features.properties(nth))?;
        match &drawn {
            None => out.write_all(br#","geometry":null"#)?,
            Some(Drawn::Line(points)) => {
                out.write_all(br#","geometry":{"type":"LineString","coordinates":"#)?;
                to_writer(&mut *out, points)?;
            }
            Some(Drawn::Polygons(polygons)) => {
                out.write_all(br#","geometry":{"type":"MultiPolygon","coordinates":"#)?;
                to_writer(&mut *out, polygons)?;
            }
        }
        out.write_all(if drawn.is_some() { b"}}" } else { b"}" })?;
    }
    out.write_all(b"\n]}\n")
}
