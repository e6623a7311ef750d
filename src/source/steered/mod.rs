//! Cases from a generator whose random draws come from us.
//!
//! The draws are recorded on a tape. A case is mutated or shrunk by editing the tape and running the generator again, so
//! every case is one that it could have made.

mod plans;
mod program;
mod request;
mod shrink;
mod spread;

pub use self::program::{SteeredProgram, Unsteerable};
use self::request::{Made, Request};
pub use self::request::{Unfaithful, tape_in_reply, with_seed};
pub use self::spread::Spread;
use super::edited::Edited;
use crate::model::tape::{self, Entry};
use crate::model::{Case, Choices, Cost, Error, Legality, Plan, Shape, Shrinker, Source};

/// How often a steered run may fail before the generator is left to itself.
const TRIES: usize = 3;

pub struct Steered {
    pub program: SteeredProgram,
    /// `None` unless a validator allows edits of the text.
    pub edited: Option<Edited>,
}

impl Steered {
    fn rerun(
        &self,
        made: &Made,
        choices: &mut Choices,
        edit: impl FnOnce(&mut Vec<Entry>, &mut Choices) -> Option<()>,
    ) -> Option<Case> {
        if made.tape.is_empty() || made.tape.len() < made.draws {
            return None;
        }
        let mut tape = made.tape.clone();
        edit(&mut tape, choices)?;
        let request = Request {
            seed: choices.seed() >> 1,
            most_draws: 3 * tape.len() + 256,
            period: made.request.period.max(32),
            usual_cap: 0,
            ..made.request.clone()
        };
        self.program.run(request, &tape).ok()?.map(Case::new)
    }
}

impl Source for Steered {
    fn legality(&self) -> Legality {
        let edited = self.edited.as_ref();
        edited.map_or(Legality::Generated, Edited::legality)
    }

    fn shapes(&self) -> Vec<Shape> {
        plans::SHAPES.to_vec()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        for _ in 0..TRIES {
            let request = plans::request_for(&self.program, plan, choices);
            if let Some(made) = self.program.run(request, &[])? {
                return Ok(Case::new(made));
            }
        }
        let (argument, seed) = plans::seeds(plan, choices);
        self.program.run_freely(argument, seed).map(Case::new)
    }

    fn batch_size(&self) -> usize {
        if self.program.runs_batches() && self.program.is_small() {
            64
        } else {
            1
        }
    }

    fn generate_all(&self, plans: &[Plan], choices: &mut Choices) -> Result<Vec<Case>, Error> {
        let requests = plans
            .iter()
            .map(|&plan| plans::request_for(&self.program, plan, choices));
        let all = self.program.run_all(requests.collect())?;
        let or_again = |(made, &plan): (Option<Made>, _)| match made {
            Some(made) => Ok(Case::new(made)),
            None => self.generate(plan, choices),
        };
        all.into_iter().zip(plans).map(or_again).collect()
    }

    fn takes_caps(&self) -> bool {
        !self.program.is_small()
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        let (best, counts_values) = (shrinker.best(), shrinker.0.counts_values());
        let best = best.form().cloned().unwrap_or_else(|| Made {
            text: best.text().to_owned(),
            ..Made::default()
        });
        shrinker.in_form(best, &Case::new, |shrinker| {
            if !counts_values {
                shrinker.pass("capped restart", |shrinker| {
                    shrink::restart(&self.program, shrinker)
                });
            }
            shrink::edit_tape(&self.program, shrinker);
        });
        if let Some(edited) = self.edited.as_ref().filter(|_| counts_values) {
            edited.simplify(shrinker);
        }
    }

    fn cost(&self) -> Cost {
        self.program.cost()
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        let Some(made) = case.form() else {
            return self.edited.as_ref()?.mutate(case, choices);
        };
        self.rerun(made, choices, |tape, choices| {
            tape::mutate(tape, &mut choices.recorder.entropy);
            Some(())
        })
    }

    /// `text` is the parent's with one number changed, so it changes the draw behind that number.
    fn imitate(&self, parent: &Case, text: &str, choices: &mut Choices) -> Option<Case> {
        let Some(made) = parent.form::<Made>() else {
            return self.edited.as_ref()?.imitate(parent, text, choices);
        };
        let words = str::split_ascii_whitespace;
        let mut pairs = words(&made.text).zip(words(text));
        let (old, new) = pairs.find(|(old, new)| old != new)?;
        let number = |word: &str| word.parse::<i64>().ok().map(i128::from);
        let (old, new) = (number(old)?, number(new)?);
        self.rerun(made, choices, |tape, choices| {
            // `rand() % n + 1` prints one more than it draws.
            let is_likely = |entry: &Entry| {
                (0..=1).contains(&(old - entry.value)) && entry.draw.allows(entry.value + new - old)
            };
            let likely: Vec<usize> = (0..tape.len())
                .filter(|&index| is_likely(&tape[index]))
                .collect();
            tape[*likely.get(choices.below(likely.len()))?].value += new - old;
            Some(())
        })
    }

    fn how_it_shrinks(&self) -> Option<String> {
        let how = match self.edited {
            Some(_) => "by trying other seeds, and by edits of the text that the validator accepts",
            None => {
                "only partly through the generator's draws; with a validator, its text could be edited too"
            }
        };
        self.program.has_own_chance.then(|| {
            format!(
                "{} is not steered in full (some of its random numbers come from a source that cannot be steered), so the case was shrunk {how}",
                self.program.name
            )
        })
    }
}
