//! Writes features as a GeoPackage 1.2, in the grid's own coordinate system.

use std::io;

use gridway_core::{Error, Result, progress};
use rusqlite::types::Value;
use rusqlite::{Connection, params, params_from_iter};

use super::writer::{FeatureMethod, Writer, lost_system};
use crate::features::{Drafter, Drawn, Features, Field, FieldType, Point};
use crate::place::Place;
use crate::save::{Destination, Finished};
use crate::store::temporary_failed;

pub(super) const WRITER: Writer = Writer {
    extensions: &["gpkg"],
    features: Some(FeatureMethod { check: |_| Ok(()), write }),
    ..Writer::NONE
};

/// The tables that every GeoPackage has, and the two systems that stand for none.
const SCHEMA: &str = "
    PRAGMA application_id = 0x47504B47;
    PRAGMA user_version = 10200;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    BEGIN;
    CREATE TABLE gpkg_spatial_ref_sys (
        srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
        organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    CREATE TABLE gpkg_contents (
        table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
        description TEXT DEFAULT '', last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
        min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
        srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
    CREATE TABLE gpkg_geometry_columns (
        table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
        geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
        z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    INSERT INTO gpkg_spatial_ref_sys VALUES
        ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
        ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL);";

const NO_SYSTEM: i32 = -1;
/// The number of a system that has no code.
const OWN_SYSTEM: i32 = 100_000;
/// In place of the time of writing, so that the same job gives the same bytes.
const LAST_CHANGE: &str = "2000-01-01T00:00:00.000Z";

/// SQLite needs a file with a name, so the database is made under `TMPDIR` and then copied.
fn write(destination: &Destination, features: &dyn Features, place: &Place) -> Result<Finished> {
    let mut file = tempfile::NamedTempFile::new().map_err(temporary_failed)?;
    let database = Connection::open(file.path()).map_err(failed)?;
    database.execute_batch(SCHEMA).map_err(failed)?;
    add_system(&database, &Place::default().with_crs("EPSG:4326")?).map_err(failed)?;
    let system =
        if place.transform().is_some() { add_system(&database, place).map_err(failed)? } else { NO_SYSTEM };
    add_features(&database, features, &Drafter::new(place, None), system)?;
    database.execute_batch("COMMIT").map_err(failed)?;
    drop(database);

    let mut finished = destination.write_with(|out| io::copy(&mut file, out).map(drop))?;
    finished.notes.extend((system == NO_SYSTEM && place.has_system()).then(|| lost_system(destination)));
    // SQLite would apply the journal of an earlier file to this one.
    for path in destination.names() {
        finished
            .stale
            .extend(["-wal", "-shm", "-journal"].map(|ending| super::side_files::appended(path, ending)));
    }
    Ok(finished)
}

fn failed(error: rusqlite::Error) -> Error {
    temporary_failed(io::Error::other(error))
}

/// Returns the number by which the file knows it.
fn add_system(database: &Connection, place: &Place) -> rusqlite::Result<i32> {
    let Some(crs) = place.crs() else { return Ok(NO_SYSTEM) };
    let code = crs.strip_prefix("EPSG:").and_then(|code| code.parse().ok());
    let definition =
        place.to_prj().unwrap_or_else(|| if code.is_some() { "undefined".to_owned() } else { crs.clone() });
    let name = definition.split('"').nth(1).unwrap_or(&crs);
    let (organization, number) = code.map_or(("NONE", OWN_SYSTEM), |code| ("EPSG", code));
    let insert = "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)";
    database.execute(insert, params![name, number, organization, definition]).map(|_| number)
}

fn add_features(
    database: &Connection,
    features: &dyn Features,
    drafter: &Drafter<'_>,
    system: i32,
) -> Result<()> {
    let (name, shape) = (features.name(), if features.are_lines() { "LINESTRING" } else { "MULTIPOLYGON" });
    let column = |&(name, of): &(&str, FieldType)| match of {
        FieldType::Text => format!(", \"{name}\" TEXT"),
        FieldType::Whole => format!(", \"{name}\" INTEGER"),
        FieldType::Real => format!(", \"{name}\" REAL"),
        FieldType::Flag => format!(", \"{name}\" BOOLEAN"),
    };
    let columns: String = features.columns().iter().map(column).collect();
    let create = format!(
        "CREATE TABLE {name} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom {shape}{columns})"
    );
    database.execute_batch(&create).map_err(failed)?;

    let insert = format!("INSERT INTO {name} VALUES (NULL, ?{})", ", ?".repeat(features.columns().len()));
    let mut insert = database.prepare(&insert).map_err(failed)?;
    let mut corners = Vec::new();
    for nth in 0..features.count() {
        progress::check()?;
        let blob = drafter.draw(features.geometry(nth))?.map(|drawn| {
            let bounds = bounds(drawn.points());
            corners.extend(bounds);
            blob(&drawn, bounds, system)
        });
        let values = [Value::from(blob)].into_iter().chain(features.fields(nth).into_iter().map(value));
        insert.execute(params_from_iter(values)).map_err(failed)?;
    }

    let bounds = bounds(corners.iter()).map(|corner| corner.map(|it| it.is_finite().then_some(it)));
    let [[left, bottom], [right, top]] = bounds;
    let contents = "INSERT INTO gpkg_contents VALUES (?1, 'features', ?1, '', ?2, ?3, ?4, ?5, ?6, ?7)";
    database
        .execute(contents, params![name, LAST_CHANGE, left, bottom, right, top, system])
        .map_err(failed)?;
    let geometry = "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, 0, 0)";
    database.execute(geometry, params![name, shape, system]).map_err(failed).map(drop)
}

fn value(field: Field<'_>) -> Value {
    match field {
        Field::Missing => Value::Null,
        Field::Text(text) => Value::Text(text.to_owned()),
        Field::Whole(number) => Value::Integer(number as i64),
        Field::Real(number) => Value::Real(number),
        Field::Flag(flag) => flag.into(),
    }
}

/// The least x and y, and the greatest.
fn bounds<'a>(points: impl Iterator<Item = &'a Point>) -> [Point; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[least, most], &[x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}

/// A shape as GeoPackage's header, with its bounds, and then as well-known binary.
fn blob(drawn: &Drawn, [[left, bottom], [right, top]]: [Point; 2], system: i32) -> Vec<u8> {
    const LITTLE_ENDIAN: u8 = 1;
    const HAS_BOUNDS: u8 = 2;
    const LINE_STRING: u32 = 2;
    const POLYGON: u32 = 3;
    const MULTI_POLYGON: u32 = 6;
    let begin = |bytes: &mut Vec<u8>, kind: u32, parts: usize| {
        bytes.push(LITTLE_ENDIAN);
        bytes.extend([kind, parts as u32].into_iter().flat_map(u32::to_le_bytes));
    };
    let add = |bytes: &mut Vec<u8>, points: &[Point]| {
        bytes.extend(points.iter().flatten().flat_map(|it| it.to_le_bytes()))
    };

    let mut bytes = vec![b'G', b'P', 0, LITTLE_ENDIAN | HAS_BOUNDS];
    bytes.extend(system.to_le_bytes());
    add(&mut bytes, &[[left, right], [bottom, top]]);
    match drawn {
        Drawn::Line(points) => {
            begin(&mut bytes, LINE_STRING, points.len());
            add(&mut bytes, points);
        }
        Drawn::Polygons(polygons) => {
            begin(&mut bytes, MULTI_POLYGON, polygons.len());
            for rings in polygons {
                begin(&mut bytes, POLYGON, rings.len());
                for ring in rings {
                    bytes.extend((ring.len() as u32).to_le_bytes());
                    add(&mut bytes, ring);
                }
            }
        }
    }
    bytes
}
