//! Hunts all surviving mutants at once, so that each case is made and answered once.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::auditor::Auditor;
use crate::model::message::count;
use crate::model::{Cost, Error, ErrorKind, Verdict, interrupt};
use crate::probe::mutants::{Baseline, MutantJudge};
use crate::problem::Trial;
use crate::program::{in_parallel, lock};
use crate::search::{Hunt, Scope, Space};
use crate::subject::{Outcome, Purpose, Subject};

/// Each mutant runs on so many cases at a time.
const GROUP: usize = 250;
/// A hunt ends when so many groups in a row have broken no mutant.
const MOST_GROUPS_WITHOUT_A_KILL: u32 = 6;
/// The first group may take this much longer, to make and run so many short cases.
const OVERTIME: Duration = Duration::from_secs(3);
const LEAST_CASES: usize = 60;

/// A mutant, and a case that it fails.
pub type Broken<'a> = (usize, Trial<'a>);

/// What the hunts of one audit have shown, besides the mutants that they broke.
#[derive(Default)]
pub struct Hunted {
    /// The mutants that have met any generated case.
    pub mutants: HashSet<usize>,
    /// The cases on which the unedited program gives a wrong answer.
    own_failures: usize,
    /// What ended a hunt early.
    trouble: Option<Error>,
}

impl Hunted {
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

/// Takes those that it breaks out of `live`. A part of the problem that fails ends the hunt, but not the audit.
pub fn break_some<'a>(
    auditor: &Auditor<'_, 'a>,
    (judge, space): (&MutantJudge, &Space),
    (live, hunted): (&mut Vec<usize>, &mut Hunted),
    scope: Scope,
    deadline: Instant,
) -> Result<Vec<Broken<'a>>, Error> {
    let survivors = Survivors {
        auditor,
        judge,
        started: Instant::now(),
        deadline,
        state: Mutex::new(State {
            live,
            hunted,
            waiting: Vec::new(),
            broken: Vec::new(),
            groups: 0,
            without_a_kill: 0,
        }),
    };
    let seed = auditor.seed ^ u64::from(scope == Scope::Small);
    let hunt = Hunt {
        jobs: 1,
        scope,
        ..Hunt::new().seed(seed)
    };
    let fed = hunt.feed(space, &survivors);
    let state = &mut *lock(&survivors.state);
    if let Err(error) = fed.and_then(|()| survivors.run_waiting(state)) {
        state.hunted.trouble = Some(error);
    }
    interrupt::check()?;
    Ok(std::mem::take(&mut state.broken))
}

/// All the mutants as one subject, which never fails. It keeps the cases that break any of them.
struct Survivors<'s, 'a> {
    auditor: &'s Auditor<'s, 'a>,
    judge: &'s MutantJudge,
    started: Instant,
    deadline: Instant,
    state: Mutex<State<'s, 'a>>,
}

struct State<'s, 'a> {
    live: &'s mut Vec<usize>,
    hunted: &'s mut Hunted,
    waiting: Vec<Trial<'a>>,
    broken: Vec<Broken<'a>>,
    groups: u32,
    without_a_kill: u32,
}

impl Subject for Survivors<'_, '_> {
    fn name(&self) -> &str {
        "mutants"
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn test(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        if trial.is_unanswered
            || matches!(purpose, Purpose::Search(preview) if preview.shows_nothing_new)
        {
            return Ok(Outcome::Skipped);
        }
        let state = &mut *lock(&self.state);
        state
            .waiting
            .push(Trial::new(self.auditor.problem, trial.case.clone()));
        if state.waiting.len() == GROUP {
            self.run_waiting(state)?;
        }
        Ok(Outcome::Agreed)
    }

    fn has_had_enough(&self) -> bool {
        let state = lock(&self.state);
        let needs_more = state.groups == 0 && state.waiting.len() < LEAST_CASES;
        state.live.is_empty()
            || state.without_a_kill == MOST_GROUPS_WITHOUT_A_KILL
            || self.is_over(u32::from(needs_more))
    }
}

impl<'a> Survivors<'_, 'a> {
    fn is_over(&self, overtimes: u32) -> bool {
        Instant::now() > self.deadline + OVERTIME * overtimes
    }

    fn run_waiting(&self, state: &mut State<'_, 'a>) -> Result<(), Error> {
        let share = self
            .started
            .elapsed()
            .div_duration_f64(self.deadline - self.started);
        (self.auditor.progress)("hunting the survivors", share.min(1.0));
        let (mut trials, jobs, is_first) = (
            std::mem::take(&mut state.waiting),
            self.auditor.jobs,
            state.groups == 0,
        );
        trials.sort_by_key(|trial| trial.input().len());
        // The short cases of the first group may run over, or a short audit would hunt nothing. Each step gets as long again.
        let is_late_for = |trial: &Trial, step: u32| {
            self.is_over(if is_first && trial.input().len() <= 1024 {
                step
            } else {
                0
            })
        };

        let cases = in_parallel(jobs, &trials, |trial| match is_late_for(trial, 2) {
            true => Ok(None),
            false => baseline(self.judge, trial.clone()),
        })?;
        let with_verdict = |verdict| {
            cases
                .iter()
                .flatten()
                .filter(move |case| case.usual.verdict == verdict)
        };
        state.hunted.own_failures += with_verdict(Verdict::WrongAnswer).count();
        let cases: Vec<_> = with_verdict(Verdict::Accepted).collect();

        let verdicts = in_parallel(jobs, state.live, |&mutant| {
            let mut waiting = cases.iter();
            let mut has_time = || {
                waiting
                    .next()
                    .is_some_and(|next| !is_late_for(&next.trial, 3))
            };
            if !has_time() {
                return Ok(Vec::new());
            }
            self.judge.verdicts(mutant, &cases, |verdict| {
                verdict == Verdict::Accepted && has_time()
            })
        })?;
        state.groups += 1;
        state.without_a_kill += 1;
        for (mutant, verdicts) in std::mem::take(state.live).into_iter().zip(verdicts) {
            state
                .hunted
                .mutants
                .extend(verdicts.first().map(|_| mutant));
            match verdicts
                .iter()
                .position(|&verdict| verdict != Verdict::Accepted)
            {
                None => state.live.push(mutant),
                Some(index) => {
                    state.broken.push((mutant, cases[index].trial.clone()));
                    state.without_a_kill = 0;
                }
            }
        }
        Ok(())
    }
}
