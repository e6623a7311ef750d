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
}
