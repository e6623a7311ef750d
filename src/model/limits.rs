//! What a judge allows a program on one test.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub megabytes: u64,
    /// Whether somebody has said so. Otherwise the time is only the usual one, and to be over it proves nothing.
    pub is_time_stated: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            megabytes: 512,
            is_time_stated: false,
        }
    }
}
