//! Linux: finds the processes that left the program's group, as a daemon does, by adopting its orphans.
//!
//! Each program adopts the orphans below it for as long as it runs. So those that come to gridway belong to no run
//! that is still going, and can be ended while other runs go on.

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, child_subreaper, getpid, kill_process,
    set_child_subreaper, waitid, waitpid,
};

/// While this lives, an orphan below this process becomes its child instead of init's.
#[derive(Debug)]
pub struct Adoption {
    was_adopting: bool,
    /// Children that are not the program's, such as the other end of a shell's `>(...)`.
    earlier: Vec<Pid>,
}

impl Adoption {
    pub fn begin() -> Self {
        let was_adopting = matches!(child_subreaper(), Ok(Some(_)));
        set_adopting(true);
        Self { was_adopting, earlier: children_in_other_sessions() }
    }

    /// Ends the adopted processes, and then their children, which are adopted in turn. It spares the
    /// programs that are `running`.
    pub fn end_all(&self, running: &[u32]) {
        loop {
            let mut strays = children_in_other_sessions();
            strays.retain(|stray| {
                !self.earlier.contains(stray) && !running.contains(&stray.as_raw_pid().cast_unsigned())
            });
            // This hits no other process: an id cannot be reused before its parent has waited for it.
            strays.retain(|&stray| kill_process(stray, Signal::KILL).is_ok());
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                // If the wait is cut short, the next round finds the stray again.
                let _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

impl Drop for Adoption {
    fn drop(&mut self) {
        set_adopting(self.was_adopting);
    }
}

pub fn set_adopting(is_adopting: bool) {
    // Where a sandbox forbids this, the program's own group is still ended.
    let _ = set_child_subreaper(is_adopting.then(getpid));
}

/// The program starts in a new session, and nothing below it can return to ours.
fn children_in_other_sessions() -> Vec<Pid> {
    // With these options the call only looks, and fails if there is no child at all.
    if waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_err() {
        return Vec::new();
    }
    // Not `rustix`'s `getsid`, which assumes a session other than 0. In a container it can be 0.
    let Some(ours) = Lineage::of(getpid()) else { return Vec::new() };
    let child = |entry: std::fs::DirEntry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let theirs = Lineage::of(process)?;
        (theirs.parent == std::process::id() && theirs.session != ours.session).then_some(process)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

struct Lineage {
    parent: u32,
    session: u32,
}

impl Lineage {
    fn of(process: Pid) -> Option<Self> {
        let stat = std::fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
        // The name, in parentheses, may hold anything. After it come the state, parent, group and session.
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |index| fields.split_whitespace().nth(index)?.parse().ok();
        Some(Self { parent: field(1)?, session: field(3)? })
    }
}
