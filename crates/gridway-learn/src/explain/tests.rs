//! What a story shows must be what the algorithm did.

use gridway_core::classic::{BreachAlgorithm, EscapeAlgorithm};
use gridway_core::walls::Query;
use gridway_core::window::View;
use gridway_core::{Grid, Machine};

use super::story::{Frame, Label, Look, Ring, Tone};
use super::*;
use crate::generate::Random;
use crate::{Locale, PROBLEMS};

/// Codes of the engine, with stops, voids, diagonals and solid cells.
struct Codes(Grid<u8>);

impl GridReader for Codes {
    fn arrows(&self) -> Result<ArrowGrid> {
        Ok(ArrowGrid::from_codes(self.0.clone())?)
    }

    fn walls(&self) -> Result<(WallGrid, (Cell, Cell))> {
        let shape: Shape = self.0.shape().into();
        let values: Vec<u8> = self.0.as_slice().iter().map(|code| code % 7 / 3).collect();
        let grid = WallGrid::from_source(&View { shape, values: &values }, Machine::current()?)?;
        Ok((grid, (Cell::default(), shape.cell(values.len() - 1))))
    }
}

fn tell(name: &str, grid: Option<&dyn GridReader>) -> Result<Story> {
    Lesson::find(name).unwrap().story(grid)
}

fn last(story: &Story) -> &Frame {
    story.frames.last().unwrap()
}

fn sentence(frame: &Frame) -> &str {
    frame.sentence.get(Locale::English)
}

fn toned(frame: &Frame, tone: Tone) -> u64 {
    frame.panels[0].looks.iter().filter(|look| look.tone == tone).count() as u64
}

fn focus(frame: &Frame) -> Option<(Cell, Look)> {
    let panel = &frame.panels[0];
    let index = panel.looks.iter().position(|look| look.ring == Some(Ring::Focus))?;
    Some((panel.shape.cell(index), panel.looks[index]))
}

/// Each lesson of each problem, on some boards, with the board and its answer.
fn each_story(mut check: impl FnMut(&Problem, &Lesson, &Story, &[i64])) {
    let mut random = Random::new(6);
    for problem in PROBLEMS {
        for _ in 0..30 {
            let case = [problem.generator().any_board(6, &mut random)];
            let answer = problem.question.answer(&case[0]).unwrap();
            for lesson in Lesson::answering(problem.question) {
                check(
                    problem,
                    lesson,
                    &problem.story(&problem.format.write(&case), lesson).unwrap().0,
                    &answer,
                );
            }
        }
    }
}

#[test]
fn the_last_frame_shows_the_right_answer_on_any_grid() {
    let mut random = Random::new(3);
    for _ in 0..200 {
        let (rows, cols) = (random.between(1, 5), random.between(1, 5));
        let grid = Codes(Grid::from_fn(rows, cols, |_| random.below(10) as u8).unwrap());
        let (walls, _) = grid.walls().unwrap();
        for lesson in &LESSONS {
            let story = lesson.story(Some(&grid)).unwrap();
            let end = last(&story);
            if let Some(algorithm) = EscapeAlgorithm::from_name(lesson.name) {
                let escaping = algorithm.run(&grid.arrows().unwrap()).unwrap();
                assert_eq!((end.counts[0].1, toned(end, Tone::Escapes)), (escaping, escaping), "{story:?}");
            } else if let Some(algorithm) = BreachAlgorithm::from_name(lesson.name) {
                let fewest = algorithm.run(&walls, &Query::corners(walls.shape())).unwrap();
                assert_eq!((toned(end, Tone::Way) > 0).then(|| toned(end, Tone::Paid)), fewest, "{story:?}");
            }
        }
    }
}

#[test]
fn the_steps_of_a_problem_come_to_the_judges_answer() {
    each_story(|problem, lesson, story, answer| {
        let end = last(story);
        let written = write_answers(&[answer.to_vec()]);
        assert!(sentence(end).ends_with(&format!("answer is {}.", written.trim())), "{}", sentence(end));
        if !lesson.method.is_trap() && problem.question != Question::LastCell {
            assert_eq!(
                end.counts[0].1 as i64 + problem.question.extra(),
                answer[answer.len() - 1],
                "{story:?}"
            );
        }
    });
}

#[test]
fn a_trap_that_goes_wrong_has_one_mistake_and_ends_beside_the_right_answer() {
    let mut sprung = 0;
    each_story(|_, lesson, story, _| {
        let mistakes = story
            .frames
            .iter()
            .enumerate()
            .filter(|(_, frame)| sentence(frame).contains("Here is the mistake"));
        assert_eq!(mistakes.map(|(step, _)| step).collect::<Vec<_>>(), Vec::from_iter(story.mistake));
        assert_eq!(last(story).panels.len(), 1 + usize::from(story.mistake.is_some()), "{story:?}");
        if let Some(step) = story.mistake {
            assert!(lesson.method.is_trap());
            assert_eq!(focus(&story.frames[step]).unwrap().1.badge, Some('!'));
            sprung += 1;
        }
    });
    assert!(sprung > 30);
}

