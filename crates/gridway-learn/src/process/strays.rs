//! Linux: finds the processes that left the program's group, as a daemon does, by adopting its orphans.

#![allow(unsafe_code)]

use libc::{c_int, c_ulong, pid_t};

/// While this lives, an orphan below this process becomes its child instead of init's.
#[derive(Debug)]
pub struct Adoption {
    was_adopting: c_int,
    /// Children that are not the program's, such as the other end of a shell's `>(...)`.
    earlier: Vec<pid_t>,
}

impl Adoption {
    pub fn begin() -> Self {
        let mut was_adopting: c_int = 0;
        // SAFETY: the first call writes one `c_int` to a live variable; the second takes a number.
        unsafe {
            libc::prctl(libc::PR_GET_CHILD_SUBREAPER, &raw mut was_adopting);
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        }
        Self { was_adopting, earlier: children_in_other_sessions() }
    }

    /// Ends the adopted processes, and then their children, which are adopted in turn.
    pub fn end_all(&self) {
        loop {
            let mut strays = children_in_other_sessions();
            strays.retain(|stray| !self.earlier.contains(stray));
            // SAFETY: the call touches no memory. An id cannot be reused before its parent has waited for it.
            strays.retain(|&stray| unsafe { libc::kill(stray, libc::SIGKILL) } == 0);
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                // SAFETY: as above.
                unsafe { libc::waitpid(stray, std::ptr::null_mut(), 0) };
            }
        }
    }
}

impl Drop for Adoption {
    fn drop(&mut self) {
        // SAFETY: the call takes a number.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, self.was_adopting as c_ulong) };
    }
}

/// The program starts in a new session, and nothing below it can return to ours.
fn children_in_other_sessions() -> Vec<pid_t> {
    // SAFETY: zeros are a valid `siginfo_t`, and with these flags `waitid` only looks.
    let (childless, session) = unsafe {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        (libc::waitid(libc::P_ALL, 0, &mut std::mem::zeroed(), flags) != 0, libc::getsid(0))
    };
    if childless {
        return Vec::new();
    }
    let child = |entry: std::fs::DirEntry| {
        let process = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The name, in parentheses, may hold anything. After it come the state, parent, group and session.
        let fields = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
        let fields: Vec<&str> = fields.split_whitespace().take(4).collect();
        let ours = fields.get(1)?.parse() == Ok(std::process::id()) && fields.get(3)?.parse() != Ok(session);
        ours.then_some(process)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
