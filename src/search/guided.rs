//! The search that the programs guide. It needs nothing that was written for the problem.
//!
//! It keeps a pool of small cases, which starts from the samples, the corpus and fresh cases. Then it goes round:
//!
//! 1. Make a batch of candidates. Most are mutants of the pool's members, and some are fresh.
//! 2. Run the batch on the traced builds. That gives each candidate's features, and both programs' outputs.
//! 3. Add to the pool each candidate that shows something new.
//!
//! Say that a fault needs two runs to merge just after a third has gone. No one mutation gets there from a random board.
//! But a case in which a run goes takes a new branch, so it is kept. Among its mutants is one in which two runs meet, and that
//! compares a new pair of lengths. One of that one's mutants has the fault.

use foldhash::HashSet;

use super::evolve::{self, Candidate, Novelty, Parents, Strategy};
use super::guide::{Guide, LONGEST};
use super::guided_parents::{CostClasses, bids, cost_of, novelty};
use super::pick::Pick;
use super::reach::Reach;
use super::space::{Space, Vetting};
use super::tokens::{self, Hints};
use crate::model::{Bid, Choices, Error, Plan, Scale};
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// So many fresh cases fill the pool before any is mutated.
const FIRST_FRESH: usize = 256;
/// How often a candidate is made again because it is illegal, unwanted or a repeat.
const TRIES: usize = 6;

#[derive(Clone, Copy)]
enum Origin {
    Mutation,
    Small,
    Middling,
}

impl Origin {
    fn of(pick: &Pick) -> Self {
        match pick.plan.scale {
            _ if pick.is_mutated => Self::Mutation,
            Scale::Tiny | Scale::Small => Self::Small,
            _ => Self::Middling,
        }
    }
}

pub struct GuidedSearch<'s, 'a> {
    strategy: Guided<'s, 'a>,
    parents: Parents<'a>,
    choices: Choices<'static>,
}

struct Guided<'s, 'a> {
    space: &'s Space<'a>,
    guide: &'s Guide<'a>,
    classes: CostClasses,
    /// Whether no fresh case is of the middling scale.
    small_only: bool,
    vetting: Vetting,
    /// Candidates beyond this are made again, or left out.
    reach: &'s Reach,
    seen: HashSet<u64>,
    turns: usize,
    /// What the cases of each [`Origin`] have cost. A few large ones could otherwise take most of the time.
    spent: [u64; 3],
}

impl<'s, 'a> GuidedSearch<'s, 'a> {
    pub fn new(
        space: &'s Space<'a>,
        guide: &'s Guide<'a>,
        small_only: bool,
        vetting: Vetting,
        reach: &'s Reach,
        seed: u64,
    ) -> Self {
        Self {
            strategy: Guided {
                space,
                guide,
                classes: CostClasses::default(),
                small_only,
                vetting,
                reach,
                seen: HashSet::default(),
                turns: 0,
                spent: [0; 3],
            },
            parents: Parents::default(),
            choices: Choices::seeded(seed),
        }
    }

    /// Puts these legal cases in the pool, even those that win nothing.
    pub fn start_from(
        &mut self,
        trials: &[Trial<'a>],
        should_stop: ShouldStop,
    ) -> Result<(), Error> {
        let Self {
            strategy, parents, ..
        } = self;
        let all = (strategy.space).traced_features(&Vec::from_iter(trials), should_stop)?;
        for (trial, features) in trials.iter().zip(all) {
            let pick = Pick {
                features,
                ..Pick::fresh(trial.clone(), Plan::new(0, Scale::Small))
            };
            strategy.seen.insert(trial.fingerprint());
            let won = parents.bid(bids(&pick));
            strategy.classes.add(parents, &pick, &won);
            parents.members.push(as_member(&pick));
        }
        Ok(())
    }

    pub fn next_batch(&mut self, should_stop: ShouldStop) -> Result<Vec<Candidate<'a>>, Error> {
        let (parents, choices) = (&mut self.parents, &mut self.choices);
        evolve::next_batch(&mut self.strategy, parents, choices, should_stop)
    }
}

/// Without its marks, which would take most of the pool's memory.
fn as_member<'a>(pick: &Pick<'a>) -> Pick<'a> {
    let mut member = pick.clone();
    member.features.marks = Vec::new();
    member
}

/// Some mutations write in a value that the programs compared with or hold as a literal, or one from `other`.
pub fn mutated_with_hints<'a>(
    space: &Space<'a>,
    guide: &Guide,
    parent: &Pick<'a>,
    other: &Pick<'a>,
    choices: &mut Choices,
) -> Option<Trial<'a>> {
    let hints = Hints {
        operands: &parent.features.traced.operands,
        literals: &guide.literals,
        other: other.trial.input(),
    };
    let (source, mut case) = (&space.problem.source, None);
    if choices.chance(30) {
        let text = tokens::mutate(parent.trial.input(), &hints, choices);
        case = text.and_then(|text| source.imitate(&parent.trial.case, &text, choices));
    }
    if case.is_none() || choices.chance(20) {
        case = source.mutate(case.as_ref().unwrap_or(&parent.trial.case), choices);
    }
    case.map(|case| Trial::new(space.problem, case))
}

