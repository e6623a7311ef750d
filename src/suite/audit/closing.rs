//! The few tests that close all gaps.

use super::Audited;
use crate::contest::Contest;
use crate::model::{Error, Trial};
use crate::probe::Fate;
use crate::program::in_parallel;
use crate::suite::cover::{Need, cover};

pub fn closing_tests<'a, P: Contest>(
    all: &[Audited<'a, P>],
    jobs: usize,
) -> Result<Vec<Trial<'a, P>>, Error> {
    let gaps = all.iter().flat_map(|audited| &audited.gaps);
    let mut trials: Vec<&Trial<P>> = gaps.flat_map(|gap| [&gap.trial, &gap.first]).collect();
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
            let fates = judge.fates(gap.mutant, &cases, |_| true)?;
            let closes = |&index: &usize| {
                fates[index] == Fate::Wrong || trials[index].input() == gap.trial.input()
            };
            Ok(Need {
                cases: (0..trials.len()).filter(closes).collect(),
                times: 1,
            })
        })?);
    }
    let chosen = cover(&needs, &vec![Vec::new(); trials.len()], trials.len());
    let mut chosen: Vec<usize> = chosen
        .into_iter()
        .filter(|(_, need)| need.is_some())
        .map(|(index, _)| index)
        .collect();
    // Those that were taken later may do all that an earlier one does.
    for index in chosen.clone() {
        let has_another = |need: &Need| {
            need.cases
                .iter()
                .any(|other| *other != index && chosen.contains(other))
        };
        if needs.iter().all(has_another) {
            chosen.retain(|&other| other != index);
        }
    }
    chosen.sort_unstable();
    Ok(chosen
        .into_iter()
        .map(|index| trials[index].clone())
        .collect())
}
