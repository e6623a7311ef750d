//! Cases from a description that is made from samples, a statement or a validator.
//! An input that does not fit it is edited in place.

use std::sync::Arc;

use super::described::{Described, Stated, values_of};
use super::edited::Edited;
use crate::format::Shown;
use crate::jury::Jury;
use crate::model::{
    Cap, Case, Choices, Cost, Error, Illegal, Legality, Plan, Reader, Scale, Shape, Shrinker,
    Source, Span,
};

/// A guess is poor if the validator rejects more than so many of so many cases.
const MOST_REJECTED: usize = 9;
const PROBES: u64 = 12;
/// The percentage of a poor guess's cases that edited examples replace.
const REPLACED: usize = 75;
/// The same for a good guess's larger cases, if there are generators. Those know the problem's worst cases.
const REPLACED_BY_GENERATORS: usize = 30;

pub struct Guessed {
    guess: Stated,
    edited: Edited,
    /// The shape that stands for an edited example, if there is one.
    edited_shape: Option<usize>,
    is_poor: bool,
    shown: Vec<Shown>,
}

impl Guessed {
    pub fn new(
        described: Arc<Described>,
        shown: Vec<Shown>,
        mut edited: Edited,
        jury: &Jury,
    ) -> Self {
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
            shown,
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
        let has_generators = !self.edited.generators.is_empty();
        let replaced = match plan.scale >= Scale::Medium {
            _ if self.is_poor => REPLACED,
            true if has_generators => REPLACED_BY_GENERATORS,
            _ => 0,
        };
        if self.edited_shape == Some(plan.shape) || (replaced > 0 && choices.chance(replaced)) {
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

    fn cost(&self) -> Cost {
        if self.is_poor {
            self.edited.cost()
        } else {
            Cost::Free
        }
    }

    fn fullness(&self, case: &Case) -> f64 {
        self.guess.fullness(case)
    }

    fn short_of_limits(&self, cap: Cap) -> Option<String> {
        self.guess.short_of_limits(cap)
    }

    fn assumptions(&self, case: &Case) -> Vec<String> {
        if self.legality() == Legality::Statement
            && let Err(illegal) = self.guess.read(&mut Reader::new(case.text()))
        {
            return vec![format!(
                "it does not fit what was read from the statement: {illegal}"
            )];
        }
        let (spans, mut assumptions) = (case.spans(), Vec::new());
        for Shown { name, least, most } in &self.shown {
            let Some(span) = Span::of(
                name,
                spans
                    .iter()
                    .filter(|span| span.name == *name)
                    .flat_map(|span| [span.least, span.most]),
            ) else {
                continue;
            };
            let spell = |value| {
                spans
                    .iter()
                    .find(|own| own.name == *name)
                    .map(|own| own.spell(value))
                    .unwrap_or_default()
            };
            for (value, shown, way) in [
                (span.least, least.filter(|&own| span.least < own), "below"),
                (span.most, most.filter(|&own| span.most > own), "above"),
            ] {
                assumptions.extend(shown.map(|shown| {
                    format!(
                        "{name} can be {}, though no sample goes {way} {}",
                        spell(value),
                        spell(shown)
                    )
                }));
            }
        }
        assumptions
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        self.guess.is_beyond_reference(case)
    }
}
