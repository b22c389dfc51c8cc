//! The most memory that a piece of work touches, where Linux tells it.
//!
//! It is measured in a fresh process, since an allocator keeps what earlier work has freed.

use std::process::Command;

use gridway_core::Result;

use crate::Options;

/// The bytes that one result of one grid takes beyond the input and the result itself.
pub fn in_fresh_process(options: &Options, grid: &str, result: &str) -> Option<f64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.args(["results", "--peak", "--only", grid, result]);
    let numbers = [("side", options.side), ("threads", options.threads), ("seed", options.seed as usize)];
    let cols = options.cols.map(|cols| ("cols", cols));
    command.args(numbers.into_iter().chain(cols).map(|(flag, number)| format!("--{flag}={number}")));
    if let Some(folder) = &options.grids {
        command.arg("--grids").arg(folder);
    }
    String::from_utf8(command.output().ok()?.stdout).ok()?.lines().last()?.parse().ok()
}

/// The other side of that: does the work, prints the bytes, and ends the process.
pub fn report<R>(bytes: impl Fn(&R) -> usize, work: impl FnOnce() -> Result<R>) -> ! {
    // Writing 5 there resets the high-water mark.
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| high_water_mark());
    if let (Some(before), Ok(result), Some(after)) = (before, work(), high_water_mark()) {
        println!("{}", after - before - bytes(&result) as f64);
    }
    std::process::exit(0)
}

fn high_water_mark() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix("kB")?;
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0)
}
