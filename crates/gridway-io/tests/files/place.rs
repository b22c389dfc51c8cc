//! A grid's place, as it is given, stored and written. `tests/test_files_formats.py` holds it against GDAL.

use gridway_core::window::View;
use gridway_core::{ErrorKind, Grid, Transform};
use gridway_io::{Input, Output, OutputKind, Place};

use crate::support::{machine, open};

const NORTH_UP: [f64; 6] = [30.0, 0.0, 5e5, 0.0, -30.0, 5.2e6];
const SOUTH_UP: [f64; 6] = [0.25, 0.0, -3.0, 0.0, 0.5, 40.0];
const TURNED: [f64; 6] = [3.0, 4.0, 10.0, 4.0, -3.0, -20.0];
const LOCAL: &str = r#"LOCAL_CS["a [site], of ours",UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#;
const LOCAL_2: &str =
    r#"ENGCRS["site",EDATUM["site"],CS[Cartesian,2],LENGTHUNIT["metre",1,ID["EPSG",9001]]]"#;

fn place(numbers: [f64; 6], crs: &str) -> Place {
    Place::default().with_crs(crs).unwrap().with_transform(Transform::new(numbers).unwrap())
}

/// The place that a file has once it is written, and the number of notes.
fn written(place: &Place, name: &str) -> (Place, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let grid = Grid::from_vec(2, 3, vec![1u8; 6]).unwrap();
    let output = Output::check(&path, OutputKind::Grid).unwrap();
    let finished = gridway_io::write_grid(&output, &View::from(&grid), None, place, machine()).unwrap();
    let notes = finished.commit().unwrap();
    (open(&Input::Path(path)).unwrap().place, notes.len())
}

#[test]
fn a_given_place_comes_back_from_a_file() {
    for (name, numbers) in [("a.asc", NORTH_UP), ("a.tif", NORTH_UP), ("a.tif", SOUTH_UP), ("a.tif", TURNED)]
    {
        for crs in ["EPSG:32632", "EPSG:4326", LOCAL] {
            let (back, notes) = written(&place(numbers, crs), name);
            assert_eq!(back.transform().map(Transform::numbers), Some(numbers));
            assert_eq!((back.crs().as_deref(), notes), (Some(crs), 0));
        }
    }
    let (back, _) = written(&Place::default().with_crs("epsg:4326").unwrap(), "a.tif");
    assert_eq!((back.transform(), back.crs().as_deref()), (None, Some("EPSG:4326")));
}

#[test]
fn a_system_that_cannot_be_written_gets_a_note() {
    for (crs, name) in [("EPSG:999999", "a.tif"), ("EPSG:999999", "a.asc"), (LOCAL_2, "a.asc")] {
        let (back, notes) = written(&place(NORTH_UP, crs), name);
        assert_eq!((back.transform().map(Transform::numbers), back.crs(), notes), (Some(NORTH_UP), None, 1));
    }
}

#[test]
fn only_the_outermost_code_names_a_system() {
    let crs = |text| Place::default().with_crs(text).unwrap().crs().unwrap();
    assert_eq!(
        crs(r#"GEOGCS["a", DATUM["b",AUTHORITY["EPSG","6326"]], AUTHORITY["EPSG", "4326"]]"#),
        "EPSG:4326"
    );
    assert_eq!(
        crs(r#"PROJCRS["a",BASEGEOGCRS["b",ID["EPSG",4326]],ID["EPSG",32632],REMARK["c"]]"#),
        "EPSG:32632"
    );
    assert_eq!([crs(LOCAL), crs(LOCAL_2)], [LOCAL, LOCAL_2]);
}

#[test]
fn what_is_no_system_is_refused() {
    for text in [
        "",
        "4326",
        "EPSG:",
        "EPSG:0",
        "+proj=longlat",
        "POINT(1 2)",
        "GEOGCS[\"a\",DATUM[\"b\"]",
        "GEOGCS[]]",
    ] {
        let error = Place::default().with_crs(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Argument);
        assert!(error.to_string().contains("EPSG:32632"), "{text}");
    }
}

#[test]
fn the_identity_is_no_place() {
    assert_eq!(Place::default().with_transform(Transform::IDENTITY), Place::default());
    assert_eq!(place(TURNED, LOCAL).with_transform(Transform::IDENTITY).transform(), None);
}

#[test]
fn bytes_hold_the_whole_place_or_are_refused() {
    let place = place(TURNED, LOCAL);
    let bytes = place.to_bytes();
    assert_eq!(Place::from_bytes(&bytes), Some(place));
    assert!((0..bytes.len()).all(|len| Place::from_bytes(&bytes[..len]).is_none()));
    assert_eq!(
        (Place::from_bytes(&[0; 64]), Place::from_version_1(&[0; 64])),
        (None, Some(Place::default()))
    );
}
