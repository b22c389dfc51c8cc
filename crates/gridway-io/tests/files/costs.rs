//! Grids that are read for their costs.

use gridway_core::Result;
use gridway_core::numbers::{MemoryRaster, Values};
use gridway_core::walls::{Legend, Terrain};
use gridway_io::Priced::{Symbol, Value};
use gridway_io::{CostFile, Input, MAX_PRICED, Priced, ReadOptions, WallFile, WallOptions};

use crate::support::{assert_all_read, assert_error, input, machine, outcome, show_priced, walls_with};

fn pricing(priced: &[Priced]) -> WallOptions {
    WallOptions { priced: priced.into(), ..WallOptions::default() }
}

fn read(input: &Input, options: &WallOptions) -> Result<WallFile> {
    gridway_io::read_walls(input, options, ReadOptions::default(), machine())
}

fn priced(bytes: impl AsRef<[u8]>, options: &WallOptions) -> String {
    outcome(read(&input(bytes), options).and_then(show_priced))
}

/// Numbers as `1 2/3 4` with a `!` for each note, or `walls` and the grid.
fn show(file: Result<CostFile>) -> String {
    outcome(file.and_then(|file| match file {
        CostFile::Walls(file) => Ok(format!("walls {}", show_priced(file)?)),
        CostFile::Numbers(file) => {
            let shape = file.raster.shape();
            let mut cells = vec![String::new(); shape.cells()];
            file.raster.scan(shape.rect(), &mut |piece, values| {
                for index in 0..piece.cells() {
                    let (row, col) = (piece.top + index / piece.cols, piece.left + index % piece.cols);
                    cells[row * shape.cols + col] = values.get(index).to_string();
                }
                Ok(())
            })?;
            let rows: Vec<String> = cells.chunks(shape.cols).map(|row| row.join(" ")).collect();
            Ok(rows.join("/") + &"!".repeat(file.notes.len()))
        }
    }))
}

fn costs(bytes: Vec<u8>) -> String {
    show(gridway_io::read_costs(&input(bytes), &WallOptions::default(), ReadOptions::default(), machine()))
}

#[test]
fn priced_values_leave_the_others_their_meaning() {
    let options = pricing(&[Value(7.0), Symbol('2')]);
    let ascii = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1 7\n2 7 0";
    for text in ["017\n270", "2 3\n0 1 7\n2 7 0", "0,1,7.0\n2,7,0", "[[0,1,7],[2,7,0]]", ".#7\n2..", ascii] {
        let expected = if text.starts_with('.') { "01a/b00" } else { "01a/ba0" };
        assert_eq!(priced(text, &options), expected, "{text}");
    }
    assert_eq!(priced("P2 4 1 255 255 0 7 2", &options), "01ab");
    assert_eq!(priced(b"P5 4 1 255 \xff\0\x07\x02", &options), "01ab");
    assert_eq!(priced("222 33\n33 33", &pricing(&[Value(222.0), Value(33.0)])), "ab/bb");
    assert_eq!(priced("0,,1\n1,0,0", &pricing(&[Value(f64::NAN), Value(1.0)])), "0ab/b00");
    assert_eq!(priced("111\n1 1\n111", &pricing(&[Value(1.0)])), "aaa/a0a/aaa");
    let legend = Legend { wall: vec![5.0], ..Legend::default() };
    assert_eq!(priced("1,5,7,9", &WallOptions { legend, ..options.clone() }), "01a0");

    let raster = MemoryRaster::new(1, 3, Values::F32(&[0.1, 1.0, 0.0])).unwrap();
    let file = gridway_io::decode_walls(&raster, &pricing(&[Value(0.1)]), machine());
    assert_eq!(outcome(file.and_then(show_priced)), "a10");
    assert!(read(&input("01"), &WallOptions::default()).unwrap().classes.is_none());
}

#[test]
fn symbols_are_priced_in_every_form_of_text() {
    let options = pricing(&[Symbol('~'), Symbol('T'), Symbol('é')]);
    let moving_ai = "type octile\nheight 2\nwidth 3\nmap\n.@~\nTé.";
    for text in [".#~\nTé.", ". # ~\nT é .", "01~\nTé0", "0,1,~\nT,é,0", "[\".#~\",\"Té.\"]", moving_ai]
    {
        assert_eq!(priced(text, &options), "01a/bc0", "{text}");
    }
    assert_eq!(priced("~T\nT~", &options), "ab/ba");
    assert_eq!(priced("####\n#~ #\n##", &options), "1111/1a01/1100");
    assert_eq!(priced(moving_ai, &pricing(&[Value(1.0), Symbol('T'), Symbol('~'), Symbol('é')])), "0ac/bd0");
    let file = read(&input("S.\n#E"), &pricing(&[Symbol('S'), Symbol('.')])).unwrap();
    assert!(file.marks.ends.is_some());
    assert_eq!(show_priced(file).unwrap(), "ab/10");
}

