//! Runs cases until one fails or the budget is spent.

use std::time::{Duration, Instant};

use super::blind::Blind;
use super::fault::{Fault, Outcome};
use super::generator::{Case, Generator};
use super::growth::SLOW;
use super::guided::Guided;
use super::judge::Judge;
use super::report::warn;
use super::settings::{Settings, USUAL_CASES, USUAL_TIME};
use crate::base::Error;
use crate::base::message::count;
use crate::tape::Entry;

pub struct Failure<T: ?Sized> {
    pub case: Case<T>,
    pub fault: Box<Fault>,
    /// How it was found.
    pub origin: String,
}

#[derive(Default)]
struct Tally {
    passed: u64,
    discarded: u64,
    /// Why the last discarded input was.
    why: String,
    elapsed: Duration,
}

impl Tally {
    fn is_out_of_time(&self, settings: &Settings) -> bool {
        settings.time.is_some_and(|time| self.elapsed >= time)
    }

    /// A check that discards over a hundred inputs for each that it uses proves too little.
    fn has_too_few(&self) -> bool {
        self.discarded > 100 * self.passed
    }

    fn is_over(&self, settings: &Settings, is_exhausted: bool) -> bool {
        let drawn = self.passed + self.discarded;
        let has_had_time = is_exhausted || self.elapsed >= settings.time.unwrap_or(USUAL_TIME);
        let has_enough = match settings.cases {
            Some(cases) => self.passed >= cases,
            // Repeats are of some use, as a function may depend on more than its input.
            None if is_exhausted => drawn >= USUAL_CASES,
            None => self.passed >= USUAL_CASES && has_had_time,
        };
        let is_hopeless = self.discarded >= USUAL_CASES + 100 * self.passed
            && (has_had_time || settings.cases.is_some());
        has_enough || is_hopeless || (drawn > 0 && self.is_out_of_time(settings))
    }
}

/// `known` are the tapes of inputs that are worth mutating.
pub fn search<T: ?Sized>(
    generator: &mut Generator<T>,
    judge: &mut Judge<T>,
    settings: &Settings,
    known: Vec<Vec<Entry>>,
    mut guided: Option<&mut Guided>,
) -> Result<Option<Failure<T>>, Error> {
    let (seed, started) = (settings.seed, Instant::now());
    let with_seed = |error| Error::new(format!("{error} (seed {seed})"));
    let (mut blind, mut tally) = (Blind::new(seed, known), Tally::default());
    // Every input may have been tried, but not at every place.
    let has_places = generator.placed.contains(&true);
    while !tally.is_over(settings, blind.domain.is_exhausted && !has_places) {
        let mut lane = guided
            .as_deref_mut()
            .filter(|guided| guided.is_due(tally.elapsed));
        let made = match &mut lane {
            Some(guided) => guided.next(generator)?,
            None => blind.next(generator)?,
        };
        let outcome = match (&made, &mut lane) {
            (Ok(case), Some(guided)) => guided.judge(judge, case).map_err(with_seed)?,
            (Ok(case), None) => judge.judge(case).map_err(with_seed)?,
            (Err(why), _) => Outcome::Discarded(why.clone()),
        };
        let has_passed = matches!(outcome, Outcome::Passed);
        let tape = match (outcome, made) {
            (Outcome::Failed(fault), Ok(case)) => {
                let origin = origin(tally.passed + 1, settings, lane.is_some());
                return Ok(Some(Failure {
                    case,
                    fault,
                    origin,
                }));
            }
            (outcome, made) => {
                if let Outcome::Discarded(why) = outcome {
                    (tally.discarded, tally.why) = (tally.discarded + 1, why);
                }
                made.map(|case| case.tape).unwrap_or_default()
            }
        };
        tally.passed += u64::from(has_passed);
        let before = std::mem::replace(&mut tally.elapsed, started.elapsed());
        let took = tally.elapsed - before;
        match lane {
            Some(guided) => guided.ran(tape, has_passed, took, tally.passed),
            None => blind.ran(tape, has_passed, took),
        }
    }
    if let Some(guided) = guided {
        guided.tell_progress(tally.passed);
    }
    conclude(&tally, &blind, settings).map(|()| None)
}

fn origin(number: u64, settings: &Settings, is_guided: bool) -> String {
    let seed = settings.seed;
    match number {
        _ if is_guided => format!("at case {number}, which coverage has guided"),
        ..=USUAL_CASES => format!("at case {number} with COUNTERSPELL_SEED={seed}"),
        // The clock may stop another run sooner.
        _ => format!("at case {number} with COUNTERSPELL_SEED={seed} COUNTERSPELL_CASES={number}"),
    }
}

/// Says what the user should know of a search that has found nothing.
fn conclude(tally: &Tally, blind: &Blind, settings: &Settings) -> Result<(), Error> {
    let Tally {
        passed,
        discarded,
        why,
        ..
    } = tally;
    for (_, most) in &blind.growth.held {
        warn(&format!(
            "a list was kept to {}, since a longer one made a case take over {} ms",
            count(*most, "item"),
            SLOW.as_millis()
        ));
    }
    if settings.verbose {
        let all = if blind.domain.is_exhausted {
            "; there are no others"
        } else {
            ""
        };
        eprintln!("{passed} inputs passed and {discarded} were discarded{all}");
    }
    let has_tried_all = blind.domain.is_exhausted && *passed > 0;
    let has_its_cases = settings.cases.is_some_and(|cases| *passed >= cases);
    if tally.has_too_few() && !has_tried_all && !has_its_cases {
        return Err(Error::new(format!(
            "only {passed} of {} inputs could be used; the last was discarded because {why}\n\
             Draw inputs that fit with `inputs`, or give some with `examples`.",
            passed + discarded
        )));
    }
    Ok(())
}
