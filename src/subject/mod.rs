//! What is tested against the reference: a solver or a mistake in this process, or a program in another.

mod in_process;
#[cfg(feature = "cli")]
pub mod program;

#[cfg(test)]
pub use in_process::catch_panic;
pub use in_process::{MistakeSubject, SolverSubject, Vetted};

use crate::model::{Error, Problem, Ruling, Verdict, first_difference};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solver,
    Mistake,
    Program,
}

/// Why a case is being run, which tells a program's runner how much checking it is worth.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// One of many cases in a search.
    Search,
    /// A case that broke something else before.
    Replay,
    /// The user's own case, or one that broke this very subject. Either is worth a long wait.
    Given,
    /// Only whether it fails like this matters, and quickly.
    Shrink(&'a Mismatch),
    /// The last word on a shrunk case.
    Confirm(&'a Mismatch),
}

impl Purpose<'_> {
    pub fn of_stored_case(broke_this_subject: bool) -> Self {
        if broke_this_subject { Self::Given } else { Self::Replay }
    }
}

pub enum Outcome {
    Agreed,
    /// Too heavy for this subject to be worth the wait.
    Skipped,
    Failed(Mismatch),
}

/// How a subject went wrong on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub verdict: Verdict,
    /// Tells apart failures of one verdict: a solver's stage, a sanitizer's complaint, a disputed answer.
    pub way: &'static str,
    pub expected: String,
    pub actual: String,
    /// The first step that differs, the panic, the signal, the end of standard error.
    pub detail: String,
    /// It failed, but does not every time.
    pub flaky: bool,
    /// Plain words on a likely cause.
    pub advice: Vec<String>,
}

impl Mismatch {
    pub fn new(verdict: Verdict, expected: &str, actual: &str, detail: impl Into<String>) -> Self {
        let (expected, actual) = (expected.to_owned(), actual.to_owned());
        Self { verdict, way: "", expected, actual, detail: detail.into(), flaky: false, advice: Vec::new() }
    }

    /// The failure, if any, in a finished run's output. A disputed answer is one only if `strict`.
    pub fn from_ruling(ruling: Ruling, strict: bool, expected: &str, actual: &str) -> Option<Self> {
        let wrong = |detail| Self::new(Verdict::WrongAnswer, expected, actual, detail);
        match ruling {
            Ruling::Wrong(reason) => {
                Some(wrong(reason.or_else(|| first_difference(expected, actual)).unwrap_or_default()))
            }
            Ruling::Disputed(reason) if strict => {
                Some(Self { way: "disputed", ..wrong(format!("disputed: {reason}")) })
            }
            _ => None,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.verdict, self.way) == (other.verdict, other.way)
    }
}

impl From<Option<Mismatch>> for Outcome {
    fn from(mismatch: Option<Mismatch>) -> Self {
        mismatch.map_or(Self::Agreed, Self::Failed)
    }
}

pub trait Subject<P: Problem>: Sync {
    fn name(&self) -> &str;

    fn kind(&self) -> Kind;

    fn test(&self, problem: &P, case: &P::Case, purpose: Purpose) -> Result<Outcome, Error>;

    /// What it prints, right or not; or why it prints nothing.
    fn output(&self, problem: &P, case: &P::Case) -> Result<Result<String, Verdict>, Error>;

    /// What the user should know about the runs so far.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}
