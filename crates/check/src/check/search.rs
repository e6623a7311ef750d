//! Draws cases until one fails, and shrinks it.

use std::time::{Duration, Instant};

use foldhash::HashSet;

use crate::base::Error;
use crate::choices::{Choices, NoCase};
use crate::tape::{self, Bias, Entropy, Entry, Kind, Recorder, Source};

/// The most items in a list that has no bound of its own. A byte counter in each of 16 lanes overflows at 4,096.
const LONGEST: usize = 4200;
const SHRINK_RUNS: u64 = 10_000;
/// Lists stop growing once a case takes this long, or a cubic reference would soon seem to hang.
const SLOW: Duration = Duration::from_millis(250);

pub type Draw<'a, T> = Box<dyn FnMut(&mut Choices) -> T + 'a>;
pub type Filter<'a, T> = Box<dyn Fn(&T) -> bool + 'a>;

/// Says whether a case fails.
pub type Fails<'a, T> = &'a mut dyn FnMut(&Case<T>) -> Result<bool, Error>;

pub struct Generator<'a, T> {
    pub draw: Draw<'a, T>,
    pub filters: Vec<Filter<'a, T>>,
    /// What makes its tapes simpler.
    pub shrink: fn(Vec<Entry>, &mut dyn tape::Test) -> bool,
}

pub struct Case<T> {
    pub input: T,
    pub tape: Vec<Entry>,
}

pub struct Shrunk<T> {
    pub case: Case<T>,
    pub runs: u64,
    pub converged: bool,
}

/// How long a list with no bound may be. It grows with the cases that have passed.
struct Growth {
    longest_passed: usize,
    limit: usize,
}

impl Growth {
    fn longest(&self, case: u64) -> usize {
        // The slow start finds easy faults in small cases, and notices an exponential reference in time.
        let early = if case < 96 {
            2 + case as usize / 3
        } else {
            usize::MAX
        };
        early.min(2 * self.longest_passed + 40).min(self.limit)
    }

    fn passed(&mut self, tape: &[Entry], took: Duration) {
        let lists = tape.iter().filter(|entry| entry.draw.kind == Kind::List);
        let longest = lists.map(|list| list.value as usize).max().unwrap_or(0);
        self.longest_passed = self.longest_passed.max(longest);
        if took > SLOW && longest > 8 {
            self.limit = self.limit.min(longest * 3 / 4);
        }
    }
}

/// The short cases so far. Biased draws give the simplest ones again and again, which would waste the budget.
#[derive(Default)]
struct Seen {
    fingerprints: HashSet<u64>,
    repeats_in_a_row: u32,
}

impl Seen {
    fn is_worth_skipping(&mut self, tape: &[Entry]) -> bool {
        const SHORT: usize = 24;
        const REMEMBERED: usize = 1 << 20;
        if self.fingerprints.len() == REMEMBERED {
            self.fingerprints.clear();
        }
        let is_repeat = tape.len() <= SHORT && !self.fingerprints.insert(tape::fingerprint(tape));
        // Where there are few inputs, all of them are repeats before long.
        self.repeats_in_a_row = if is_repeat && self.repeats_in_a_row < 4 {
            self.repeats_in_a_row + 1
        } else {
            0
        };
        self.repeats_in_a_row > 0
    }
}

