//! What an audit is given.

use std::time::Duration;

use crate::jury::Disputes;
use crate::problem::Problem;
use crate::suite::test::Test;

pub struct Auditor<'t, 'a> {
    pub problem: &'a Problem,
    pub tests: &'t [Test<'a>],
    pub seed: u64,
    pub disputes: Disputes,
    pub jobs: usize,
    /// For each program.
    pub time: Duration,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'t (dyn Fn(&str, f64) + Sync),
}
