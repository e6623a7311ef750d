//! Gets a shrink past a plateau by searching anew among smaller cases.
//!
//! Features that the failing cases share, and that few others have, are probably what sets the fault off.
//! Thousands of smaller cases are bred in this process, toward those features and toward any rare one,
//! and the subject sees the most promising few.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::novelty::features_of;
use super::shrink::{Depth, Descent, fingerprint};
use crate::model::{Choices, Gate, Plan, Problem, Scale, Size};

/// The cases that tell how rare each feature is.
const SAMPLES: usize = 1500;
const OFFSPRING: usize = 8_000;
/// Without features, a sample is only worth making if the subject may see it.
const BLIND_SAMPLES: usize = 200;
/// What a rare feature is worth even though no failure has shown it.
const CURIOSITY: f64 = 0.1;

/// For each feature, how many runs that had it failed, and how many passed.
#[derive(Default)]
pub struct Evidence {
    failures: u32,
    by_feature: HashMap<u64, [u32; 2]>,
}

impl Evidence {
    pub fn add(&mut self, marks: &[u64], failed: bool) {
        self.failures += u32::from(failed);
        for &mark in marks {
            self.by_feature.entry(mark).or_default()[usize::from(!failed)] += 1;
        }
    }

    /// Near 1 for a feature that every failure had and no pass; near 0 for one that passes have ruled out.
    fn suspicion(&self, mark: u64, trust: f64) -> f64 {
        let [failed, passed] = self.by_feature.get(&mark).copied().unwrap_or_default().map(f64::from);
        let needed = failed / f64::from(self.failures);
        trust * needed * needed * (0.1 + failed / (failed + passed).max(1.0)) + CURIOSITY / (1.0 + passed).powi(2)
    }
}

/// A generator's plan and first choices, which set a case's sizes and outline. Cases that share them are siblings.
#[derive(Clone, Copy)]
struct Lineage {
    plan: Plan,
    opening: [u8; 24],
}

impl Lineage {
    fn any(shapes: usize, choices: &mut Choices) -> Self {
        let plan = Plan { shape: choices.below(shapes), scale: choices.pick(&[Scale::Tiny, Scale::Small]) };
        Self { plan, opening: [0; 24] }.varied_from(0, choices)
    }

    fn varied_from(mut self, start: usize, choices: &mut Choices) -> Self {
        self.opening[start..].fill_with(|| choices.seed() as u8);
        self
    }

    fn bear<P: Problem>(self, problem: &P, choices: &mut Choices) -> Option<P::Case> {
        problem.generate(self.plan, &mut Choices::opening_with(&self.opening, choices.seed())).ok()
    }
}

struct Candidate<C> {
    case: C,
    lineage: Lineage,
    size: Size,
    marks: Vec<u64>,
    promise: f64,
}

struct Nursery<C> {
    /// How many of the samples had each feature.
    sightings: HashMap<u64, u32>,
    candidates: Vec<Candidate<C>>,
    /// For each board size and feature, the most promising candidate that has it.
    champions: BTreeMap<(u64, u64), usize>,
}

impl<C> Nursery<C> {
    fn promise(&self, marks: &[u64], evidence: &Evidence, trust: f64) -> f64 {
        let rarity = |mark| (SAMPLES as f64 / f64::from(self.sightings.get(&mark).copied().unwrap_or(0) + 3)).sqrt();
        marks.iter().map(|&mark| rarity(mark) * evidence.suspicion(mark, trust)).sum()
    }

    /// Keeps a candidate that is the best so far for any of its features, or that has none to be judged by.
    fn consider(&mut self, case: C, lineage: Lineage, size: Size, marks: Vec<u64>, evidence: &Evidence) {
        let (promise, index, mut kept) = (self.promise(&marks, evidence, 1.0), self.candidates.len(), marks.is_empty());
        for &mark in &marks {
            let champion = self.champions.entry((size.first().copied().unwrap_or(0), mark)).or_insert(index);
            if self.candidates.get(*champion).is_none_or(|rival| promise > rival.promise) {
                (*champion, kept) = (index, true);
            }
        }
        if kept {
            self.candidates.push(Candidate { case, lineage, size, marks, promise });
        }
    }
}

