//! Shows an algorithm step by step.
//!
//! The algorithm runs once and reports its events. `narrate` replays them into a [`Story`], a list of
//! frames, and `render` turns that into text, a GIF or a page.

mod draft;
mod key;
mod lessons;
mod listings;
mod narrate;
mod render;
mod story;
#[cfg(test)]
mod tests;

use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::WallGrid;
use gridway_core::{Cell, Shape};
pub use lessons::{LESSONS, Lesson};
pub use render::page;
pub use story::Story;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::judge::{Question, describe};
use crate::messages::{self, Phrase, Value};
use crate::problems::{Problem, write_answers};
use crate::say;
use draft::Draft;
use narrate::Ground;

/// The most rows, and the most columns, that a reader can follow.
pub const MOST_SIDE: usize = 24;
/// The most steps of one explanation.
pub const MOST_STEPS: usize = 10_000;

/// Reads the user's grid, as whichever kind the lesson needs.
pub trait GridReader {
    /// The grid as arrows.
    fn arrows(&self) -> Result<ArrowGrid>;
    /// The grid as walls, with its start and its goal.
    fn walls(&self) -> Result<(WallGrid, (Cell, Cell))>;
}

impl Lesson {
    /// Runs the algorithm on the user's grid, or else on the lesson's own.
    pub fn story(&self, grid: Option<&dyn GridReader>) -> Result<Story> {
        let question = self.own_question();
        let ground = match grid {
            None => Ground::of(
                question,
                Board::sketch(self.example, if question.is_search() { "01" } else { "RDLU" }),
            )?,
            Some(grid) if question.is_search() => {
                grid.walls().map(|(grid, ends)| Ground::Walls(grid, ends))?
            }
            Some(grid) => Ground::Arrows(grid.arrows()?),
        };
        self.tell(question, &[ground])
    }

    /// One story of all the grids, each told from its beginning.
    fn tell(&self, question: Question, grounds: &[Ground]) -> Result<Story> {
        let (idea, listing) =
            self.method.idea_and_code(question).expect("the lesson was chosen for the question");
        let mut story = Story {
            title: Phrase::join(&[self.title, asked(question)], ": "),
            code: listing.lines(),
            key: Vec::new(),
            frames: Vec::new(),
            mistake: None,
        };
        let mut wording = key::Wording::default();
        for (index, ground) in grounds.iter().enumerate() {
            check_size(ground.shape())?;
            let opening = if index == 0 {
                idea.phrase()
            } else {
                say!(NEXT_GRID, number = index + 1, grids = grounds.len())
            };
            let mut draft = Draft::new(ground.shape(), |cell| ground.symbol(cell), listing, opening);
            narrate::tell(&mut draft, self.method, question, ground)?;
            story.mistake = story.mistake.or(draft.mistake.map(|step| story.frames.len() + step));
            story.frames.extend(draft.frames);
            wording = draft.wording;
            check_steps(story.frames.len() - 1)?;
        }
        story.key = key::of(&story.frames, wording, matches!(question, Question::FewestWalls { .. }));
        Ok(story)
    }
}

impl Problem {
    /// The lessons that answer it, the most fitting first.
    pub fn lessons(&self) -> Vec<&'static Lesson> {
        Lesson::answering(self.question)
    }

    /// The lesson with this name, if it answers the problem, or else the most fitting.
    pub fn lesson(&self, name: Option<&str>) -> Result<&'static Lesson> {
        let fitting = self.lessons();
        fitting.iter().copied().find(|lesson| name.is_none_or(|name| name == lesson.name)).ok_or_else(|| {
            let names = fitting.iter().map(|lesson| lesson.name).collect::<Vec<_>>().join(", ");
            say!(DOES_NOT_SUIT, algorithm = name.unwrap_or_default(), problem = self.name, names).into()
        })
    }

    /// Answers an input in the judge's format step by step, by one of its [`lesson`](Self::lesson)s, and ends on the
    /// judge's answer. Also gives why the judge would never give the input, if so.
    pub fn story(&self, input: &str, lesson: &Lesson) -> Result<(Story, Option<Phrase>)> {
        let case = self.format.read(input)?;
        case.iter().try_for_each(|board| check_size(board.shape))?;
        let grounds: Vec<_> =
            case.iter().map(|board| Ground::of(self.question, board.clone())).collect::<Result<_>>()?;
        let mut story = lesson.tell(self.question, &grounds)?;

        let answer = write_answers(&self.answers(&case)?).trim_end().replace('\n', " / ");
        let last = story.frames.last_mut().expect("a story has a first frame");
        last.sentence = Phrase::join(&[last.sentence.clone(), say!(END_JUDGE, answer)], ' ');
        Ok((story, self.limits.fault(&case)))
    }

    /// The story of the largest grid among the samples that can be followed, or for a trap of one that springs it.
    pub fn example_story(&self, lesson: &Lesson) -> Result<Story> {
        if lesson.method.is_trap() {
            return Ok(self.story(&self.generate(lesson.name, (None, None), 1)?, lesson)?.0);
        }
        let cases: Vec<_> =
            self.samples.iter().map(|sample| self.format.read(sample)).collect::<Result<_>>()?;
        let boards = cases.into_iter().flatten().filter(|board| check_size(board.shape).is_ok());
        let case = Vec::from_iter(boards.max_by_key(|board| board.codes.len()));
        Ok(self.story(&self.format.write(&case), lesson)?.0)
    }
}

fn asked(question: Question) -> messages::Text {
    match question {
        Question::Escaping => messages::ASK_ESCAPING,
        Question::Loops => messages::ASK_LOOPS,
        Question::LongestPath => messages::ASK_LONGEST,
        Question::LastCell => messages::ASK_LAST_CELL,
        Question::FewestWalls { .. } => messages::ASK_WALLS,
        Question::FewestTurns => messages::ASK_TURNS,
    }
}

/// Refuses a grid that is too large to follow.
pub fn check_size(shape: Shape) -> Result<()> {
    if shape.rows <= MOST_SIDE && shape.cols <= MOST_SIDE {
        return Ok(());
    }
    Err(say!(GRID_TOO_LARGE, grid = say!(GRID_OF, shape = describe(shape)), most = MOST_SIDE).into())
}

/// Tells why a file could not be read as a grid. A reader's advice to raise the limit on cells is of no use here.
pub fn unreadable(error: gridway_core::Error) -> Error {
    match error.kind() {
        gridway_core::ErrorKind::Limit => {
            say!(GRID_TOO_LARGE, grid = messages::THIS_GRID, most = MOST_SIDE).into()
        }
        _ => Error::about(messages::CANNOT_READ_GRID, &error),
    }
}

fn check_steps(steps: usize) -> Result<()> {
    if steps <= MOST_STEPS { Ok(()) } else { Err(say!(TOO_MANY_STEPS, steps, most = MOST_STEPS).into()) }
}
