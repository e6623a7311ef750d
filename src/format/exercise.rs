//! Puts a description through everything that can be done with one.

use std::sync::OnceLock;

use super::case::Case;
use super::description::Description;
use super::extent::Extent;
use super::layout;
use super::mutate::{grow, mutate};
use crate::model::files::MAX_INPUT;
use crate::model::{Choices, Plan, Reader, Scale};

/// For the fuzzer: a description must generate cases that survive writing, reading, refitting and mutation.
pub fn exercise(description: &Description, largest: Extent, input: &str, seed: u64) {
    let read = |text: &str| Case::read(description, &mut Reader::new(text));
    layout::body(description);
    if let Ok(case) = read(input) {
        assert_eq!(read(&case.write(description)), Ok(case));
    }
    if largest.values >= 2000 {
        return;
    }
    let choices = &mut Choices::seeded(seed);
    for scale in Scale::ALL {
        let plan = Plan {
            shape: choices.below(description.shapes().len()),
            scale,
        };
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
        assert_eq!(Case::refit(description, &case.0), Some(case));
    }
}
