//! The few tests that close all gaps.

use super::audited::Audited;
use crate::model::{Error, Verdict};
use crate::problem::Trial;
use crate::program::in_parallel;
use crate::search::cover::{Need, few_that_meet};

pub fn closing_tests<'a>(all: &[Audited<'a>], jobs: usize) -> Result<Vec<Trial<'a>>, Error> {
    let gaps = all.iter().flat_map(|audited| &audited.gaps);
    let mut trials: Vec<&Trial> = gaps.flat_map(|gap| [&gap.trial, &gap.first]).collect();
    trials.sort_by_cached_key(|trial| (trial.size(), trial.fingerprint()));
    trials.dedup_by_key(|trial| trial.fingerprint());
    let mut needs = Vec::new();
    for Audited { judge, gaps, .. } in all.iter().filter(|audited| !audited.gaps.is_empty()) {
        let cases = in_parallel(jobs, &trials, |&trial| {
            judge.baseline(trial.clone(), judge.mutants.caps().cpu)
        })?;
        let cases: Vec<_> = cases.iter().collect();
        needs.extend(in_parallel(jobs, gaps, |gap| {
            // A crash or a hang is only known to be real on the gap's own input.
            let verdicts = judge.verdicts(gap.mutant, &cases, |_| true)?;
            let closes = |&index: &usize| {
                verdicts[index] == Verdict::WrongAnswer
                    || trials[index].input() == gap.trial.input()
            };
            Ok(Need {
                cases: (0..trials.len()).filter(closes).collect(),
                times: 1,
            })
        })?);
    }
    let chosen = few_that_meet(&needs, trials.len());
    Ok(chosen
        .into_iter()
        .map(|index| trials[index].clone())
        .collect())
}
