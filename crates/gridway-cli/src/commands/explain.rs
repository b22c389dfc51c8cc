//! `gridway explain`

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridway::internal::{ArrowGrid, WallGrid};
use gridway::{Cell, Input};
use gridway_learn::explain::{GridReader, LESSONS, Lesson, Story, check_size, unreadable};
use gridway_learn::{Error, Language, PROBLEMS, Problem, Result, say};

use crate::arguments::{self, EncodingArgs};
use crate::learner::{LocaleArgs, Speaker, name_of};
use crate::report::{self, Outcome};
use crate::story_file::StoryFile;
use crate::value_args::ValueArgs;

#[derive(Args)]
#[command(
    after_help = "Examples: gridway explain 1261 input.txt --output why.html\n          gridway explain dfs"
)]
pub struct Explain {
    /// A judge's problem, such as 1261, or else a classic algorithm or a trap; none lists the algorithms
    #[arg(value_name = "PROBLEM|ALGORITHM")]
    subject: Option<String>,

    /// That judge's input, or for an algorithm any small grid; `-` reads standard input [default: an example]
    file: Option<PathBuf>,

    /// How to solve the problem [default: the most fitting]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(LESSONS.map(|lesson| lesson.name)))]
    algorithm: Option<String>,

    /// Write a page, an animation or the text to a file (.html, .gif, .txt)
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    speech: LocaleArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    values: ValueArgs,
}

enum Subject {
    Problem(&'static Problem),
    Lesson(&'static Lesson),
}

impl Explain {
    pub fn run(self) -> gridway::Result<Outcome> {
        self.speech.speak(false, |speaker| {
            let Some(name) = &self.subject else {
                return speaker.list(LESSONS.map(|lesson| (lesson.name, lesson.idea())));
            };
            let subject = self.find(name)?;
            let input = self.file.as_deref().map(arguments::input);
            let output = StoryFile::check(self.output.as_deref().unwrap_or(Path::new("-")), input.as_ref())?;
            let ignores_input = input.is_none() && arguments::is_input_offered();
            let story = self.story(subject, input, speaker)?;
            if ignores_input {
                speaker.note(&say!(SHOWS_EXAMPLE, name));
            }
            output.write(&story, speaker.locale)?;
            Ok(Outcome::Answered)
        })
    }

    fn find(&self, name: &str) -> Result<Subject> {
        match (Lesson::find(name), Problem::find(name)) {
            (Some(_), _) if self.algorithm.is_some() => Err(say!(ALGORITHM_TWICE).into()),
            (Some(lesson), _) => Ok(Subject::Lesson(lesson)),
            (None, Ok(_))
                if self.encoding != EncodingArgs::default() || self.values != ValueArgs::default() =>
            {
                Err(say!(JUDGE_FIXES_VALUES).into())
            }
            (None, Ok(problem)) => Ok(Subject::Problem(problem)),
            (None, Err(_)) => {
                let names = [PROBLEMS.map(|problem| problem.name), LESSONS.map(|lesson| lesson.name)]
                    .concat()
                    .join(", ");
                Err(say!(NO_SUCH_LESSON, name = format!("{name:?}"), names).into())
            }
        }
    }

    fn story(&self, subject: Subject, input: Option<Input>, speaker: Speaker) -> Result<Story> {
        match subject {
            Subject::Problem(problem) => {
                let lesson = problem.lesson(self.algorithm.as_deref())?;
                let Some(input) = input else { return problem.example_story(lesson) };
                if input.file().is_some_and(|path| Language::of_file(&path.to_string_lossy()).is_some()) {
                    return Err(Error::from(say!(EXPLAIN_TAKES_INPUT, problem = problem.name))
                        .in_file(name_of(&input)));
                }
                let (story, warning) = problem
                    .story(&speaker.read(&input)?, lesson)
                    .map_err(|error| error.in_file(name_of(&input)))?;
                warning.inspect(|warning| speaker.warn(warning));
                Ok(story)
            }
            Subject::Lesson(lesson) => {
                input.iter().for_each(|input| speaker.ask_for(input));
                let file =
                    input.map(|input| GridFile { input, encoding: &self.encoding, values: &self.values });
                lesson.story(file.as_ref().map(|file| file as _))
            }
        }
    }
}

struct GridFile<'a> {
    input: Input,
    encoding: &'a EncodingArgs,
    values: &'a ValueArgs,
}

impl GridReader for GridFile<'_> {
    fn arrows(&self) -> Result<ArrowGrid> {
        let (shape, read) = self.encoding.builder().peek(&self.input).map_err(unreadable)?;
        // Before the cells are read: there may be billions.
        check_size(shape)?;
        let arrows = read().map_err(unreadable)?;
        arrows.metadata().notes().iter().for_each(report::tell);
        Ok(arrows.into_engine_grid())
    }

    fn walls(&self) -> Result<(WallGrid, (Cell, Cell))> {
        let walls = self.values.builder()?.read_from(&self.input).map_err(unreadable)?;
        walls.metadata().notes().iter().for_each(report::tell);
        let ends = (walls.start(), walls.goal());
        Ok((walls.into_engine_grid(), ends))
    }
}
