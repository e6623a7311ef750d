//! Hunts all surviving mutants at once, so that each case is made and answered once. Then shrinks what broke each.

use std::cell::Cell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Auditor, Gap};
use crate::contest::{Contest, Doubt};
use crate::model::message::count;
use crate::model::{Cost, Error, ErrorKind, Trial, Verdict};
use crate::probe::{Baseline, Fate, MutantJudge};
use crate::program::{in_parallel, lock};
use crate::search::{Hunt, Space, Stream};
use crate::subject::{Cause, Mismatch, Outcome, Purpose, Subject};

/// A hunt ends when so many blocks in a row have broken no mutant.
const BARREN_BLOCKS: u32 = 6;
const LEAST_CASES: usize = 60;
const SHRINK_RUNS: u64 = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(3);

/// A mutant, and a case that it fails.
type Broken<'a, P> = (usize, Trial<'a, P>);

pub struct Hunter<'h, 's, 'a, P: Contest> {
    auditor: &'h Auditor<'h, 'a, P>,
    judge: &'h MutantJudge,
    space: &'h Space<'s, P>,
    /// The cases on which the unedited program gives a wrong answer.
    own_failures: usize,
}

/// `None` if the case is not fit to be a test, or the reference or the unedited program does not manage it.
fn baseline<'a, P: Contest>(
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

    pub fn notes(&self, name: &str) -> Vec<String> {
        let cases = count(self.own_failures, "generated case");
        let note = format!(
            "{name} itself differs from the reference on {cases}, which were left out; `hunt` shows one"
        );
        Vec::from_iter((self.own_failures > 0).then_some(note))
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
        let (mut broken, mut block, mut barren) = (Vec::new(), 0, 0);
        // Some cases are always tried, or a survivor would be called equivalent with no hunt at all.
        while !live.is_empty() && barren < BARREN_BLOCKS && (block == 0 || !is_late()) {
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
            barren += 1;
            for (mutant, failure) in std::mem::take(live).into_iter().zip(failures) {
                match failure {
                    Some(index) => {
                        broken.push((mutant, cases[index].trial.clone()));
                        barren = 0;
                    }
                    None => live.push(mutant),
                }
            }
            block += 1;
        }
        Ok(broken)
    }

    /// Those whose failure a fresh process repeats under the problem's own limits, in the order of their lines.
    pub fn gaps(
        &self,
        broken: Vec<Broken<'a, P>>,
        deadline: Instant,
    ) -> Result<Vec<Gap<'a, P>>, Error> {
        let (judge, problem) = (self.judge, self.auditor.problem);
        let (space, smallest) = (Space::new(problem)?, Mutex::new(Vec::<Baseline<P>>::new()));
        let gaps = in_parallel(self.auditor.jobs, &broken, |(mutant, first)| {
            let known = lock(&smallest).clone();
            (self.auditor.progress)("shrinking", known.len() as f64 / broken.len() as f64);
            // Many mutants fail on one input, and it is quicker to start from that.
            let mut known: Vec<_> = known
                .iter()
                .filter(|case| case.trial.size() < first.size())
                .collect();
            known.sort_by_cached_key(|case| case.trial.size());
            known.dedup_by_key(|case| case.trial.fingerprint());
            let start = judge
                .first_failure(*mutant, &known)?
                .map_or(first, |index| &known[index].trial);
            let hunt = Hunt {
                // Only the generator's own cases are surely legal.
                shrink_runs: if Instant::now() > deadline
                    || problem.doubt() == Some(Doubt::Shrinking)
                {
                    0
                } else {
                    SHRINK_RUNS
                },
                shrink_time: SHRINK_TIME,
                ..Hunt::new().seed(self.auditor.seed)
            };
            let shrunk = hunt
                .shrink(
                    &space,
                    &MutantSubject {
                        judge,
                        mutant: *mutant,
                    },
                    start,
                )?
                .shrunk;
            for trial in shrunk.iter().map(|failure| &failure.trial).chain([first]) {
                let trial = problem
                    .with_fresh_answer(trial)?
                    .unwrap_or_else(|| trial.clone());
                if let (Fate::Wrong | Fate::NoAnswer, Some(run)) =
                    judge.fresh_fate(*mutant, &trial)?
                {
                    let case = baseline(judge, trial.clone())?;
                    lock(&smallest).extend(case);
                    let (edit, verdict) = (
                        judge.mutants.edits[*mutant].clone(),
                        run.failure().unwrap_or(Verdict::WrongAnswer),
                    );
                    return Ok(Some(Gap {
                        mutant: *mutant,
                        edit,
                        trial,
                        first: first.clone(),
                        verdict,
                        actual: run.stdout,
                    }));
                }
            }
            Ok(None)
        })?;
        let mut gaps: Vec<_> = gaps.into_iter().flatten().collect();
        gaps.sort_by_key(|gap| (gap.edit.span.start, gap.mutant));
        Ok(gaps)
    }
}

/// It fails only where the unedited program is right.
struct MutantSubject<'j> {
    judge: &'j MutantJudge,
    mutant: usize,
}

impl<P: Contest> Subject<P> for MutantSubject<'_> {
    fn name(&self) -> &str {
        "a mutant"
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn test(&self, trial: &Trial<P>, _: Purpose) -> Result<Outcome, Error> {
        let Some(case) =
            baseline(self.judge, trial.clone())?.filter(|case| case.usual.fate == Fate::Right)
        else {
            return Ok(Outcome::Agreed);
        };
        let verdict = match self.judge.fates(self.mutant, &[&case], |_| true)?[..] {
            [Fate::Wrong] => Verdict::WrongAnswer,
            [Fate::NoAnswer] => Verdict::RuntimeError,
            _ => return Ok(Outcome::Agreed),
        };
        Ok(Outcome::Failed(Mismatch::new(
            verdict,
            Cause::Unknown,
            "",
            "",
        )))
    }
}
