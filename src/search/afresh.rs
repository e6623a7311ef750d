//! Gets a shrink past a plateau by searching anew among smaller cases.
//!
//! Features that the failing cases share, and that few others have, are probably what sets the fault off.
//! Thousands of smaller cases are bred toward those features in this process, and the subject sees the best few.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::novelty::features_of;
use super::shrink::{Descent, fingerprint, frame};
use crate::model::{Choices, Gate, Plan, Problem, Scale, Size};

const SAMPLES: usize = 1500;
const MUTANTS: usize = 6000;
/// Without features, a sample is only worth making if the subject will see it.
const BLIND_SAMPLES: usize = 100;
/// The candidates kept for each frame.
const STOCK: usize = 48;
const MOST_FRAMES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    SmallerFrame,
    AnythingSmaller,
}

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

    /// Near 1 for a feature that every failure had and no pass; near 0 for one that says nothing.
    fn suspicion(&self, mark: u64) -> f64 {
        let [failed, passed] = self.by_feature.get(&mark).copied().unwrap_or_default().map(f64::from);
        let needed = failed / f64::from(self.failures);
        needed * needed * (0.1 + failed / (failed + passed).max(1.0))
    }
}

struct Candidate<C> {
    case: C,
    size: Size,
    marks: Vec<u64>,
    score: f64,
}

struct Nursery<C> {
    /// How many of the samples had each feature.
    sightings: HashMap<u64, u32>,
    seen: HashSet<u64>,
    /// By frame, best first.
    stocks: BTreeMap<Vec<u64>, Vec<Candidate<C>>>,
}

impl<C> Nursery<C> {
    fn rarity(&self, mark: u64) -> f64 {
        (SAMPLES as f64 / f64::from(self.sightings.get(&mark).copied().unwrap_or(0) + 3)).sqrt()
    }

    fn likeness(&self, marks: &[u64], evidence: &Evidence) -> f64 {
        marks.iter().map(|&mark| self.rarity(mark) * evidence.suspicion(mark)).sum()
    }

    fn stock<P: Problem<Case = C>>(&mut self, descent: &Descent<P>, case: C, size: Size, marks: Vec<u64>) {
        // Candidates that do the same things are as good as one.
        let behaviour = marks.iter().fold(size.get(2).copied().unwrap_or(0), |sum, mark| sum.wrapping_add(*mark));
        let identity = if marks.is_empty() { fingerprint(descent.problem, &case) } else { behaviour };
        if frame(&size) > frame(&descent.size) || !self.seen.insert(identity) {
            return;
        }
        let score = self.likeness(&marks, &descent.evidence);
        let stock = self.stocks.entry(frame(&size).to_vec()).or_default();
        let rank = stock.partition_point(|other| other.score > score || (other.score == score && other.size < size));
        stock.insert(rank, Candidate { case, size, marks, score });
        stock.truncate(STOCK);
    }
}

/// Says whether it found a smaller failing case.
pub fn search<P: Problem>(descent: &mut Descent<P>, goal: Goal) -> bool {
    if descent.is_spent() {
        return false;
    }
    let before = descent.size.clone();
    let mut nursery = breed(descent, goal);
    let frames = nursery.stocks.len().max(1);
    let runs_each = (if goal == Goal::SmallerFrame { 60 } else { 80 } / frames).clamp(6, 30);
    for mut stock in std::mem::take(&mut nursery.stocks).into_values() {
        for _ in 0..runs_each {
            stock.retain(|candidate| candidate.size < descent.size);
            // Each run changes the evidence, and with it the best bet. Something untried breaks ties.
            let promise = |candidate: &Candidate<P::Case>| {
                let untried = candidate.marks.iter().filter(|mark| !descent.evidence.by_feature.contains_key(mark));
                nursery.likeness(&candidate.marks, &descent.evidence)
                    + 0.02 * untried.map(|&mark| nursery.rarity(mark)).sum::<f64>()
            };
            let best = stock.iter().map(promise).enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((index, _)) = best else { break };
            if descent.offer(stock.remove(index).case) && frame(&descent.size) < frame(&before) {
                return true;
            }
        }
    }
    descent.size < before
}

fn breed<P: Problem>(descent: &Descent<P>, goal: Goal) -> Nursery<P::Case> {
    let problem = descent.problem;
    let choices = &mut Choices::seeded(fingerprint(problem, descent.best()));
    let mut nursery = Nursery { sightings: HashMap::default(), seen: HashSet::default(), stocks: BTreeMap::new() };
    let blind = descent.evidence.by_feature.is_empty();
    let shapes = problem.shapes().len();

    let mut samples = Vec::new();
    for _ in (0..if blind { BLIND_SAMPLES } else { SAMPLES }).take_while(|_| !descent.is_spent()) {
        let plan = Plan { shape: choices.below(shapes), scale: choices.pick(&[Scale::Tiny, Scale::Small]) };
        if let Ok(case) = problem.generate(plan, choices) {
            let marks = features_of(problem, &case).marks;
            marks.iter().for_each(|&mark| *nursery.sightings.entry(mark).or_default() += 1);
            samples.push((case, marks));
        }
    }
    let is_wanted = |size: &Size| {
        if goal == Goal::SmallerFrame { frame(size) < frame(&descent.size) } else { *size < descent.size }
    };
    for (case, marks) in samples {
        let size = problem.size(&case);
        if is_wanted(&size) {
            nursery.stock(descent, case, size, marks);
        }
    }

    let best_is_light = problem.load(descent.best()) < 0.001;
    for _ in 0..if blind { 0 } else { MUTANTS } {
        while nursery.stocks.len() > MOST_FRAMES {
            nursery.stocks.pop_last();
        }
        let parent = match nursery.stocks.values().nth(choices.below(nursery.stocks.len() + usize::from(best_is_light)))
        {
            Some(stock) => &stock[choices.below(stock.len()).min(choices.below(stock.len()))].case,
            None if best_is_light => descent.best(),
            None => break,
        };
        let Some(mutant) = problem.mutate(parent, choices) else { continue };
        let size = problem.size(&mutant);
        if is_wanted(&size) {
            let marks = features_of(problem, &mutant).marks;
            nursery.stock(descent, mutant, size, marks);
        }
    }
    while nursery.stocks.len() > MOST_FRAMES {
        nursery.stocks.pop_last();
    }
    nursery
}
