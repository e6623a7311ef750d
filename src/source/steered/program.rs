//! A generator whose draws come from us, and what a few first runs show of it.

use std::time::Duration;

use super::request::{Made, Request, Unfaithful};
use super::spread::Spread;
use crate::model::tape::{Entry, Label};
use crate::model::{Cost, Error, ProgramFile, text};
use crate::program::{Caps, Program, Run};

/// So many draws are recorded of a case that has not failed yet.
pub const USUALLY_RECORDED: usize = 4096;
/// A generator that is left to itself and makes more draws than this is taken to be in a loop.
const MOST_DRAWS: usize = 100_000_000;
/// A case with more values than this is too large to be made often.
const SMALL: u64 = 400;
const MOST_SITES: usize = 48;

pub struct Site {
    pub label: Label,
    /// How many values it has above its lowest.
    pub span: u128,
    /// Whether the input's length depends on what it draws.
    pub is_size: bool,
}

impl Site {
    /// Such a draw is a fraction, or else raw bits that may be used as one.
    pub fn is_raw(&self) -> bool {
        self.span >= (1 << 31) - 3
            && ((self.span + 1).is_power_of_two() || self.span == (1 << 31) - 3)
    }
}

/// A case and the CPU time that it took, or why the run made none.
type Attempt = Result<(Made, Duration), String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unsteerable {
    Fails,
    NeverVaries,
    Unfaithful(Unfaithful),
}

impl Unsteerable {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Fails => "it fails, or is too slow, with steered draws",
            Self::NeverVaries => "it always prints the same with steered draws",
            Self::Unfaithful(Unfaithful::Repeats) => {
                "it makes the same draws twice, from one seed or from a copy"
            }
            Self::Unfaithful(Unfaithful::Narrows) => {
                "steered draws do not give the values that its own do"
            }
        }
    }
}

pub struct SteeredProgram {
    pub name: String,
    program: Program,
    arguments: String,
    pub sites: Vec<Site>,
    /// The most values, draws and time that it has needed when left to itself.
    usual_values: u64,
    pub usual_draws: usize,
    usual_time: Duration,
    /// Whether it has chance in it that does not come from us.
    pub has_own_chance: bool,
    /// How far the values of its first inputs go.
    pub samples: Vec<Spread>,
}

impl SteeredProgram {
    /// Runs it with free draws a few times, to find its sites and its usual size. Or says why it cannot be steered.
    pub fn survey(
        program: Program,
        file: &ProgramFile,
    ) -> Result<Result<Self, Unsteerable>, Error> {
        let mut steered = Self {
            program,
            name: file.name.clone(),
            arguments: file.arguments.clone(),
            sites: Vec::new(),
            usual_values: 0,
            usual_draws: 0,
            usual_time: Duration::ZERO,
            has_own_chance: false,
            samples: Vec::new(),
        };
        let (mut first, mut varies, mut bytes) = (None, false, 0);
        for seed in 1..=32 {
            let (made, time) =
                match steered.run_within(Self::free(seed, seed), &[], Duration::from_secs(4))? {
                    Ok(result) => result,
                    Err(_) => return Ok(Err(Unsteerable::Fails)),
                };
            steered.usual_values = steered.usual_values.max(text::values(&made.text));
            steered.usual_draws = steered.usual_draws.max(made.draws);
            steered.usual_time = steered.usual_time.max(time);
            if let Some(why) = made.unfaithful {
                return Ok(Err(Unsteerable::Unfaithful(why)));
            }
            steered.samples.push(Spread::of(&made.text));
            steered.note_sites(&made.tape);
            bytes += made.text.len();
            varies |= *first.get_or_insert_with(|| made.text.clone()) != made.text;
            if varies && (seed >= 12 || bytes > 100_000) {
                break;
            }
        }
        if !varies {
            // Its seed may come from a clock that steering does not reach.
            return Ok(Err(Unsteerable::NeverVaries));
        }
        for seed in 1..=3 {
            steered.find_sizes(seed)?;
        }
        Ok(Ok(steered))
    }

    pub fn is_small(&self) -> bool {
        self.usual_values <= SMALL
    }

    pub fn cost(&self) -> Cost {
        self.program.cost()
    }

    /// A request that leaves every draw to chance.
    pub fn free(argument: u64, seed: u64) -> Request {
        Request {
            argument,
            seed,
            period: 32,
            most_draws: MOST_DRAWS,
            most_recorded: USUALLY_RECORDED,
            ..Request::default()
        }
    }

