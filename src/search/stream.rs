//! The stream of cases: a sequence of blocks, each fixed by the problem, the seed and its own index.
//!
//! A block draws every shape at every scale, then searches small cases for novelty. Solvers get every
//! candidate. Slower subjects get only the [`KEPT`] best, lightest first.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::novelty::{Pick, Pool, features_of};
use crate::model::{Choices, Error, Features, Plan, Problem, Scale, interrupt, legal_case};

/// The cases in a block, for a slow subject.
pub const KEPT: usize = 250;
/// The first blocks search harder and reach the limits more often: a slow program may see no others.
const OPENING: u64 = 4;

/// One place in a block.
pub enum Slot<'a, C> {
    Case(&'a Pick<C>),
    /// The generator gave nothing but cases that the block already had.
    Repeat(&'a Pick<C>),
    /// The generator gave nothing legal; here is the last objection.
    Rejected(String),
}

type Visitor<'a, C> = &'a mut dyn FnMut(Slot<C>) -> ControlFlow<()>;

pub struct Stream<'a, P> {
    problem: &'a P,
    seed: u64,
    shapes: usize,
    has_features: bool,
}

/// So many cases of a scale, each the most novel of so many candidates.
#[derive(Clone, Copy)]
struct Quota {
    scale: Scale,
    cases: usize,
    best_of: usize,
}

fn quotas(block: u64) -> [Quota; 6] {
    let (medium, wide, long) = if block < OPENING { (34, 17, 6) } else { (18, 6, 2) };
    let largest = usize::from(block < OPENING || block.is_multiple_of(5));
    let counts = [(24, 3), (48, 3), (medium, 2), (wide, 1), (long, 1), (largest, 1)];
    std::array::from_fn(|i| Quota { scale: Scale::ALL[i], cases: counts[i].0, best_of: counts[i].1 })
}

fn novelty_candidates(block: u64) -> usize {
    if block < OPENING { 12_000 } else { 2_500 }
}

impl<'a, P: Problem> Stream<'a, P> {
    pub fn new(problem: &'a P, seed: u64) -> Result<Self, Error> {
        let probe = legal_case(problem, Plan { shape: 0, scale: Scale::Tiny }, &mut Choices::seeded(0))?;
        let has_features = probe.is_ok_and(|case| !features_of(problem, &case).is_empty());
        Ok(Self { problem, seed, shapes: problem.shapes().len().max(1), has_features })
    }

    /// How many slots [`Stream::visit`] goes through.
    pub fn block_len(&self, block: u64, every_candidate: bool) -> usize {
        if every_candidate && self.has_features {
            quotas(block).iter().map(|quota| quota.cases * quota.best_of).sum::<usize>() + novelty_candidates(block)
        } else {
            KEPT
        }
    }

    pub fn visit(&self, block: u64, every_candidate: bool, visitor: Visitor<P::Case>) -> Result<(), Error> {
        if !self.has_features {
            return self.generate_lazily(block, visitor);
        }
        if every_candidate {
            return self.search(block, visitor).map(drop);
        }
        let kept = self.search(block, &mut |_| ControlFlow::Continue(()))?;
        // A problem with few features keeps too few cases, and repeats fill the block.
        let slot = |(i, pick)| if i < kept.len() { Slot::Case(pick) } else { Slot::Repeat(pick) };
        let _ = kept.iter().cycle().take(KEPT).enumerate().map(slot).try_for_each(visitor);
        Ok(())
    }

    /// The block as a slow subject gets it, without repeats.
    pub fn picks(&self, block: u64) -> Result<Vec<Pick<P::Case>>, Error> {
        let mut picks = Vec::new();
        self.visit(block, false, &mut |slot| {
            if let Slot::Case(pick) = slot {
                picks.push(pick.clone());
            }
            ControlFlow::Continue(())
        })?;
        interrupt::check().map(|()| picks)
    }

    /// Shapes take turns across blocks, so that each meets each scale early.
    fn plan(&self, block: u64, quota: Quota, index: usize) -> Plan {
        let turn = (self.seed % 1024 + block % (1 << 32)) * quota.cases as u64 + index as u64;
        Plan { shape: (turn % self.shapes as u64) as usize, scale: quota.scale }
    }

