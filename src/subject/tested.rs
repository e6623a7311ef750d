//! What the engine asks of anything that it tests.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use super::outcome::{Mismatch, Outcome};
use crate::model::{Cost, Error};
use crate::problem::Trial;

/// What is known of a case before it is tested.
#[derive(Clone, Copy, Default)]
pub struct Preview<'a> {
    /// What the subject printed in a batch or in its traced build. If that is right, the case needs no other run.
    pub output: Option<&'a str>,
    pub is_traced: bool,
    /// What the traced reference printed.
    pub answer: Option<&'a str>,
    /// Whether it is also worth a run under the sanitizers.
    pub deserves_scrutiny: bool,
    /// Whether a guided search has seen all that happens in it before.
    pub shows_nothing_new: bool,
    /// Whether a slow run is stopped early and not blamed, since the subject is known to be slow.
    pub excuses_slowness: bool,
    /// No longer is waited for a run that could not be blamed.
    pub time_left: Option<Duration>,
    /// Gets the CPU time of the case's run, if it needs one.
    pub cpu: Option<&'a Cell<Duration>>,
}

/// No program should need long for an input of up to so many bytes, if the reference does not.
pub const SHORT_INPUT: usize = 4096;

/// The slowest run of a program that stayed within its limit.
#[derive(Clone, Debug)]
pub struct SlowestRun {
    pub cpu: Duration,
    pub limit: Duration,
    pub dimensions: String,
    /// Where its input is kept.
    pub input: Option<PathBuf>,
}

/// Why a case is being run, which tells a program's runner how much checking it is worth.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// One of many cases in a search.
    Search(Preview<'a>),
    /// A sample, a test or a stored case.
    Replay,
    /// The user's own case, or one that broke this very subject. Either is worth a long wait.
    Given,
    /// Only whether it fails like this matters, and quickly.
    Shrink(&'a Mismatch),
    /// The last word on a shrunk case.
    Confirm(&'a Mismatch),
}

pub trait Subject: Sync {
    fn name(&self) -> &str;

    fn cost(&self) -> Cost;

    fn test(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error>;

    /// Starts the build that a run under the sanitizers needs, and says whether that has ended.
    fn is_ready_for_scrutiny(&self) -> bool {
        true
    }

    /// Whether a search should end although nothing has failed.
    fn has_had_enough(&self) -> bool {
        false
    }

    fn slowest_run(&self) -> Option<SlowestRun> {
        None
    }

    /// The outputs and CPU times of as many of the first `trials` as end well in one batch, which may be none.
    fn run_batch(&self, _trials: &[&Trial]) -> Result<Vec<(String, Duration)>, Error> {
        Ok(Vec::new())
    }

    /// How a program's small cases are run, in a word.
    fn usual_way(&self) -> Option<&'static str> {
        None
    }

    /// What the user should know about the runs so far.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// `None` for a subject whose failures explain themselves, and need no diagnosis.
    fn as_black_box(&self) -> Option<&dyn BlackBox> {
        None
    }
}

/// What a subject prints, right or not; or why it prints nothing.
pub type Output = Result<String, crate::model::Verdict>;

/// A subject of which only the output can be seen.
pub trait BlackBox {
    /// A run that has not ended after `patience`, or a little longer for a heavy case, counts as timed out.
    fn output(&self, trial: &Trial, patience: Duration) -> Result<Output, Error>;
}
