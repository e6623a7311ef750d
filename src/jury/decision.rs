//! A verdict, with its reasons.

use crate::model::Verdict;

/// Whether an output that only some judges reject counts as wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disputes {
    Pass,
    Fail,
}

/// Why judges would differ on an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispute {
    /// It is right under another reading of the rules.
    Reading,
    /// Its values are right, but with other white space.
    Layout,
}

/// Tells apart failures of one verdict, so that shrinking cannot slip from one fault to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The verdict says all that is known.
    Unknown,
    Disputed(Dispute),
    /// Its values are right but for their spelling, or their white space.
    Spelling,
    /// A solver's state first differs from the reference's after this stage.
    Stage(&'static str),
    /// It crashed at this place: a line of its source, or failing that a signal or an exit code.
    Crash(String),
    /// A sanitizer objected at this place.
    Undefined(String),
}

/// What the jury makes of an output. A disputed one has that cause, whichever verdict it gets.
#[derive(Clone, Debug)]
pub struct Decision {
    pub verdict: Verdict,
    pub cause: Cause,
    pub detail: String,
}

impl Decision {
    pub(super) fn new(verdict: Verdict, detail: String) -> Self {
        Self {
            verdict,
            cause: Cause::Unknown,
            detail,
        }
    }

    pub(super) fn disputed(dispute: Dispute, reason: String, disputes: Disputes) -> Self {
        let (verdict, detail) = match disputes {
            Disputes::Pass => (Verdict::Accepted, reason),
            Disputes::Fail => (Verdict::WrongAnswer, format!("disputed: {reason}")),
        };
        Self {
            verdict,
            cause: Cause::Disputed(dispute),
            detail,
        }
    }
}
