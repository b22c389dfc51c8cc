//! What users must be able to see, checked on the finished PNG, SVG and text.

use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::walls::{Terrain, WallGrid};
use gridway_core::window::View;
use gridway_core::{Cell, Grid, Machine};
use gridway_picture::Picture;

const LOOP: [u8; 3] = [0xb8, 0x3c, 0x00];
const RIVER: [u8; 3] = [0x14, 0x56, 0x9e];
const ROUTE: [u8; 3] = [0x00, 0x60, 0xb0];
const BROKEN: [u8; 3] = [0xf5, 0x93, 0x00];

fn machine() -> Machine {
    Machine::current().unwrap()
}

fn arrows(rows: usize, cols: usize, arrow: impl Fn(Cell) -> Arrow) -> ArrowGrid {
    ArrowGrid::from_codes(Grid::from_fn(rows, cols, |cell| arrow(cell) as u8).unwrap()).unwrap()
}

fn letters(rows: &[&str]) -> ArrowGrid {
    arrows(rows.len(), rows[0].len(), |cell| match rows[cell.row].as_bytes()[cell.col] {
        b'R' => Arrow::East,
        b'D' => Arrow::South,
        b'L' => Arrow::West,
        b'U' => Arrow::North,
        b'o' => Arrow::Stop,
        _ => Arrow::Void,
    })
}

fn walls(rows: usize, cols: usize, terrain: impl Fn(Cell) -> Terrain) -> WallGrid {
    let codes = Grid::from_fn(rows, cols, |cell| terrain(cell) as u8).unwrap();
    WallGrid::from_source(&View::from(&codes), machine()).unwrap()
}

fn pixels(picture: &Picture) -> Grid<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(picture.png())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    Grid::from_vec(frame.height as usize, frame.width as usize, bytes.as_chunks().0.to_vec()).unwrap()
}

/// How many pixels have a colour, above the caption and the legend.
fn on_map(picture: &Picture, colour: [u8; 3]) -> usize {
    let pixels = pixels(picture);
    pixels.rows().rev().skip(70).flatten().filter(|&&pixel| pixel == colour).count()
}

fn without_escapes(line: &str) -> String {
    line.split('\x1b')
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { part.split_once('m').unwrap().1 })
        .collect()
}

#[test]
fn a_small_grid_shows_each_arrow_and_its_fate() {
    let picture = Picture::escape(&letters(&["RRLD", "Ro.D"]), machine()).unwrap();
    let expected = "\
→x→@←@↓.
→:○:  ↓.
2 x 4: 2 escaping, 2 stopping, 3 trapped by 1 loop
. escapes   : stops   x trapped   blank: void   @ loop
";
    assert_eq!(picture.terminal(80, false), expected);
    let svg = picture.svg();
    assert_eq!((svg.matches("<polyline").count(), svg.matches("<circle").count()), (6, 1));
    for label in ["escapes", "stops", "trapped", "void", "loop"] {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }
}

#[test]
fn a_route_shows_its_way_and_the_walls_it_breaks() {
    let terrains = [[0, 1, 2, 0], [0, 1, 0, 1]];
    let grid = walls(2, 4, |cell| gridway_core::walls::TERRAINS[terrains[cell.row][cell.col]]);
    let cells = [(0, 0), (1, 0), (1, 1), (1, 2), (1, 3)].map(Cell::from);
    let expected = "\
S ##██.
→*→!→*G!
2 x 4: 2 walls broken in 4 moves
. open   # wall   █ solid   * route   ! broken wall   S start   G goal
";
    assert_eq!(Picture::route(&grid, &cells, &[cells[2], cells[4]]).unwrap().terminal(80, false), expected);
    let bare = Picture::breach(&grid, None).unwrap().terminal(80, false);
    assert_eq!(bare, ". ##██.\n. ##. ##\n2 x 4: 3 walls\n. open   # wall   █ solid\n");
}

#[test]
fn a_repair_shows_the_new_arrows() {
    let turns = [(Cell { row: 0, col: 2 }, Arrow::North)];
    let picture = Picture::repair(&letters(&["RRLR", "RLRR"]), &turns, machine()).unwrap();
    let expected = "\
→+→+↑!→.
→x←x→.→.
2 x 4: 1 arrow turned, 3 cells freed
. was not trapped   + freed   x trapped   ! turned
";
    assert_eq!(picture.terminal(80, false), expected);
}

