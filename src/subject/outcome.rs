//! What came of testing a subject on one case.

use crate::model::{Problem, Ruling, Trial, Verdict, first_difference};

pub enum Outcome {
    Agreed,
    /// Too heavy for this subject to be worth the wait.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only programs skip cases")
    )]
    Skipped,
    Failed(Mismatch),
}

impl From<Option<Mismatch>> for Outcome {
    fn from(mismatch: Option<Mismatch>) -> Self {
        mismatch.map_or(Self::Agreed, Self::Failed)
    }
}

/// Tells apart failures of one verdict, so that shrinking cannot slip from one fault to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The verdict says all that is known.
    Unknown,
    /// The answer is right under another reading of the rules.
    Disputed,
    /// A solver's state first differs from the reference's after this stage.
    Stage(&'static str),
    /// It crashed at this place: a line of its source, or failing that a signal or an exit code.
    Crash(String),
    /// A sanitizer objected at this place.
    #[cfg(feature = "cli")]
    Undefined(String),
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
    /// Plain words on a likely cause.
    pub advice: Option<String>,
}

impl Mismatch {
    pub fn new(verdict: Verdict, cause: Cause, actual: &str, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            cause,
            actual: actual.to_owned(),
            detail: detail.into(),
            corrected_answer: None,
            flaky: false,
            advice: None,
        }
    }

    /// The failure, if any, in a finished run's output. A disputed answer is one only if `strict`.
    pub fn from_ruling(
        ruling: Ruling,
        strict: bool,
        expected: Option<&str>,
        actual: &str,
    ) -> Option<Self> {
        match ruling {
            Ruling::Wrong(reason) => {
                let detail = reason
                    .or_else(|| first_difference(expected?, actual))
                    .unwrap_or_default();
                Some(Self::new(
                    Verdict::WrongAnswer,
                    Cause::Unknown,
                    actual,
                    detail,
                ))
            }
            Ruling::Disputed(reason) if strict => Some(Self::new(
                Verdict::WrongAnswer,
                Cause::Disputed,
                actual,
                format!("disputed: {reason}"),
            )),
            _ => None,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.verdict, &self.cause) == (other.verdict, &other.cause)
    }
}

/// A case, and how it breaks a subject.
pub struct Failure<'a, P: Problem> {
    pub trial: Trial<'a, P>,
    pub mismatch: Mismatch,
}

impl<P: Problem> Clone for Failure<'_, P> {
    fn clone(&self) -> Self {
        Self {
            trial: self.trial.clone(),
            mismatch: self.mismatch.clone(),
        }
    }
}
