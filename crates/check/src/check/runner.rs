//! Runs a check's functions on one input: in this process, or in another once they have hung or crashed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fault::{Announce, Fault, Outcome};
use crate::base::Error;

/// An input, in a form that can be sent to another process.
#[derive(Clone, Serialize, Deserialize)]
pub enum Portable {
    Choices(Vec<i128>),
    /// In RON.
    Value(String),
}

/// How long a call may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The check's timeout.
    Full,
    /// Some times as long as the slowest call that has ended. Shrinking a hang would take minutes otherwise.
    Short,
}

pub trait Runner {
    /// Calls `here` to run the functions in this process, or `portable` to have them run in another.
    fn run(
        &mut self,
        here: &mut dyn FnMut(Announce) -> Outcome,
        portable: &dyn Fn() -> Portable,
        patience: Patience,
    ) -> Result<Option<Fault>, Error>;
}

/// In this process, with nothing to catch a hang or a crash.
pub struct Unguarded;

impl Runner for Unguarded {
    fn run(
        &mut self,
        here: &mut dyn FnMut(Announce) -> Outcome,
        _: &dyn Fn() -> Portable,
        _: Patience,
    ) -> Result<Option<Fault>, Error> {
        Ok(here(&mut |_| {}).err().map(|fault| *fault))
    }
}

/// How much memory one call may add to the process.
#[cfg(unix)]
pub const MOST_MEMORY: u64 = 2 << 30;

/// How often running calls are looked at.
#[cfg(unix)]
pub const TICK: Duration = Duration::from_millis(10);

/// The bytes of memory that this process holds, or 0 where the system does not say.
#[cfg(unix)]
pub fn resident_memory() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm")
        .ok()
        .and_then(|text| text.split(' ').nth(1)?.parse().ok());
    pages.unwrap_or(0u64) * rustix::param::page_size() as u64
}
