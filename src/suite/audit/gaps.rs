//! Shrinks the case that broke each mutant, and has a fresh process confirm it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::audited::Gap;
use super::auditor::Auditor;
use super::hunt::{Broken, baseline};
use crate::jury::Cause;
use crate::model::{Cost, Error, Legality, Verdict};
use crate::probe::mutants::{Baseline, MutantJudge};
use crate::problem::Trial;
use crate::program::{in_parallel, lock};
use crate::search::{Hunt, Space};
use crate::subject::{Mismatch, Outcome, Purpose, Subject};

const SHRINK_RUNS: u64 = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(3);

/// Those whose failure a fresh process repeats under the problem's own limits, in the order of their lines.
pub fn confirmed<'a>(
    auditor: &Auditor<'_, 'a>,
    judge: &MutantJudge,
    broken: &[Broken<'a>],
    deadline: Instant,
) -> Result<Vec<Gap<'a>>, Error> {
    let problem = auditor.problem;
    let (space, smallest) = (Space::new(problem)?, Mutex::new(Vec::<Baseline>::new()));
    let gaps = in_parallel(auditor.jobs, broken, |(mutant, first)| {
        let known = lock(&smallest).clone();
        (auditor.progress)("shrinking", known.len() as f64 / broken.len() as f64);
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
                || problem.source.legality() == Legality::PartlyDescribed
            {
                0
            } else {
                SHRINK_RUNS
            },
            shrink_time: SHRINK_TIME,
            ..Hunt::new().seed(auditor.seed)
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
            let trial = trial.with_fresh_answer()?.unwrap_or_else(|| trial.clone());
            if let (verdict, Some(run)) = judge.fresh_verdict(*mutant, &trial)?
                && verdict != Verdict::Accepted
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

/// It fails only where the unedited program is right.
struct MutantSubject<'j> {
    judge: &'j MutantJudge,
    mutant: usize,
}

impl Subject for MutantSubject<'_> {
    fn name(&self) -> &str {
        "a mutant"
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn test(&self, trial: &Trial, _: Purpose) -> Result<Outcome, Error> {
        let Some(case) = baseline(self.judge, trial.clone())?
            .filter(|case| case.usual.verdict == Verdict::Accepted)
        else {
            return Ok(Outcome::Agreed);
        };
        let verdict = match self.judge.verdicts(self.mutant, &[&case], |_| true)?[..] {
            [Verdict::WrongAnswer] => Verdict::WrongAnswer,
            [Verdict::Accepted] => return Ok(Outcome::Agreed),
            _ => Verdict::RuntimeError,
        };
        Ok(Outcome::Failed(Mismatch::new(
            verdict,
            Cause::Unknown,
            "",
            "",
        )))
    }
}
