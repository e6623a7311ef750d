//! Hunts all surviving mutants at once, so that each case is made and answered once.

use std::cell::Cell;
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::auditor::Auditor;
use crate::model::message::count;
use crate::model::{Cost, Error, ErrorKind, Verdict};
use crate::probe::mutants::{Baseline, MutantJudge};
use crate::problem::Trial;
use crate::program::in_parallel;
use crate::search::{Space, Stream};

/// A hunt ends when so many blocks in a row have broken no mutant.
const MOST_BLOCKS_WITHOUT_A_KILL: u32 = 6;
/// The first block may take this much longer, to make and run so many short cases.
const OVERTIME: Duration = Duration::from_secs(3);
const LEAST_CASES: usize = 60;

/// A mutant, and a case that it fails.
pub type Broken<'a> = (usize, Trial<'a>);

pub struct Hunter<'h, 's, 'a> {
    auditor: &'h Auditor<'h, 'a>,
    judge: &'h MutantJudge,
    space: &'h Space<'s>,
    /// The cases on which the unedited program gives a wrong answer.
    own_failures: usize,
    hunted: HashSet<usize>,
    /// What ended a hunt early.
    trouble: Option<Error>,
}

/// `None` if the case is not fit to be a test, or the reference or the unedited program does not manage it.
pub fn baseline<'a>(judge: &MutantJudge, trial: Trial<'a>) -> Result<Option<Baseline<'a>>, Error> {
    match trial.answer() {
        Ok(Some(answer)) if !trial.problem.jury.comparison.is_disputed(answer) => {
            judge.baseline(trial, judge.mutants.caps().cpu).map(Some)
        }
        Err(error) if error.kind() != ErrorKind::TooSlow => Err(error),
        _ => Ok(None),
    }
}

impl<'h, 's, 'a> Hunter<'h, 's, 'a> {
    pub fn new(auditor: &'h Auditor<'h, 'a>, judge: &'h MutantJudge, space: &'h Space<'s>) -> Self {
        Self {
            auditor,
            judge,
            space,
            own_failures: 0,
            hunted: HashSet::default(),
            trouble: None,
        }
    }

    pub fn notes(&self, name: &str) -> Vec<String> {
        let cases = count(self.own_failures, "generated case");
        let note = format!(
            "{name} itself differs from the reference on {cases}, which were left out; `hunt` shows one"
        );
        let trouble = self
            .trouble
            .iter()
            .map(|error| format!("the hunt for gaps ended early: {error}"));
        (self.own_failures > 0)
            .then_some(note)
            .into_iter()
            .chain(trouble)
            .collect()
    }

    /// Takes those that it breaks out of `live`. A part of the problem that fails ends the hunt, but not the audit.
    pub fn break_some(
        &mut self,
        live: &mut Vec<usize>,
        small_only: bool,
        deadline: Instant,
    ) -> Result<Vec<Broken<'a>>, Error> {
        let seed = self.auditor.seed ^ u64::from(small_only);
        let mut stream = Stream::for_hunt(self.space, seed, Cost::Process, small_only);
        stream.start_from(
            self.space
                .problem
                .samples()
                .into_iter()
                .map(|(_, sample)| sample),
        );
        let (started, mut broken, mut without_a_kill) = (Instant::now(), Vec::new(), 0);
        for block in 0.. {
            let is_late = block > 0 && Instant::now() > deadline;
            if live.is_empty() || is_late || without_a_kill == MOST_BLOCKS_WITHOUT_A_KILL {
                break;
            }
            let share = started.elapsed().div_duration_f64(deadline - started);
            (self.auditor.progress)("hunting the survivors", share.min(1.0));
            match self.run_block(&stream, block, live, deadline) {
                Ok(more) if more.is_empty() => without_a_kill += 1,
                Ok(more) => {
                    live.retain(|mutant| more.iter().all(|(other, _)| other != mutant));
                    broken.extend(more);
                    without_a_kill = 0;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    self.trouble = Some(error);
                    break;
                }
            }
        }
        Ok(broken)
    }

    /// Whether the mutant has met any generated case.
    pub fn has_hunted(&self, mutant: usize) -> bool {
        self.hunted.contains(&mutant)
    }

    fn run_block(
        &mut self,
        stream: &Stream<'_, 's>,
        block: u64,
        live: &[usize],
        deadline: Instant,
    ) -> Result<Vec<Broken<'a>>, Error> {
        let Auditor { problem, jobs, .. } = *self.auditor;
        // The short cases of the first block may run over, or a short audit would hunt nothing. Each step gets as long again.
        let is_over = |steps: u32, is_short: bool| {
            let overtime = if block == 0 && is_short {
                OVERTIME * steps
            } else {
                Duration::ZERO
            };
            Instant::now() > deadline + overtime
        };
        let is_short = |trial: &Trial| trial.input().len() <= 1024;

        let (mut trials, made) = (Vec::new(), Cell::new(0));
        stream.each_pick(
            block,
            &|| is_over(1, made.get() < LEAST_CASES),
            &mut |pick| {
                trials.push(Trial::new(problem, pick.trial.case));
                made.set(trials.len());
                Ok(())
            },
        )?;
        trials.sort_by_key(|trial| trial.input().len());

        let cases = in_parallel(jobs, &trials, |trial| {
            if is_over(2, is_short(trial)) {
                return Ok(None);
            }
            baseline(self.judge, trial.clone())
        })?;
        let with_verdict = |verdict| {
            cases
                .iter()
                .flatten()
                .filter(move |case| case.usual.verdict == verdict)
        };
        self.own_failures += with_verdict(Verdict::WrongAnswer).count();
        let cases: Vec<_> = with_verdict(Verdict::Accepted).collect();

        let verdicts = in_parallel(jobs, live, |&mutant| {
            let mut waiting = cases.iter();
            let mut has_time = || {
                waiting
                    .next()
                    .is_some_and(|next| !is_over(3, is_short(&next.trial)))
            };
            if !has_time() {
                return Ok(Vec::new());
            }
            self.judge.verdicts(mutant, &cases, |verdict| {
                verdict == Verdict::Accepted && has_time()
            })
        })?;
        let mut broken = Vec::new();
        for (&mutant, verdicts) in live.iter().zip(verdicts) {
            if !verdicts.is_empty() {
                self.hunted.insert(mutant);
            }
            let failure = verdicts
                .iter()
                .position(|&verdict| verdict != Verdict::Accepted);
            broken.extend(failure.map(|index| (mutant, cases[index].trial.clone())));
        }
        Ok(broken)
    }
}
