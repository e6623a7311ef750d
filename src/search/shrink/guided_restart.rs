//! A restart that the programs guide: the search of a guided block, among the cases that are smaller than the best.
//!
//! The features of the failing case count for more there. A traced subject answers each candidate as it is made, so the
//! gate needs to see only those that it gets wrong.

use super::gate::{Focus, ShrinkGate};
use crate::jury::Disputes;
use crate::model::{Choices, Error, Gate, Plan, Scale, Verdict};
use crate::problem::Trial;
use crate::search::evolve::{Candidate, Novelty};
use crate::search::guide::{Guide, LONGEST};
use crate::search::guided::GuidedSearch;

const CANDIDATES: usize = 8192;
/// So many are worth a run of the plain build, which must fail as the best case does.
const OFFERS: usize = 300;

/// Looks for a failing case of smaller dimensions. Says whether it found one.
pub fn find_smaller(gate: &mut ShrinkGate) -> Result<bool, Error> {
    let space = gate.space;
    let Some(guide) = space
        .guide
        .as_ref()
        .filter(|guide| !guide.probes.is_empty())
    else {
        return Ok(false);
    };
    if gate.is_spent() || !could_be_much_smaller(gate)? {
        return Ok(false);
    }
    let outer = gate.begin_pass("guided restart");
    gate.focus = Focus::Dimensions;
    let found = search(gate, guide);
    gate.begin_pass(outer);
    found
}

/// An easy fault ends among the smallest cases that there are, and must not wait for a traced build.
fn could_be_much_smaller(gate: &ShrinkGate) -> Result<bool, Error> {
    const SAMPLES: usize = 48;
    let input = gate.best.trial.input();
    if input.len() <= 40 || input.len() > 8 * LONGEST {
        return Ok(false);
    }
    let (choices, mut smaller) = (&mut Choices::seeded(0), 0);
    for scale in [Scale::Tiny, Scale::Small].repeat(SAMPLES / 2) {
        let plan = Plan::new(choices.below(gate.space.shapes), scale);
        let trial = Trial::generate(gate.space.problem, plan, choices)?;
        smaller += usize::from(Focus::Dimensions.is_smaller(&trial.size(), &gate.size));
    }
    Ok(smaller > SAMPLES / 4)
}

fn search<'a>(gate: &mut ShrinkGate<'_, 'a>, guide: &Guide<'a>) -> Result<bool, Error> {
    let (space, best, size) = (gate.space, gate.best.trial.clone(), gate.size.clone());
    let mut search = GuidedSearch::new(space, guide, best.fingerprint());
    search.strategy.is_wanted =
        Box::new(move |trial| Focus::Dimensions.is_smaller(&trial.size(), &size));
    for features in space.traced_features(&[&best], &|| gate.is_spent())? {
        search.strategy.scoring.favoured.extend(features.marks);
    }
    search.start_from(&[best], &|| gate.is_spent())?;
    let (mut candidates, mut offers) = (0, 0);
    while candidates < guide.scaled(CANDIDATES) && offers < OFFERS && !gate.is_spent() {
        let batch = search.next_batch(&|| gate.is_spent())?;
        candidates += batch.len().max(16);
        for candidate in batch {
            let Candidate::Case(pick, novelty) = candidate else {
                continue;
            };
            let traced = &pick.features.traced;
            let is_promising = match (&traced.output, &traced.answer) {
                _ if traced.is_too_slow => false,
                (Some(output), Some(answer)) => is_wrong(&pick.trial, answer, output)?,
                (Some(output), None) => match pick.trial.answer()? {
                    Some(answer) => is_wrong(&pick.trial, answer, output)?,
                    None => false,
                },
                (None, _) => guide.traces_the_subject || novelty > Novelty::None,
            };
            offers += usize::from(is_promising);
            if is_promising && gate.offer_trial(pick.trial) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn is_wrong(trial: &Trial, answer: &str, output: &str) -> Result<bool, Error> {
    let jury = &trial.problem.jury;
    let decide = || jury.decide_by(&trial.case, Some(answer), output, Disputes::Pass);
    Ok(answer != output && decide()?.verdict == Verdict::WrongAnswer)
}
