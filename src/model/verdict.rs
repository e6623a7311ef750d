//! How a run can be wrong.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A judge's word for a failed run. Displays as `WA`, `RE`, `TLE`, `MLE` or `OLE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// It finished, with another answer.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// It crashed or panicked.
    #[serde(rename = "RE")]
    RuntimeError,
    /// It did not finish in time.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// It used too much memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// It printed too much.
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl Verdict {
    pub(crate) fn meaning(self) -> &'static str {
        ["wrong answer", "runtime error", "time limit exceeded", "memory limit exceeded", "output limit exceeded"]
            [self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["WA", "RE", "TLE", "MLE", "OLE"][*self as usize])
    }
}

/// What a problem says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Right.
    Accepted,
    /// Right under another reading of the rules, which the text explains.
    Disputed(String),
    /// Wrong, with a reason if there is more to say than that the outputs differ.
    Wrong(Option<String>),
}

impl Ruling {
    pub(crate) fn by_tokens(expected: &str, actual: &str) -> Self {
        if same_tokens(expected, actual) { Self::Accepted } else { Self::Wrong(None) }
    }

    pub(crate) fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }
}

/// Whether two outputs differ only in white space.
pub fn same_tokens(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}
