//! Finds a slow input by the counts of a program's loops.
//!
//! A large case takes too long to mutate thousands of times, and its time is too noisy to show a small gain. So a guided
//! search first climbs among small cases, toward the most steps for each byte of input. The best is then doubled again and
//! again, up to the limits. There are several ways to double a case, and the one whose steps rise fastest is used.

use super::evolve::Candidate;
use super::guide::LONGEST;
use super::guided::GuidedSearch;
use super::pick::Pick;
use super::space::Space;
use crate::model::{Choices, Error, Plan, Scale, interrupt};
use crate::probe::ShouldStop;
use crate::problem::Trial;

const CANDIDATES: usize = 6144;
const WAYS: usize = 8;

/// Whether the program is traced, and the problem can mutate and double a case.
pub fn can_climb(space: &Space) -> Result<bool, Error> {
    if !space
        .guide
        .as_ref()
        .is_some_and(|guide| guide.traces_the_subject && space.problem.source.can_mutate())
    {
        return Ok(false);
    }
    let (plan, choices) = (
        Plan {
            shape: 0,
            scale: Scale::Small,
        },
        &mut Choices::seeded(0),
    );
    let sample = space.problem.source.generate(plan, choices)?;
    Ok((0..WAYS).any(|_| space.problem.source.grow(&sample, choices).is_some()))
}

/// `None` if it is stopped first.
pub fn climb<'a>(
    space: &Space<'a>,
    choices: &mut Choices,
    should_stop: ShouldStop,
) -> Result<Option<Pick<'a>>, Error> {
    let Some(guide) = &space.guide else {
        return Ok(None);
    };
    let mut search = GuidedSearch::new(space, guide, choices.seed());
    search.strategy.scoring.seeks_long_runs = true;
    let mut best: Option<Pick> = None;
    let mut candidates = 0;
    while candidates < guide.scaled(CANDIDATES) && !should_stop() {
        let batch = search.next_batch(should_stop)?;
        candidates += batch.len().max(1);
        for candidate in batch {
            if let Candidate::Case(pick, _) = candidate
                && best
                    .as_ref()
                    .is_none_or(|best| pick.steps_for_a_byte() > best.steps_for_a_byte())
            {
                best = Some(pick);
            }
        }
    }
    let Some(mut best) = best else {
        return Ok(None);
    };

    let (mut ways, mut middling) = (Vec::new(), Vec::new());
    for _ in 0..WAYS {
        let way = choices.seed();
        if let Some(trial) = doubled(space, &best.trial, way, 4 * LONGEST)? {
            ways.push(way);
            middling.push(trial);
        }
    }
    let all = space.traced_features(&middling.iter().collect::<Vec<_>>(), should_stop)?;
    let slowest = (0..ways.len())
        .max_by_key(|&index| (all[index].traced.is_too_slow, all[index].traced.steps));
    if should_stop() {
        return Ok(None);
    }
    let Some(slowest) = slowest else {
        return Ok(Some(best));
    };
    let largest = doubled(space, &middling[slowest], ways[slowest], usize::MAX)?;
    best.trial = largest.unwrap_or_else(|| middling.swap_remove(slowest));
    (best.plan.scale, best.is_mutated) = (Scale::Largest, true);
    Ok(Some(best))
}

/// Doubles a case in one way, until its input has `enough` bytes or hardly grows. `None` if it never does.
fn doubled<'a>(
    space: &Space<'a>,
    trial: &Trial<'a>,
    way: u64,
    enough: usize,
) -> Result<Option<Trial<'a>>, Error> {
    let mut largest = None;
    loop {
        interrupt::check()?;
        let last = largest.as_ref().unwrap_or(trial);
        let length = last.input().len();
        let next = (length < enough).then(|| {
            space
                .problem
                .source
                .grow(&last.case, &mut Choices::seeded(way))
        });
        match next.flatten().map(|case| Trial::new(space.problem, case)) {
            Some(next)
                if next.input().len() > length + length / 64
                    && !next.is_beyond_reference()
                    && space.is_legal(&next)? =>
            {
                largest = Some(next)
            }
            _ => return Ok(largest),
        }
    }
}
