//! Windows: a job object holds the program and all that it starts. The stack is fixed when it is linked.

use std::io;
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use process_wrap::std::{CommandWrap, JobObject};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Sentry;

impl Sentry {
    pub fn new() -> io::Result<Self> {
        INTERRUPTED.store(false, SeqCst);
        // This fails on a second call, when the handler is in place already.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, SeqCst));
        Ok(Self)
    }

    pub fn interrupted(&self) -> bool {
        INTERRUPTED.load(SeqCst)
    }

    /// Nothing leaves a job object, so there are no strays.
    pub fn end_strays(&self, _running: &[u32]) {}
}

pub fn confine(command: &mut CommandWrap, _wanted_stack: u64) {
    command.wrap(JobObject);
}

pub fn stack_bytes(_wanted: u64) -> Option<u64> {
    None
}

pub fn has_ended(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

pub fn inherited_bytes() -> u64 {
    0
}

pub fn signal_name(status: ExitStatus) -> String {
    status.to_string()
}
