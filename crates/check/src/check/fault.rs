//! What can come of running a check's functions on one input.

use serde::{Deserialize, Serialize};

/// Whose code is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Reference,
    Fast,
    /// The closure given to `holds` or `find`.
    Property,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symptom {
    Differs,
    /// The final state of this `&mut` argument differs. It is counted from 1.
    ArgumentDiffers(usize),
    IsFalse,
    Panicked {
        place: String,
        message: String,
    },
    /// It was still running after so many milliseconds.
    Hung(u64),
    OutOfMemory,
    /// The process ended like this, and these were its last words.
    Crashed {
        how: String,
        stderr: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub side: Side,
    pub symptom: Symptom,
    /// The operation that failed, counted from 1, and what it was.
    pub step: Option<(usize, String)>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// Whether the lists of numbers in those two are bytes.
    pub has_bytes: bool,
    /// The error that the property returned.
    pub reason: Option<String>,
    pub backtrace: Option<String>,
}

impl Fault {
    pub fn new(side: Side, symptom: Symptom) -> Box<Self> {
        Box::new(Self {
            side,
            symptom,
            step: None,
            expected: None,
            actual: None,
            has_bytes: false,
            reason: None,
            backtrace: None,
        })
    }

    /// Whether both may have one cause. Shrinking must not slip from one fault to another.
    pub fn is_like(&self, other: &Self) -> bool {
        self.side == other.side
            && match (&self.symptom, &other.symptom) {
                (Symptom::Panicked { place, .. }, Symptom::Panicked { place: other, .. }) => {
                    place == other
                }
                (Symptom::Crashed { how, .. }, Symptom::Crashed { how: other, .. }) => how == other,
                // A loop that allocates meets whichever limit comes first.
                (
                    Symptom::Hung(_) | Symptom::OutOfMemory,
                    Symptom::Hung(_) | Symptom::OutOfMemory,
                ) => true,
                (symptom, other) => symptom == other,
            }
    }

    /// Whether it would take the process with it.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self.symptom,
            Symptom::Hung(_) | Symptom::OutOfMemory | Symptom::Crashed { .. }
        )
    }

    pub fn is_hang(&self) -> bool {
        matches!(self.symptom, Symptom::Hung(_))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    /// The input does not count, for this reason.
    Discarded(String),
    Failed(Box<Fault>),
}

impl Outcome {
    pub fn fault(self) -> Option<Box<Fault>> {
        match self {
            Self::Failed(fault) => Some(fault),
            _ => None,
        }
    }
}
