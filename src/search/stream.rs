//! The stream of cases: a sequence of blocks, each fixed by the problem, the seed and its own index.
//!
//! Blocks share nothing, so any thread or machine can make any of them, and the result does not depend on who did.
//!
//! A block is a list of rounds. A round makes some candidates and shows each to the probes. If a probe is cheaper
//! than the subject, the subject gets only the round's most novel candidates. Otherwise it gets each one as it is made.
//!
//! Take a program under test, and a problem with its own `observe`:
//!
//! | Rounds | Each makes | And keeps |
//! |---|---|---|
//! | 72 of small shapes | 3 candidates | the one with the most features that the block has not seen |
//! | 1 of search | 8,000: fresh ones, and mutants of those that showed something new | the 116 that cover the most |
//! | 62 of large shapes | 1 or 2 | the more novel |
//!
//! So the program runs 250 times, and those runs stand for 8,312 cases. A function in this process runs on all 8,312.
//!
//! A program that takes a tenth of a second to start would not get through one block. So a hunt's first block also has
//! one early case of each large scale, after its first eight. A problem may also name worst cases, such as a tree that is
//! one path. A hunt's first blocks end with those, at the largest scale, whatever the seed.
//!
//! Those are the *planned* blocks. If programs can guide the search, every second or third block is a *guided* one
//! instead, which `guided.rs` makes. The planned ones keep their cases and their order.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::evolve::{self, Candidate, Novelty, Parents};
use super::guide::Guide;
use super::guided::GuidedSearch;
use super::guided_block;
use super::novelty::{NoveltySearch, select};
use super::pick::Pick;
use super::schedule::{BEFORE_EARLY, PartId, Round, Schedule, Source, guided_before};
use super::slot::{Slot, Visitor};
use super::space::Space;
use crate::model::{Choices, Cost, Error, Plan, Scale, interrupt};
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// A pick, or the objection to the last case tried.
type Generated<'a> = Result<Pick<'a>, String>;

pub struct Stream<'s, 'a> {
    space: &'s Space<'a>,
    schedule: Schedule,
    /// What each guided block's pool starts from.
    pub known_cases: Vec<Trial<'a>>,
}

/// What a block remembers while it is made.
struct Block<'a> {
    pool: Parents<'a>,
    /// The cases that were kept and given to the subject.
    given: Vec<Pick<'a>>,
    /// The fingerprints of the cases so far, where no probe tells them apart.
    seen: HashSet<u64>,
    candidates: u64,
    spares: usize,
}

impl<'s, 'a> Stream<'s, 'a> {
    pub fn for_hunt(space: &'s Space<'a>, seed: u64, subject_cost: Cost, small_only: bool) -> Self {
        Self {
            space,
            known_cases: Vec::new(),
            schedule: Schedule {
                seed,
                shapes: space.shapes,
                worst_cases: space.worst_cases.clone(),
                has_observer: space.has_observer,
                subject_cost,
                has_spares: space
                    .guide
                    .as_ref()
                    .is_some_and(|guide| guide.traces_the_subject && guide.cost == Cost::Batched),
                small_only,
                is_for_hunt: true,
            },
        }
    }

    pub fn for_choosing_tests(space: &'s Space<'a>, seed: u64) -> Self {
        let mut stream = Self::for_hunt(space, seed, Cost::Process, false);
        stream.schedule.is_for_hunt = false;
        stream
    }

    /// The guide if block `index` is a guided one, and the block's number among those of its kind.
    fn place_of(&self, index: u64) -> (Option<&'s Guide<'a>>, u64) {
        let before = guided_before(index);
        match &self.space.guide {
            Some(guide) if guided_before(index.wrapping_add(1)) > before => (Some(guide), before),
            Some(_) => (None, index - before),
            None => (None, index),
        }
    }

    pub fn is_guided(&self, index: u64) -> bool {
        self.place_of(index).0.is_some()
    }

    pub fn traces_the_subject(&self) -> bool {
        self.space
            .guide
            .as_ref()
            .is_some_and(|guide| guide.traces_the_subject)
    }

