//! The search that the programs guide. It needs nothing that was written for the problem.
//!
//! It keeps a pool of small cases, which starts from the samples, the corpus and fresh cases. Then it goes round:
//!
//! 1. Make a batch of candidates. Most are mutants of the pool's members, and some are fresh.
//! 2. Run the batch on the traced builds. That gives each candidate's features, and both programs' outputs.
//! 3. Add to the pool each candidate that shows something new.
//!
//! Say that a fault needs two runs to merge just after a third has gone. No one mutation gets there from a random board.
//! But a case in which a run goes takes a new path, so it is kept. Among its mutants is one in which two runs meet, and that
//! compares a new pair of lengths. One of that one's mutants has the fault.

use foldhash::HashSet;

use super::guide::{Guide, LONGEST};
use super::guided_pool::{GuidedPool, Novelty, cost_of};
use super::pool::Pick;
use super::space::Space;
use super::tokens::{self, Hints};
use crate::model::{Choices, Error, Features, Plan, Problem, Scale, Trial, interrupt};
use crate::probe::ShouldStop;

const BATCH: usize = 64;
/// So many fresh cases fill the pool before any is mutated.
const FIRST_FRESH: usize = 256;
/// How often a candidate is made again because it is illegal, unwanted or a repeat.
const TRIES: usize = 6;

type Filter<'s, P> = Box<dyn Fn(&Trial<P>) -> bool + 's>;

