//! Finds a slow input by the counts of a program's loops.
//!
//! A large case takes too long to mutate thousands of times, and its time is too noisy to show a small gain. So a guided
//! search first climbs among small cases, toward the most steps for each byte of input. The best is then doubled again and
//! again, up to the limits. There are several ways to double a case, and the one whose steps rise fastest is used.

use super::block::{Block, Slot, Supply};
use super::evolve::Candidate;
use super::guide::{Guide, LONGEST};
use super::guided::GuidedSearch;
use super::pick::Pick;
use super::space::Space;
use crate::model::{Choices, Error, Scale, interrupt};
use crate::probe::ShouldStop;
use crate::problem::Trial;

const CANDIDATES: usize = 6144;
const WAYS: usize = 8;

/// A block with one case.
pub struct Climb<'s, 'a> {
    space: &'s Space<'a>,
    search: GuidedSearch<'s, 'a>,
    choices: Choices<'static>,
    best: Option<Pick<'a>>,
    candidates_left: usize,
}

impl<'s, 'a> Climb<'s, 'a> {
    pub fn new(
        space: &'s Space<'a>,
        guide: &Guide,
        mut search: GuidedSearch<'s, 'a>,
        choices: Choices<'static>,
    ) -> Self {
        search.strategy.scoring.seeks_long_runs = true;
        Self {
            space,
            search,
            choices,
            best: None,
            candidates_left: guide.scaled(CANDIDATES),
        }
    }

    fn grown(&mut self, mut best: Pick<'a>, should_stop: ShouldStop) -> Result<Pick<'a>, Error> {
        let (space, mut ways, mut middling) = (self.space, Vec::new(), Vec::new());
        for _ in 0..WAYS {
            let way = self.choices.seed();
            if let Some(trial) = doubled(space, &best.trial, way, 4 * LONGEST)? {
                ways.push(way);
                middling.push(trial);
            }
        }
        let all = space.traced_features(&middling.iter().collect::<Vec<_>>(), should_stop)?;
        let slowest = (0..ways.len())
            .max_by_key(|&index| (all[index].traced.is_too_slow, all[index].traced.steps));
        if let Some(slowest) = slowest.filter(|_| !should_stop()) {
            let largest = doubled(space, &middling[slowest], ways[slowest], usize::MAX)?;
            best.trial = largest.unwrap_or_else(|| middling.swap_remove(slowest));
            best.plan.scale = Scale::Largest;
        }
        // What the traced builds printed was for the small case.
        Ok(best.child(best.trial.clone()))
    }
}

impl<'a> Block<'a> for Climb<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.candidates_left == 0
    }

    fn make_more(&mut self, supply: &mut Supply<'a>, should_stop: ShouldStop) -> Result<(), Error> {
        let batch = self.search.next_batch(should_stop)?;
        self.candidates_left = self.candidates_left.saturating_sub(batch.len().max(1));
        supply.candidates += batch.len() as u64;
        for candidate in batch {
            if let Candidate::Case(pick, _) = candidate
                && self
                    .best
                    .as_ref()
                    .is_none_or(|best| pick.steps_for_a_byte() > best.steps_for_a_byte())
            {
                self.best = Some(pick);
            }
        }
        if let Some(best) = self.best.take_if(|_| self.candidates_left == 0) {
            supply
                .slots
                .push_back(Slot::Case(self.grown(best, should_stop)?));
        }
        Ok(())
    }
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
            Some(next) if next.input().len() > length + length / 64 && space.is_legal(&next)? => {
                largest = Some(next)
            }
            _ => return Ok(largest),
        }
    }
}
