//! Restarts get a shrink out of a local minimum, by searching anew among smaller cases.
//!
//! Edits keep most of a case as it is, so they cannot reach a smaller case that fails for the same reason but looks
//! nothing like it. Features can. Those that the failing runs share, and that few other cases have, probably set the
//! fault off. A restart makes thousands of smaller cases, steers them toward those features and toward any rare one,
//! and runs the subject on only the most promising few.
//!
//! Say that a sort fails on a list of 40, and that every edit which shortens the list makes it pass. All failing runs
//! showed the feature "the pivot occurs three times", and 2% of random small lists show it. The restart keeps the short
//! lists that have it, mutates them, and soon offers `[1, 1, 1, 0]`. If that passes, the feature becomes less suspect,
//! and the next offer bets on another.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::evidence::{Aim, Evidence};
use super::gate::{Focus, ShrinkGate};
use crate::model::{Choices, Error, Gate, Plan, Problem, Recipe, Scale, Size, Trial};
use crate::search::space::Space;

/// The fresh cases that tell how rare each feature is.
const SAMPLES: usize = 1500;
/// The cases that are then made from the most promising ones.
const STEERED: usize = 8_000;
/// Without a free probe, a sample is only worth making if the subject may see it.
const UNGUIDED_SAMPLES: usize = 200;

/// A generator's plan and first choices, which set a case's sizes and outline. Cases that share them are alike.
#[derive(Clone, Copy)]
struct Prefix {
    plan: Plan,
    bytes: [u8; 24],
}

impl Prefix {
    fn any(shapes: usize, choices: &mut Choices) -> Self {
        let plan = Plan {
            shape: choices.below(shapes),
            scale: choices.pick(&[Scale::Tiny, Scale::Small]),
        };
        Self {
            plan,
            bytes: [0; 24],
        }
        .redrawn_from(0, choices)
    }

    fn redrawn_from(mut self, start: usize, choices: &mut Choices) -> Self {
        self.bytes[start..].fill_with(|| choices.seed() as u8);
        self
    }

    fn generate<'a, P: Problem>(
        self,
        problem: &'a P,
        choices: &mut Choices,
    ) -> Result<Trial<'a, P>, Error> {
        Trial::generate(
            problem,
            self.plan,
            &mut Choices::opening_with(&self.bytes, choices.seed()),
        )
    }
}

struct Candidate<C> {
    case: C,
    recipe: Option<Recipe>,
    prefix: Prefix,
    size: Size,
    marks: Vec<u64>,
}

impl<C: Clone> Candidate<C> {
    fn observed<'a, P: Problem<Case = C>>(
        space: &Space<'a, P>,
        trial: Trial<'a, P>,
        prefix: Prefix,
    ) -> Result<Self, Error> {
        let mut trial = space.checked(trial)?;
        Ok(Self {
            size: trial.size(),
            marks: space.features(&trial)?.marks,
            recipe: trial.recipe.take(),
            case: trial.into_case(),
            prefix,
        })
    }
}

struct RestartPool<C> {
    /// How many of the samples had each feature.
    sightings: HashMap<u64, u32>,
    /// Each with the score that it had when it came in.
    members: Vec<(f64, Candidate<C>)>,
    /// For each first dimension and feature, the member with the highest score that has it.
    leaders: BTreeMap<(u64, u64), usize>,
    /// Cases with no features. They may be offered, but as parents they would crowd out those with rare ones.
    featureless: Vec<Candidate<C>>,
}

impl<C> RestartPool<C> {
    fn score(&self, marks: &[u64], evidence: &Evidence, aim: Aim) -> f64 {
        let rarity = |mark| {
            (SAMPLES as f64 / f64::from(self.sightings.get(&mark).copied().unwrap_or(0) + 3)).sqrt()
        };
        marks
            .iter()
            .map(|&mark| rarity(mark) * evidence.suspicion(mark, aim))
            .sum()
    }

    /// Keeps a candidate that is the best so far for any of its features.
    fn consider(&mut self, candidate: Candidate<C>, evidence: &Evidence) {
        if candidate.marks.is_empty() {
            if self.featureless.len() < UNGUIDED_SAMPLES {
                self.featureless.push(candidate);
            }
            return;
        }
        let (score, index) = (
            self.score(&candidate.marks, evidence, Aim::LikeTheFailures),
            self.members.len(),
        );
        let dimension = candidate.size.first().copied().unwrap_or(0);
        let mut is_kept = false;
        for &mark in &candidate.marks {
            let leader = self.leaders.entry((dimension, mark)).or_insert(index);
            if self
                .members
                .get(*leader)
                .is_none_or(|(rival, _)| score > *rival)
            {
                *leader = index;
                is_kept = true;
            }
        }
        if is_kept {
            self.members.push((score, candidate));
        }
    }

