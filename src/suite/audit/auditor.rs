//! What an audit is given.

use std::time::Duration;

use crate::contest::Contest;
use crate::suite::test::Test;

pub struct Auditor<'t, 'a, P: Contest> {
    pub problem: &'a P,
    pub tests: &'t [Test<'a, P>],
    pub seed: u64,
    pub strict: bool,
    pub jobs: usize,
    /// For each program.
    pub time: Duration,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'t (dyn Fn(&str, f64) + Sync),
}
