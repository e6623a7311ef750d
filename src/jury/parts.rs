//! What a jury is made of. Each part is a function of a library user's, or a program.

use std::time::Duration;

use crate::model::{Case, Cost, Error, ProgramFile, Protocol, Ruling};

/// Gives right answers.
pub trait Reference: Send + Sync {
    fn answer(&self, case: &Case) -> Result<String, Error>;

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

    /// How often it has objected, if it counts that.
    fn objections(&self) -> u64 {
        0
    }
}

/// How much a right output may differ from the reference's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    SameTokens,
    /// Its numbers may have other digits, and more of them.
    CloseNumbers,
    /// The comparison has the last word, also on line breaks.
    AnyForm,
}

/// Tells right outputs from wrong ones.
pub trait Comparison: Send + Sync {
    fn rule(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error>;

    fn strictness(&self) -> Strictness;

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

    /// What the user should know about its work so far.
    fn note(&self) -> Option<String> {
        None
    }
}
