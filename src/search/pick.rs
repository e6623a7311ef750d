//! A case in a search.

use crate::model::{Features, Plan};
use crate::problem::Trial;

/// A trial, where it came from, and what happens in it.
#[derive(Clone)]
pub struct Pick<'a> {
    pub trial: Trial<'a>,
    /// A mutant has its ancestor's.
    pub plan: Plan,
    pub is_mutated: bool,
    pub features: Features,
}

impl<'a> Pick<'a> {
    /// With no features yet.
    pub fn fresh(trial: Trial<'a>, plan: Plan) -> Self {
        Self {
            trial,
            plan,
            is_mutated: false,
            features: Features::default(),
        }
    }

    /// A mutant of this one, with no features yet.
    pub fn child(&self, trial: Trial<'a>) -> Self {
        Self {
            is_mutated: true,
            ..Self::fresh(trial, self.plan)
        }
    }

    /// How hard the traced programs worked, for the length of the input. A very short one is not favoured.
    pub fn steps_for_a_byte(&self) -> f64 {
        self.features.traced.steps as f64 / (self.trial.input().len() + 100) as f64
    }
}