    /// How many slots [`Stream::visit`] goes through.
    pub fn block_len(&self, index: u64) -> usize {
        match self.place_of(index) {
            (Some(guide), number) => guide.block_len(number),
            (None, number) => self.schedule.block_len(number),
        }
    }

    /// Shows each slot of block `index` to `visitor`, until that breaks. Returns how many candidates were made.
    pub fn visit(
        &self,
        index: u64,
        should_stop: ShouldStop,
        visitor: Visitor<'_, 'a>,
    ) -> Result<u64, Error> {
        match self.place_of(index) {
            (Some(_), _) if should_stop() => Ok(0),
            (Some(guide), number) => {
                let seed = Choices::branch(!self.schedule.seed, number).seed();
                let mut search = GuidedSearch::new(self.space, guide, seed);
                search.strategy.small_only = self.schedule.small_only;
                search.start_from(&self.known_cases, should_stop)?;
                guided_block::visit(search, guide, guide.block_len(number), should_stop, visitor)
            }
            (None, number) => self.visit_planned(number, visitor),
        }
    }

    fn visit_planned(&self, index: u64, visitor: Visitor<'_, 'a>) -> Result<u64, Error> {
        let block_seed = Choices::branch(self.schedule.seed, index).seed();
        let (mut visited, mut early_candidates, mut failed) = (0, 0, None);
        let candidates = self.visit_parts(index, block_seed, &mut |slot| {
            visitor(slot)?;
            visited += 1;
            if visited == BEFORE_EARLY {
                let choices = &mut Choices::branch(block_seed, PartId::Early as u64);
                for &scale in self.schedule.early_scales(index) {
                    early_candidates += 1;
                    let worst = self
                        .space
                        .worst_cases
                        .first()
                        .filter(|_| scale == Scale::Largest);
                    match self.space.pick(
                        Plan {
                            shape: worst.copied().unwrap_or(0),
                            scale,
                        },
                        choices,
                    ) {
                        Ok(Ok(pick)) => visitor(Slot::Early(&pick))?,
                        Ok(Err(objection)) => visitor(Slot::Rejected(&objection))?,
                        Err(error) => {
                            failed = Some(error);
                            return ControlFlow::Break(());
                        }
                    }
                }
            }
            ControlFlow::Continue(())
        })?;
        failed.map_or(Ok(candidates + early_candidates), Err)
    }

    fn visit_parts(
        &self,
        index: u64,
        block_seed: u64,
        visitor: Visitor<'_, 'a>,
    ) -> Result<u64, Error> {
        let mut block = Block {
            pool: Parents::default(),
            given: Vec::new(),
            seen: HashSet::default(),
            candidates: 0,
            spares: 0,
        };
        for part in self.schedule.parts(index) {
            let choices = &mut Choices::branch(block_seed, part.id as u64);
            let mut kept = Vec::new();
            for round in part.rounds {
                match self.play(round, &mut block, choices, visitor)? {
                    ControlFlow::Continue(picks) => kept.extend(picks),
                    ControlFlow::Break(()) => return Ok(block.candidates),
                }
            }
            kept.sort_by(|a, b| a.trial.load().total_cmp(&b.trial.load()));
            if kept
                .iter()
                .try_for_each(|pick| visitor(Slot::Case(pick)))
                .is_break()
            {
                return Ok(block.candidates);
            }
            block.given.append(&mut kept);
        }
        // With few features, too few cases are kept. Repeats fill the block, whose length others have counted on.
        let missing = self.schedule.block_len(index)
            - self.schedule.early_scales(index).len()
            - block.given.len()
            - block.spares;
        let _ = block
            .given
            .iter()
            .cycle()
            .take(missing)
            .try_for_each(|pick| visitor(Slot::Repeat(pick)));
        Ok(block.candidates)
    }