#[test]
fn every_step_lights_a_line_and_the_cost_is_that_of_its_sentence() {
    each_story(|problem, _, story, _| {
        for frame in &story.frames {
            assert!(frame.line.is_some(), "{}", sentence(frame));
            if let Some((_, look)) = focus(frame).filter(|_| problem.question.is_search()) {
                let cost = frame.counts[0].1;
                assert_eq!(look.label, Some(Label::Cost(cost as u16)));
                let words = sentence(frame).split_once(')').unwrap().1;
                assert!(words.contains(&format!(" {cost}")) || words.contains("costs nothing"), "{words}");
            }
        }
    });
}

#[test]
fn a_search_always_takes_the_cell_shown_first() {
    each_story(|problem, _, story, _| {
        for pair in story
            .frames
            .windows(2)
            .filter(|pair| problem.question.is_search() && sentence(&pair[1]).starts_with("Take"))
        {
            let first = pair[0].lists[0].items[0].0.get(Locale::English);
            assert!(first.starts_with(&focus(&pair[1]).unwrap().0.to_string()), "{story:?}");
        }
    });
}

#[test]
fn dfs_marks_one_cell_at_each_step_as_its_stack_unwinds() {
    let story = tell("dfs", None).unwrap();
    let marks = |frame: &Frame| frame.panels[0].looks.iter().map(|look| look.label).collect::<Vec<_>>();
    assert_eq!(marks(&story.frames[0]), [Some(Label::Number(0)); 12]);
    for pair in story.frames.windows(2) {
        assert!(marks(&pair[0]).iter().zip(marks(&pair[1])).filter(|(old, new)| *old != new).count() <= 1);
        assert_eq!(pair[1].lists[0].items.len() as u64, toned(&pair[1], Tone::Way));
    }
    assert_eq!(
        marks(last(&story)),
        [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1].map(|mark| Some(Label::Number(mark)))
    );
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
        let story = tell(name, None).unwrap();
        assert!(story.frames.iter().any(|frame| sentence(frame).contains(point)), "{story:?}");
    }
    let moves = |name| last(&tell(name, None).unwrap()).counts[1].1;
    assert_eq!((moves("simulate"), moves("dfs"), moves("bfs")), (53, 12, 9));
    for problem in PROBLEMS {
        for lesson in Lesson::answering(problem.question) {
            assert_eq!(problem.example_story(lesson).unwrap().mistake.is_some(), lesson.method.is_trap());
        }
    }
}

#[test]
fn a_gif_has_a_frame_for_each_step_whatever_the_shape() {
    for (rows, cols) in [(1, 1), (1, MOST_SIDE), (MOST_SIDE, 1), (2, MOST_SIDE), (3, 4)] {
        let grid = Codes(Grid::from_fn(rows, cols, |cell| (cell.row * 4 + cell.col) as u8 % 6).unwrap());
        for (name, locale) in
            [("union-find", Locale::Korean), ("deque", Locale::English), ("shared-visited", Locale::Korean)]
        {
            let story = tell(name, Some(&grid)).unwrap();
            let bytes = story.gif(locale).unwrap();
            let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
            assert_eq!(frames.count(), story.frames.len());
        }
    }
}

#[test]
fn a_grid_too_large_to_follow_is_refused_with_the_limit() {
    let refusal = |error: Error| error.render(Locale::English);
    let flat = |rows, cols| Codes(Grid::from_fn(rows, cols, |_| 0).unwrap());
    assert!(tell("dfs", Some(&flat(MOST_SIDE, MOST_SIDE))).is_ok());
    for (name, grid) in [("dfs", flat(MOST_SIDE + 1, 1)), ("deque", flat(1, MOST_SIDE + 1))] {
        assert!(refusal(tell(name, Some(&grid)).unwrap_err()).contains("limit is 24 rows"));
    }
    let snake = |cell: Cell| if cell.col == [19, 0][cell.row % 2] { 2 } else { [0, 4][cell.row % 2] };
    let error = tell("simulate", Some(&Codes(Grid::from_fn(20, 20, snake).unwrap()))).unwrap_err();
    assert!(refusal(error).contains("limit is 10000"));
    let story = tell("simulate", Some(&flat(20, 20))).unwrap();
    assert!(refusal(story.gif(Locale::English).unwrap_err()).contains("limit for a GIF is 2500"));
}