pub enum Candidate<'a, P: Problem> {
    Case(Pick<'a, P>, Novelty),
    /// The generator gave nothing that the search had not had.
    Repeat(Pick<'a, P>),
    /// It gave nothing legal; here is the last objection.
    Rejected(String),
}

#[derive(Clone, Copy)]
enum Source {
    Mutation,
    Small,
    Middling,
}

impl Source {
    fn of<P: Problem>(pick: &Pick<P>) -> Self {
        match pick.plan.scale {
            _ if pick.is_mutated => Self::Mutation,
            Scale::Tiny | Scale::Small => Self::Small,
            _ => Self::Middling,
        }
    }
}

pub struct GuidedSearch<'s, 'a, P: Problem> {
    space: &'s Space<'a, P>,
    guide: &'s Guide<'a, P>,
    choices: Choices<'static>,
    pub parents: GuidedPool<'a, P>,
    /// Whether no fresh case is of the middling scale.
    pub small_only: bool,
    /// Candidates that fail this are made again, or left out.
    pub is_wanted: Filter<'s, P>,
    seen: HashSet<u64>,
    turns: usize,
    /// What the cases from each [`Source`] have cost. A few large ones could otherwise take most of the time.
    spent: [u64; 3],
}

impl<'s, 'a, P: Problem> GuidedSearch<'s, 'a, P> {
    pub fn new(space: &'s Space<'a, P>, guide: &'s Guide<'a, P>, seed: u64) -> Self {
        Self {
            space,
            guide,
            choices: Choices::seeded(seed),
            parents: GuidedPool::new(),
            small_only: false,
            is_wanted: Box::new(|_| true),
            seen: HashSet::default(),
            turns: 0,
            spent: [0; 3],
        }
    }

    /// Puts these legal cases in the pool.
    pub fn start_from(
        &mut self,
        trials: &[Trial<'a, P>],
        should_stop: ShouldStop,
    ) -> Result<(), Error> {
        let all = self
            .space
            .traced_features(&trials.iter().collect::<Vec<_>>(), should_stop)?;
        for (trial, features) in trials.iter().zip(all) {
            let plan = Plan {
                shape: 0,
                scale: Scale::Small,
            };
            let pick = Pick {
                trial: trial.clone(),
                plan,
                is_mutated: false,
                features,
            };
            self.seen.insert(trial.fingerprint());
            self.parents.consider(&pick, true);
        }
        Ok(())
    }

    /// If `should_stop` cuts it short, some candidates lack their features.
    pub fn next_batch(&mut self, should_stop: ShouldStop) -> Result<Vec<Candidate<'a, P>>, Error> {
        let mut batch = Vec::with_capacity(BATCH);
        for _ in 0..BATCH {
            interrupt::check()?;
            if should_stop() {
                break;
            }
            batch.extend(self.candidate()?);
        }
        let mut traced = Vec::with_capacity(BATCH);
        for candidate in &mut batch {
            if let Candidate::Case(pick, novelty) = candidate
                && pick.trial.input().len() <= LONGEST
            {
                traced.push((pick, novelty));
            }
        }
        let trials: Vec<_> = traced.iter().map(|(pick, _)| &pick.trial).collect();
        let all = self.space.traced_features(&trials, should_stop)?;
        for ((pick, novelty), features) in traced.into_iter().zip(all) {
            pick.features = features;
            // With nothing to tell cases apart, any is as good a parent as another.
            let is_wanted = pick.features.marks.is_empty()
                && !pick.is_mutated
                && self.parents.len() < FIRST_FRESH;
            if !pick.features.traced.is_too_slow {
                *novelty = self.parents.consider(pick, is_wanted);
            }
        }
        for candidate in &batch {
            if let Candidate::Case(pick, _) = candidate {
                self.spent[Source::of(pick) as usize] += u64::from(cost_of(pick));
            }
        }
        Ok(batch)
    }

    /// Whether the cases from `source` have cost less than their share of all so far.
    fn can_afford(&self, source: Source, one_in: u64) -> bool {
        self.spent[source as usize] * one_in <= self.spent.iter().sum()
    }

    /// A candidate that has no features yet.
    fn candidate(&mut self) -> Result<Option<Candidate<'a, P>>, Error> {
        self.turns += 1;
        let fresh_share = match self.can_afford(Source::Small, 6) {
            _ if self.turns <= self.guide.scaled(FIRST_FRESH) => 85,
            true => 10,
            false => 2,
        };
        if self.guide.may_mutate && !self.choices.chance(fresh_share) {
            for _ in 0..TRIES {
                if let Some(parent) = self.parents.choose(&mut self.choices)
                    && let Some(pick) = self.mutant(parent)?
                {
                    return Ok(Some(Candidate::Case(pick, Novelty::None)));
                }
            }
        }
        self.fresh()
    }

    fn fresh(&mut self) -> Result<Option<Candidate<'a, P>>, Error> {
        let mut repeat = None;
        for _ in 0..2 {
            let scale = match self.choices.below(16) {
                0 if !self.small_only && self.can_afford(Source::Middling, 12) => Scale::Medium,
                0..5 if repeat.is_none() => Scale::Tiny,
                _ => Scale::Small,
            };
            let plan = Plan {
                shape: self.choices.below(self.space.shapes),
                scale,
            };
            let trial = match self.space.generate(plan, &mut self.choices)? {
                Ok(trial) if (self.is_wanted)(&trial) => trial,
                Ok(_) => continue,
                Err(objection) => return Ok(Some(Candidate::Rejected(objection))),
            };
            let is_new = self.seen.insert(trial.fingerprint());
            let pick = Pick {
                trial,
                plan,
                is_mutated: false,
                features: Features::default(),
            };
            if is_new {
                return Ok(Some(Candidate::Case(pick, Novelty::None)));
            }
            repeat = Some(Candidate::Repeat(pick));
        }
        Ok(repeat)
    }

    fn mutant(&mut self, parent: usize) -> Result<Option<Pick<'a, P>>, Error> {
        let (problem, choices) = (self.space.problem, &mut self.choices);
        let other = self.parents.get(choices.below(self.parents.len()));
        let parent = self.parents.get(parent);
        let hints = Hints {
            operands: &parent.features.traced.operands,
            literals: &self.guide.literals,
            other: other.trial.input(),
        };
        let mut case = None;
        if choices.chance(30) {
            let text = tokens::mutate(parent.trial.input(), &hints, choices);
            case = text.and_then(|text| {
                (self.guide.case_like)(problem, parent.trial.case(), &text, choices)
            });
        }
        if case.is_none() || choices.chance(20) {
            case = problem.mutate(case.as_ref().unwrap_or(parent.trial.case()), choices);
        }
        let Some(trial) = case.map(|case| Trial::new(problem, case)) else {
            return Ok(None);
        };
        let is_usable = trial.input().len() <= LONGEST
            && !(self.guide.is_beyond_reference)(problem, trial.case())
            && (self.is_wanted)(&trial)
            && self.seen.insert(trial.fingerprint())
            && self.space.is_legal(&trial)?;
        let plan = parent.plan;
        Ok(is_usable.then(|| Pick {
            trial,
            plan,
            is_mutated: true,
            features: Features::default(),
        }))
    }
}
