//! Makes a check's cases from choices, and shrinks them.

use std::time::{Duration, Instant};

use super::placement::{ALIGNED, Placement};
use super::storage::Flatten;
use crate::base::Error;
use crate::choices::{Choices, NoCase};
use crate::tape::{self, Entry, Recorder};

const SHRINK_RUNS: u64 = 10_000;

pub type Draw<'a, T> = Box<dyn FnMut(&mut Choices) -> Box<T> + 'a>;
pub type Filter<'a, T> = Box<dyn Fn(&T) -> bool + 'a>;

/// Says whether a case fails.
pub type Fails<'a, T> = &'a mut dyn FnMut(&Case<T>) -> Result<bool, Error>;

pub struct Generator<'a, T: ?Sized> {
    pub draw: Draw<'a, T>,
    pub filters: Vec<Filter<'a, T>>,
    /// What makes its tapes simpler.
    pub shrink: fn(Vec<Entry>, &mut dyn tape::Test) -> bool,
    /// Whether `draw` follows the type alone. A closure may keep a rule that a value from elsewhere breaks.
    pub is_typed: bool,
    pub flatten: Option<Flatten<T>>,
    pub examples: Vec<Box<T>>,
    /// Which arguments are given a place in memory.
    pub placed: [bool; 4],
}

pub struct Case<T: ?Sized> {
    pub input: Box<T>,
    pub tape: Vec<Entry>,
    pub placement: Placement,
    /// Its index, if it is an example that the generator cannot make. It then has no tape.
    pub example: Option<usize>,
}

/// What a generator has made, or why that was discarded.
pub type Made<T> = Result<T, String>;

pub struct Shrunk<T: ?Sized> {
    pub case: Case<T>,
    pub runs: u64,
    pub converged: bool,
    /// What has ended the shrinking early.
    pub error: Option<Error>,
}

impl<'a, T: ?Sized> Generator<'a, T> {
    pub fn new(draw: Draw<'a, T>) -> Self {
        Self {
            draw,
            filters: Vec::new(),
            shrink: tape::shrink,
            is_typed: false,
            flatten: None,
            examples: Vec::new(),
            placed: [false; 4],
        }
    }

    pub fn allows(&self, input: &T) -> bool {
        self.filters.iter().all(|filter| filter(input))
    }

    /// Leaves the tape in `choices`. A generator that panics is an error.
    pub fn input(&mut self, choices: &mut Choices) -> Result<Made<Box<T>>, Error> {
        let draw =
            |choices: &mut Choices| Some((self.draw)(choices)).filter(|input| self.allows(input));
        match choices.attempt(draw) {
            Ok(input) => Ok(input.ok_or_else(|| "the filter refused it".to_owned())),
            Err(NoCase::Abandoned(why)) => Ok(Err(why)),
            Err(NoCase::Panicked(panic)) => {
                Err(Error::new(format!("the generator of inputs {panic}")))
            }
        }
    }

    /// `placement`, for those arguments that have one.
    pub fn fitted(&self, placement: Placement) -> Placement {
        std::array::from_fn(|at| {
            if self.placed[at] {
                placement[at]
            } else {
                ALIGNED[at]
            }
        })
    }

    pub fn case(
        &mut self,
        recorder: Recorder,
        placement: Placement,
    ) -> Result<Made<Case<T>>, Error> {
        let mut choices = Choices::of(recorder);
        Ok(self.input(&mut choices)?.map(|input| Case {
            input,
            tape: choices.recorder.tape,
            placement: self.fitted(placement),
            example: None,
        }))
    }

    /// The choices from which this generator would make `input`, if they can be told.
    #[expect(
        clippy::borrowed_box,
        reason = "only the box is known to have serde's traits"
    )]
    pub fn values_behind(&self, input: &Box<T>) -> Option<Vec<i128>> {
        self.flatten.filter(|_| self.is_typed)?(input)
    }

    /// An error from `fails` ends the shrinking, and the best case so far is kept.
    pub fn shrink(&mut self, case: Case<T>, time: Duration, fails: Fails<T>) -> Shrunk<T> {
        let shrink = self.shrink;
        let mut test = Shrinking {
            generator: self,
            fails,
            last: None,
            best: case,
            runs: 0,
            deadline: Instant::now().checked_add(time),
            error: None,
        };
        // A simpler place can let the input shrink further, and the reverse.
        test.simplify_placement();
        let mut converged = shrink(test.best.tape.clone(), &mut test);
        while test.simplify_placement() {
            converged = shrink(test.best.tape.clone(), &mut test);
        }
        Shrunk {
            case: test.best,
            runs: test.runs,
            converged,
            error: test.error,
        }
    }
}

struct Shrinking<'s, 'a, T: ?Sized> {
    generator: &'s mut Generator<'a, T>,
    fails: Fails<'s, T>,
    last: Option<Box<T>>,
    best: Case<T>,
    runs: u64,
    deadline: Option<Instant>,
    error: Option<Error>,
}

impl<T: ?Sized> Shrinking<'_, '_, T> {
    /// Runs `case`, or else the best one.
    fn run(&mut self, case: Option<&Case<T>>) -> bool {
        self.runs += 1;
        let fails = (self.fails)(case.unwrap_or(&self.best));
        fails.unwrap_or_else(|error| {
            self.error = Some(error);
            false
        })
    }

    fn simplify_placement(&mut self) -> bool {
        let before = self.best.placement;
        for (argument, place) in before.into_iter().enumerate() {
            let simpler = place.simpler().find(|&simpler| {
                self.best.placement[argument] = simpler;
                !tape::Test::is_spent(self) && self.run(None)
            });
            self.best.placement[argument] = simpler.unwrap_or(place);
        }
        self.best.placement != before
    }
}

impl<T: ?Sized> tape::Test for Shrinking<'_, '_, T> {
    fn generate(&mut self, recorder: Recorder<'static>) -> Option<Recorder<'static>> {
        let mut choices = Choices::of(recorder);
        self.last = Some(self.generator.input(&mut choices).ok()?.ok()?);
        Some(choices.recorder)
    }

    fn fails(&mut self, tape: &[Entry]) -> bool {
        let Some(input) = self.last.take() else {
            return false;
        };
        let case = Case {
            input,
            tape: tape.to_vec(),
            placement: self.best.placement,
            example: None,
        };
        let fails = self.run(Some(&case));
        if fails {
            self.best = case;
        }
        fails
    }

    fn is_spent(&self) -> bool {
        let is_late = self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        self.runs >= SHRINK_RUNS || self.error.is_some() || is_late
    }
}
