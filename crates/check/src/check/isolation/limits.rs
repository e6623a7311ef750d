//! What one call may take, in this process and in a child.

use std::time::Duration;

/// How much memory one call may add to the process.
pub const MOST_MEMORY: u64 = 2 << 30;

/// How often running calls are looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// The bytes of memory that this process holds, or 0 where the system does not say.
pub fn resident_memory() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm")
        .ok()
        .and_then(|text| text.split(' ').nth(1)?.parse().ok());
    pages.unwrap_or(0u64) * rustix::param::page_size() as u64
}