    /// Makes a round's candidates, and returns those that are kept for the subject and not yet given to it.
    fn play(
        &self,
        round: Round,
        block: &mut Block<'a>,
        choices: &mut Choices,
        visitor: Visitor<'_, 'a>,
    ) -> Result<ControlFlow<(), Vec<Pick<'a>>>, Error> {
        let (Source::Shape(plan) | Source::WorstCase(plan)) = round.source else {
            return self.search(round, block, choices, visitor);
        };
        let mut rivals = Vec::new();
        for _ in 0..round.candidates {
            interrupt::check()?;
            block.candidates += 1;
            let (candidate, is_repeat) = self.unseen(plan, &mut block.seen, choices)?;
            if self.schedule.selects() {
                rivals.extend(candidate.map(|pick| (block.pool.see(&pick.features.marks), pick)));
                continue;
            }
            let slot = match &candidate {
                Ok(pick) if is_repeat => Slot::Repeat(pick),
                Ok(pick) if matches!(round.source, Source::WorstCase(_)) => Slot::Early(pick),
                Ok(pick) => Slot::Case(pick),
                Err(objection) => Slot::Rejected(objection),
            };
            if visitor(slot).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        let rivals = rivals.into_iter();
        let best = rivals.max_by_key(|(new, pick)| (*new, pick.features.marks.len()));
        Ok(ControlFlow::Continue(Vec::from_iter(best.map(|own| own.1))))
    }

    /// The same for a round of search.
    fn search(
        &self,
        round: Round,
        block: &mut Block<'a>,
        choices: &mut Choices,
        visitor: Visitor<'_, 'a>,
    ) -> Result<ControlFlow<(), Vec<Pick<'a>>>, Error> {
        let selects = self.schedule.selects();
        let mut search = NoveltySearch::new(self.space, round.candidates);
        for _ in 0..round.candidates {
            for candidate in evolve::next_batch(&mut search, &mut block.pool, choices, &|| false)? {
                block.candidates += 1;
                let slot = match &candidate {
                    Candidate::Case(pick, _) if !selects => Slot::Case(pick),
                    Candidate::Rejected(objection) if !selects => Slot::Rejected(objection),
                    Candidate::Case(pick, Novelty::None) if block.spares < round.spare => {
                        block.spares += 1;
                        Slot::Spare(pick)
                    }
                    _ => continue,
                };
                if visitor(slot).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        let kept = selects.then(|| select(&block.pool, &block.given, round.kept));
        Ok(ControlFlow::Continue(kept.unwrap_or_default()))
    }

    /// A case of `plan`, and whether the block had it already. A repeat is drawn again once, no smaller than small.
    fn unseen(
        &self,
        plan: Plan,
        seen: &mut HashSet<u64>,
        choices: &mut Choices,
    ) -> Result<(Generated<'a>, bool), Error> {
        let mut is_repeat = |candidate: &Generated| match candidate {
            Ok(pick) if !self.schedule.has_observer => !seen.insert(pick.trial.fingerprint()),
            _ => false,
        };
        let first = self.space.pick(plan, choices)?;
        if !is_repeat(&first) {
            return Ok((first, false));
        }
        let second = self.space.pick(
            Plan {
                scale: plan.scale.max(Scale::Small),
                ..plan
            },
            choices,
        )?;
        let is_repeat = is_repeat(&second);
        Ok((second, is_repeat))
    }

    /// The guided blocks start from those of `trials` that are short enough.
    pub fn start_from(&mut self, trials: impl Iterator<Item = Trial<'a>>) {
        self.known_cases
            .extend(trials.filter(|trial| trial.input().len() <= super::guide::LONGEST));
    }

    /// Gives `take` the block as the subject gets it, without repeats. Of a guided block, those that show something new.
    pub fn each_pick(
        &self,
        index: u64,
        should_stop: ShouldStop,
        take: &mut dyn FnMut(Pick<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut taken, is_guided) = (Ok(()), self.is_guided(index));
        self.visit(index, should_stop, &mut |slot| {
            match slot {
                Slot::Case(pick) if is_guided && pick.features.marks.is_empty() => {}
                Slot::Case(pick) | Slot::Novel(pick) | Slot::Early(pick) => {
                    taken = take(pick.clone())
                }
                _ => {}
            }
            if taken.is_ok() && !should_stop() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        taken
    }
}
