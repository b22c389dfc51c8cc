//! All that the command says: the answer on standard output, and the rest on standard error.

use std::io::{self, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use gridway::internal::{self, Dialect};
use gridway::{Error, Note, Result};

/// How a run ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answered = 0,
    No = 1,
    Failed = 2,
}

/// The word that opens a line of standard error.
#[derive(Clone, Copy)]
pub struct Label(&'static str, Style);

pub const ERROR: Label = Label("error", AnsiColor::Red.on_default().bold());
pub const WARNING: Label = Label("warning", AnsiColor::Yellow.on_default().bold());
pub const NOTE: Label = Label("note", AnsiColor::Cyan.on_default().bold());

impl Label {
    /// The same label in another language.
    pub fn worded(self, word: &'static str) -> Self {
        Self(word, self.1)
    }
}

pub fn say(Label(word, style): Label, text: &str) {
    // There is nowhere left to report a failure to print.
    let _ = writeln!(anstream::stderr(), "{style}{word}:{style:#} {text}");
}

pub fn tell(note: &Note) {
    say(if note.is_warning() { WARNING } else { NOTE }, &note.render(Dialect::CommandLine));
}

/// Puts the answer into words, for a person at a terminal.
pub fn sum_up(words: impl FnOnce() -> String) {
    if io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "{}", words());
    }
}

/// Writes to standard output.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes.as_ref()).and_then(|()| out.flush());
    written.map_err(|error| Error::io(format!("cannot write to standard output: {error}"), error))
}

pub fn is_closed_pipe(error: &Error) -> bool {
    error.io_source().is_some_and(|source| source.kind() == io::ErrorKind::BrokenPipe)
}

/// `1 wall`, `2,500 walls`.
pub fn counted(count: u64, noun: &str) -> String {
    internal::counted(with_commas(count), noun)
}

/// `2,500`.
pub fn with_commas(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1000), count % 1000)
    }
}
