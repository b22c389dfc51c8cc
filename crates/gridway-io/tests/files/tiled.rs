//! Tiled maps.

use std::io::Write;

use base64::Engine;
use gridway_core::walls::Legend;
use gridway_io::{Input, Priced, ReadOptions, WallOptions};

use crate::support::{
    arrows, assert_all_read, assert_error, gzip, input, machine, outcome, show_priced, walls,
};

/// Tile 1 is true of `solid`, 2 and 3 are false of it, and 4 has it with no value.
const TILES: &str = r#"<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="1"><properties><property name="solid" value="false"/><property name="wet" value="1"/></properties></tile>
    <tile id="2"><properties><property name="solid" type="float" value="0.0"/></properties></tile>
    <tile id="3"><properties><property name="solid" value=""/></properties></tile>"#;

fn tmx(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"3\" height=\"2\">\n{body}\n</map>"
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{tiles}</data></layer>"#)
}

fn tmj(layer: &str, tilesets: &str) -> String {
    format!(
        r#"{{"height":2, "layers":[{{"type":"tilelayer","name":"a","width":3,"height":2,{layer}}}],
        "orientation":"isometric", "tilesets":[{tilesets}], "width":3}}"#
    )
}

fn packed(compression: &str, bytes: &[u8]) -> [String; 2] {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n </data>");
    let keys =
        format!(r#""encoding":"base64","compression":"{compression}","data":"{}""#, text.replace('/', "\\/"));
    [tmx(&format!(r#"<layer name="a" width="3" height="2">{data}</layer>"#)), tmj(&keys, "")]
}

fn options(layer: Option<&str>, property: Option<&str>) -> WallOptions {
    WallOptions {
        layer: layer.map(Into::into),
        wall_property: property.map(Into::into),
        ..WallOptions::default()
    }
}

fn naming(wall: &[f64], open: &[f64], solid: &[f64]) -> WallOptions {
    WallOptions {
        legend: Legend { wall: wall.into(), open: open.into(), solid: solid.into() },
        ..WallOptions::default()
    }
}

fn read_from(input: &Input, options: &WallOptions) -> String {
    outcome(gridway_io::read_walls(input, options, ReadOptions::default(), machine()).and_then(show_priced))
}

fn read(text: &str, options: &WallOptions) -> String {
    read_from(&input(text), options)
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let tiles = [0, 7, 0x8000_0007, 0xf000_0007, 8, 0x1000_0007u32];
    let bytes = tiles.map(u32::to_le_bytes).concat();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&*bytes, ruzstd::encoding::CompressionLevel::Fastest);
    let numbers = tiles.map(|tile| tile.to_string()).join(",\n");
    let elements = tiles.map(|tile| format!("<tile gid=\"{tile}\"/>\n")).concat().replace(" gid=\"0\"", "");
    let mut texts = vec![
        tmx(&layer("a", &numbers)),
        tmx(&layer("a", &tiles.map(|tile| (tile as i32).to_string()).join(",<!-- a -->"))),
        tmx(&layer("a", &elements).replace(" encoding=\"csv\"", "")),
        tmx(&layer("a", &numbers)).replace("?>", "?><!DOCTYPE map SYSTEM \"map.dtd\"><!-- <a> -->"),
        tmx(&layer("a", &numbers)).replace("<?xml version=\"1.0\"?>", ""),
        tmj(&format!("\"data\":[{numbers}]"), r#"{"firstgid":1,"image":"a.png","resolution":2}"#),
    ];
    let packings =
        [("", bytes.clone()), ("zlib", zlib.finish().unwrap()), ("gzip", gzip(&bytes)), ("zstd", zstd)];
    texts.extend(packings.iter().flat_map(|(name, bytes)| packed(name, bytes)));
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    assert_all_read(walls, &texts, "011/111");
    assert_all_read(|bytes| read_from(&input(bytes), &naming(&[7.0], &[], &[])), &texts, "011/101");
}

#[test]
fn values_are_the_numbers_that_the_map_stores() {
    let map = tmx(&layer("a", "0,1,2,3,2,1"));
    assert_eq!(read(&map, &naming(&[], &[0.0, 2.0], &[])), "010/101");
    assert_eq!(read(&map, &naming(&[], &[], &[2.0])), "012/121");
    assert_eq!(read(&map, &naming(&[0.0], &[1.0], &[])), "101/110");
    assert!(read(&map, &naming(&[], &[2.0], &[])).ends_with("are walls; to open them, use --open 0,2"));
    assert!(read(&map, &naming(&[9.0], &[], &[])).starts_with("000/000 note: tile 9 was named"));
    assert_error(&read(&map, &naming(&[], &[-1.0], &[])), "-1 names no tile");
    let priced = vec![Priced::Value(2.0), Priced::Value(0.0)];
    assert_eq!(read(&map, &WallOptions { priced, ..WallOptions::default() }), "b1a/1a1");
}

#[test]
fn a_layer_is_never_guessed() {
    let group = |name, layers: String| format!("<group name=\"{name}\">{layers}</group>");
    let map = tmx(&[
        layer("Floor tiles", "1,0,0,0,0,0"),
        group("Up", layer("Walls", "0,1,0,0,0,0") + &layer("Roof", "0,0,1,0,0,0")),
        group("Down", layer("Walls", "0,0,0,1,0,0")).replace("<group", "<group offsetx=\"8\""),
        r#"<objectgroup name="Doors"/><imagelayer name="Sky"/>"#.to_owned(),
    ]
    .concat());
    let pick = |name| read(&map, &options(Some(name), None));
    assert_error(&walls(&map), "4 tile layers: 'Floor tiles', 'Up/Walls', 'Up/Roof', 'Down/Walls'");
    assert_eq!(["Floor tiles", "Up/Walls", "Roof"].map(pick), ["100/000", "010/000", "001/000"]);
    assert!(pick("Down/Walls").starts_with("000/100 note: the layer 'Down/Walls' is drawn at an offset"));
    for (name, part) in [
        ("Walls", "any of the layers 'Up/Walls', 'Down/Walls'"),
        ("Doors", "an object layer"),
        ("Sky", "an image layer"),
        ("Up", "a group"),
        ("roof", "no layer of the map; pick one of the tile layers: 'Floor tiles'"),
    ] {
        assert_error(&pick(name), part);
    }
}

#[test]
fn a_property_makes_walls_in_any_layer() {
    let tilesets =
        format!(r#"<tileset firstgid="1">{TILES}</tileset><tileset firstgid="11">{TILES}</tileset>"#);
    let map = tmx(&(tilesets + &layer("a", "1,2,3,0,2,0") + &layer("b", "2,0,2147483659,14,3,0")));
    let solid = options(None, Some("solid"));
    assert_eq!(read(&map, &solid), "101/100");
    assert_eq!(read(&map, &options(Some("a"), Some("solid"))), "100/000");
    assert_eq!(
        read(&map, &WallOptions { legend: naming(&[], &[1.0], &[0.0]).legend, ..solid.clone() }),
        "001/102"
    );
    let priced = vec![Priced::Value(2.0), Priced::Value(3.0)];
    assert_eq!(read(&map, &WallOptions { priced, ..solid.clone() }), "1a1/1b0");
    assert_error(&read(&map, &options(None, Some("Solid"))), "choose one of 'solid', 'wet'");
    assert!(
        read(&map.replace(">1,2,", ">2,2,"), &options(Some("a"), Some("solid"))).contains("makes no wall")
    );

    let new = r#"{"firstgid":1,"tiles":[{"id":0,"properties":[{"name":"solid","value":true}]},
        {"id":1,"properties":[{"name":"solid","value":0}]},{"id":3,"properties":[{"name":"solid","value":1}]}]}"#;
    let old = r#"{"firstgid":3,"tiles":{},"tileproperties":{"0":{"solid":"yes"},"1":{"solid":"false"}}}"#;
    assert_eq!(read(&tmj("\"data\":[1,2,3,4,0,0]", &format!("{new},{old}")), &solid), "101/000");
}

#[test]
fn tilesets_beside_a_map_are_opened_only_for_a_property() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let tilesets = r#"<tileset firstgid="1" source="a.tsx"/><tileset firstgid="5" source="../art/b.tsj"/>"#;
    write("map.tmx", &tmx(&(tilesets.to_owned() + &layer("a", "1,2,5,6,0,0"))));
    let map = Input::Path(folder.path().join("map.tmx"));
    let solid = options(None, Some("solid"));
    assert_eq!(read_from(&map, &WallOptions::default()), "111/100");
    assert_error(&read_from(&map, &solid), "tileset, 'a.tsx', is not there");
    write("a.tsx", &format!("<tileset name=\"a\">{TILES}</tileset>"));
    write("b.tsj", "{\"tilewidth\":");
    assert_error(&read_from(&map, &solid), "b.tsj: the JSON");
    write("b.tsj", r#"{"tilewidth":8,"tiles":[{"id":1,"properties":[{"name":"solid","value":true}]}]}"#);
    assert!(read_from(&map, &solid).starts_with("100/100 note: the map's tileset is not where it says"));
    let file = gridway_io::read_walls(&map, &WallOptions::default(), ReadOptions::default(), machine());
    for path in <[_; 2]>::try_from(file.unwrap().named_files).unwrap() {
        assert_error(&read_from(&Input::Path(path), &WallOptions::default()), "a Tiled tileset");
    }
}

#[test]
fn an_infinite_map_spans_the_chunks_of_all_layers() {
    let xml = |x: i64, y: i64| {
        let chunks = format!(
            r#"<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="{x}" y="{y}" width="1" height="2">0,1</chunk>"#
        );
        let other = layer("b", r#"<chunk x="1" y="0" width="1" height="1">1</chunk>"#);
        tmx(&(layer("a", &chunks) + &other + &layer("c", "\n"))).replace("<map", "<map infinite=\"1\"")
    };
    let note = " note: the map is infinite; its chunks span 3 rows of 4 columns, and cell (0, 0) is Tiled's x = -2, y = -1";
    for (name, cells) in [("a", "1000/0000/0010"), ("b", "0000/0001/0000"), ("c", "0000/0000/0000")] {
        assert_eq!(read(&xml(0, 0), &options(Some(name), None)), format!("{cells}{note}"));
    }
    let chunks = r#""chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[1,0]},{"x":1,"y":0,"width":1,"height":2,"data":[0,1]}]"#;
    assert_eq!(
        walls(tmj(chunks, "").replacen('{', "{\"infinite\":true,", 1)),
        format!("1000/0000/0001{note}")
    );
    for far in [60_000, i32::MAX.into()] {
        assert_error(&read(&xml(far, far), &options(Some("a"), None)), "--max-cells");
    }
}

#[test]
fn what_is_no_square_grid_of_tiles_is_refused() {
    let map = tmx(&layer("a", "0,1,0,0,1,0"));
    let sized = |side: &str| map.replace("\"3\"", side).replace("\"2\"", side);
    for (text, part) in [
        (map.replace("orthogonal", "hexagonal"), "a hexagonal Tiled map is not supported"),
        (map.replace("orthogonal", "staggered"), "a staggered Tiled map"),
        (map.replace("orthogonal", "round"), "orientation 'round'"),
        (tmx("<objectgroup name=\"a\"/>"), "no tile layer"),
        (tmx(&layer("a", "0,1,0,0,1")), "but holds 5"),
        (tmx(&layer("a", "0,1,0,0,1,0,0")), "but holds more"),
        (tmx(&layer("a", "0,1,,0,1,0")), "no tile's number"),
        (tmx(&layer("a", "0,1,-1,0,1,0")), "'-1', which is no tile's number"),
        (map.replacen("width=\"3\"", "width=\"4\"", 1), "does not have the map's 2 rows of 4"),
        (map.replacen("width=\"3\"", "width=\"x\"", 1), "line 2: the width of <map> is 'x'"),
        (map.replace("csv", "hex"), "unknown encoding 'hex'"),
        (sized("\"70000\""), "but holds 6"),
        (sized("\"4000000000\""), "more than the limit"),
        (packed("gzip", &gzip(&vec![0; 1 << 24]))[0].clone(), "but holds more"),
        (packed("gzip", &gzip(&[0; 24])[..18])[1].clone(), "corrupt or cut short"),
        (packed("", &[0; 25])[0].clone(), "within a tile"),
        (packed("lz4", &[0; 24])[0].clone(), "unknown compression"),
        (tmx(&"<group name='/>'><!-- </a> -->".repeat(100_000)), "nested more than"),
        ("{\"layers\":[".repeat(100_000), "recursion limit"),
        (map.replace("?>", "?><!DOCTYPE map [<!ENTITY a 'b'>]>"), "entities"),
        ("<?xml version=\"1.0\"?><svg><map /></svg>".to_owned(), "XML other than a Tiled map"),
    ] {
        assert_error(&walls(text), part);
    }
    for text in [&map, &tmj("\"data\":[0,1,0,0,1,0]", "")] {
        (0..text.len()).for_each(|len| assert_error(&walls(&text[..len]), ""));
    }
    assert_error(&arrows(&map), "a Tiled map, which holds walls");
    assert_eq!(arrows("<v\n^>"), "LD/UR");
    assert_error(&read("01", &options(Some("a"), None)), "--layer is for the files of Tiled maps");
    assert_error(&read("P1 1 1 0", &options(None, Some("a"))), "--wall-property is for");
    assert_error(
        &read(&map, &WallOptions { threshold: Some(9.0), ..WallOptions::default() }),
        "--threshold is for",
    );
}
