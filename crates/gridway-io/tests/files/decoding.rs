//! Every file of text is decoded in the same way.

use gridway_io::{Input, ReadOptions, WallOptions, decode_text, read_walls};

use crate::support::{arrows, assert_error, machine, open};

/// UTF-8 and UTF-16 in both orders, with a byte-order mark and without.
fn encodings(text: &str) -> impl Iterator<Item = Vec<u8>> {
    [text.to_owned(), format!("\u{feff}{text}")].into_iter().flat_map(|text| {
        let units = || text.encode_utf16();
        [
            text.bytes().collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ]
    })
}

#[test]
fn text_and_grids_are_read_in_every_encoding() {
    let long = "RD→🙂".repeat(20_000);
    for (text, grid) in encodings(&long).zip(encodings("RD\n↑L")) {
        assert_eq!(decode_text(&text).unwrap(), long);
        assert_eq!(arrows(grid), "RD/UL");
    }
    assert!(decode_text(b"\x7fELF\x02\x01\0\0").is_err());
}

#[test]
fn maps_and_coordinate_systems_are_read_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        Input::Path(folder.path().join(name))
    };
    let grid = write("grid.asc", b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 2\n1\n");
    write("bureau.pgm", b"P2 2 1 255 0 255");
    let system = "LOCAL_CS[\"Zürich\"]";
    for (prj, yaml) in encodings(system).zip(encodings("image: bureau.pgm\nfree_thresh: 0.2 # à nous\n")) {
        write("grid.prj", &prj);
        assert_eq!(open(&grid).unwrap().place.crs().as_deref(), Some(system));
        let map =
            read_walls(&write("map.yaml", &yaml), &WallOptions::default(), ReadOptions::default(), machine());
        assert_eq!(map.unwrap().grid.shape().cols, 2);
    }
}

#[test]
fn other_encodings_are_told_what_to_do() {
    assert_error(&arrows(b"R D\nU\xa0L"), "Save the file as UTF-8");
    assert_error(&arrows(b"\xff\xfe\0\0R\0\0\0"), "UTF-32; save it as UTF-8");
}
