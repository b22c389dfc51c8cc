//! Windows: a job object holds the program and all that it starts. The stack is fixed when it is linked.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use process_wrap::std::{CommandWrap, JobObject};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Supervisor;

impl Supervisor {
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
    pub fn end_strays(&self) {}
}

pub fn confine(command: &mut CommandWrap, _stack_bytes: u64) {
    command.wrap(JobObject);
}

pub fn resident_bytes(_: u32) -> Option<u64> {
    None
}

pub fn signal_name(status: ExitStatus) -> String {
    status.to_string()
}