#[test]
fn a_river_and_one_small_loop_survive_scaling_down() {
    let grid = arrows(2500, 2500, |Cell { row, col }| match (row, col) {
        (701, 1) => Arrow::West,
        (_, ..1250) => Arrow::East,
        (_, 1250) => Arrow::South,
        _ => Arrow::West,
    });
    let picture = Picture::escape(&grid, machine()).unwrap();
    assert!(on_map(&picture, LOOP) > 20);
    assert!(on_map(&picture, RIVER) > 800);
    let text = picture.terminal(60, false);
    let map: Vec<_> = text.lines().take_while(|line| !line.starts_with("2500")).collect();
    assert_eq!(map.concat().matches('@').count(), 1);
    assert!(map.iter().all(|line| line.contains('~')));
}

#[test]
fn a_thin_route_and_one_broken_wall_survive_scaling_down() {
    let grid = walls(2500, 2500, |cell| if cell.col == 777 { Terrain::Wall } else { Terrain::Open });
    let cells: Vec<_> = (0..2500).map(|col| Cell { row: 1001, col }).collect();
    let picture = Picture::route(&grid, &cells, &cells[777..778]).unwrap();
    assert!(on_map(&picture, ROUTE) > 800);
    assert!(on_map(&picture, BROKEN) > 20);
    let line = format!("S{}!{}G", "*".repeat(14), "*".repeat(33));
    assert!(picture.terminal(50, false).lines().any(|drawn| drawn == line));
}

#[test]
fn the_route_shows_on_a_grid_of_one_row() {
    let cells: Vec<_> = (0..1_000_000).map(|col| Cell { row: 0, col }).collect();
    let picture = Picture::route(&walls(1, cells.len(), |_| Terrain::Open), &cells, &[]).unwrap();
    assert!((2000..5000).contains(&on_map(&picture, ROUTE)));
}

#[test]
fn broken_walls_show_however_many_they_are() {
    for (rows, cols) in [(1, 1_000_000), (1_000_000, 1), (2, 5000), (1, 600)] {
        let along = |at| if rows > cols { Cell { row: at, col: 0 } } else { Cell { row: 0, col: at } };
        let cells: Vec<_> = (0..rows.max(cols)).map(along).collect();
        let picture = Picture::route(&walls(rows, cols, |_| Terrain::Wall), &cells, &cells[1..]).unwrap();
        // At least two pixels wide and 1,000 long, less the pins.
        assert!(on_map(&picture, BROKEN) > 1900, "{rows} x {cols}");
        assert_eq!(on_map(&picture, ROUTE), 0, "{rows} x {cols}");
    }
    let rows = (1..=20).map(|turn| turn * 50);
    let cells: Vec<_> = rows.flat_map(|row| (0..1200).map(move |col| Cell { row, col })).collect();
    let picture = Picture::route(&walls(1200, 1200, |_| Terrain::Wall), &cells, &cells[1..]).unwrap();
    assert!(on_map(&picture, BROKEN) > 2 * cells.len());
}

#[test]
fn loops_show_all_along_a_grid_of_one_row() {
    let grid = arrows(1, 120_000, |cell| if cell.col % 100 == 99 { Arrow::West } else { Arrow::East });
    assert!(on_map(&Picture::escape(&grid, machine()).unwrap(), LOOP) > 2000);
}

#[test]
fn every_shape_fits_every_form() {
    let shapes =
        [(1, 1), (1, 2_000_000), (2_000_000, 1), (3, 1201), (85, 2), (86, 86), (101, 7), (40, 41), (9, 9000)];
    for (rows, cols) in shapes {
        let flow = arrows(rows, cols, |cell| if cell.col % 7 == 6 { Arrow::West } else { Arrow::East });
        let way: Vec<_> = (0..rows).map(|row| Cell { row, col: 0 }).collect();
        let pictures = [
            Picture::escape(&flow, machine()),
            Picture::escape(&arrows(rows, cols, |_| Arrow::Void), machine()),
            Picture::route(&walls(rows, cols, |_| Terrain::Wall), &way, &way[1..]),
        ];
        for picture in pictures.map(Result::unwrap) {
            let (height, width) = pixels(&picture).shape();
            assert!((48..1400).contains(&height) && (48..1400).contains(&width), "{rows} x {cols}");
            assert!(picture.svg().len() < 2 << 20);
            for (width, colour) in [(20, false), (41, true), (80, false), (80, true), (5000, true)] {
                let text = picture.terminal(width, colour);
                assert_eq!(text.contains('\x1b'), colour);
                assert!(text.lines().count() < 115, "{rows} x {cols}");
                assert!(text.lines().all(|line| without_escapes(line).chars().count() <= width), "{text}");
            }
        }
    }
}

#[test]
fn cells_outside_the_grid_are_refused() {
    let outside = Cell { row: 5, col: 0 };
    assert!(Picture::repair(&letters(&["RL"]), &[(outside, Arrow::North)], machine()).is_err());
    assert!(Picture::route(&walls(1, 2, |_| Terrain::Open), &[outside], &[]).is_err());
}
