//! A user's generator as the source of cases.
//!
//! Where its random draws can be steered, they are recorded on a tape. A case is then mutated or shrunk by editing the
//! tape and running the generator again, so every case is one that it could have made. Any other generator gets a seed.

mod plans;
mod request;
mod shrink;
mod steered;

use std::sync::OnceLock;
use std::time::Duration;

pub use self::request::{Made, tape_in_reply};
use self::request::{Request, ended, with_seed};
use self::steered::{Fault, Steered};
use super::jury::JuryProgram;
use crate::contest::{Limits, ProgramFile};
use crate::format::in_place;
use crate::model::message::clip;
use crate::model::{Choices, Error, Plan, Scale, Shape, Shrinker, interrupt};
use crate::program::{End, Job, Options, build_steered};
use crate::tape::{self, Entry};

/// How many seeds are tried in the search for a smaller case.
const SEEDS_FOR_SHRINKING: u64 = 300;

enum Way {
    Steered(Box<Steered>),
    /// Why it is not steered, and the most values in its first inputs.
    BySeed(&'static str, u64),
}

pub struct Generator {
    plain: JuryProgram,
    limits: Limits,
    way: OnceLock<Result<Way, Error>>,
}

impl Generator {
    pub const SHAPES: [Shape; 3] = plans::SHAPES;

    pub fn new(file: &ProgramFile, limits: Limits) -> Self {
        Self {
            plain: JuryProgram::new("generator", file, limits),
            limits,
            way: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.plain.file.name
    }

    /// The program just as it is written.
    pub fn plain(&self) -> &JuryProgram {
        &self.plain
    }

    pub fn by_seed(&self, seed: u64) -> Result<String, Error> {
        let arguments = with_seed(&self.plain.file.arguments, seed);
        Ok(self
            .plain
            .run(
                &Job {
                    arguments: &arguments,
                    ..self.plain.job("")?
                },
                End::is_success,
            )?
            .stdout)
    }

    /// Builds it and runs it a few times, which shows most of what can be wrong with it.
    pub fn check(&self) -> Result<(), Error> {
        self.way().map(drop)
    }

    fn way(&self) -> Result<&Way, Error> {
        self.way
            .get_or_init(|| self.find_way())
            .as_ref()
            .map_err(Error::clone)
    }

    fn steered(&self) -> Option<&Steered> {
        match self.way() {
            Ok(Way::Steered(steered)) => Some(steered),
            _ => None,
        }
    }

    fn find_way(&self) -> Result<Way, Error> {
        let file = &self.plain.file;
        let built = build_steered(&file.path, &Options::for_jury(self.limits));
        interrupt::check()?;
        let why = match built {
            Ok(None) => "only the draws of Python, C and C++ can be steered",
            Err(_) => "it does not build with steered draws",
            Ok(Some(program)) => match Steered::survey(program, &file.arguments)? {
                Ok((steered, true)) => return Ok(Way::Steered(Box::new(steered))),
                // Its seed may come from a clock that steering does not reach.
                Ok((_, false)) => "it always prints the same with steered draws",
                Err(_) => "it fails, or is too slow, with steered draws",
            },
        };
        let first = self.by_seed(1).map_err(|error| match file.arguments.as_str() {
            "" => Error::of_kind(error.kind(), format!("{error}, which is the seed. If it needs more, give --generator-args \"{{seed}} 100\", say")),
            _ => error,
        })?;
        let mut most_values = 0;
        for seed in 2..=33 {
            if seed == 33 {
                // A clock that counts seconds is a common seed.
                std::thread::sleep(Duration::from_millis(1100));
            }
            let text = self.by_seed(seed)?;
            most_values = in_place::size(&text)[0].max(most_values);
            if text != first && seed > 3 {
                return Ok(Way::BySeed(why, most_values));
            }
        }
        let what = match first.trim() {
            "" => "prints nothing; it must write its input to standard output".to_owned(),
            _ => format!(
                "always prints the same input; it gets a seed as its last argument. It prints:\n{}",
                clip(&first, 300)
            ),
        };
        Err(Error::new(format!("the generator {} {what}", self.name())))
    }

    fn blame(&self, fault: &Fault) -> Error {
        Error::new(format!(
            "the generator {} failed: {}",
            self.name(),
            fault.account
        ))
    }

    pub fn is_steered(&self) -> bool {
        self.steered()
            .is_some_and(|steered| !steered.sites.is_empty())
    }

    /// Whether a run costs about what a compiled program's in a batch does.
    pub fn is_quick(&self) -> bool {
        self.steered().is_some_and(Steered::is_quick)
    }

    pub fn usual_values(&self) -> u64 {
        match self.way.get() {
            Some(Ok(Way::Steered(steered))) => steered.usual_values,
            Some(Ok(Way::BySeed(_, values))) => *values,
            _ => 0,
        }
    }

    /// Why its cases cannot be shrunk through it, or not fully.
    pub fn limitation(&self) -> Option<&'static str> {
        match self.way().ok()? {
            Way::BySeed(why, _) => Some(why),
            Way::Steered(steered) if steered.sites.is_empty() => {
                Some("it uses no random function that can be steered")
            }
            Way::Steered(steered) => steered
                .has_own_chance
                .then_some("some of its random numbers come from a source that cannot be steered"),
        }
    }

