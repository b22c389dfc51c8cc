//! One run of one program, within bounds on its time, memory and output.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridway_learn::stress::{Ending, Run, Usage};
use gridway_learn::{Result, say};
use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResourceUsage, Wait4};

use super::capture::{Capture, Keep};
use super::meter::Meter;
use super::supervisor::Supervisor;
use super::system;

/// The size of the program's stack.
pub const STACK_MEGABYTES: u64 = 512;
/// A program that holds more memory is stopped, before it takes the machine down with it.
pub const MEMORY_MEGABYTES: u64 = 2048;
/// A program that prints more is stopped. No right answer is a tenth as long.
const OUTPUT_MEGABYTES: usize = 4;
/// A compiler's first words matter most, and a program's last: Java follows its error with a thousand lines.
const KEPT_ERRORS: Keep = Keep { first: 16 << 10, last: 64 << 10 };
/// On a busy machine a program may get this small a part of a processor. One that takes less is waiting.
const LEAST_SHARE: u32 = 30;
/// What a fork adds to the memory that it copies, and what is too little to matter.
const SLACK_BYTES: u64 = 3 << 20;

/// A command, which is run without a shell.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// Processor time.
    pub time: Duration,
    /// How long by the clock it may sleep or wait at a stretch.
    pub idle_time: Duration,
    pub megabytes: u64,
}

/// Why the system would not start a program.
pub type StartFailure = io::Error;

/// The stack that a program's main thread gets, where gridway can set it.
pub fn stack_bytes() -> Option<u64> {
    system::stack_bytes(STACK_MEGABYTES << 20)
}

impl Invocation {
    pub fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self {
            program: program.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

impl Bounds {
    pub fn new(time: Duration, megabytes: u64) -> Self {
        Self { time, idle_time: 2 * time + Duration::from_secs(1), megabytes }
    }

    fn passed(self, output: &Capture, meter: &Meter, started: Instant) -> Option<Ending> {
        let usage = meter.usage;
        let is_idle = meter.last_busy.elapsed() > self.idle_time
            || started.elapsed() > self.idle_time + LEAST_SHARE * usage.time;
        if output.overflowed() {
            Some(Ending::TooMuchOutput { megabytes: OUTPUT_MEGABYTES })
        } else if usage.peak_bytes > self.megabytes << 20 {
            Some(Ending::OutOfMemory { megabytes: self.megabytes })
        } else if usage.time > self.time {
            Some(Ending::OutOfTime)
        } else {
            is_idle.then_some(Ending::Idle)
        }
    }
}

impl Supervisor {
    /// Runs a program once, and then ends every process that it started. If the run is `called_off`, it is of no use.
    pub fn run(
        &self,
        invocation: &Invocation,
        input: &str,
        bounds: Bounds,
        called_off: &AtomicBool,
    ) -> Result<Result<Run, StartFailure>> {
        self.check_interrupt()?;
        let mut command = prepare(invocation, input).map_err(|cause| say!(CANNOT_WRITE_TEMPORARY, cause))?;
        let inherited = system::inherited_bytes();
        let mut child = match self.spawn(&mut command) {
            Ok(child) => child,
            Err(failure) => return Ok(Err(failure)),
        };
        let output = Capture::start(child.stdout().take(), Keep { first: OUTPUT_MEGABYTES << 20, last: 0 });
        let errors = Capture::start(child.stderr().take(), KEPT_ERRORS);
        let mut meter = Meter::of(child.id());
        if inherited >= SLACK_BYTES {
            meter.read();
        }
        let is_wanted = || !called_off.load(Relaxed) && self.check_interrupt().is_ok();
        let stopped = watch(bare(child.as_mut()), &output, &mut meter, bounds, &is_wanted);

        // This fails only where there is nothing left to end.
        let _ = child.start_kill();
        let waited = bare(child.as_mut()).wait4();
        // A pipe that is still open is held by a stray.
        let are_closed = [&output, &errors].map(|pipe| pipe.wait_for_close(Duration::from_millis(5)));
        self.forget(child.id(), are_closed.contains(&false));

        self.check_interrupt()?;
        let (stopped, waited) =
            stopped.and_then(|it| Ok((it, waited?))).map_err(|cause| say!(CANNOT_WATCH, cause))?;
        let (output, flooded) = output.finish();
        let flooded = flooded.then_some(Ending::TooMuchOutput { megabytes: OUTPUT_MEGABYTES });
        Ok(Ok(Run {
            ending: flooded.or(stopped).unwrap_or_else(|| ending_of(waited.status)),
            output,
            errors: errors.finish().0,
            usage: usage_of(&waited.rusage, inherited).max(meter.usage),
        }))
    }
}

fn prepare(invocation: &Invocation, input: &str) -> io::Result<CommandWrap> {
    // A file, as on the judges: unlike a pipe, it does not care whether the program reads it.
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.arguments).envs(invocation.variables.iter().cloned());
    command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    let mut command = CommandWrap::from(command);
    system::confine(&mut command, STACK_MEGABYTES << 20);
    Ok(command)
}

/// The program alone: what it forked need not finish.
#[allow(unsafe_code)]
fn bare(child: &mut dyn ChildWrapper) -> &mut Child {
    // SAFETY: the child is only waited for. Its wrapper, a session or a job, is used only to end it before that.
    unsafe { child.inner_child_mut() }
}

/// Waits for the program to end, for as long as its run `is_wanted`. If it passes a bound first, says which.
fn watch(
    child: &mut Child,
    output: &Capture,
    meter: &mut Meter,
    bounds: Bounds,
    is_wanted: &dyn Fn() -> bool,
) -> io::Result<Option<Ending>> {
    let started = Instant::now();
    let mut closed = None;
    while is_wanted() {
        // A program's output closes a moment before it ends, unless it closed that itself.
        let pause = (started.elapsed() / 4).clamp(Duration::from_millis(2), Duration::from_millis(10));
        if output.wait_for_close(pause) {
            std::thread::sleep(closed.get_or_insert_with(Instant::now).elapsed().min(pause));
        }
        if system::has_ended(child)? {
            break;
        }
        if closed.is_none_or(|closed| closed.elapsed() >= pause) {
            meter.read();
            if let Some(ending) = bounds.passed(output, meter, started) {
                return Ok(Some(ending));
            }
        }
    }
    Ok(None)
}

/// What the system says that a program used. A peak that may be gridway's own is left to the meter.
fn usage_of(used: &ResourceUsage, inherited: u64) -> Usage {
    let is_own = used.maxrss > inherited + SLACK_BYTES || inherited < SLACK_BYTES;
    Usage { time: used.utime + used.stime, peak_bytes: if is_own { used.maxrss } else { 0 } }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Success,
        Some(code) => Ending::Status(code),
        None => Ending::Signal(system::signal_name(status)),
    }
}
