//! Runs programs that may hang, fork, flood their output or never read their input, and leaves nothing behind.

mod capture;
mod lanes;
mod meter;
mod run;
#[cfg(unix)]
mod signals;
#[cfg(target_os = "linux")]
mod strays;
mod supervisor;
#[cfg(unix)]
#[path = "unix.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;

pub use lanes::in_lanes;
pub use run::{Bounds, Invocation, STACK_MEGABYTES, StartFailure, stack_bytes};
pub use supervisor::Supervisor;
