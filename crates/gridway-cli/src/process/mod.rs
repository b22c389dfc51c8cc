//! Runs a program that may hang, fork, flood its output or never read its input, and leaves nothing behind.

mod capture;
#[cfg(unix)]
mod signals;
#[cfg(target_os = "linux")]
mod strays;
#[cfg(unix)]
#[path = "unix.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use capture::{Capture, Keep};
use gridway::{Error, Result};
use gridway_learn::stress::{Ending, Run, Runner};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// The size of the program's stack, in megabytes.
const STACK_MEGABYTES: u64 = 512;
/// A program that holds more memory is stopped, before it takes the machine down with it.
const MEMORY_MEGABYTES: u64 = 2048;
/// A program that prints more is stopped. No right answer is a tenth as long.
const OUTPUT_MEGABYTES: usize = 4;
/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 4096;
/// Java sizes its own stacks, and its launcher reads options from this variable.
const JAVA_OPTIONS: &str = "JDK_JAVA_OPTIONS";

/// A command that can be run many times.
#[derive(Debug)]
pub struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    supervisor: system::Supervisor,
}

impl Program<'_> {
    /// Lets `work` run the command. Ctrl-C and the like take effect only once the program has been ended.
    pub fn supervise<T>(command: &[OsString], work: impl FnOnce(&Program) -> Result<T>) -> Result<T> {
        let Some((name, arguments)) = command.split_first() else {
            return Err(Error::argument("no program was given; put its command after `--`"));
        };
        if is_source_code(Path::new(name)) {
            return Err(cannot_start(name, "it is source code; compile it, or put its interpreter first"));
        }
        let supervisor = system::Supervisor::new()
            .map_err(|error| Error::io(format!("cannot watch for Ctrl-C: {error}"), error))?;
        let program = Program { name, arguments, supervisor };
        let result = work(&program)?;
        program.check_interrupt()?;
        Ok(result)
    }

    /// Fails once the user has asked gridway to stop.
    fn check_interrupt(&self) -> Result<()> {
        if self.supervisor.interrupted() {
            Err(Error::io("interrupted", io::ErrorKind::Interrupted.into()))
        } else {
            Ok(())
        }
    }

    fn spawn(&self, input: &str) -> Result<Box<dyn ChildWrapper>> {
        // A file, as on the judges: unlike a pipe, it does not care whether the program reads it.
        let file = tempfile::tempfile().and_then(|mut file| {
            file.write_all(input.as_bytes())?;
            file.rewind().map(|()| file)
        });
        let file =
            file.map_err(|error| Error::io(format!("cannot write a temporary file: {error}"), error))?;
        let mut java_options = OsString::from(format!("-Xss{STACK_MEGABYTES}m "));
        java_options.extend(std::env::var_os(JAVA_OPTIONS));

        let mut command = Command::new(self.name);
        command.args(self.arguments).env(JAVA_OPTIONS, java_options);
        command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        system::confine(&mut command, STACK_MEGABYTES << 20);
        command.spawn().map_err(|error| cannot_start(self.name, &self.why_not_started(&error)))
    }

    fn why_not_started(&self, error: &io::Error) -> String {
        let name = self.name.to_string_lossy();
        match error.kind() {
            io::ErrorKind::NotFound if name.contains(' ') => {
                "there is no such program. The command runs without a shell, so do not put it in quotes"
                    .to_owned()
            }
            io::ErrorKind::NotFound if !name.contains('/') && Path::new(self.name).is_file() => {
                format!("it is not on the PATH; write ./{name}")
            }
            io::ErrorKind::NotFound if Path::new(self.name).is_file() => {
                "the interpreter on its first line is missing".to_owned()
            }
            io::ErrorKind::NotFound => {
                "there is no such program; check the name, or compile it first".to_owned()
            }
            io::ErrorKind::PermissionDenied => {
                "it is not an executable file; put its interpreter first".to_owned()
            }
            _ => error.to_string(),
        }
    }

    fn watch(&self, child: &mut dyn ChildWrapper, output: &Capture, limit: Duration) -> io::Result<Ending> {
        let started = Instant::now();
        loop {
            // The program alone: what it forked need not finish.
            if let Some(status) = child.inner_mut().try_wait()? {
                return Ok(ending_of(status));
            }
            if output.overflowed() {
                return Ok(Ending::TooMuchOutput { megabytes: OUTPUT_MEGABYTES });
            }
            if started.elapsed() >= limit || self.supervisor.interrupted() {
                return Ok(Ending::OutOfTime);
            }
            if system::resident_bytes(child.id()).is_some_and(|bytes| bytes > MEMORY_MEGABYTES << 20) {
                return Ok(Ending::OutOfMemory { megabytes: MEMORY_MEGABYTES });
            }
            std::thread::sleep(
                (started.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(10)),
            );
        }
    }
}

impl Runner for Program<'_> {
    /// Runs the program once, and then ends every process that it started.
    fn run(&self, input: &str, limit: Duration) -> Result<Run> {
        self.check_interrupt()?;
        let mut child = self.spawn(input)?;
        let started = Instant::now();
        let output = Capture::start(child.stdout().take(), Keep::First(OUTPUT_MEGABYTES << 20));
        let errors = Capture::start(child.stderr().take(), Keep::Last(ERROR_BYTES));
        let ending = self.watch(child.as_mut(), &output, limit);
        let time = started.elapsed();

        // These fail only where there is nothing left to end.
        let _ = child.start_kill();
        let _ = child.inner_mut().wait();
        self.supervisor.end_strays();

        self.check_interrupt()?;
        let ending =
            ending.map_err(|error| Error::io(format!("cannot wait for the program: {error}"), error))?;
        let (output, flooded) = output.finish();
        let (errors, _) = errors.finish();
        let errors = errors.split_inclusive('\n').filter(|line| !line.contains(JAVA_OPTIONS)).collect();
        Ok(Run {
            ending: if flooded { Ending::TooMuchOutput { megabytes: OUTPUT_MEGABYTES } } else { ending },
            output,
            errors,
            time,
        })
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Success,
        Some(code) => Ending::Status(code),
        None => Ending::Signal(system::signal_name(status)),
    }
}

/// Unix hands a text file with no `#!` line to a shell, which would make it look like a crash.
fn is_source_code(path: &Path) -> bool {
    let mut start = Vec::new();
    cfg!(unix)
        && path.components().count() > 1
        && path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && !start.starts_with(b"#!")
        && !start.contains(&0)
}

fn cannot_start(name: &OsString, cause: &str) -> Error {
    Error::argument(format!("cannot start {name:?}: {cause}"))
}
