//! Hunts all surviving mutants at once, so that each case is made and answered once.

use std::cell::Cell;
use std::time::Instant;

use super::auditor::Auditor;
use crate::contest::Contest;
use crate::model::message::count;
use crate::model::{Cost, Error, ErrorKind, Trial};
use crate::probe::{Baseline, Fate, MutantJudge};
use crate::program::in_parallel;
use crate::search::{Space, Stream};

/// A hunt ends when so many blocks in a row have broken no mutant.
const MOST_BLOCKS_WITHOUT_A_KILL: u32 = 6;
/// So many short cases are tried however late it is, or a survivor would be called equivalent with no hunt at all.
const LEAST_CASES: usize = 60;

/// A mutant, and a case that it fails.
pub type Broken<'a, P> = (usize, Trial<'a, P>);

pub struct Hunter<'h, 's, 'a, P: Contest> {
    auditor: &'h Auditor<'h, 'a, P>,
    judge: &'h MutantJudge,
    space: &'h Space<'s, P>,
    /// The cases on which the unedited program gives a wrong answer.
    own_failures: usize,
}

/// `None` if the case is not fit to be a test, or the reference or the unedited program does not manage it.
pub fn baseline<'a, P: Contest>(
    judge: &MutantJudge,
    trial: Trial<'a, P>,
) -> Result<Option<Baseline<'a, P>>, Error> {
    match trial.answer() {
        Ok(Some(answer)) if !trial.problem.is_disputed(answer) => {
            judge.baseline(trial, judge.mutants.caps().cpu).map(Some)
        }
        Err(error) if error.kind() != ErrorKind::TooSlow => Err(error),
        _ => Ok(None),
    }
}

impl<'h, 's, 'a, P: Contest> Hunter<'h, 's, 'a, P> {
    pub fn new(
        auditor: &'h Auditor<'h, 'a, P>,
        judge: &'h MutantJudge,
        space: &'h Space<'s, P>,
    ) -> Self {
        Self {
            auditor,
            judge,
            space,
            own_failures: 0,
        }
    }

    pub fn note(&self, name: &str) -> Option<String> {
        let cases = count(self.own_failures, "generated case");
        let note = format!(
            "{name} itself differs from the reference on {cases}, which were left out; `hunt` shows one"
        );
        (self.own_failures > 0).then_some(note)
    }

    /// Takes those that it breaks out of `live`.
    pub fn break_some(
        &mut self,
        live: &mut Vec<usize>,
        small_only: bool,
        deadline: Instant,
    ) -> Result<Vec<Broken<'a, P>>, Error> {
        let Auditor {
            problem,
            seed,
            jobs,
            progress,
            ..
        } = *self.auditor;
        let mut stream = Stream::for_hunt(
            self.space,
            seed ^ u64::from(small_only),
            Cost::Process,
            small_only,
        );
        stream.start_from(
            self.space
                .problem
                .samples()?
                .into_iter()
                .map(|(_, sample)| sample),
        );
        let (started, is_late) = (Instant::now(), || Instant::now() > deadline);
        let (mut broken, mut block, mut without_a_kill) = (Vec::new(), 0, 0);
        while !live.is_empty()
            && without_a_kill < MOST_BLOCKS_WITHOUT_A_KILL
            && (block == 0 || !is_late())
        {
            progress(
                "hunting the survivors",
                started
                    .elapsed()
                    .div_duration_f64(deadline - started)
                    .min(1.0),
            );
            let (mut trials, made) = (Vec::new(), Cell::new(0));
            let should_stop = || is_late() && (block > 0 || made.get() >= LEAST_CASES);
            stream.each_pick(block, &should_stop, &mut |pick| {
                trials.push(Trial::new(problem, pick.trial.into_case()));
                made.set(trials.len());
                Ok(())
            })?;
            trials.sort_by_key(|trial| trial.input().len());
            let must_stop =
                |trial: &Trial<P>| is_late() && (block > 0 || trial.input().len() > 1024);
            let cases = in_parallel(jobs, &trials, |trial| {
                if must_stop(trial) {
                    Ok(None)
                } else {
                    baseline(self.judge, trial.clone())
                }
            })?;
            self.own_failures += cases
                .iter()
                .flatten()
                .filter(|case| case.usual.fate == Fate::Wrong)
                .count();
            let cases: Vec<_> = cases
                .iter()
                .flatten()
                .filter(|case| case.usual.fate == Fate::Right)
                .collect();
            let failures = in_parallel(jobs, live, |&mutant| {
                let mut later = cases.iter().skip(1);
                let goes_on = |fate| {
                    fate == Fate::Right && later.next().is_some_and(|next| !must_stop(&next.trial))
                };
                Ok(self
                    .judge
                    .fates(mutant, &cases, goes_on)?
                    .iter()
                    .position(|&fate| fate != Fate::Right))
            })?;
            without_a_kill += 1;
            for (mutant, failure) in std::mem::take(live).into_iter().zip(failures) {
                match failure {
                    Some(index) => {
                        broken.push((mutant, cases[index].trial.clone()));
                        without_a_kill = 0;
                    }
                    None => live.push(mutant),
                }
            }
            block += 1;
        }
        Ok(broken)
    }
}