impl<T> Generator<'_, T> {
    pub fn allows(&self, input: &T) -> bool {
        self.filters.iter().all(|filter| filter(input))
    }

    fn record<'r>(&mut self, recorder: Recorder<'r>) -> Result<(T, Recorder<'r>), NoCase> {
        let draw =
            |choices: &mut Choices| Some((self.draw)(choices)).filter(|input| self.allows(input));
        match Choices::of(recorder).record(draw)? {
            (Some(input), recorder) => Ok((input, recorder)),
            (None, _) => Err(NoCase::Abandoned("the filter refused it".to_owned())),
        }
    }

    /// A case, or why it was discarded. A generator that panics is an error.
    pub fn generate(&mut self, recorder: Recorder) -> Result<Result<Case<T>, String>, Error> {
        match self.record(recorder) {
            Ok((input, recorder)) => Ok(Ok(Case {
                input,
                tape: recorder.tape,
            })),
            Err(NoCase::Abandoned(why)) => Ok(Err(why)),
            Err(NoCase::Panicked(panic)) => {
                Err(Error::new(format!("the generator of inputs {panic}")))
            }
        }
    }

    /// The first of `cases` cases that fails, and its number. Discarded cases do not count.
    pub fn search(
        &mut self,
        seed: u64,
        cases: u64,
        fails: Fails<T>,
    ) -> Result<Option<(Case<T>, u64)>, Error> {
        let mut growth = Growth {
            longest_passed: 0,
            limit: LONGEST,
        };
        let (mut seeds, mut passed, mut discarded) = (Choices::seeded(seed), 0, 0);
        // One buffer serves every case, since growing a tape costs more than filling it.
        let (mut seen, mut buffer) = (Seen::default(), Vec::new());
        while passed < cases {
            let mut entropy = Entropy::new(&[], seeds.seed());
            let longest = growth.longest(passed + discarded);
            let bias = Box::new(Bias::new(longest, &mut entropy));
            let mut recorder = Recorder::new(Source::Biased(bias), entropy);
            buffer.clear();
            recorder.tape = std::mem::take(&mut buffer);
            match self.generate(recorder)? {
                Ok(case) if seen.is_worth_skipping(&case.tape) => buffer = case.tape,
                Ok(case) => {
                    let started = Instant::now();
                    passed += 1;
                    if fails(&case).map_err(|error| Error::new(format!("{error} (seed {seed})")))? {
                        return Ok(Some((case, passed)));
                    }
                    growth.passed(&case.tape, started.elapsed());
                    buffer = case.tape;
                }
                Err(why) => {
                    discarded += 1;
                    if discarded >= 1000 + 100 * passed {
                        return Err(Error::new(format!(
                            "only {passed} of {} inputs could be used; the last was discarded because {why}",
                            passed + discarded
                        )));
                    }
                }
            }
        }
        Ok(None)
    }

    /// An error from `fails` ends the shrinking, and the best case so far is kept.
    pub fn shrink(&mut self, case: Case<T>, fails: Fails<T>) -> (Shrunk<T>, Option<Error>) {
        let (tape, shrink) = (case.tape.clone(), self.shrink);
        let mut test = Shrinking {
            generator: self,
            fails,
            last: None,
            best: case,
            runs: 0,
            error: None,
        };
        let converged = shrink(tape, &mut test);
        (
            Shrunk {
                case: test.best,
                runs: test.runs,
                converged,
            },
            test.error,
        )
    }
}

struct Shrinking<'s, 'a, T> {
    generator: &'s mut Generator<'a, T>,
    fails: Fails<'s, T>,
    last: Option<T>,
    best: Case<T>,
    runs: u64,
    error: Option<Error>,
}

impl<T> tape::Test for Shrinking<'_, '_, T> {
    fn generate(&mut self, recorder: Recorder<'static>) -> Option<Recorder<'static>> {
        let (input, recorder) = self.generator.record(recorder).ok()?;
        self.last = Some(input);
        Some(recorder)
    }

    fn fails(&mut self, tape: &[Entry]) -> bool {
        let Some(input) = self.last.take() else {
            return false;
        };
        let case = Case {
            input,
            tape: tape.to_vec(),
        };
        self.runs += 1;
        match (self.fails)(&case) {
            Ok(true) => self.best = case,
            Ok(false) => return false,
            Err(error) => self.error = Some(error),
        }
        self.error.is_none()
    }

    fn is_spent(&self) -> bool {
        self.runs >= SHRINK_RUNS || self.error.is_some()
    }
}
