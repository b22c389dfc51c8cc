//! Unix: holds back the signals that would end gridway, so that it can end the program first.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

/// The last signal that asked gridway to stop, or 0.
static CAUGHT: AtomicUsize = AtomicUsize::new(0);
/// A hook stays for as long as the process. While this is set, its signal acts as if it had none.
static IS_RELEASED: AtomicBool = AtomicBool::new(true);
/// Signals belong to the whole process, so there is one hold at a time.
static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());

#[derive(Debug)]
struct Hook {
    signal: c_int,
    /// Whether the signal would have ended the process. Inside Python it may have a handler instead,
    /// which the hook still calls.
    is_fatal: bool,
}

/// While this lives, a signal is only noted. When it is dropped, gridway dies of that signal.
#[derive(Debug)]
pub struct Hold(MutexGuard<'static, Vec<Hook>>);

impl Hold {
    pub fn begin() -> io::Result<Self> {
        let mut hold = Self(HOOKS.lock().unwrap_or_else(PoisonError::into_inner));
        CAUGHT.store(0, SeqCst);
        IS_RELEASED.store(false, SeqCst);
        if hold.0.is_empty() {
            for signal in [SIGINT, SIGTERM, SIGQUIT, SIGHUP] {
                hold.0.extend(hook(signal)?);
            }
        }
        Ok(hold)
    }

    pub fn has_caught(&self) -> bool {
        CAUGHT.load(SeqCst) != 0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        IS_RELEASED.store(true, SeqCst);
        let caught = CAUGHT.load(SeqCst) as c_int;
        if self.0.iter().any(|hook| hook.signal == caught && hook.is_fatal) {
            // This returns only for a signal that it does not know.
            let _ = low_level::emulate_default_handler(caught);
        }
    }
}

fn hook(signal: c_int) -> io::Result<Option<Hook>> {
    let handler = current_handler(signal);
    // Under `nohup`, a hang-up is not a request to stop.
    if signal == SIGHUP && handler == libc::SIG_IGN {
        return Ok(None);
    }
    flag::register_usize(signal, &CAUGHT, signal as usize)?;
    let is_fatal = handler == libc::SIG_DFL;
    if is_fatal {
        flag::register_conditional_default(signal, &IS_RELEASED)?;
    }
    Ok(Some(Hook { signal, is_fatal }))
}

/// Neither `signal-hook` nor `rustix` has a portable call for this.
#[allow(unsafe_code)]
fn current_handler(signal: c_int) -> libc::sighandler_t {
    // SAFETY: zeros are a valid `sigaction`. Given no new action, the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction
    }
}
