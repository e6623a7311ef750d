//! The blocks whose cases come from the problem's shapes, and from a search by its own features.
//!
//! If a look at a case is cheaper than the subject, the subject gets only the most novel ones. Take a program under test,
//! and a problem with its own `observe`. A first block of the small lane then has these parts:
//!
//! | Part | Makes | And keeps |
//! |---|---|---|
//! | 72 plans | 3 candidates for each | the one with the most features that the block has not seen |
//! | A search | 8,000: fresh ones, and mutants of those that showed something new | the 116 that cover the most |
//!
//! So the program runs 188 times, and those runs stand for 8,216 cases. A function in this process runs on all of them.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::block::{Block, Slot, Supply};
use super::evolve::{self, Candidate, Parents};
use super::novelty::{NoveltySearch, select};
use super::pick::Pick;
use super::space::{Space, Vetting};
use crate::model::{Choices, Error, Plan, Scale};
use crate::probe::ShouldStop;

/// One case for each plan.
pub struct EachPlan<'s, 'a> {
    pub space: &'s Space<'a>,
    pub vetting: Vetting,
    /// These come before the plans.
    pub known: Vec<Pick<'a>>,
    pub plans: VecDeque<Plan>,
    pub choices: Choices<'static>,
    /// The fingerprints of the cases so far.
    pub seen: HashSet<u64>,
}

impl EachPlan<'_, '_> {
    /// Where the problem has features, those tell cases apart.
    fn is_repeat(&mut self, generated: &Result<Pick, String>) -> bool {
        let mut picks = generated.iter().filter(|_| !self.space.has_observer);
        picks.any(|pick| !self.seen.insert(pick.trial.fingerprint()))
    }
}

impl<'a> Block<'a> for EachPlan<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.plans.is_empty()
    }

    /// A repeat is drawn again once, no smaller than small.
    fn make_more(&mut self, supply: &mut Supply<'a>, _: ShouldStop) -> Result<(), Error> {
        supply.slots.extend(self.known.drain(..).map(Slot::Case));
        let count = self.space.problem.source.batch_size().min(self.plans.len());
        let plans: Vec<Plan> = self.plans.drain(..count).collect();
        supply.candidates += count as u64;
        let mut again = Vec::new();
        let first = self.space.picks(&plans, self.vetting, &mut self.choices)?;
        for (plan, generated) in plans.into_iter().zip(first) {
            match self.is_repeat(&generated) {
                true => again.push(Plan {
                    scale: plan.scale.max(Scale::Small),
                    ..plan
                }),
                false => supply.slots.push_back(generated.into()),
            }
        }
        for generated in self.space.picks(&again, self.vetting, &mut self.choices)? {
            supply
                .slots
                .push_back(match (self.is_repeat(&generated), generated) {
                    (true, Ok(pick)) => Slot::Repeat(pick),
                    (_, generated) => generated.into(),
                });
        }
        Ok(())
    }
}

/// A search by the problem's own features.
pub struct Search<'s, 'a> {
    strategy: NoveltySearch<'s, 'a>,
    turns_left: usize,
    choices: Choices<'static>,
    pool: Parents<'a>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(space: &'s Space<'a>, candidates: usize, choices: Choices<'static>) -> Self {
        Self {
            strategy: NoveltySearch::new(space, candidates),
            turns_left: candidates,
            choices,
            pool: Parents::default(),
        }
    }
}

impl<'a> Block<'a> for Search<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.turns_left == 0
    }

    fn make_more(&mut self, supply: &mut Supply<'a>, _: ShouldStop) -> Result<(), Error> {
        self.turns_left -= 1;
        for candidate in evolve::next_batch(
            &mut self.strategy,
            &mut self.pool,
            &mut self.choices,
            &|| false,
        )? {
            supply.candidates += 1;
            supply.slots.push_back(match candidate {
                Candidate::Case(pick, _) | Candidate::Repeat(pick) => Slot::Case(pick),
                Candidate::Rejected(objection) => Slot::Rejected(objection),
            });
        }
        Ok(())
    }
}

/// The most novel of each plan's candidates, and then those of a search.
pub struct MostNovel<'s, 'a> {
    pub space: &'s Space<'a>,
    pub plans: Vec<Plan>,
    pub rivals: usize,
    pub choices: Choices<'static>,
    /// Its pool also counts the features of the plans' candidates.
    pub search: Search<'s, 'a>,
    /// How many of the search's cases are kept.
    pub kept: usize,
    pub given: Vec<Pick<'a>>,
}

impl<'a> Block<'a> for MostNovel<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.plans.is_empty() && self.kept == 0
    }

    fn make_more(&mut self, supply: &mut Supply<'a>, _: ShouldStop) -> Result<(), Error> {
        let (mut picks, mut wanted) = (Vec::new(), self.plans.len());
        if self.plans.is_empty() {
            while !self.search.has_ended() {
                let mut unused = Supply::default();
                self.search.make_more(&mut unused, &|| false)?;
                supply.candidates += unused.candidates;
            }
            wanted = std::mem::take(&mut self.kept);
            picks = select(&self.search.pool, &self.given, wanted);
        }
        for plan in std::mem::take(&mut self.plans) {
            let mut rivals = Vec::new();
            for _ in 0..self.rivals {
                supply.candidates += 1;
                let pick = self.space.pick(plan, &mut self.choices)?;
                rivals.extend(pick.map(|pick| (self.search.pool.see(&pick.features.marks), pick)));
            }
            let best = rivals
                .into_iter()
                .max_by_key(|(new, pick)| (*new, pick.features.marks.len()));
            picks.extend(best.map(|own| own.1));
        }
        picks.sort_by(|a, b| a.trial.load().total_cmp(&b.trial.load()));
        // With few features, too few cases are kept. Repeats fill the block, whose length a round has counted on.
        let missing = wanted - picks.len();
        self.given.extend(picks.iter().cloned());
        supply.slots.extend(picks.into_iter().map(Slot::Case));
        supply.slots.extend(
            self.given
                .iter()
                .cycle()
                .take(missing)
                .cloned()
                .map(Slot::Repeat),
        );
        Ok(())
    }
}