#[test]
fn the_last_of_many_prices_is_kept_in_large_grids() {
    let mut all: Vec<Priced> = (10..).take(MAX_PRICED - 2).map(|value| Value(value.into())).collect();
    all.extend([Symbol('~'), Value(0.0)]);
    let rows = |row: &str| format!("{}\n", row.repeat(100)).repeat(200);
    let classes = |bytes: &[u8], all| read(&input(bytes), &pricing(all)).unwrap().classes.unwrap();
    assert_eq!(classes(rows(".~#").as_bytes(), &all), [240, 239, 0].repeat(20_000));

    let greys: Vec<Priced> = (0..240).map(|grey| Value(grey.into())).collect();
    let expected: Vec<u8> = (1..=240).chain([0; 16]).collect();
    let image = [&b"P5 256 1 255 "[..], &Vec::from_iter(0..=255)].concat();
    assert_eq!(classes(&image, &greys), expected);
    assert_eq!(classes(rows("239,0,").as_bytes(), &greys), [240, 1].repeat(20_000));
    for seed in ["palette.png", "alpha.png", "bits.png", "deflate.tif", "rows.npy"] {
        let bytes = std::fs::read(format!("{}/tests/seeds/{seed}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(classes(&bytes, &greys).iter().any(|&class| class > 0), "{seed}");
    }
}

#[test]
fn prices_that_cannot_be_meant_are_refused() {
    let seven = pricing(&[Value(7.0)]);
    assert_error(&priced("078", &seven), "or price it with --cost 8=COST");
    assert_error(&priced("0,7,8", &seven), "or price it with --cost 8=COST");
    assert_error(&priced("..~", &WallOptions { can_price: true, ..pricing(&[]) }), "--cost '~'=COST");
    assert!(!priced("0,7,8", &pricing(&[])).contains("--cost"));
    let legend = Legend { solid: vec![7.0], ..Legend::default() };
    assert_error(&priced("07", &WallOptions { legend, ..seven.clone() }), "also named by --solid");
    let symbols = vec![('T', Terrain::Wall)];
    assert_error(&priced(".T", &WallOptions { symbols, ..pricing(&[Symbol('T')]) }), "also named by --wall");
    assert_error(&priced("07", &pricing(&[Value(7.0), Symbol('7')])), "priced twice");
    assert_error(&priced("07", &pricing(&[Value(7.0); 300])), "at most 240");
    assert_error(&priced("P2 1 1 255 0", &pricing(&[Value(300.0)])), "names no pixel");
    assert_error(&priced("P2 1 1 255 0", &pricing(&[Symbol('T')])), "is a symbol");
    assert_eq!(priced("01", &seven), "01 note: the value 7 is priced, but no cell holds it");
    let legend = Legend { open: vec![-1.0], ..Legend::default() };
    assert!(
        priced("-1,7,-2147483641", &WallOptions { legend, ..seven }).contains("tile 7, flipped; price it")
    );
}

#[test]
fn numbers_are_their_own_costs() {
    let texts = [
        "11637\n13813",
        "2 5\n11637\n13813",
        "  11637 \n\n  13813",
        "[\"11637\", \"13813\"]",
        "1 1 6 3 7\n1 3 8 1 3",
        "[[1,1,6,3,7],[1,3,8,1,3]]",
    ];
    assert_all_read(costs, &texts, "1 1 6 3 7/1 3 8 1 3");
    for (text, expected) in [
        ("1.5,inf,\n,nan,20", "1.5 inf NaN/NaN NaN 20"),
        ("3\n111\n101\n999", "1 1 1/1 0 1/9 9 9"),
        ("Risk levels\n98765\n11111", "9 8 7 6 5/1 1 1 1 1!"),
        ("10\n20", "1 0/2 0!"),
        ("10,\n20,", "10/20"),
        ("[[10],[20]]", "10/20"),
        ("[10,20]", "10 20"),
        ("1\n2.5", "1/2.5"),
        (",a,b\n0,5,6\n1,7,8", "5 6/7 8!"),
        ("ncols 1\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n10\n20", "10/20"),
        (".#\n..", "walls 01/00"),
        ("###\n# #", "walls 111/101"),
        ("type octile\nheight 1\nwidth 2\nmap\n.T", "walls 01"),
    ] {
        assert_eq!(costs(text.into()), expected, "{text}");
        assert_eq!(show(gridway_io::parse_costs(text, &WallOptions::default(), machine())), expected);
    }
    assert_eq!(costs("P1 2 1 0 1".into()), "walls 01");
    assert!(costs("1111101111\n".repeat(9000).into()).starts_with("1 1 1 1 1 0 1 1 1 1/"));
    assert_eq!(show(gridway_io::parse_costs("017", &pricing(&[Value(7.0)]), machine())), "0 1 7!");
}

#[test]
fn rows_of_digits_with_a_slip_are_never_a_column() {
    for text in
        ["11637\n1381", "5\n11637\n13813", "1.637\n13813", "11637\n1e813", "S1111\n1111E", "11637\n1 3 8 1 3"]
    {
        assert_error(&costs(text.into()), "line ");
    }
    assert_error(&costs("3 5\n11637\n13813".into()), "cut short");
}

#[test]
fn a_maps_unknown_space_has_a_default() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.pgm"), "P2 4 1 255 254 205 128 0").unwrap();
    let map = |free: f64, options: &WallOptions| {
        let path = folder.path().join("map.yaml");
        std::fs::write(&path, format!("image: map.pgm\nfree_thresh: {free}\noccupied_thresh: 0.65")).unwrap();
        outcome(read(&Input::Path(path), options).and_then(show_priced))
    };
    let careful = WallOptions { default_unknown: Some(Terrain::Solid), ..WallOptions::default() };
    assert_eq!(map(0.196, &careful), "0221");
    assert!(map(0.25, &careful).starts_with("0221 note: grey 205 was read as unknown"));
    assert_eq!(map(0.25, &WallOptions { unknown: Some(Terrain::Open), ..careful.clone() }), "0001");
    assert_eq!(map(0.25, &WallOptions { priced: vec![Value(205.0)], ..careful.clone() }), "0a21");
    assert!(map(0.25, &pricing(&[Value(254.0)])).starts_with("a011 note: the map's free_thresh"));
    assert_eq!([walls_with("P2 2 1 255 205 0", &careful), walls_with("01", &careful)], ["01", "01"]);
}
