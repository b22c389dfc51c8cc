//! Reaches and catchments as the features of a file.

use std::path::Path;

use gridway_core::{Note, Result};
use gridway_io::{Features, Field, FieldType, Geometry, OutputKind, to_geojson, write_features};

use super::{Catchments, Rivers};
use crate::metadata::{Metadata, note_texts};

impl Rivers {
    /// Writes the reaches with their fields: as `.gpkg` in the grid's own coordinate system, as `.geojson` in WGS 84, or
    /// as `.csv` without their lines. Returns notes on anything that the format could not hold.
    ///
    /// # Errors
    /// As for [`Grid::write`](crate::Grid::write), and for `.geojson` if the grid has no longitudes and latitudes.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.metadata.write_features(path.as_ref(), self).map(|notes| note_texts(&notes))
    }
}

impl Catchments {
    /// Writes the catchments with their fields, as [`Rivers::write`] does.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.metadata.write_features(path.as_ref(), self).map(|notes| note_texts(&notes))
    }
}

impl Metadata {
    /// Writes the features of this grid as a result of another, whose files they may not replace either.
    pub fn write_features_of(&self, other: &Self, path: &Path, features: &dyn Features) -> Result<Vec<Note>> {
        other.shape().check_result(self.shape())?;
        let mut both = self.inherited();
        both.files.extend_from_slice(&other.files);
        both.write_features(path, features)
    }

    fn write_features(&self, path: &Path, features: &dyn Features) -> Result<Vec<Note>> {
        self.write(path, OutputKind::Features, |output| write_features(output, features, &self.place))
    }

    /// The same as GeoJSON text, in the grid's own coordinates.
    pub fn to_geojson(&self, features: &dyn Features) -> Result<Vec<u8>> {
        to_geojson(features, &self.place)
    }
}

fn real(number: Option<f64>) -> Field<'static> {
    number.map_or(Field::Missing, Field::Real)
}

#[doc(hidden)]
impl Features for Rivers {
    fn name(&self) -> &'static str {
        "rivers"
    }

    fn are_lines(&self) -> bool {
        true
    }

    fn columns(&self) -> &'static [(&'static str, FieldType)] {
        use FieldType::{Real, Whole};
        &[("id", Whole), ("downstream_id", Whole), ("order", Whole), ("length_km", Real), ("area_km2", Real)]
    }

    fn count(&self) -> usize {
        self.reaches.len()
    }

    fn fields(&self, nth: usize) -> Vec<Field<'_>> {
        let reach = &self.reaches[nth];
        vec![
            Field::Whole(reach.id),
            reach.downstream_id.map_or(Field::Missing, Field::Whole),
            Field::Whole(reach.order.into()),
            real(reach.length_km),
            real(reach.area_km2),
        ]
    }

    fn geometry(&self, nth: usize) -> Geometry<'_> {
        Geometry::Line(&self.reaches[nth].cells)
    }
}

#[doc(hidden)]
impl Features for Catchments {
    fn name(&self) -> &'static str {
        "catchments"
    }

    fn are_lines(&self) -> bool {
        false
    }

    fn columns(&self) -> &'static [(&'static str, FieldType)] {
        use FieldType::{Flag, Real, Text, Whole};
        &[
            ("id", Text),
            ("status", Text),
            ("row", Whole),
            ("col", Whole),
            ("x", Real),
            ("y", Real),
            ("moved_m", Real),
            ("area_km2", Real),
            ("own_km2", Real),
            ("downstream_id", Text),
            ("touches_edge", Flag),
        ]
    }

    fn count(&self) -> usize {
        self.list.len()
    }

    fn fields(&self, nth: usize) -> Vec<Field<'_>> {
        let catchment = &self.list[nth];
        vec![
            Field::Text(&catchment.id),
            Field::Text(catchment.status.name()),
            catchment.cell.map_or(Field::Missing, |cell| Field::Whole(cell.row as u64)),
            catchment.cell.map_or(Field::Missing, |cell| Field::Whole(cell.col as u64)),
            real(catchment.xy.map(|(x, _)| x)),
            real(catchment.xy.map(|(_, y)| y)),
            real(catchment.moved_m),
            real(catchment.area_km2),
            real(catchment.own_km2),
            catchment.downstream_id.as_deref().map_or(Field::Missing, Field::Text),
            catchment.touches_edge.map_or(Field::Missing, Field::Flag),
        ]
    }

    fn geometry(&self, nth: usize) -> Geometry<'_> {
        Geometry::Polygons(&self.list[nth].polygons)
    }
}
