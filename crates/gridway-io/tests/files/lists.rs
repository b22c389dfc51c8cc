//! Lists of queries, and routes with coordinates.

use gridway_core::{Cell, Transform};
use gridway_io::{Finished, ListedQuery, Output, OutputKind, read_queries, write_route};

use crate::support::{assert_all_read, assert_error, input, outcome};

fn queries(bytes: Vec<u8>) -> String {
    outcome(read_queries(&input(bytes)).map(|file| {
        let cells: String = file.list.iter().map(|it| format!("{}{} ", it.start, it.goal)).collect();
        format!("{cells}{:?} {}", file.scenario.map(|shape| (shape.rows, shape.cols)), file.notes.len())
    }))
}

#[test]
fn a_table_is_read_as_people_save_it() {
    let tables = [
        "1,2,3,4\n5,6,7,8",
        "1; 2; 3; 4;\n;;;;\n5;6;7;8;",
        "# from_row from_col to_row to_col\n1.0e+00  2 3 4\n5 6 7 8",
        "To Col\tFROM_ROW\tname\tto_row\tfrom_col\n4\t1\ta, b\t3\t2\n8\t5\t\t7\t6",
        ",\"from_row\",from_col,to_row,to_col,note\n0,1,2,3,4,\"two\nlines\"\n1,5,6,7,8,é",
    ];
    assert_all_read(queries, &tables, "(1, 2)(3, 4) (5, 6)(7, 8) None 0");
    assert_eq!(queries("1,2,3,4,far".into()), "(1, 2)(3, 4) None 1");
}

#[test]
fn a_scenario_has_its_columns_first() {
    let scenarios = ["version 1\n0\tmy maps/a.map\t20\t10\t2\t1\t4\t3\t2.83", "0 a.map 20 10 2 1 4 3 2.83"];
    assert_all_read(queries, &scenarios, "(1, 2)(3, 4) Some((10, 20)) 0");
}

#[test]
fn queries_know_their_lines() {
    let text = "\r\nfrom_row,from_col,to_row,to_col,note\r\n\r\n\r\n1,2,3,4,\"a\r\nb\"\r\n \r\n5,6,7,8";
    let lines = read_queries(&input(text)).unwrap().list.into_iter().map(|ListedQuery { line, .. }| line);
    assert_eq!(Vec::from_iter(lines), [5, 8]);
}

#[test]
fn bad_queries_are_refused() {
    for (text, part) in [
        ("", "holds no query"),
        ("version 1\n", "holds no query"),
        ("1,2,3,4\n\n1,2,3", "line 3: to_col is missing"),
        ("1,-2,3,4", "line 1: from_col is '-2'"),
        ("O,2,3,4\n1,2,3,4", "line 1: from_row is 'O'"),
        ("1;2,5;3;4", "from_col is '2,5'"),
        ("1,2,3,4\n1,2,5,3,4", "line 2 has 5 fields"),
        ("x1,y1,x2,y2\n1,2,3,4", "no column from_row"),
        ("from_row,from_row,to_row,to_col", "more than one column from_row"),
        ("1,2,3,4,\"a\n5,6,7,8,b\n", "never closed"),
        ("version 1\n0 a.map 9 9 1 2 3 4", "line 2 has 8 fields"),
        ("version 1\n0 a.map 9 9 1 2 3 4 5 6", "line 2 has 10 fields"),
        ("version 1\n0 a.map 9 9 1 2 3 4 5\n0 b.map 9 9 1 2 3 4 5", "line 3 is for 'b.map'"),
        ("PK\x03\x04\0\0\0\0\0\0", "binary"),
    ] {
        assert_error(&queries(text.into()), part);
    }
}

#[test]
fn a_placed_route_has_coordinates_without_noise() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, numbers: Option<[f64; 6]>| {
        let path = folder.path().join(name);
        let output = Output::check(&path, OutputKind::List).unwrap();
        let cells = [Cell { row: 0, col: 240 }, Cell { row: 3, col: 1 }];
        let transform = numbers.map(|numbers| Transform::new(numbers).unwrap());
        Finished::commit_all(vec![write_route(&output, &cells, transform).unwrap()]).unwrap();
        std::fs::read_to_string(path).unwrap()
    };
    let robot = Some([0.05, 0.0, -10.0, 0.0, -0.05, 0.175]);
    assert_eq!(written("a.csv", robot), "row,col,x,y\n0,240,2.025,0.15\n3,1,-9.925,0\n");
    let utm = Some([0.1, 0.0, 600_000.1, 0.0, -0.1, 5_100_000.3]);
    assert_eq!(written("a.csv", utm), "row,col,x,y\n0,240,600024.15,5100000.25\n3,1,600000.25,5099999.95\n");
    assert_eq!(written("a.csv", None), "row,col\n0,240\n3,1\n");
    assert_eq!(written("a.json", robot), "[[0, 240], [3, 1]]\n");
}
