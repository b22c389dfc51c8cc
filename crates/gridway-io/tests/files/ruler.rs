//! Lengths on a placed grid.

use gridway_core::{Shape, Transform};
use gridway_io::{Input, Place, ReadOptions, Ruler, WallOptions};

use crate::support::machine;

const SHAPE: Shape = Shape { rows: 361, cols: 720 };
/// Cells of half a degree, with centres on the poles.
const WORLD: [f64; 6] = [0.5, 0.0, -0.25, 0.0, -0.5, 90.25];
const TURNED: [f64; 6] = [3.0, 8.0, 5e5, 4.0, -6.0, 4e6];

fn placed(numbers: [f64; 6]) -> Place {
    Place::default().with_transform(Transform::new(numbers).unwrap())
}

fn ruler(numbers: [f64; 6], crs: &str) -> Ruler {
    placed(numbers).with_crs(crs).unwrap().ruler(SHAPE).unwrap().unwrap()
}

#[test]
fn degrees_are_measured_on_the_ellipsoid() {
    let ruler = ruler(WORLD, "EPSG:4326");
    // The lengths are PROJ's. Several pairs are antipodes, or nearly so.
    for (a, b, metres) in [
        ((85, 20), (85, 21), 37_671.719),
        ((180, 0), (181, 0), 55_287.152),
        ((180, 0), (180, 300), 16_697_923.619),
        ((77, 360), (250, 600), 14_972_860.646),
        ((0, 0), (360, 5), 20_003_931.459),
        ((120, 0), (240, 359), 19_980_861.909),
        ((120, 0), (240, 360), 20_003_931.459),
        ((180, 0), (180, 359), 19_980_861.909),
        ((180, 0), (180, 360), 20_003_931.459),
        ((120, 0), (239, 359), 19_937_782.280),
        ((90, 0), (90, 719), 39_423.355),
        ((7, 7), (7, 7), 0.0),
    ] {
        for found in [ruler.metres(a.into(), b.into()), ruler.metres(b.into(), a.into())] {
            assert!((found - metres).abs() < 0.01, "{a:?} to {b:?}: {found}");
        }
    }
    let (width, height) = ruler.cell_sides();
    assert_eq!((width.round(), height.round()), (55_660.0, 55_287.0));
}

#[test]
fn a_plane_is_measured_in_its_own_unit() {
    let feet = r#"PROJCRS["a",BASEGEOGCRS["b",ANGLEUNIT["degree",0.017]],CS[Cartesian,2],
        AXIS["x",east,LENGTHUNIT["foot",0.3048]]]"#;
    let compound = format!(r#"COMPOUNDCRS["c",{feet},VERTCRS["h",LENGTHUNIT["metre",1]]]"#);
    for (crs, unit) in
        [("EPSG:32632", 1.0), ("EPSG:2263", 1200.0 / 3937.0), (feet, 0.3048), (&compound, 0.3048)]
    {
        let ruler = ruler(TURNED, crs);
        let (width, height) = ruler.cell_sides();
        let found = [width / 5.0, height / 10.0, ruler.metres((0, 0).into(), (2, 3).into()) / 25.0];
        assert!(
            found.iter().all(|it| (it - unit).abs() < 1e-12) && !ruler.assumes_metres(),
            "{crs}: {found:?}"
        );
    }
}

#[test]
fn metres_are_assumed_only_where_nothing_names_a_unit() {
    assert!(Place::default().ruler(SHAPE).unwrap().is_none());
    assert!(placed(TURNED).ruler(SHAPE).unwrap().unwrap().assumes_metres());
    let error = |crs| placed(TURNED).with_crs(crs).unwrap().ruler(SHAPE).unwrap_err().to_string();
    assert!(error("EPSG:999999").contains("cannot be told") && error("EPSG:4326").contains("past a pole"));

    let office = Input::Path(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/office.yaml").into());
    let map = gridway_io::read_walls(&office, &WallOptions::default(), ReadOptions::default(), machine());
    let place = Place::from_bytes(&map.unwrap().place.to_bytes()).unwrap();
    assert!(!place.ruler(SHAPE).unwrap().unwrap().assumes_metres() && place.crs().is_none());
}

#[test]
fn a_prj_may_be_in_either_of_esris_forms() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.asc");
    std::fs::write(&path, "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1\n").unwrap();
    for (prj, metres) in [
        (r#"PROJCS["a",UNIT["Foot",0.3048]],VERTCS["b",UNIT["Meter",1.0]]"#, 3.048),
        ("Projection UTM\nZone 10\nZunits NO\nUnits METERS\n", 10.0),
    ] {
        std::fs::write(path.with_extension("prj"), prj).unwrap();
        let file =
            gridway_io::open_raster(&Input::Path(path.clone()), None, ReadOptions::default(), machine());
        let width = file.unwrap().place.ruler(SHAPE).unwrap().unwrap().cell_sides().0;
        assert!((width - metres).abs() < 1e-12, "{prj}");
    }
}
