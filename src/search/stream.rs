//! The stream of cases: a sequence of blocks, each fixed by the problem, the seed and its own index.
//!
//! A block has three parts: small shapes, a novelty search among small cases, and large shapes. Solvers get
//! every candidate. Slower subjects get only the [`KEPT`] best, and each part is made when its turn comes.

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
    small_only: bool,
}

/// So many cases of a scale, each the most novel of so many candidates.
#[derive(Clone, Copy)]
struct Quota {
    scale: Scale,
    cases: usize,
    best_of: usize,
}

fn novelty_candidates(block: u64) -> usize {
    if block < OPENING { 8000 } else { 1200 }
}

/// Told of each candidate, or of the objection to it. Says whether to go on.
type Witness<'a, C> = &'a mut dyn FnMut(&Result<Pick<C>, String>) -> bool;

/// The cases kept from one part of a block; `None` if its witness stopped it.
type Kept<C> = Result<Option<Vec<Pick<C>>>, Error>;

impl<'a, P: Problem> Stream<'a, P> {
    pub fn new(problem: &'a P, seed: u64) -> Result<Self, Error> {
        let probe = legal_case(problem, Plan { shape: 0, scale: Scale::Tiny }, &mut Choices::seeded(0))?;
        let has_features = probe.is_ok_and(|case| !features_of(problem, &case).is_empty());
        Ok(Self { problem, seed, shapes: problem.shapes().len().max(1), has_features, small_only: false })
    }

    /// Leaves out every scale above the small one, if `small_only`.
    pub fn limited(self, small_only: bool) -> Self {
        Self { small_only, ..self }
    }

    fn quotas(&self, block: u64) -> [Quota; 6] {
        let large = match block {
            _ if self.small_only => [(0, 1); 4],
            // Its reference is a program too, and its largest inputs may be megabytes.
            1.. if !self.has_features => [(14, 1), (2, 1), (1, 1), (usize::from(block.is_multiple_of(4)), 1)],
            ..OPENING => [(34, 2), (21, 1), (6, 1), (1, 1)],
            _ => [(14, 1), (7, 1), (2, 1), (usize::from(block.is_multiple_of(8)), 1)],
        };
        let counts = [[(24, 3), (48, 3)].as_slice(), &large].concat();
        std::array::from_fn(|i| Quota { scale: Scale::ALL[i], cases: counts[i].0, best_of: counts[i].1 })
    }

    /// How many slots [`Stream::visit`] goes through.
    pub fn block_len(&self, block: u64, every_candidate: bool) -> usize {
        if every_candidate && self.has_features {
            self.quotas(block).iter().map(|quota| quota.cases * quota.best_of).sum::<usize>()
                + novelty_candidates(block)
        } else {
            KEPT
        }
    }