    fn note_sites(&mut self, tape: &[Entry]) {
        for Entry { draw, .. } in tape {
            match self.sites.iter().position(|site| site.label == draw.label) {
                Some(index) => self.sites[index].span = self.sites[index].span.max(draw.width()),
                None if self.sites.len() < MOST_SITES => self.sites.push(Site {
                    label: draw.label,
                    span: draw.width(),
                    is_size: false,
                }),
                None => {}
            }
        }
    }

    /// Changes each site's first draw in a small case, and sees whether the input's length changes.
    fn find_sizes(&mut self, seed: u64) -> Result<(), Error> {
        let small = Request {
            usual_cap: 3 * seed as i64,
            most_draws: 20_000 + self.usual_draws,
            ..Self::free(seed, seed)
        };
        let Some(base) = self.run(small.clone(), &[])? else {
            return Ok(());
        };
        self.note_sites(&base.tape);
        self.has_own_chance |= self
            .run(small.clone(), &base.tape)?
            .is_none_or(|again| again.text != base.text);
        let length = |made: &Made| text::values(&made.text);
        for index in 0..self.sites.len() {
            let site = &self.sites[index];
            let is_own = |entry: &Entry| entry.draw.label == site.label;
            let Some(at) = base.tape.iter().position(is_own).filter(|_| !site.is_size) else {
                continue;
            };
            let (Entry { draw, value, .. }, mut tape) = (base.tape[at], base.tape.clone());
            tape[at].value = if value + 5 <= draw.high {
                value + 5
            } else if value < draw.high {
                draw.high
            } else {
                draw.low
            };
            let is_size = self
                .run(small.clone(), &tape)?
                .is_none_or(|made| length(&made) != length(&base));
            self.sites[index].is_size = is_size;
        }
        Ok(())
    }

    /// `None` if it fails, or makes a case that chance would not. A generator need not work on such draws.
    pub fn run(&self, request: Request, tape: &[Entry]) -> Result<Option<Made>, Error> {
        let attempt = self.run_within(request, tape, self.usual_wait())?;
        Ok(attempt.ok().map(|(made, _)| made).filter(is_plausible))
    }

    /// The same for many requests, in batches.
    pub fn run_all(&self, requests: Vec<Request>) -> Result<Vec<Option<Made>>, Error> {
        let inputs: Vec<String> = requests
            .iter()
            .map(|own| own.text(&self.arguments, &[]))
            .collect();
        let (inputs, caps) = (
            Vec::from_iter(inputs.iter().map(String::as_str)),
            self.caps(self.usual_wait()),
        );
        let mut runs = Vec::new();
        while runs.len() < inputs.len() {
            runs.extend(self.program.run_some(&inputs[runs.len()..], caps)?);
        }
        let made = requests
            .into_iter()
            .zip(runs)
            .map(|(request, run)| outcome(request, &run, caps).ok());
        Ok(made
            .map(|own| own.map(|(made, _)| made).filter(is_plausible))
            .collect())
    }

    pub fn runs_batches(&self) -> bool {
        self.program.runs_batches()
    }

    fn usual_wait(&self) -> Duration {
        Duration::from_millis(300) + 8 * self.usual_time
    }

    fn caps(&self, cpu: Duration) -> Caps {
        Caps {
            cpu,
            ..self.program.caps
        }
    }

    /// With every draw left to chance, a failure is the generator's own.
    pub fn run_freely(&self, argument: u64, seed: u64) -> Result<Made, Error> {
        let request = Self::free(argument, seed);
        match self.run_within(request, &[], Duration::from_secs(20))? {
            Ok((made, _)) => Ok(made),
            Err(why) => Err(Error::new(format!(
                "the generator {} failed: {why}",
                self.name
            ))),
        }
    }

    fn run_within(
        &self,
        request: Request,
        tape: &[Entry],
        wait: Duration,
    ) -> Result<Attempt, Error> {
        let (input, caps) = (request.text(&self.arguments, tape), self.caps(wait));
        Ok(outcome(
            request,
            &self.program.run_quickly(&input, caps)?,
            caps,
        ))
    }
}

fn is_plausible(made: &Made) -> bool {
    made.unfaithful.is_none() && !made.has_equal_wide_draws()
}

fn outcome(request: Request, run: &Run, caps: Caps) -> Attempt {
    if run.failure().is_some() || run.lost_a_thread() {
        return Err(run.account(caps));
    }
    let why = match request.made(&run.stdout) {
        None => "it closed or redirected its standard output, or printed a zero byte",
        Some(made) if made.draws > made.request.most_draws => {
            "it kept drawing random numbers without end"
        }
        Some(made) if made.text.trim().is_empty() => "it printed nothing",
        Some(made) => return Ok((made, run.cpu)),
    };
    Err(why.to_owned())
}
