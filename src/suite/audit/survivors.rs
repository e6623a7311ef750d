//! Runs mutants on the tests that are audited.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::auditor::Auditor;
use crate::model::{Error, Verdict};
use crate::probe::mutants::{Baseline, MutantJudge, Usual};
use crate::program::{Job, Mode, Program, in_parallel};
use crate::suite::test::Test;

/// A longer test waits on disk.
const SMALL: usize = 8 << 10;
/// So many mutants run on a large test once it has been read.
const GROUP: usize = 8;

#[derive(Default)]
pub struct Count {
    pub caught: usize,
    pub undecided: usize,
}

pub struct TimedTests<'t, 'a> {
    auditor: &'t Auditor<'t, 'a>,
    judge: &'t MutantJudge,
    /// Both are in the order of their time, the quickest first.
    small: Vec<Baseline<'a>>,
    large: Vec<(&'t Test<'a>, Usual)>,
}

impl<'t, 'a> TimedTests<'t, 'a> {
    pub fn new(
        auditor: &'t Auditor<'t, 'a>,
        judge: &'t MutantJudge,
        unedited: &Program,
        name: &str,
    ) -> Result<Self, Error> {
        (auditor.progress)("timing the tests", 0.0);
        let mut timed = Self {
            auditor,
            judge,
            small: Vec::new(),
            large: Vec::new(),
        };
        // The build with the switch is slower than a judge's.
        let patience = judge.mutants.caps().cpu * 4;
        let all = in_parallel(auditor.jobs, auditor.tests, |test| {
            let case = judge.baseline(test.held.trial()?.into_owned(), patience)?;
            if case.usual.verdict != Verdict::Accepted {
                let plain =
                    unedited.run(&Job::new(case.trial.input(), unedited.caps), Mode::Fresh)?;
                let test = &test.name;
                return Err(Error::new(
                    match judge.verdict_on(&case.trial, &Some(plain))? {
                        Verdict::Accepted => format!(
                            "{name} passes test {test}, but not in the build that holds its edits, so it cannot be audited"
                        ),
                        _ => format!(
                            "{name} fails test {test} itself, and only an accepted solution can be audited"
                        ),
                    },
                ));
            }
            let is_small = test.held.input.len() <= SMALL && case.usual.cpu.as_millis() < 20;
            Ok((case.usual, is_small.then_some(case)))
        })?;
        for (test, (usual, small)) in auditor.tests.iter().zip(all) {
            match small {
                Some(case) => timed.small.push(case),
                None => timed.large.push((test, usual)),
            }
        }
        timed.small.sort_by_key(|case| case.usual.cpu);
        timed.large.sort_by_key(|(_, usual)| usual.cpu);
        Ok(timed)
    }

    /// A mutant that does not compile is counted nowhere.
    pub fn survivors_of_small(
        &self,
        mutants: &[usize],
        deadline: Instant,
        count: &mut Count,
    ) -> Result<Vec<usize>, Error> {
        let (cases, done): (Vec<_>, _) = (self.small.iter().collect(), AtomicUsize::new(0));
        let results = in_parallel(self.auditor.jobs, mutants, |&mutant| {
            if Instant::now() > deadline {
                return Ok(None);
            }
            let share = done.fetch_add(1, Ordering::Relaxed) as f64 / mutants.len() as f64;
            (self.auditor.progress)("running the small tests", share);
            match self.judge.mutants.compiles(mutant)? {
                true => Ok(Some((
                    mutant,
                    self.judge.first_failure(mutant, &cases)?.is_none(),
                ))),
                false => Ok(None),
            }
        })?;
        count.undecided += mutants.len() - done.into_inner();
        let (passed, failed): (Vec<_>, Vec<_>) = results
            .into_iter()
            .flatten()
            .partition(|&(_, passes)| passes);
        count.caught += failed.len();
        Ok(passed.into_iter().map(|(mutant, _)| mutant).collect())
    }

    pub fn survivors_of_large(
        &self,
        mutants: &[usize],
        deadline: Instant,
        count: &mut Count,
    ) -> Result<Vec<usize>, Error> {
        let mut survivors = Vec::new();
        for (index, group) in mutants.chunks(GROUP).enumerate() {
            (self.auditor.progress)(
                "running the large tests",
                (index * GROUP) as f64 / mutants.len() as f64,
            );
            let mut live = group.to_vec();
            for &(test, usual) in &self.large {
                if live.is_empty() || Instant::now() > deadline {
                    count.undecided += std::mem::take(&mut live).len();
                    break;
                }
                let case = Baseline {
                    trial: test.held.trial()?.into_owned(),
                    usual,
                };
                let failures = in_parallel(self.auditor.jobs, &live, |&mutant| {
                    self.judge.first_failure(mutant, &[&case])
                })?;
                count.caught += failures.iter().flatten().count();
                live = live
                    .into_iter()
                    .zip(failures)
                    .filter(|(_, failure)| failure.is_none())
                    .map(|(mutant, _)| mutant)
                    .collect();
            }
            survivors.extend(live);
        }
        Ok(survivors)
    }
}
