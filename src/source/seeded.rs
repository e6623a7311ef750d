//! Cases from a generator that takes nothing from us but a seed.

use std::sync::atomic::{AtomicU64, Ordering};

use super::described::{Stated, count_values};
use super::edited::Edited;
use super::steered::with_seed;
use crate::jury::programs::JuryProgram;
use crate::model::input::parse;
use crate::model::message::{clip, count};
use crate::model::{
    Cap, Case, Choices, Cost, Error, Illegal, Legality, Plan, Reader, Scale, Shape, Shrinker,
    Source,
};
use crate::program::{End, Job};

/// How many seeds are tried in the search for a smaller case.
const SEEDS_FOR_SHRINKING: u64 = 300;
const SHAPE: Shape = Shape::new("generator", "what the problem's own generator gives");

/// What the generator, just as it is written, prints for a seed.
pub fn run_with_seed(generator: &JuryProgram, seed: u64) -> Result<String, Error> {
    let job = Job {
        arguments: &with_seed(&generator.file.arguments, seed),
        ..generator.job("")?
    };
    Ok(generator.run(&job, End::is_success)?.stdout)
}

/// Runs a generator with a seed as its argument, and another for any clock that it seeds itself from.
pub type RunGenerator = Box<dyn Fn(u64, u64) -> Result<String, Error> + Send + Sync>;

/// For a problem with no description.
pub struct Seeded {
    pub run: RunGenerator,
    pub cost: Cost,
    /// A sentence on why it is not steered.
    pub limitation: String,
    /// `None` unless a validator allows edits of the text.
    pub edited: Option<Edited>,
}

impl Source for Seeded {
    fn legality(&self) -> Legality {
        let edited = self.edited.as_ref();
        edited.map_or(Legality::Generated, Edited::legality)
    }

    fn shapes(&self) -> Vec<Shape> {
        vec![SHAPE]
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        // Some generators take their size from the seed.
        let most = match plan.scale {
            Scale::Tiny => 100,
            _ => 1_000_000,
        };
        (self.run)(choices.within(1..=most) as u64, choices.seed() >> 1).map(Case::new)
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        if !shrinker.0.counts_values() {
            shrinker.pass("other seeds", |shrinker| {
                for seed in 1..=SEEDS_FOR_SHRINKING {
                    shrinker.attempt(|_| (self.run)(seed, seed).ok().map(Case::new));
                }
            });
        } else if let Some(edited) = &self.edited {
            edited.simplify(shrinker);
        }
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn can_mutate(&self) -> bool {
        self.edited.is_some()
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        self.edited.as_ref()?.mutate(case, choices)
    }

    fn imitate(&self, parent: &Case, text: &str, choices: &mut Choices) -> Option<Case> {
        self.edited.as_ref()?.imitate(parent, text, choices)
    }

    fn how_it_shrinks(&self) -> Option<String> {
        let how = match self.edited {
            Some(_) => "by trying other seeds, and by edits of the text that the validator accepts",
            None => "only by trying other seeds; with a validator, its text could be edited too",
        };
        Some(format!("{}, so the case was shrunk {how}", self.limitation))
    }
}

/// The generator makes the cases, and the description reads and shrinks them.
pub struct SeededAndDescribed {
    generator: JuryProgram,
    stated: Stated,
    /// The most values in any input so far.
    most_values: AtomicU64,
}

impl SeededAndDescribed {
    pub fn new(generator: JuryProgram, stated: Stated) -> Self {
        Self {
            generator,
            stated,
            most_values: AtomicU64::new(0),
        }
    }
}

impl Source for SeededAndDescribed {
    fn legality(&self) -> Legality {
        self.stated.legality
    }

    fn shapes(&self) -> Vec<Shape> {
        vec![SHAPE]
    }

    fn generate(&self, _: Plan, choices: &mut Choices) -> Result<Case, Error> {
        let seed = choices.within(1..=i32::MAX as usize) as u64;
        let output = run_with_seed(&self.generator, seed)?;
        let case = parse(self, &output).map_err(|illegal| {
            let (name, output) = (&self.generator.file.name, clip(&output, 600));
            Error::new(format!(
                "with seed {seed}, the generator {name} gave an input that does not fit the description, at {illegal}\n{output}"
            ))
        })?.case;
        self.most_values
            .fetch_max(count_values(&case), Ordering::Relaxed);
        Ok(case)
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        self.stated.simplify(shrinker);
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        self.stated.read(input)
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    /// The generator may keep rules that nothing else knows of.
    fn can_mutate(&self) -> bool {
        self.legality() == Legality::Validated
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        self.can_mutate()
            .then(|| self.stated.mutate(case, choices))?
    }

    fn imitate(&self, parent: &Case, text: &str, choices: &mut Choices) -> Option<Case> {
        self.stated.imitate(parent, text, choices)
    }

    fn can_grow(&self) -> bool {
        self.can_mutate()
    }

    fn grow(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        self.stated.grow(case, choices)
    }

    fn fullness(&self, case: &Case) -> f64 {
        self.stated.fullness(case)
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        self.stated.is_beyond_reference(case)
    }

    fn short_of_limits(&self, _: Cap) -> Option<String> {
        let most = self.most_values.load(Ordering::Relaxed);
        let legal = self.stated.described.reach.legal.values;
        (most < legal / 2).then(|| {
            let most = count(most as usize, "value");
            format!("the generator gave at most {most}, of the {legal} allowed")
        })
    }
}
