//! The files of one run: checked before any work, and put in place only once all are whole.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use gridway_core::{Error, Result};
use gridway_io::{Finished, Input, Output, OutputKind, check_distinct};
use gridway_picture::Picture;
use serde_json::Value;

use crate::arguments::await_typing;
use crate::progress::{self, Bar};
use crate::report::{self, Outcome};

pub const PICTURE: OutputKind = OutputKind::Other(&["png", "svg"]);

pub struct Results {
    json: bool,
    outputs: Vec<Output>,
    finished: Vec<Finished>,
    bar: Bar,
}

impl Results {
    pub fn new(json: bool) -> Self {
        Self { json, outputs: Vec::new(), finished: Vec::new(), bar: Bar::default() }
    }

    /// Checks the path that a flag names, if it was given.
    pub fn plan(&mut self, path: &Option<PathBuf>, kind: OutputKind) -> Result<Option<Output>> {
        let output = path.as_ref().map(|path| Output::check(path, kind)).transpose()?;
        self.outputs.extend(output.clone());
        Ok(output)
    }

    /// Checks the outputs against each other and the inputs, and from then on shows progress.
    pub fn begin(&mut self, inputs: &[&Input]) -> Result<()> {
        check_distinct(&self.outputs.iter().collect::<Vec<_>>(), inputs)?;
        if self.json && self.takes_stdout() {
            return Err(Error::argument(
                "--json and `-` both want standard output; send the result to a file",
            ));
        }
        if !inputs.iter().any(|input| await_typing(input)) {
            self.bar = Bar::start();
        }
        Ok(())
    }

    /// Refuses to replace one more input, which only reading has revealed.
    pub fn protect(&self, input: &Path) -> Result<()> {
        check_distinct(&self.outputs.iter().collect::<Vec<_>>(), &[&Input::Path(input.to_owned())])
    }

    fn takes_stdout(&self) -> bool {
        self.outputs.iter().any(Output::is_stdout)
    }

    /// Writes a result, if it was asked for.
    pub fn write(
        &mut self,
        output: &Option<Output>,
        write: impl FnOnce(&Output) -> Result<Finished>,
    ) -> Result<()> {
        let Some(output) = output else { return Ok(()) };
        let is_on_screen = output.is_stdout() && io::stdout().is_terminal();
        match if is_on_screen { progress::aside(|| write(output)) } else { write(output) } {
            Ok(finished) => self.finished.push(finished),
            // A reader that has seen enough is no reason to lose the other results.
            Err(error) if report::is_closed_pipe(&error) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub fn draw(&mut self, output: &Option<Output>, draw: impl FnOnce() -> Result<Picture>) -> Result<()> {
        let Some(picture) = output.as_ref().map(|_| draw()).transpose()? else { return Ok(()) };
        self.write(output, |output| match output.extension() {
            "png" => output.write_bytes(&picture.png()),
            "svg" => output.write_bytes(picture.svg().as_bytes()),
            _ => {
                let width = console::Term::stdout().size_checked().map_or(80, |(_, cols)| cols.into());
                // Asking for the stream also switches on colour in a Windows console.
                let colour =
                    output.is_stdout() && anstream::stdout().current_choice() != anstream::ColorChoice::Never;
                output.write_bytes(picture.terminal(width, colour).as_bytes())
            }
        })
    }

    /// Puts the files in place and prints the answer, which is `None` for no.
    pub fn end(self, answer: Option<u64>, json: impl FnOnce() -> Value) -> Result<Outcome> {
        let takes_stdout = self.takes_stdout();
        drop(self.bar);
        for finished in self.finished {
            report::say_all(report::NOTE, finished.commit()?);
        }
        if !takes_stdout {
            let line = if self.json { json() } else { answer.map_or(Value::from(-1), Value::from) };
            report::print(format!("{line}\n"))
                .or_else(|error| if report::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        }
        Ok(if answer.is_some() { Outcome::Answered } else { Outcome::No })
    }
}
