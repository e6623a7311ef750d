//! For a progress bar.

/// Hears where a hunt has got to.
pub trait Progress: Send + Sync {
    fn replaying(&self) {}
    fn searched(&self, _more_cases: u64) {}
    fn shrinking(&self, _runs: u64) {}
}

pub struct Unwatched;

impl Progress for Unwatched {}
