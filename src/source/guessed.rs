//! Cases from a description that is guessed from known inputs. An input that does not fit it is edited in place.

use std::sync::Arc;

use super::described::{Described, Stated, values_of};
use super::edited::Edited;
use crate::jury::Jury;
use crate::model::{
    Case, Choices, Error, Illegal, Legality, Plan, Reader, Scale, Shape, Shrinker, Source,
};

/// A guess is poor if the validator rejects more than so many of so many cases.
const MOST_REJECTED: usize = 9;
const PROBES: u64 = 12;
/// The percentage of a poor guess's cases that edited examples replace.
const REPLACED: usize = 75;

pub struct Guessed {
    guess: Stated,
    edited: Edited,
    /// The shape that stands for an edited example, if there is one.
    edited_shape: Option<usize>,
    is_poor: bool,
}

impl Guessed {
    pub fn new(described: Arc<Described>, mut edited: Edited, jury: &Jury) -> Self {
        edited.guess = Some(described.clone());
        let legality = edited.legality();
        let guess = Stated::new(described, legality);
        let is_rejected = |&seed: &u64| {
            let case = guess.generate(Plan::new(0, Scale::Small), &mut Choices::seeded(seed));
            case.is_ok_and(|case| matches!(jury.objection(&case), Ok(Some(_))))
        };
        // Where a validator knows rules that the guess does not, a small edit of a legal input is the likeliest to pass it.
        let is_validated = legality == Legality::Validated;
        Self {
            edited_shape: is_validated.then(|| guess.shapes().len()),
            is_poor: is_validated && (0..PROBES).filter(is_rejected).count() > MOST_REJECTED,
            guess,
            edited,
        }
    }

    fn source_for(&self, case: &Case) -> &dyn Source {
        match values_of(case) {
            Some(_) => &self.guess,
            None => &self.edited,
        }
    }
}

impl Source for Guessed {
    fn legality(&self) -> Legality {
        self.guess.legality
    }

    fn shapes(&self) -> Vec<Shape> {
        let mut shapes = self.guess.shapes();
        if self.edited_shape.is_some() {
            shapes.extend(self.edited.shapes());
        }
        shapes
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        if self.edited_shape == Some(plan.shape) || (self.is_poor && choices.chance(REPLACED)) {
            self.edited.generate(plan, choices)
        } else {
            self.guess.generate(plan, choices)
        }
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        self.source_for(shrinker.best()).simplify(shrinker);
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        self.edited.read(input)
    }

    fn read_strictly(&self, input: &mut Reader) -> Result<Case, Illegal> {
        self.guess.read(input)
    }

    fn takes_caps(&self) -> bool {
        true
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        self.source_for(case).mutate(case, choices)
    }

    fn imitate(&self, parent: &Case, text: &str, choices: &mut Choices) -> Option<Case> {
        self.guess.imitate(parent, text, choices)
    }

    fn can_grow(&self) -> bool {
        true
    }

    fn grow(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        self.guess.grow(case, choices)
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        self.guess.is_beyond_reference(case)
    }
}