/// Looks for a failing case that is smaller within the first `depth` items of its size. Says whether it found one.
pub fn search<P: Problem>(descent: &mut Descent<P>, depth: Depth) -> bool {
    // A second brood is bred on what the first one's runs have ruled out.
    let choices = &mut Choices::seeded(fingerprint(descent.problem, descent.best()));
    (0..2).any(|_| !descent.is_spent() && try_brood(descent, depth, choices))
}

fn try_brood<P: Problem>(descent: &mut Descent<P>, depth: Depth, choices: &mut Choices) -> bool {
    let mut nursery = breed(descent, depth, choices);
    let mut waiting = std::mem::take(&mut nursery.candidates);
    waiting.sort_by(|a, b| a.size.cmp(&b.size));
    for run in 0..if depth == Depth::Frame { 40 } else { 25 } {
        // Each run changes the evidence, and with it the best bet. Of equal bets, the smallest goes first.
        // A smaller case may fail by another route, so every third run ignores what the failures share.
        let trust = f64::from(run % 3 != 2);
        let promises = waiting.iter().map(|candidate| nursery.promise(&candidate.marks, &descent.evidence, trust));
        let Some((index, _)) = promises.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        if descent.offer(waiting.remove(index).case) {
            return true;
        }
    }
    false
}

fn breed<P: Problem>(descent: &Descent<P>, depth: Depth, choices: &mut Choices) -> Nursery<P::Case> {
    let (problem, evidence) = (descent.problem, &descent.evidence);
    let mut nursery = Nursery { sightings: HashMap::default(), candidates: Vec::new(), champions: BTreeMap::new() };
    let (blind, shapes) = (evidence.by_feature.is_empty(), problem.shapes().len());

    // Smaller frames had their turn before content did.
    let is_wanted = |size: &Size| {
        depth.is_smaller(size, &descent.size)
            && (depth == Depth::Frame || !Depth::Frame.is_smaller(size, &descent.size))
    };

    let mut samples = Vec::new();
    for _ in (0..if blind { BLIND_SAMPLES } else { SAMPLES }).take_while(|_| !descent.is_spent()) {
        let lineage = Lineage::any(shapes, choices);
        let Some(case) = lineage.bear(problem, choices) else { continue };
        let (size, marks) = (problem.size(&case), features_of(problem, &case).marks);
        marks.iter().for_each(|&mark| *nursery.sightings.entry(mark).or_default() += 1);
        samples.extend(is_wanted(&size).then_some((case, lineage, size, marks)));
    }
    samples.into_iter().for_each(|(case, lineage, size, marks)| nursery.consider(case, lineage, size, marks, evidence));

    let best_is_light = problem.load(descent.best()) < 0.001;
    for turn in 0..if blind { 0 } else { OFFSPRING } {
        let mut contender = || nursery.candidates.get(choices.below(nursery.candidates.len()));
        let winner = [contender(), contender(), contender()]
            .into_iter()
            .flatten()
            .max_by(|a, b| a.promise.total_cmp(&b.promise));
        let lineage = match winner {
            Some(winner) if turn % 3 != 2 => winner.lineage.varied_from(choices.within(4..=24), choices),
            // Nothing small enough has turned up in all this time, so this case is about as small as they come.
            None if turn > SAMPLES => break,
            _ => Lineage::any(shapes, choices),
        };
        let child = match winner {
            _ if turn % 32 == 1 && best_is_light => problem.mutate(descent.best(), choices),
            Some(winner) if turn % 3 == 0 => problem.mutate(&winner.case, choices),
            _ => lineage.bear(problem, choices),
        };
        if let Some((size, child)) =
            child.map(|child| (problem.size(&child), child)).filter(|(size, _)| is_wanted(size))
        {
            let marks = features_of(problem, &child).marks;
            nursery.consider(child, lineage, size, marks, evidence);
        }
    }
    nursery
}
