//! Unix: the program gets a session of its own and a large stack, and signals wait until it is gone.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;

use process_wrap::std::{CommandWrap, ProcessSession};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGSEGV, SIGTERM, SIGTRAP};

use super::signals::Hold;
#[cfg(target_os = "linux")]
use super::strays::Adoption;

/// The signals that a learner is likely to meet. A report gives any other by its number.
const NAMED_SIGNALS: [i32; 8] = [SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGTRAP, SIGKILL, SIGTERM];

/// Watches for signals and for orphans, which both belong to the whole process.
#[derive(Debug)]
pub struct Supervisor {
    #[cfg(target_os = "linux")]
    adoption: Adoption,
    /// Last, so that it is dropped last: that may end gridway, or let another supervisor begin.
    signals: Hold,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            signals: Hold::begin()?,
            #[cfg(target_os = "linux")]
            adoption: Adoption::begin(),
        })
    }

    pub fn interrupted(&self) -> bool {
        self.signals.has_caught()
    }

    /// Ends the processes that left the program's group. Only Linux can find them.
    pub fn end_strays(&self) {
        #[cfg(target_os = "linux")]
        self.adoption.end_all();
    }
}

#[allow(unsafe_code)]
pub fn confine(command: &mut CommandWrap, stack_bytes: u64) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let stack = Rlimit { current: Some(maximum.unwrap_or(u64::MAX).min(stack_bytes)), maximum };
    // If one of these fails, the default stays.
    let prepare = move || {
        let _ = setrlimit(Resource::Stack, stack);
        // Shrinking a crash would otherwise write hundreds of core files.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        // For the one signal that gridway cannot catch.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        Ok(())
    };
    // SAFETY: between fork and exec, `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.command_mut().pre_exec(prepare) };
    command.wrap(ProcessSession);
}

/// The memory that a process holds, where the system tells it as Linux does.
pub fn resident_bytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}

pub fn signal_name(status: ExitStatus) -> String {
    let signal = status.signal().unwrap_or(0);
    let name = signal_hook::low_level::signal_name(signal).filter(|_| NAMED_SIGNALS.contains(&signal));
    name.map_or_else(|| signal.to_string(), str::to_owned)
}
