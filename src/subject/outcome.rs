//! What came of testing a subject on one case.

use crate::jury::{Cause, Decision};
use crate::model::Verdict;
use crate::problem::Trial;

pub enum Outcome {
    Agreed,
    /// It says nothing, as when the checker cannot judge it.
    Skipped,
    /// The subject did not finish in time, but cannot be blamed for that.
    TooSlow,
    Failed(Mismatch),
}

impl From<Option<Mismatch>> for Outcome {
    fn from(mismatch: Option<Mismatch>) -> Self {
        match mismatch {
            None => Self::Agreed,
            Some(mismatch) if mismatch.verdict == Verdict::JudgeError => Self::Skipped,
            Some(mismatch) => Self::Failed(mismatch),
        }
    }
}

/// How a subject went wrong on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub verdict: Verdict,
    pub cause: Cause,
    pub actual: String,
    /// The right answer, where a fresh run of the reference has corrected the trial's.
    pub corrected_answer: Option<String>,
    /// The first step that differs, the panic, the signal, the end of standard error.
    pub detail: String,
    /// It failed, but does not every time.
    pub flaky: bool,
    /// A sanitizer objects, and the detail has its words.
    pub is_undefined: bool,
    /// Only a sanitizer objects. The plain build gives the right answer.
    pub has_right_answer: bool,
    /// Plain words on a likely cause.
    pub advice: Option<String>,
}

impl Mismatch {
    pub fn new(verdict: Verdict, cause: Cause, actual: &str, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            actual: actual.to_owned(),
            detail: detail.into(),
            corrected_answer: None,
            flaky: false,
            is_undefined: matches!(cause, Cause::Undefined(_)),
            has_right_answer: false,
            advice: None,
            cause,
        }
    }

    /// `None` if the output is accepted.
    pub fn of(decision: Decision, actual: &str) -> Option<Self> {
        let Decision {
            verdict,
            cause,
            detail,
        } = decision;
        (verdict != Verdict::Accepted).then(|| Self::new(verdict, cause, actual, detail))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.verdict, &self.cause) == (other.verdict, &other.cause)
    }
}

/// A case, and how it breaks a subject.
#[derive(Clone)]
pub struct Failure<'a> {
    pub trial: Trial<'a>,
    pub mismatch: Mismatch,
}