    pub fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Made, Error> {
        if let Some(steered) = self.steered().filter(|_| self.is_steered()) {
            for _ in 0..3 {
                let Some(request) = plans::request_for(steered, plan, choices) else {
                    break;
                };
                if let Some(made) = steered.run(request, &[])? {
                    return Ok(made);
                }
            }
        }
        // Some generators take their size from the seed.
        let most = if plan.scale == Scale::Tiny {
            100
        } else if self.is_steered() {
            10_000
        } else {
            1_000_000
        };
        self.freely(choices.within(1..=most) as u64, choices.seed() >> 1)
    }

    fn freely(&self, argument: u64, seed: u64) -> Result<Made, Error> {
        match self.way()? {
            Way::Steered(steered) => steered
                .run_freely(Steered::free(argument, seed))?
                .map_err(|fault| self.blame(&fault)),
            Way::BySeed(..) => Ok(ended(self.by_seed(argument)?).into()),
        }
    }

    fn rerun(
        &self,
        made: &Made,
        choices: &mut Choices,
        edit: impl FnOnce(&mut Vec<Entry>, &mut Choices) -> Option<()>,
    ) -> Option<Made> {
        let steered = self
            .steered()
            .filter(|_| !made.tape.is_empty() && made.tape.len() == made.draws)?;
        let mut tape = made.tape.clone();
        edit(&mut tape, choices)?;
        let request = Request {
            seed: choices.seed() >> 1,
            most_draws: 3 * tape.len() + 256,
            period: made.request.period.max(32),
            usual_cap: 0,
            ..made.request.clone()
        };
        steered.run(request, &tape).ok()?
    }

    pub fn mutate(&self, made: &Made, choices: &mut Choices) -> Option<Made> {
        self.rerun(made, choices, |tape, choices| {
            tape::mutate(tape, &mut choices.recorder.entropy);
            Some(())
        })
    }

    /// Tries to make `text`, which is the case's own with one number changed, by changing the draw behind that number.
    pub fn imitate(&self, made: &Made, text: &str, choices: &mut Choices) -> Option<Made> {
        let pairs = made
            .text
            .split_ascii_whitespace()
            .zip(text.split_ascii_whitespace());
        let (old, new) = pairs.into_iter().find(|(old, new)| old != new)?;
        let (old, new) = (
            i128::from(old.parse::<i64>().ok()?),
            i128::from(new.parse::<i64>().ok()?),
        );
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

    pub fn simplify(&self, shrinker: &mut Shrinker<Made>) {
        let is_first_stage = !shrinker.0.counts_values();
        match self.steered().filter(|_| self.is_steered()) {
            Some(steered) => {
                if is_first_stage {
                    shrinker.pass("capped restart", |shrinker| {
                        shrink::restart(steered, shrinker)
                    });
                }
                shrink::edit_tape(steered, shrinker);
            }
            None if is_first_stage => shrinker.pass("other seeds", |shrinker| {
                for seed in 1..=SEEDS_FOR_SHRINKING {
                    shrinker.attempt(|_| self.freely(seed, seed).ok());
                }
            }),
            None => {}
        }
    }
}
