//! Runs a check's functions on one input: in this process, or in another once they have hung or crashed.

use serde::{Deserialize, Serialize};

use super::fault::Outcome;
use super::placement::Placement;
use super::trial::Announce;
use crate::base::Error;

/// An input, in a form that can be sent to another process.
#[derive(Clone, Serialize, Deserialize)]
pub enum Portable {
    Choices(Vec<i128>),
    /// In RON.
    Value(String),
    /// An index among the check's examples.
    Example(usize),
}

/// How long a call may take.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Patience {
    /// The check's timeout.
    Full,
    /// Some times as long as the slowest call that has ended. Shrinking a hang would take minutes otherwise.
    Short,
}

/// All that another process needs for one trial.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub input: Portable,
    pub placement: Placement,
    pub patience: Patience,
}

/// Makes a request only when it is needed. The watchdog's thread may be the one that needs it.
pub type LazyRequest<'a> = &'a (dyn Fn() -> Request + Sync);

/// Runs the trial in this process.
pub type Here<'a> = &'a mut dyn FnMut(Announce) -> Outcome;

pub trait Runner {
    fn run(&mut self, here: Here, request: LazyRequest) -> Result<Outcome, Error>;

    /// Whether an input may run again after it has hung or crashed.
    fn is_isolated(&self) -> bool {
        false
    }
}

/// In this process, with nothing to catch a hang or a crash.
pub struct Unguarded;

impl Runner for Unguarded {
    fn run(&mut self, here: Here, _: LazyRequest) -> Result<Outcome, Error> {
        Ok(here(&mut |_| {}))
    }
}
