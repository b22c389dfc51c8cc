//! What the commands on grids print: one number or one JSON object, and a line for a person.

use std::fmt::Display;
use std::path::PathBuf;

use gridway::internal::names_stdout;
use gridway::{Error, Result};
use serde_json::Value;

use crate::report::{self, Outcome};

pub struct Answer {
    as_json: bool,
    /// Whether a result is printed in place of the number.
    is_replaced: bool,
    /// Whether that result is the picture, whose caption says it all.
    has_caption: bool,
}

impl Answer {
    /// `results` are the paths of all results but the picture.
    pub fn new<'a>(
        as_json: bool,
        results: impl IntoIterator<Item = &'a PathBuf>,
        picture: Option<&PathBuf>,
    ) -> Result<Self> {
        let has_caption = picture.is_some_and(|path| names_stdout(path));
        let is_replaced = has_caption || results.into_iter().any(|path| names_stdout(path));
        if as_json && is_replaced {
            return Err(Error::argument(
                "--json and `-` both want standard output; send the result to a file",
            ));
        }
        Ok(Self { as_json, is_replaced, has_caption })
    }

    /// `number` is `None` for no.
    pub fn print(
        self,
        number: Option<impl Display>,
        json: impl FnOnce() -> Value,
        words: impl FnOnce() -> String,
    ) -> Result<Outcome> {
        if !self.is_replaced {
            let line = if self.as_json { json().to_string() } else { or_no(number.as_ref()) };
            report::print(format!("{line}\n"))
                .or_else(|error| if report::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        }
        // A no has no caption of its own.
        if !(self.has_caption && number.is_some()) {
            report::sum_up(words);
        }
        Ok(if number.is_some() { Outcome::Answered } else { Outcome::No })
    }
}

/// A number as it is printed: -1 for no.
pub fn or_no(number: Option<impl Display>) -> String {
    number.map_or_else(|| "-1".to_owned(), |number| number.to_string())
}

/// Sets a job's picture, and how it is drawn if it goes to standard output.
pub fn with_picture<Job>(
    job: Job,
    path: Option<&PathBuf>,
    picture: fn(Job, PathBuf) -> Job,
    terminal: fn(Job, usize, bool) -> Job,
) -> Job {
    let Some(path) = path else { return job };
    let width = console::Term::stdout().size_checked().map_or(80, |(_, cols)| cols.into());
    // Asking for the stream also switches on colour in a Windows console.
    let colour = anstream::stdout().current_choice() != anstream::ColorChoice::Never;
    terminal(picture(job, path.clone()), width, colour)
}
