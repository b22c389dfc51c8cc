//! The program that `stress` tests: a source file, which is compiled as a judge would, or a command.

mod command;
mod java;
mod source;
mod toolchain;

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;

use gridway_learn::drivers::Driver;
use gridway_learn::stress::Run;
use gridway_learn::{Error, Phrase, Result, say};
use tempfile::TempDir;

pub use command::language_of;
pub use source::{Built, Source};

use crate::process::{Bounds, Invocation, STACK_MEGABYTES, Supervisor};

/// Java sizes its own stacks, and its launcher reads options from this variable.
const JAVA_OPTIONS: &str = "JDK_JAVA_OPTIONS";

/// A program that can be run many times.
#[derive(Debug, Default)]
pub struct Program {
    invocation: Invocation,
    /// Whether a driver calls it.
    is_driven: bool,
    /// The names that its errors may hold, and what the user knows them as.
    aliases: Vec<(String, String)>,
    /// Where it was compiled, which is removed with it.
    _folder: Option<TempDir>,
}

impl Program {
    /// A command as the user gives it.
    pub fn of_command(words: &[OsString]) -> Result<Self> {
        let (program, arguments) = words.split_first().ok_or_else(|| say!(NO_PROGRAM))?;
        if let Some(cause) = command::fault(program, arguments) {
            return Err(cannot_start(program, cause));
        }
        let mut options = OsString::from(format!("-Xss{STACK_MEGABYTES}m "));
        options.extend(std::env::var_os(JAVA_OPTIONS));
        let invocation =
            Invocation { variables: vec![(JAVA_OPTIONS, options)], ..Invocation::new(program, arguments) };
        Ok(Self { invocation, ..Self::default() })
    }

    pub fn run(
        &self,
        supervisor: &Supervisor,
        input: &str,
        bounds: Bounds,
        called_off: &AtomicBool,
    ) -> Result<Run> {
        let mut run = run(supervisor, &self.invocation, input, bounds, called_off)?;
        if run.errors.contains("Could not find or load main class") {
            return Err(cannot_start(&self.invocation.program, say!(LACKS_CLASS)));
        }
        let errors = run.errors.split_inclusive('\n').filter(|line| !line.contains(JAVA_OPTIONS)).collect();
        run.errors = rename(errors, &self.aliases);
        if self.is_driven {
            run.output = Driver::answer(&run.output).to_owned();
        }
        Ok(run)
    }
}

fn run(
    supervisor: &Supervisor,
    invocation: &Invocation,
    input: &str,
    bounds: Bounds,
    called_off: &AtomicBool,
) -> Result<Run> {
    let program = &invocation.program;
    let started = supervisor.run(invocation, input, bounds, called_off)?;
    started.map_err(|failure| cannot_start(program, command::why_not_started(program, &failure)))
}

fn rename(text: String, aliases: &[(String, String)]) -> String {
    aliases.iter().fold(text, |text, (name, known)| text.replace(name, known))
}

fn cannot_start(program: &OsString, cause: Phrase) -> Error {
    say!(CANNOT_START, name = format!("{program:?}"), cause).into()
}
