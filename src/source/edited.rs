//! Cases that are known inputs with some values changed in place. It needs no description.

use std::sync::Arc;

use super::described::{Described, values_of};
use crate::format::{self, in_place};
use crate::jury::programs::JuryProgram;
use crate::model::{
    Case, Choices, Cost, Error, Illegal, Legality, Plan, Reader, Shape, Shrinker, Source, text,
};
use crate::program::{End, Job};

/// Only so many inputs, of up to so many bytes, are edited.
const MOST_EXAMPLES: usize = 32;
const LONGEST_EXAMPLE: usize = 16 << 10;
/// The percentage of its cases that generators give, if it has any.
const GENERATED: usize = 75;

#[derive(Clone)]
pub struct Edited {
    short: Vec<String>,
    /// What a search starts from if no input is short.
    first: Option<String>,
    /// A guess that some of the results may fit.
    pub guess: Option<Arc<Described>>,
    /// Their outputs are known to be legal too.
    pub generators: Vec<Arc<JuryProgram>>,
    legality: Legality,
}

impl Edited {
    pub fn new(examples: &[&str], legality: Legality) -> Self {
        let short = examples.iter().filter(|text| text.len() <= LONGEST_EXAMPLE);
        Self {
            short: short.take(MOST_EXAMPLES).map(|&text| text.into()).collect(),
            first: examples.first().map(|&text| text.into()),
            guess: None,
            generators: Vec::new(),
            legality,
        }
    }

    fn case(&self, text: String) -> Case {
        match &self.guess {
            Some(guess) => guess.fit(text),
            None => Case::new(text),
        }
    }

    fn examples(&self) -> Vec<&str> {
        self.short.iter().map(String::as_str).collect()
    }
}

impl Source for Edited {
    fn legality(&self) -> Legality {
        self.legality
    }

    fn shapes(&self) -> Vec<Shape> {
        let about = match self.generators.is_empty() {
            true => "a sample with some of its values changed",
            false => {
                "what one of the problem's generators gives, or a test with some of its values changed"
            }
        };
        vec![Shape::new("edited-sample", about)]
    }

    fn generate(&self, _: Plan, choices: &mut Choices) -> Result<Case, Error> {
        if !self.generators.is_empty() && choices.chance(GENERATED) {
            let generator = &self.generators[choices.below(self.generators.len())];
            let job = Job {
                arguments: &choices.within(1..=1_000_000).to_string(),
                ..generator.job("")?
            };
            return Ok(self.case(text::ended(generator.run(&job, End::is_success)?.stdout)));
        }
        let example = self.short.get(choices.below(self.short.len()));
        let example = example.or(self.first.as_ref()).ok_or_else(|| {
            Error::new("the problem has no input that is small enough to start from")
        })?;
        let edited = in_place::mutate(example, &self.examples(), choices);
        Ok(self.case(edited.unwrap_or_else(|| example.clone())))
    }

    fn cost(&self) -> Cost {
        if self.generators.is_empty() {
            Cost::Free
        } else {
            Cost::Process
        }
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        let best = shrinker.best().text().to_owned();
        shrinker.in_form(best, &|text| self.case(text), |shrinker| {
            if self.legality == Legality::Validated {
                in_place::simplify_freely(shrinker);
            } else {
                shrinker.pass("lower values", |shrinker| {
                    in_place::lower_values(shrinker, &self.examples())
                });
            }
        });
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Ok(self.case(text::ended(input.take_all().to_owned())))
    }

    fn read_strictly(&self, input: &mut Reader) -> Result<Case, Illegal> {
        match &self.guess {
            Some(guess) => Ok(guess.case(format::Case::read(&guess.description, input)?)),
            None => self.read(input),
        }
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        let mut known = self.guess.iter().zip(values_of(case));
        known.any(|(guess, values)| values.exceeds_hunt_bounds(&guess.description))
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        in_place::mutate(case.text(), &self.examples(), choices).map(|text| self.case(text))
    }

    fn imitate(&self, _: &Case, text: &str, _: &mut Choices) -> Option<Case> {
        (self.legality == Legality::Validated).then(|| self.case(text.to_owned()))
    }
}
