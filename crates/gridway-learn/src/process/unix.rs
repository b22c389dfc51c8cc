//! Unix: the program gets a session of its own and a large stack, and signals wait until it is gone.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::c_int;
use process_wrap::std::{CommandWrap, ProcessSession};

use super::STACK_MEGABYTES;
#[cfg(target_os = "linux")]
use super::strays::Adoption;

/// The signal that asked gridway to stop, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// Signals and orphans belong to the whole process, so there is one supervisor at a time.
static TURN: Mutex<()> = Mutex::new(());

extern "C" fn note(signal: c_int) {
    CAUGHT.store(signal, SeqCst);
}

/// Catches the signals that would end gridway. When dropped, it puts the old handlers back and passes the
/// signal on to them: gridway may be running inside Python, which has its own.
#[derive(Debug)]
pub struct Supervisor {
    handlers: Vec<(c_int, libc::sigaction)>,
    #[cfg(target_os = "linux")]
    adoption: Adoption,
    _turn: MutexGuard<'static, ()>,
}

impl Supervisor {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT, libc::SIGHUP].map(|signal| {
            // SAFETY: zeros are a valid `sigaction`, and the handler only stores to an atomic.
            unsafe {
                let (mut new, mut old): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
                new.sa_sigaction = note as extern "C" fn(c_int) as libc::sighandler_t;
                new.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &new, &mut old);
                // Under `nohup`, a hang-up is not a request to stop.
                if signal == libc::SIGHUP && old.sa_sigaction == libc::SIG_IGN {
                    libc::sigaction(signal, &old, std::ptr::null_mut());
                }
                (signal, old)
            }
        });
        Self {
            handlers: handlers.into(),
            #[cfg(target_os = "linux")]
            adoption: Adoption::begin(),
            _turn: turn,
        }
    }

    pub fn interrupted(&self) -> bool {
        CAUGHT.load(SeqCst) != 0
    }

    /// Ends the processes that left the program's group. Only Linux can find them.
    pub fn end_strays(&self) {
        #[cfg(target_os = "linux")]
        self.adoption.end_all();
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        for (signal, old) in &self.handlers {
            // SAFETY: this is the action that the system gave for this signal.
            unsafe { libc::sigaction(*signal, old, std::ptr::null_mut()) };
        }
        if let signal @ 1.. = CAUGHT.swap(0, SeqCst) {
            // SAFETY: raising a signal touches no memory.
            unsafe { libc::raise(signal) };
        }
    }
}

pub fn confine(command: &mut CommandWrap) {
    let prepare = || {
        let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: plain system calls, on values that live through them. If one fails, the default stays.
        unsafe {
            libc::getrlimit(libc::RLIMIT_STACK, &mut stack);
            stack.rlim_cur = stack.rlim_max.min((STACK_MEGABYTES << 20) as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &stack);
            // Shrinking a crash would otherwise write hundreds of core files.
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            // For the one signal that gridway cannot catch.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        }
        Ok(())
    };
    // SAFETY: between fork and exec, `prepare` neither allocates nor takes a lock.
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
    let name = match status.signal().unwrap_or(0) {
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGABRT => "SIGABRT",
        libc::SIGFPE => "SIGFPE",
        libc::SIGBUS => "SIGBUS",
        libc::SIGILL => "SIGILL",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        other => return other.to_string(),
    };
    name.to_owned()
}
