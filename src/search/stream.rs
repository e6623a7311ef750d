//! The cases of a search. Each block is fixed by the problem, the seed, its lane and its own index.
//!
//! Blocks share nothing, so any thread or machine can make any of them, and the result does not depend on who did.

use std::iter::repeat_n;
use std::time::Duration;

use super::block::{Cursor, Slot, Supply};
use super::climb::Climb;
use super::guide::LONGEST;
use super::guided::GuidedSearch;
use super::guided_block::GuidedBlock;
use super::lanes::{Lane, STEP_TRIES, Schedule, Scope};
use super::pick::Pick;
use super::reach::{Aim, Reaches};
use super::shape_blocks::{EachPlan, MostNovel, Search};
use super::space::{Space, Vetting};
use super::steps::Steps;
use crate::model::{Choices, Cost, Error, Plan, Recipe, Scale};
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// The most slots that are taken from a block at a time, which is what a batch holds.
pub const STEP: usize = 64;
/// The reference's longest wait in a round, where no clock sets one.
const PATIENCE: Duration = Duration::from_secs(4);
/// So many known cases are enough to start a pool from.
const MOST_KNOWN: usize = 256;

/// Gets a lane and its next slots, and says whether to go on.
pub type Visitor<'v, 'a> = &'v mut dyn FnMut(Lane, Supply<'a>) -> Result<bool, Error>;

pub struct Stream<'s, 'a> {
    pub schedule: Schedule<'s, 'a>,
    pub vetting: Vetting,
    /// What each guided block's pool starts from, and the sanitizers too if they have not seen them.
    known_cases: Vec<Trial<'a>>,
    pub checks_known_cases: bool,
}

/// How many of the first `rounds` are guided blocks, if there is a guide: numbers 2, 5, 7, 10, 13, 15 and so on.
///
/// With a short period, such as every third round, one of three shards would get them all. A ratio of two Fibonacci
/// numbers has no short period.
fn guided_before(rounds: u64) -> u64 {
    (u128::from(rounds) * 89 / 233) as u64
}

impl<'s, 'a> Stream<'s, 'a> {
    pub fn new(space: &'s Space<'a>, seed: u64, scope: Scope, subject_cost: Cost) -> Self {
        Self {
            schedule: Schedule {
                space,
                seed,
                scope,
                subject_cost,
                scrutinizes: false,
            },
            vetting: Vetting::AtOnce,
            known_cases: Vec::new(),
            checks_known_cases: false,
        }
    }

    pub fn for_choosing_tests(space: &'s Space<'a>, seed: u64) -> Self {
        Self::new(space, seed, Scope::Tests, Cost::Process)
    }

    /// Keeps those of `trials` that are short enough.
    pub fn start_from(&mut self, trials: impl IntoIterator<Item = Trial<'a>>) {
        let short = trials
            .into_iter()
            .filter(|trial| trial.input().len() <= LONGEST);
        self.known_cases
            .extend(short.take(MOST_KNOWN - self.known_cases.len()));
    }

