//! The most memory that a piece of work touches, where Linux tells it.

use gridway_core::Result;

/// The rise of the resident set during `work`, in bytes.
pub fn rise<R>(work: impl FnOnce() -> Result<R>) -> Result<(Option<f64>, R)> {
    // Writing 5 there resets the high-water mark.
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| high_water_mark());
    let result = work()?;
    Ok((before.zip(high_water_mark()).map(|(before, after)| after - before), result))
}

fn high_water_mark() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix("kB")?;
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0)
}