    /// Without features there is nothing to choose by, and a case is made only when its turn comes.
    fn generate_lazily(&self, block: u64, visitor: Visitor<P::Case>) -> Result<(), Error> {
        let choices = &mut Choices::branch(self.seed, block);
        let mut quotas = quotas(block);
        let spare = KEPT - quotas.iter().map(|quota| quota.cases).sum::<usize>();
        quotas[0].cases += spare / 3;
        quotas[1].cases += spare - spare / 3;
        let mut seen = HashSet::default();
        for (quota, index) in quotas.into_iter().flat_map(|quota| (0..quota.cases).map(move |index| (quota, index))) {
            let plan = self.plan(block, quota, index);
            let mut draw = || -> Result<_, Error> {
                let case = legal_case(self.problem, plan, choices)?;
                let is_new =
                    case.as_ref().is_ok_and(|case| seen.insert(super::shrink::fingerprint(self.problem, case)));
                Ok((case, is_new))
            };
            let drawn = match draw()? {
                (Ok(_), false) => draw()?,
                first => first,
            };
            let pick = |case| Pick { case, plan, features: Features::default() };
            let flow = match drawn {
                (Ok(case), true) => visitor(Slot::Case(&pick(case))),
                (Ok(case), false) => visitor(Slot::Repeat(&pick(case))),
                (Err(objection), _) => visitor(Slot::Rejected(objection)),
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Shows `visitor` every candidate, and returns the kept ones; nothing, if it stops early.
    fn search(&self, block: u64, visitor: Visitor<P::Case>) -> Result<Vec<Pick<P::Case>>, Error> {
        let (problem, choices) = (self.problem, &mut Choices::branch(self.seed, block));
        let mut stopped = false;
        let mut show = |case: Result<P::Case, String>, plan| {
            let pick = case.map(|case| Pick::observed(problem, case, plan));
            stopped = visitor(pick.as_ref().map_or_else(|why| Slot::Rejected(why.clone()), Slot::Case)).is_break();
            (!stopped).then(|| pick.ok())
        };

        let (mut pool, mut kept) = (Pool::new(), Vec::with_capacity(KEPT));
        for quota in quotas(block) {
            for index in 0..quota.cases {
                let (plan, mut candidates) = (self.plan(block, quota, index), Vec::new());
                for _ in 0..quota.best_of {
                    let Some(pick) = show(legal_case(problem, plan, choices)?, plan) else { return Ok(Vec::new()) };
                    candidates.extend(pick.map(|pick| (pool.sight(&pick.features), pick)));
                }
                let best = candidates.into_iter().max_by_key(|(new, pick)| (*new, pick.features.marks.len()));
                kept.extend(best.map(|(_, pick)| pick));
            }
        }

        let candidates = novelty_candidates(block);
        for turn in 0..candidates {
            let parent = pool.parent(choices).filter(|_| turn > candidates / 8 && turn % 3 != 0);
            let mutant = parent.and_then(|parent| Some((problem.mutate(&parent.case, choices)?, parent.plan)));
            let (case, plan) = match mutant {
                Some((case, plan)) if problem.objection(&case)?.is_none() => (Ok(case), plan),
                _ => {
                    let scale = choices.pick(&[Scale::Tiny, Scale::Small, Scale::Small]);
                    let plan = Plan { shape: choices.below(self.shapes), scale };
                    (legal_case(problem, plan, choices)?, plan)
                }
            };
            let Some(pick) = show(case, plan) else { return Ok(Vec::new()) };
            if let Some(pick) = pick {
                let board = problem.size(&pick.case).first().copied().unwrap_or(0);
                pool.consider(pick, board);
            }
        }

        let novel = pool.select(&kept, KEPT - kept.len());
        kept.extend(novel);
        // Loads are not negative, so their bits sort as they do.
        kept.sort_by_cached_key(|pick| problem.load(&pick.case).to_bits());
        Ok(kept)
    }
}
