//! Puts a description through everything that can be done with one.

use std::sync::OnceLock;

use super::case::Case;
use super::description::Description;
use super::extent::Extent;
use super::mutate::{grow, mutate};
use super::shrink::simplify;
use super::validator;
use crate::model::files::MAX_INPUT;
use crate::model::{Choices, Gate, Plan, Reader, Scale, Shrinker};

/// For the fuzzer: a description must generate cases that survive writing, reading, refitting, mutation and shrinking.
pub fn exercise(description: &Description, largest: Extent, input: &str, seed: u64) {
    let read = |text: &str| Case::read(description, &mut Reader::new(text));
    validator::body(description, &[]);
    if let Ok(case) = read(input) {
        assert_eq!(read(&case.write(description)), Ok(case));
    }
    if largest.values >= 2000 {
        return;
    }
    let choices = &mut Choices::seeded(seed);
    for scale in Scale::ALL {
        let plan = Plan::new(choices.below(description.shapes().len()), scale);
        let Ok(case) = Case::generate(description, plan, choices, &OnceLock::new()) else {
            continue;
        };
        let written = case.write(description);
        assert!(written.len() as u64 <= MAX_INPUT);
        assert_eq!(read(&written).as_ref(), Ok(&case));
        let mutants = [
            mutate(description, &case, choices),
            grow(description, &case, choices),
        ];
        for mutant in mutants.into_iter().flatten() {
            assert_eq!(read(&mutant.write(description)), Ok(mutant));
        }
        assert_eq!(Case::refit(description, &case.0).as_ref(), Some(&case));
        if case.values() < 100 {
            simplify(
                description,
                &mut Shrinker(&mut AtRandom {
                    description,
                    best: case,
                    offers_left: 60,
                    choices,
                }),
            );
        }
    }
}

/// Takes one offer in eight, so that the later passes get their turn, and checks that each is an input.
struct AtRandom<'a, 'c> {
    description: &'a Description,
    best: Case,
    offers_left: usize,
    choices: &'a mut Choices<'c>,
}

impl Gate<Case> for AtRandom<'_, '_> {
    fn best(&self) -> &Case {
        &self.best
    }

    fn offer(&mut self, candidate: Case) -> bool {
        let written = candidate.write(self.description);
        assert_eq!(
            Case::read(self.description, &mut Reader::new(&written)).as_ref(),
            Ok(&candidate)
        );
        self.offers_left = self.offers_left.saturating_sub(1);
        let is_taken = self.choices.below(8) == 0;
        if is_taken {
            self.best = candidate;
        }
        is_taken
    }

    fn is_spent(&self) -> bool {
        self.offers_left == 0
    }

    fn begin_pass(&mut self, name: &'static str) -> &'static str {
        name
    }
}
