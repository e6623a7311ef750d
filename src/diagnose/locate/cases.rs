//! More cases on which the program fails, and cases near those on which it does not.

use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::locator::Locator;
use crate::model::{Choices, Error, ErrorKind, Plan, Scale, Verdict};
use crate::problem::Trial;
use crate::subject::{Failure, Outcome, Purpose, Subject};

const MOST_FAILING: usize = 24;
const MOST_PASSING: usize = 160;
const MOST_TRIES: usize = 1200;
const MOST_TIME: Duration = Duration::from_millis(1500);
/// Every edit may be run on every case, so none is much longer than the counterexample.
const SHORT: usize = 1024;

pub struct Cases<'a> {
    /// The counterexample is the first.
    pub failing: Vec<Trial<'a>>,
    pub passing: Vec<Trial<'a>>,
}

impl<'a> Cases<'a> {
    pub fn gather(
        locator: &Locator<'_, 'a>,
        subject: &dyn Subject,
        failure: &Failure<'a>,
    ) -> Result<Self, Error> {
        let (space, started) = (locator.space, Instant::now());
        let choices = &mut Choices::seeded(locator.hunt.seed);
        let mut cases = Self {
            failing: vec![failure.trial.clone()],
            passing: Vec::new(),
        };
        let mut seen = HashSet::from_iter([failure.trial.fingerprint()]);
        let mut samples = space.problem.samples();
        let longest = SHORT.max(2 * failure.trial.input().len());
        let most_failing = if failure.mismatch.verdict == Verdict::TimeLimit {
            3
        } else {
            MOST_FAILING
        };
        for turn in 0..MOST_TRIES {
            let has_enough =
                cases.failing.len() >= most_failing && cases.passing.len() >= MOST_PASSING;
            if has_enough || started.elapsed() > MOST_TIME || locator.is_late() {
                break;
            }
            // Fresh cases fail in other ways than neighbours do, and an edit must not fit only one way.
            let wants_a_neighbour = turn % 2 == 0 && space.problem.source.can_mutate();
            let candidate = match samples.pop() {
                Some((_, sample)) => Some(sample),
                None if wants_a_neighbour => {
                    space.mutate(&cases.failing[choices.below(cases.failing.len())], choices)?
                }
                None => {
                    let scale = choices.pick(&[Scale::Tiny, Scale::Small, Scale::Small]);
                    space
                        .generate(Plan::new(choices.below(space.shapes), scale), choices)?
                        .ok()
                }
            };
            let is_usable =
                |trial: &Trial| trial.input().len() <= longest && !trial.is_beyond_reference();
            let Some(trial) =
                candidate.filter(|trial| is_usable(trial) && seen.insert(trial.fingerprint()))
            else {
                continue;
            };
            match fails(subject, &trial, failure)? {
                Some(true) => keep(&mut cases.failing, trial, most_failing, choices),
                Some(false) => keep(&mut cases.passing, trial, MOST_PASSING, choices),
                None => {}
            }
        }
        Ok(cases)
    }
}

/// A later case may take an earlier one's place, or all would be close to the first.
fn keep<'a>(list: &mut Vec<Trial<'a>>, trial: Trial<'a>, most: usize, choices: &mut Choices) {
    if list.len() < most {
        list.push(trial);
    } else if choices.chance(25) {
        list[choices.within(most / 2..=most - 1)] = trial;
    }
}

/// `None` if the case says nothing, as when the reference is too slow for it.
pub fn fails(subject: &dyn Subject, trial: &Trial, like: &Failure) -> Result<Option<bool>, Error> {
    if !trial.is_answered_soon()? {
        return Ok(None);
    }
    match subject.test(trial, Purpose::Shrink(&like.mismatch)) {
        Ok(Outcome::Failed(_)) => Ok(Some(true)),
        Ok(Outcome::Agreed) => Ok(Some(false)),
        Err(error) if error.kind() != ErrorKind::TooSlow => Err(error),
        _ => Ok(None),
    }
}