    pub fn visit(&self, block: u64, every_candidate: bool, visitor: Visitor<P::Case>) -> Result<(), Error> {
        if !self.has_features {
            return self.generate_lazily(block, visitor);
        }
        let quotas = self.quotas(block);
        let (small, large) = quotas.split_at(2);
        let novel = KEPT - quotas.iter().map(|quota| quota.cases).sum::<usize>();
        // Each part has choices of its own, so that solvers can take the large cases early.
        let choices = |part| Choices::branch(Choices::branch(self.seed, block).seed(), part);
        let mut pool = Pool::new();

        if every_candidate {
            let witness: Witness<_> = &mut |candidate| {
                visitor(candidate.as_ref().map_or_else(|why| Slot::Rejected(why.clone()), Slot::Case)).is_continue()
            };
            if self.shapes(block, small, &mut pool, &mut choices(0), witness)?.is_some()
                && self.shapes(block, large, &mut Pool::new(), &mut choices(2), witness)?.is_some()
            {
                self.novelty(block, &mut pool, &mut choices(1), witness)?;
            }
            return Ok(());
        }

        let mut given: Vec<Pick<P::Case>> = Vec::with_capacity(KEPT);
        let witness: Witness<_> = &mut |_| !interrupt::is_raised();
        for part in 0..3 {
            let kept = match part {
                1 => self.novelty(block, &mut pool, &mut choices(part), witness)?.map(|_| pool.select(&given, novel)),
                _ => {
                    self.shapes(block, if part == 0 { small } else { large }, &mut pool, &mut choices(part), witness)?
                }
            };
            let Some(mut kept) = kept else { return Ok(()) };
            // Lightest first. Loads are not negative, so their bits sort as they do.
            kept.sort_by_cached_key(|pick| self.problem.load(&pick.case).to_bits());
            if kept.iter().try_for_each(|pick| visitor(Slot::Case(pick))).is_break() {
                return Ok(());
            }
            given.append(&mut kept);
        }
        // A problem with few features keeps too few cases, and repeats fill the block.
        let _ = given.iter().cycle().take(KEPT - given.len()).try_for_each(|pick| visitor(Slot::Repeat(pick)));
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
    fn plans(&self, block: u64, quotas: &[Quota]) -> Vec<(Quota, Plan)> {
        let plan = |quota: Quota, index: u64| {
            let turn = (self.seed % 1024 + block % (1 << 32)) * quota.cases as u64 + index;
            (quota, Plan { shape: (turn % self.shapes as u64) as usize, scale: quota.scale })
        };
        quotas.iter().flat_map(|&quota| (0..quota.cases as u64).map(move |index| plan(quota, index))).collect()
    }

    /// Without features there is nothing to choose by, and a case is made only when its turn comes.
    fn generate_lazily(&self, block: u64, visitor: Visitor<P::Case>) -> Result<(), Error> {
        let choices = &mut Choices::branch(self.seed, block);
        let mut quotas = self.quotas(block);
        let spare = KEPT - quotas.iter().map(|quota| quota.cases).sum::<usize>();
        // The tiny cases of most problems are soon used up.
        let tiny = if block == 0 { spare / 4 } else { 0 };
        quotas[0].cases += tiny;
        quotas[1].cases += spare - spare / 2;
        quotas[if self.small_only { 1 } else { 2 }].cases += spare / 2 - tiny;
        let mut seen = HashSet::default();
        for (_, plan) in self.plans(block, &quotas) {
            let mut draw = |plan| -> Result<_, Error> {
                let case = legal_case(self.problem, plan, choices)?;
                let is_new =
                    case.as_ref().is_ok_and(|case| seen.insert(super::shrink::fingerprint(self.problem, case)));
                Ok((plan, (case, is_new)))
            };
            let (plan, drawn) = match draw(plan)? {
                (_, (Ok(_), false)) => draw(Plan { scale: plan.scale.max(Scale::Small), ..plan })?,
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

    fn shapes(
        &self,
        block: u64,
        quotas: &[Quota],
        pool: &mut Pool<P::Case>,
        choices: &mut Choices,
        witness: Witness<P::Case>,
    ) -> Kept<P::Case> {
        let mut kept = Vec::new();
        for (quota, plan) in self.plans(block, quotas) {
            let mut candidates = Vec::new();
            for _ in 0..quota.best_of {
                let pick =
                    legal_case(self.problem, plan, choices)?.map(|case| Pick::observed(self.problem, case, plan));
                if !witness(&pick) {
                    return Ok(None);
                }
                candidates.extend(pick.map(|pick| (pool.sight(&pick.features), pick)));
            }
            let best = candidates.into_iter().max_by_key(|(new, pick)| (*new, pick.features.marks.len()));
            kept.extend(best.map(|(_, pick)| pick));
        }
        Ok(Some(kept))
    }

    /// Fills the pool. `None` if the witness stopped it.
    fn novelty(
        &self,
        block: u64,
        pool: &mut Pool<P::Case>,
        choices: &mut Choices,
        witness: Witness<P::Case>,
    ) -> Result<Option<()>, Error> {
        let (problem, candidates) = (self.problem, novelty_candidates(block));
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
            let pick = case.map(|case| Pick::observed(problem, case, plan));
            if !witness(&pick) {
                return Ok(None);
            }
            if let Ok(pick) = pick {
                let board = problem.size(&pick.case).first().copied().unwrap_or(0);
                pool.consider(pick, board);
            }
        }
        Ok(Some(()))
    }
}