fn is_traceable(pick: &Pick) -> bool {
    pick.trial.input().len() <= LONGEST
}

impl<'a> Strategy<'a> for Guided<'_, 'a> {
    const BATCH: usize = 64;

    fn propose(
        &mut self,
        parents: &Parents<'a>,
        choices: &mut Choices,
    ) -> Result<Option<Candidate<'a>>, Error> {
        self.turns += 1;
        let fresh_share = match self.can_afford(Origin::Small, 6) {
            _ if self.turns <= self.guide.scaled(FIRST_FRESH) => 85,
            true => 10,
            false => 2,
        };
        if self.space.problem.source.can_mutate() && !choices.chance(fresh_share) {
            for _ in 0..TRIES {
                if let Some(parent) = self.classes.choose(parents, choices)
                    && let Some(pick) = self.mutant(parents, parent, choices)?
                {
                    return Ok(Some(Ok(pick).into()));
                }
            }
        }
        self.fresh(choices)
    }

    fn observe(&self, picks: &mut [&mut Pick<'a>], should_stop: ShouldStop) -> Result<(), Error> {
        let picks: Vec<_> = picks.iter_mut().filter(|pick| is_traceable(pick)).collect();
        let trials: Vec<_> = picks.iter().map(|pick| &pick.trial).collect();
        let all = self.space.traced_features(&trials, should_stop)?;
        for (pick, features) in picks.into_iter().zip(all) {
            pick.features = features;
        }
        Ok(())
    }

    fn bids(&self, _: &Parents<'a>, pick: &Pick<'a>) -> Vec<Bid> {
        if pick.features.traced.is_too_slow {
            return Vec::new();
        }
        bids(pick)
    }

    fn admit(
        &mut self,
        parents: &Parents<'a>,
        pick: &Pick<'a>,
        won: &[usize],
    ) -> (Novelty, Option<Pick<'a>>) {
        self.spent[Origin::of(pick) as usize] += u64::from(cost_of(pick));
        // With nothing to tell cases apart, any is as good a parent as another.
        let is_filler = pick.features.marks.is_empty()
            && !pick.is_mutated
            && !pick.features.traced.is_too_slow
            && is_traceable(pick)
            && parents.members.len() < FIRST_FRESH;
        if won.is_empty() && !is_filler {
            return (Novelty::None, None);
        }
        self.classes.add(parents, pick, won);
        (novelty(parents, won), Some(as_member(pick)))
    }
}

impl<'a> Guided<'_, 'a> {
    /// Whether the cases of this origin have cost less than their share of all so far.
    fn can_afford(&self, origin: Origin, one_in: u64) -> bool {
        self.spent[origin as usize] * one_in <= self.spent.iter().sum()
    }

    fn fresh(&mut self, choices: &mut Choices) -> Result<Option<Candidate<'a>>, Error> {
        let mut repeat = None;
        for _ in 0..2 {
            let scale = match choices.below(16) {
                0 if !self.small_only && self.can_afford(Origin::Middling, 12) => Scale::Medium,
                0..5 if repeat.is_none() => Scale::Tiny,
                _ => Scale::Small,
            };
            let plan = Plan::new(choices.below(self.space.shapes), scale);
            let generated = match self.vetting {
                Vetting::AtOnce => self.space.generate(plan, choices)?,
                Vetting::OnFailure => {
                    let mut trial = Trial::generate(self.space.problem, plan, choices)?;
                    trial.is_unvetted = true;
                    Ok(trial)
                }
            };
            let pick = match generated {
                Ok(trial) if self.reach.covers(&trial.case) => Pick::fresh(trial, plan),
                Ok(_) => continue,
                Err(objection) => return Ok(Some(Candidate::Rejected(objection))),
            };
            if self.seen.insert(pick.trial.fingerprint()) {
                return Ok(Some(Ok(pick).into()));
            }
            repeat = Some(Candidate::Repeat(pick));
        }
        Ok(repeat)
    }

    fn mutant(
        &mut self,
        parents: &Parents<'a>,
        parent: usize,
        choices: &mut Choices,
    ) -> Result<Option<Pick<'a>>, Error> {
        let members = &parents.members;
        let (other, parent) = (&members[choices.below(members.len())], &members[parent]);
        let Some(mut trial) = mutated_with_hints(self.space, self.guide, parent, other, choices)
        else {
            return Ok(None);
        };
        let is_usable = trial.input().len() <= LONGEST
            && !trial.is_beyond_reference()
            && self.reach.covers(&trial.case)
            && self.seen.insert(trial.fingerprint())
            && self.space.vet(&mut trial, self.vetting)?;
        Ok(is_usable.then(|| parent.child(trial)))
    }
}