    pub fn block<'b>(&'b self, lane: Lane, index: u64, reaches: &'b Reaches) -> Cursor<'b, 'a> {
        let (schedule, space) = (&self.schedule, self.schedule.space);
        let block_seed = Choices::branch(schedule.seed, index).seed();
        let choices_of = |lane: Lane| Choices::branch(block_seed, lane.number());
        let (choices, plans, rivals) = (
            choices_of(lane),
            schedule.plans(lane, index),
            schedule.rivals(lane, index),
        );
        let search = || Search::new(space, schedule.search(index).0, choices_of(Lane::Novel));
        match (lane, &space.guide) {
            (Lane::Grown, _) => {
                let goals = schedule.goals();
                let goal = goals[index as usize % goals.len()];
                Cursor::new(Climb::new(
                    space,
                    goal,
                    self.vetting,
                    &reaches.quick,
                    choices,
                ))
            }
            (Lane::Guided, Some(guide)) => {
                let small_only = schedule.scope == Scope::Small;
                let seed = Choices::branch(!schedule.seed, index).seed();
                let search =
                    GuidedSearch::new(space, guide, small_only, self.vetting, &reaches.quick, seed);
                Cursor::new(GuidedBlock::new(
                    search,
                    guide,
                    &self.known_cases,
                    guide.block_len(index),
                ))
            }
            (Lane::Novel, _) => Cursor::new(search()),
            (Lane::Steps, _) => Cursor::new(Steps {
                space,
                reach: &reaches.quick,
                choices,
                tries_left: STEP_TRIES,
            }),
            _ if schedule.selects() && rivals > 1 => Cursor::new(MostNovel {
                space,
                plans,
                rivals,
                choices,
                search: search(),
                kept: if lane == Lane::Small {
                    schedule.search(index).1
                } else {
                    0
                },
                given: Vec::new(),
            }),
            _ => {
                let has_known = self.checks_known_cases && lane == Lane::Checked && index == 0;
                let known = self.known_cases.iter().filter(|_| has_known);
                Cursor::new(EachPlan {
                    space,
                    vetting: self.vetting,
                    known: known
                        .map(|own| Pick::fresh(own.clone(), Plan::new(0, Scale::Small)))
                        .collect(),
                    plans: plans
                        .into_iter()
                        .flat_map(|plan| repeat_n(plan, rivals))
                        .collect(),
                    choices,
                    seen: Default::default(),
                })
            }
        }
    }

    /// A case of `lane` from the choices that made a smaller one.
    pub fn follow(&self, lane: Lane, lead: &Recipe) -> Result<Supply<'a>, Error> {
        let plan = Plan {
            cap: self.schedule.cap(lane),
            ..lead.plan
        };
        let picks = self
            .schedule
            .space
            .picks(&[plan], self.vetting, &mut lead.same_choices())?;
        Ok(Supply {
            slots: picks.into_iter().map(Slot::from).collect(),
            candidates: 1,
        })
    }

    /// The index of the blocks in round `round`, and which of them give it how many slots.
    pub fn round(&self, round: u64) -> (u64, Vec<(Lane, usize)>) {
        let before = guided_before(round);
        match self
            .schedule
            .space
            .guide
            .as_ref()
            .filter(|_| self.schedule.scope != Scope::Slow)
        {
            Some(guide) if guided_before(round.wrapping_add(1)) > before => {
                (before, vec![(Lane::Guided, guide.block_len(before))])
            }
            Some(_) => (round - before, self.schedule.round(round - before)),
            None => (round, self.schedule.round(round)),
        }
    }

    pub fn round_len(&self, round: u64) -> u64 {
        self.round(round)
            .1
            .iter()
            .map(|&(_, slots)| slots as u64)
            .sum()
    }

    /// Each round learns anew how far the programs go, so that it does not depend on the others.
    pub fn reaches_for_a_round(&self) -> Reaches {
        let problem = self.schedule.space.problem;
        Reaches::new(
            &*problem.source,
            Aim::Quick,
            PATIENCE.max(problem.limits.time),
        )
    }

    /// Gives `visitor` the first `slots` of a round, a few at a time.
    pub fn visit(
        &self,
        round: u64,
        mut slots: u64,
        reaches: &Reaches,
        should_stop: ShouldStop,
        visitor: Visitor<'_, 'a>,
    ) -> Result<(), Error> {
        let ((index, order), mut blocks) = (self.round(round), Vec::new());
        for (lane, wanted) in order {
            let place = blocks
                .iter()
                .position(|(own, _)| *own == lane)
                .unwrap_or_else(|| {
                    blocks.push((lane, self.block(lane, index, reaches)));
                    blocks.len() - 1
                });
            let (block, mut left) = (&mut blocks[place].1, slots.min(wanted as u64) as usize);
            slots -= left as u64;
            // Large cases are made one at a time, to save memory and to show soon that the reference is too slow.
            let step = if lane.runs_unanswered() { 1 } else { STEP };
            while left > 0 && !block.has_ended() {
                let supply = block.take(left.min(step), should_stop)?;
                left -= supply.slots.len();
                if should_stop() || !visitor(lane, supply)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Gives `take` a round's cases, without repeats. Of a guided block, only those that show something new.
    pub fn each_pick(
        &self,
        round: u64,
        take: &mut dyn FnMut(Lane, Pick<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.visit(
            round,
            u64::MAX,
            &self.reaches_for_a_round(),
            &|| false,
            &mut |lane, supply| {
                for slot in supply.slots {
                    match slot {
                        Slot::Case(pick)
                            if lane == Lane::Guided && pick.features.marks.is_empty() => {}
                        Slot::Case(pick) | Slot::Novel(pick) => take(lane, pick)?,
                        Slot::Repeat(_) | Slot::Rejected(_) => {}
                    }
                }
                Ok(true)
            },
        )
    }
}
