//! How a generated case came about, so that its choices can be recorded if it fails.

use counterspell_check::Choices;
use counterspell_check::internal::Lengths;
use counterspell_check::internal::tape::{Recorder, Snapshot, Source};

use super::plan::Plan;

#[derive(Clone)]
pub struct Recipe {
    pub plan: Plan,
    entropy: Snapshot,
    lengths: Lengths,
}

impl Recipe {
    /// For the case that is about to be generated from `choices`.
    pub fn new(plan: Plan, choices: &Choices) -> Self {
        Self {
            plan,
            entropy: choices.recorder.entropy.snapshot(),
            lengths: choices.lengths,
        }
    }

    pub fn same_choices(&self) -> Choices<'_> {
        Choices {
            recorder: Recorder::unrecorded(self.entropy.resume()),
            lengths: self.lengths,
        }
    }

    /// The same choices again, which this time are written on a tape.
    pub fn recorded_choices(&self) -> Choices<'_> {
        Choices {
            recorder: Recorder::new(Source::Plain, self.entropy.resume()),
            lengths: self.lengths,
        }
    }
}