    /// The best of three members drawn at random.
    fn parent(&self, choices: &mut Choices) -> Option<&Candidate<C>> {
        let drawn = [(); 3].map(|()| self.members.get(choices.below(self.members.len())));
        drawn
            .into_iter()
            .flatten()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, candidate)| candidate)
    }
}

/// Looks for a failing case that is smaller within the gate's focus. Says whether it found one.
pub fn find_smaller<P: Problem>(gate: &mut ShrinkGate<P>) -> Result<bool, Error> {
    let choices = &mut Choices::seeded(gate.best.trial.fingerprint());
    // The second pool is steered by what the first one's runs have ruled out.
    for _ in 0..2 {
        if gate.is_spent() {
            break;
        }
        let pool = fill_pool(gate, choices)?;
        let outer = gate.begin_pass("restart");
        let found = offer_the_best(gate, pool);
        gate.begin_pass(outer);
        if found {
            return Ok(true);
        }
    }
    Ok(false)
}

fn offer_the_best<P: Problem>(gate: &mut ShrinkGate<P>, mut pool: RestartPool<P::Case>) -> bool {
    let mut waiting: Vec<_> = pool
        .members
        .drain(..)
        .map(|(_, candidate)| candidate)
        .collect();
    waiting.append(&mut pool.featureless);
    waiting.sort_by(|a, b| a.size.cmp(&b.size));
    let offers = if gate.focus == Focus::Dimensions {
        40
    } else {
        25
    };
    for offer in 0..offers {
        // Each run changes the evidence, and with it the best bet. Of equal bets, the smallest goes first.
        let aim = if offer % 3 == 2 {
            Aim::Untried
        } else {
            Aim::LikeTheFailures
        };
        let scores = waiting
            .iter()
            .map(|candidate| pool.score(&candidate.marks, &gate.evidence, aim));
        let Some((index, _)) = scores.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        let Candidate { case, recipe, .. } = waiting.remove(index);
        let mut trial = Trial::new(gate.space.problem, case);
        trial.recipe = recipe;
        if gate.offer_trial(trial) {
            return true;
        }
    }
    false
}

fn fill_pool<P: Problem>(
    gate: &ShrinkGate<P>,
    choices: &mut Choices,
) -> Result<RestartPool<P::Case>, Error> {
    let (space, problem) = (gate.space, gate.space.problem);
    let mut pool = RestartPool {
        sightings: HashMap::default(),
        members: Vec::new(),
        leaders: BTreeMap::new(),
        featureless: Vec::new(),
    };
    // When the focus is on content, cases of smaller dimensions have had their turn.
    let is_wanted = |size: &Size| {
        gate.focus.is_smaller(size, &gate.size)
            && (gate.focus == Focus::Dimensions || !Focus::Dimensions.is_smaller(size, &gate.size))
    };

    let sample_count = if space.has_observer {
        SAMPLES
    } else {
        UNGUIDED_SAMPLES
    };
    let mut samples = Vec::new();
    while samples.len() < sample_count && !gate.is_spent() {
        let prefix = Prefix::any(space.shapes, choices);
        let sample = Candidate::observed(space, prefix.generate(problem, choices)?, prefix)?;
        for &mark in &sample.marks {
            *pool.sightings.entry(mark).or_default() += 1;
        }
        samples.push(sample);
    }
    for sample in samples.into_iter().filter(|sample| is_wanted(&sample.size)) {
        pool.consider(sample, &gate.evidence);
    }
    if !space.has_observer {
        return Ok(pool);
    }

    let best_is_light = gate.best.trial.load() < 0.001;
    // A third of the cases are mutants of a parent, a third start as a parent did, and a third are fresh. One in 32 is a
    // mutant of the failing case instead.
    for turn in 0..STEERED {
        let parent = pool.parent(choices);
        let prefix = match parent {
            Some(parent) if turn % 3 != 2 => {
                parent.prefix.redrawn_from(choices.within(4..=24), choices)
            }
            // Nothing small enough has turned up in all this time, so this case is about as small as they come.
            None if turn > SAMPLES => break,
            _ => Prefix::any(space.shapes, choices),
        };
        let mut mutant = |case| {
            problem
                .mutate(case, choices)
                .map(|case| Trial::new(problem, case))
        };
        let trial = match parent {
            _ if turn % 32 == 1 && best_is_light => mutant(gate.best()),
            Some(parent) if turn % 3 == 0 => mutant(&parent.case),
            _ => Some(prefix.generate(problem, choices)?),
        };
        if let Some(trial) = trial
            && is_wanted(&trial.size())
        {
            pool.consider(Candidate::observed(space, trial, prefix)?, &gate.evidence);
        }
    }
    Ok(pool)
}
