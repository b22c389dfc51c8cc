//! `gridway explain`

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridway::Result;
use gridway_core::Machine;
use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::WallGrid;
use gridway_core::window::Source;
use gridway_io::{Input, Output, OutputKind, ReadOptions, check_distinct, open_arrows, read_walls};
use gridway_learn::explain::{GridReader, LESSONS, check_size, restate_limit};

use crate::arguments::{self, EncodingArgs, ValueArgs};
use crate::learner::{self, LocaleArgs};
use crate::report::{self, Outcome};

#[derive(Args)]
pub struct Explain {
    /// A classic algorithm, or a trap; none lists them
    #[arg(value_parser = PossibleValuesParser::new(LESSONS.map(|lesson| lesson.name)))]
    algorithm: Option<String>,

    /// A small grid; `-` reads standard input [default: an example that makes the point]
    file: Option<PathBuf>,

    /// Write a page, an animation or the text to a file (.html, .gif, .txt)
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    language: LocaleArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    values: ValueArgs,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let locale = self.language.locale;
        let Some(lesson) = LESSONS.iter().find(|lesson| Some(lesson.name) == self.algorithm.as_deref())
        else {
            return learner::list(LESSONS.map(|lesson| (lesson.name, lesson.idea(locale))));
        };
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let output = Output::check(path, OutputKind::Other(&["html", "gif", "txt"]))?;
        let input = self.file.as_deref().map(|path| Input::from_argument(Some(path)));
        if let Some(input) = &input {
            check_distinct(&[&output], &[input])?;
            arguments::await_typing(input);
        } else if arguments::is_input_offered() {
            let fix = format!("`gridway explain {} -` reads standard input", lesson.name);
            report::say(report::NOTE, &format!("this shows the built-in example; {fix}"));
        }

        let file = input.map(|input| GridFile { input, encoding: &self.encoding, values: &self.values });
        let story = lesson.story(file.as_ref().map(|file| file as _), locale)?;
        let bytes = match output.extension() {
            "html" => story.html().into_bytes(),
            "gif" => story.gif()?,
            _ => story.text().into_bytes(),
        };
        report::say_all(report::NOTE, output.write_bytes(&bytes)?.commit()?);
        Ok(Outcome::Answered)
    }
}

struct GridFile<'a> {
    input: Input,
    encoding: &'a EncodingArgs,
    values: &'a ValueArgs,
}

impl GridReader for GridFile<'_> {
    fn arrows(&self) -> Result<ArrowGrid> {
        let file =
            open_arrows(&self.input, &self.encoding.options(), ReadOptions::default(), Machine::current()?)
                .map_err(restate_limit)?;
        // Before the cells are read: there may be billions.
        check_size(file.shape())?;
        report::say_all(report::NOTE, file.notes.clone());
        file.into_grid(Machine::current()?).map_err(restate_limit)
    }

    fn walls(&self) -> Result<WallGrid> {
        let file =
            read_walls(&self.input, &self.values.options(), ReadOptions::default(), Machine::current()?)
                .map_err(restate_limit)?;
        report::say_all(report::NOTE, file.notes);
        Ok(file.grid)
    }
}
