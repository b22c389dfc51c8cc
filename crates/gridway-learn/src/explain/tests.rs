//! What a story shows must be what the algorithm did.

use gridway_core::window::View;
use gridway_core::{Grid, Machine};

use super::story::{Frame, Tone};
use super::*;
use crate::generate::Random;

/// Codes of the engine, with stops, voids, diagonals and solid cells.
struct Codes(Grid<u8>);

impl GridReader for Codes {
    fn arrows(&self) -> Result<ArrowGrid> {
        ArrowGrid::from_codes(self.0.clone())
    }

    fn walls(&self) -> Result<WallGrid> {
        let values: Vec<u8> = self.0.as_slice().iter().map(|code| code % 7 / 3).collect();
        WallGrid::from_source(&View { shape: self.0.shape().into(), values: &values }, Machine::current()?)
    }
}

fn tell(name: &str, grid: Option<&dyn GridReader>, locale: Locale) -> Result<Story> {
    LESSONS.iter().find(|lesson| lesson.name == name).unwrap().story(grid, locale)
}

fn last(story: &Story) -> &Frame {
    story.frames.last().unwrap()
}

fn toned(frame: &Frame, tone: Tone) -> u64 {
    frame.looks.iter().filter(|look| look.tone == tone).count() as u64
}

#[test]
fn the_last_frame_shows_the_right_answer_on_any_grid() {
    let mut random = Random::new(3);
    for round in 0..200 {
        let (rows, cols) = (random.between(1, 5), random.between(1, 5));
        let grid = Codes(Grid::from_fn(rows, cols, |_| random.below(10) as u8).unwrap());
        let arrows = grid.arrows().unwrap();
        let walls = grid.walls().unwrap();
        for lesson in &LESSONS {
            let story = tell(lesson.name, Some(&grid), Locale::ALL[round % 2]).unwrap();
            let end = last(&story);
            let count = last(&story).counts[0].1;
            match lesson.method {
                Method::Arrows(ArrowMethod::Classic(algorithm)) => {
                    let escaping = algorithm.run(&arrows).unwrap();
                    assert_eq!((count, toned(end, Tone::Escapes)), (escaping, escaping), "{}", story.text());
                }
                Method::Walls(WallMethod::Classic(algorithm)) => {
                    let fewest = algorithm.run(&walls, &Query::corners(walls.shape())).unwrap();
                    assert_eq!((toned(end, Tone::Way) > 0).then_some(count), fewest, "{}", story.text());
                }
                Method::Arrows(ArrowMethod::SharedVisited) => {
                    assert_eq!(count, SharedVisited::default().count(&arrows, &mut ()));
                }
                _ => assert!(story.frames.len() >= 2),
            }
        }
    }
}

#[test]
fn a_search_always_takes_the_cell_shown_first() {
    let mut random = Random::new(4);
    let grid = Codes(Grid::from_fn(7, 7, |_| random.below(6) as u8).unwrap());
    for name in ["deque", "dijkstra", "plain-queue"] {
        let story = tell(name, Some(&grid), Locale::English).unwrap();
        let takes: Vec<_> =
            story.frames.windows(2).filter(|pair| pair[1].sentence.starts_with("Take")).collect();
        assert!(takes.len() > 12);
        for pair in takes {
            assert!(pair[0].lists[0].1[0].starts_with(&pair[1].focus.unwrap().to_string()), "{name}");
        }
    }
}

#[test]
fn each_example_makes_its_point() {
    let points = [
        ("simulate", "simulate makes 53 moves, and dfs makes 12"),
        ("dfs", "known to escape"),
        ("bfs", "that is a loop"),
        ("reverse-bfs", "never reached cannot escape"),
        ("union-find", "closes a loop"),
        ("deque", "goes to the front"),
        ("dijkstra", "from the heap"),
        ("unguarded", "for ever"),
        ("shared-visited", "It answers 6, which is wrong: the right answer is 7"),
        ("plain-queue", "It answers 1, which is wrong: the right answer is 0"),
    ];
    for (name, point) in points {
        let story = tell(name, None, Locale::English).unwrap();
        assert!(story.frames.iter().any(|frame| frame.sentence.contains(point)), "{}", story.text());
    }
    let moves = |name| last(&tell(name, None, Locale::English).unwrap()).counts[1].1;
    assert_eq!((moves("simulate"), moves("dfs"), moves("bfs")), (53, 12, 9));
}

#[test]
fn a_gif_has_a_frame_for_each_step_whatever_the_shape() {
    for (rows, cols) in [(1, 1), (1, MOST_SIDE), (MOST_SIDE, 1), (3, 4)] {
        let grid = Codes(Grid::from_fn(rows, cols, |cell| (cell.row + cell.col) as u8 % 6).unwrap());
        for (name, locale) in [("union-find", Locale::Korean), ("deque", Locale::English)] {
            let story = tell(name, Some(&grid), locale).unwrap();
            let bytes = story.gif().unwrap();
            let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
            assert_eq!(frames.count(), story.frames.len());
        }
    }
}

#[test]
fn a_grid_too_large_to_follow_is_refused_with_the_limit() {
    let flat = |rows, cols| Codes(Grid::from_fn(rows, cols, |_| 0).unwrap());
    assert!(tell("dfs", Some(&flat(MOST_SIDE, MOST_SIDE)), Locale::English).is_ok());
    for (name, grid) in [("dfs", flat(MOST_SIDE + 1, 1)), ("deque", flat(1, MOST_SIDE + 1))] {
        assert!(
            tell(name, Some(&grid), Locale::English).unwrap_err().to_string().contains("limit is 24 rows")
        );
    }
    let snake =
        |cell: gridway_core::Cell| if cell.col == [19, 0][cell.row % 2] { 2 } else { [0, 4][cell.row % 2] };
    let error =
        tell("simulate", Some(&Codes(Grid::from_fn(20, 20, snake).unwrap())), Locale::English).unwrap_err();
    assert!(error.to_string().contains("limit is 10000"));
    let story = tell("simulate", Some(&flat(20, 20)), Locale::English).unwrap();
    assert!(story.gif().unwrap_err().to_string().contains("limit for a GIF is 2500"));
}
