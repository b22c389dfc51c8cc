//! Unix: the program gets a session of its own and a large stack, and signals wait until it is gone.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus};

use process_wrap::std::{CommandWrap, ProcessSession};
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, getrlimit, setrlimit, waitid};
use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGSEGV, SIGTERM, SIGTRAP};

use super::signals::Hold;
#[cfg(target_os = "linux")]
use super::strays::Adoption;

/// The signals that a learner is likely to meet. A report gives any other by its number.
const NAMED_SIGNALS: [i32; 8] = [SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGTRAP, SIGKILL, SIGTERM];

/// Watches for signals and for orphans, which both belong to the whole process.
#[derive(Debug)]
pub struct Sentry {
    #[cfg(target_os = "linux")]
    adoption: Adoption,
    /// Last, so that it is dropped last: that may end gridway, or let another sentry begin.
    signals: Hold,
}

impl Sentry {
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
    pub fn end_strays(&self, _running: &[u32]) {
        #[cfg(target_os = "linux")]
        self.adoption.end_all(_running);
    }
}

/// The stack that a program gets, where it would like this much.
pub fn stack_bytes(wanted: u64) -> Option<u64> {
    Some(getrlimit(Resource::Stack).maximum.map_or(wanted, |most| most.min(wanted)))
}

#[allow(unsafe_code)]
pub fn confine(command: &mut CommandWrap, wanted_stack: u64) {
    let stack = Rlimit { current: stack_bytes(wanted_stack), ..getrlimit(Resource::Stack) };
    // If one of these fails, the default stays.
    let prepare = move || {
        let _ = setrlimit(Resource::Stack, stack);
        // Shrinking a crash would otherwise write hundreds of core files.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        // For the one signal that gridway cannot catch.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        #[cfg(target_os = "linux")]
        super::strays::set_adopting(true);
        Ok(())
    };
    // SAFETY: between fork and exec, `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.command_mut().pre_exec(prepare) };
    command.wrap(ProcessSession);
}

/// Whether the program has ended. It is not yet waited for, so that its group can still be found by its id.
pub fn has_ended(child: &mut Child) -> io::Result<bool> {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(Pid::from_child(child)), only_look)?.is_some())
}

/// The memory that Linux counts towards the peak of a program that starts now: a copy of gridway's own.
pub fn inherited_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.split_once("RssAnon:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0u64) << 10
}

pub fn signal_name(status: ExitStatus) -> String {
    let signal = status.signal().unwrap_or(0);
    let name = signal_hook::low_level::signal_name(signal).filter(|_| NAMED_SIGNALS.contains(&signal));
    name.map_or_else(|| signal.to_string(), str::to_owned)
}
