//! An entry in a problem's catalogue of wrong solutions.

use std::sync::Arc;

use super::case::Case;
use super::trace::Trace;
use super::verdict::Verdict;

/// How a mistake stands in for a program that would not have finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub verdict: Verdict,
    pub cause: &'static str,
}

impl Crash {
    pub const fn error(cause: &'static str) -> Self {
        Self {
            verdict: Verdict::RuntimeError,
            cause,
        }
    }

    pub const fn hang(cause: &'static str) -> Self {
        Self {
            verdict: Verdict::TimeLimit,
            cause,
        }
    }
}

/// A wrong solver's run on a case.
pub type Attempt = Arc<dyn Fn(&Case, &mut Trace) -> Result<String, Crash> + Send + Sync>;

/// A wrong solver of the kind that people write.
#[derive(Clone)]
pub struct Mistake {
    pub name: &'static str,
    pub about: &'static str,
    pub hint: &'static str,
    pub play: Attempt,
}

/// Another way to write a catalogued mistake, or two of them in one program.
#[derive(Clone)]
pub struct Variant {
    pub names: Vec<&'static str>,
    pub play: Attempt,
}

impl Mistake {
    pub fn answer(&self, case: &Case) -> Result<String, Crash> {
        (self.play)(case, &mut Trace::off())
    }
}
