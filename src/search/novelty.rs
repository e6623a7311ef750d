//! Keeps the cases in which something new happens, and chooses the few that cover the most.

use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use crate::model::{Choices, Features, Plan, Problem};

/// A case, where it came from, and what happens in it.
#[derive(Clone)]
pub struct Pick<C> {
    pub case: C,
    /// A mutant has its ancestor's.
    pub plan: Plan,
    pub features: Features,
}

impl<C> Pick<C> {
    pub fn observed<P: Problem<Case = C>>(problem: &P, case: C, plan: Plan) -> Self {
        Self { features: features_of(problem, &case), case, plan }
    }
}

/// With each mark once, in order.
pub fn features_of<P: Problem>(problem: &P, case: &P::Case) -> Features {
    let mut features = Features { marks: Vec::with_capacity(64), gauges: Vec::with_capacity(8) };
    problem.observe(case, &mut features);
    features.marks.sort_unstable();
    features.marks.dedup();
    features
}

/// One block's memory of what it has seen.
pub struct Pool<C> {
    /// How many candidates showed each feature.
    sightings: HashMap<u64, u32>,
    /// For each gauge at each board size, the highest value and the member that has it.
    records: HashMap<u64, (u64, usize)>,
    members: Vec<Pick<C>>,
}

impl<C: Clone> Pool<C> {
    pub fn new() -> Self {
        Self { sightings: HashMap::default(), records: HashMap::default(), members: Vec::new() }
    }

    /// Counts a candidate's features, and returns how many had not been seen.
    pub fn sight(&mut self, features: &Features) -> usize {
        let first_time = |&&mark: &&u64| {
            let count = self.sightings.entry(mark).or_default();
            *count += 1;
            *count == 1
        };
        features.marks.iter().filter(first_time).count()
    }

    /// Keeps `pick` if it shows a new feature, or sets a record among cases of its `board` size.
    pub fn consider(&mut self, pick: Pick<C>, board: u64) {
        let mut is_new = self.sight(&pick.features) > 0;
        for gauge in &pick.features.gauges {
            let record = self.records.entry(Features::key(gauge.name, &[board as usize])).or_insert((0, usize::MAX));
            if gauge.value > record.0 {
                (*record, is_new) = ((gauge.value, self.members.len()), true);
            }
        }
        if is_new {
            self.members.push(pick);
        }
    }

    /// A member to mutate. The latest are the rarest, so they come up most.
    pub fn parent(&self, choices: &mut Choices) -> Option<&Pick<C>> {
        self.members.get(choices.below(self.members.len()).max(choices.below(self.members.len())))
    }

    /// Up to `count` members that add the most to `chosen`, rare features and records weighing most.
    pub fn select(&mut self, chosen: &[Pick<C>], count: usize) -> Vec<Pick<C>> {
        const RECORD_SIGHTINGS: u32 = 4;
        for (&key, &(_, holder)) in &self.records {
            if let Some(member) = self.members.get_mut(holder) {
                member.features.marks.push(key);
                self.sightings.insert(key, RECORD_SIGHTINGS);
            }
        }
        let covered = chosen.iter().flat_map(|pick| &pick.features.marks).copied().collect();
        let marks: Vec<&[u64]> = self.members.iter().map(|member| &member.features.marks[..]).collect();
        let order = cover(&marks, covered, count, |mark| (1 << 20) / u64::from(self.sightings[&mark] + 2));
        let unrecorded = |mut pick: Pick<C>| {
            pick.features.marks.retain(|mark| !self.records.contains_key(mark));
            pick
        };
        order.into_iter().map(|index| unrecorded(self.members[index].clone())).collect()
    }
}

/// Greedy weighted set cover: the indices of up to `count` sets. Once all is covered, it starts over.
pub fn cover(sets: &[&[u64]], mut covered: HashSet<u64>, count: usize, weight: impl Fn(u64) -> u64) -> Vec<usize> {
    let gain = |index: usize, covered: &HashSet<u64>| -> u64 {
        sets[index].iter().filter(|mark| !covered.contains(mark)).map(|&mark| weight(mark)).sum()
    };
    let mut order = Vec::new();
    let mut waiting: BinaryHeap<(u64, usize)> = (0..sets.len()).map(|index| (gain(index, &covered), index)).collect();
    // Gains only fall, so a set whose stored gain still holds is the best.
    while let Some((stored, index)) = waiting.pop().filter(|_| order.len() < count) {
        let now = gain(index, &covered);
        if now < stored {
            waiting.push((now, index));
        } else if now == 0 && !covered.is_empty() {
            covered.clear();
            waiting =
                waiting.into_iter().chain([(0, index)]).map(|(_, index)| (gain(index, &covered), index)).collect();
        } else {
            covered.extend(sets[index]);
            order.push(index);
        }
    }
    order
}
