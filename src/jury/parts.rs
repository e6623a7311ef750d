//! What a jury is made of. Each part is a function of a library user's, or a program.

use std::time::Duration;

use super::layout::Layout;
use crate::model::{Case, Cost, Error, ProgramFile, Protocol, Ruling};

/// Gives right answers.
pub trait Reference: Send + Sync {
    fn answer(&self, case: &Case) -> Result<String, Error>;

    /// The same for a test that later commands will ask about again.
    fn lasting_answer(&self, case: &Case) -> Result<String, Error> {
        self.answer(case)
    }

    /// Gives at least the first of `cases` its answer, and returns the CPU time of each. An error is about the first.
    fn answer_some(&self, cases: &[&Case], _patience: Duration) -> Result<Vec<Duration>, Error> {
        cases[0].answer_by(|| self.answer(cases[0]))?;
        Ok(vec![Duration::ZERO])
    }

    fn cost(&self) -> Cost {
        Cost::Free
    }

    /// `None` unless it is a program.
    fn file(&self) -> Option<&ProgramFile> {
        None
    }

    /// What a fresh process prints, if it is a program and ends well.
    fn fresh_answer(&self, _case: &Case) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// From now on each of its runs gets a fresh process.
    fn stop_warm_runs(&self) {}

    /// The most CPU time that a run has taken so far.
    fn slowest(&self) -> Duration {
        Duration::ZERO
    }
}

/// Tells illegal inputs from legal ones.
pub trait Validator: Send + Sync {
    fn objection(&self, case: &Case) -> Result<Option<String>, Error>;

    fn cost(&self) -> Cost {
        Cost::Free
    }

    /// The same by tests that cost too much for every case.
    fn doubt(&self, _case: &Case) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// The first input that it objected to although a validator accepts it, and why.
    fn failure(&self) -> Option<JuryFailure> {
        None
    }

    /// How often it has objected, if it counts that.
    fn objections(&self) -> u64 {
        0
    }
}

/// How the reference or the checker fails on an input that a validator accepts. One of them is wrong.
pub struct JuryFailure {
    /// It ends with the input, or with the start of a long one.
    pub message: String,
    pub input: String,
}

/// Tells right outputs from wrong ones.
pub trait Comparison: Send + Sync {
    fn rule(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error>;

    /// What it demands of white space, beyond what `rule` looks at.
    fn layout(&self) -> Layout {
        Layout::Free
    }

    /// Whether a right output may be far longer than the answer.
    fn allows_long_outputs(&self) -> bool {
        true
    }

    /// Says so if a wrong output only spells the answer's values in another way.
    fn other_spelling(&self, _expected: &str, _actual: &str) -> Option<&'static str> {
        None
    }

    /// The same when no right answer is known.
    fn rule_alone(&self, _case: &Case, _actual: &str) -> Result<Ruling, Error> {
        Ok(Ruling::Accepted)
    }

    /// Whether another reading of the rules gives another answer than `expected`.
    fn is_disputed(&self, _expected: &str) -> bool {
        false
    }

    /// `None` unless it is a checker that has been asked about an output.
    fn protocol(&self) -> Option<Protocol> {
        None
    }

    /// The first legal input on which it has failed, and how.
    fn failure(&self) -> Option<JuryFailure> {
        None
    }

    /// What the user should know about its work so far.
    fn note(&self) -> Option<String> {
        None
    }
}
