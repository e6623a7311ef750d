//! A guided search's pool: the cases worth mutating, and how much each deserves it.
//!
//! Each feature belongs to the cheapest case that has shown it, since a small case runs faster and more of its mutations
//! touch what matters. A case comes in if it wins a feature, or runs a loop clearly more often than any case of its length
//! has. It is chosen the more often, the rarer its features are. Its mutants then make those common, and the search moves on.
//!
//! Large cases have the most features, and would get nearly all the time. So each order of magnitude of cost gets an equal
//! share of it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::pool::Pick;
use crate::model::{Choices, Problem, Traced};

/// What a case showed that no earlier one had.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    None,
    /// A path, a pair of operands or a loop's record.
    Detail,
    /// A branch, or a new order of magnitude for how often one is taken.
    Branch,
}

/// A member is judged by no more than so many of its features, and of its branches.
const JUDGED_MARKS: usize = 4;
/// A parent is the most deserving of so many members.
const RIVALS: usize = 16;

struct Member<'a, P: Problem> {
    pick: Pick<'a, P>,
    cost: u32,
    /// The rarest of the features that it won, and of all its branches, as indices into the features.
    won: Vec<usize>,
    branches: Vec<usize>,
    records_held: u32,
    times_chosen: u32,
}

struct Feature {
    sightings: u32,
    /// The cost of the member that it belongs to.
    least_cost: u32,
    is_branch: bool,
    is_favoured: bool,
}

struct Class {
    members: Vec<usize>,
    /// The cost of its members, for each time that one was chosen.
    spent: u64,
}

pub struct GuidedPool<'a, P: Problem> {
    members: Vec<Member<'a, P>>,
    /// By the order of magnitude of their members' cost.
    classes: BTreeMap<u32, Class>,
    features: Vec<Feature>,
    index_of_mark: HashMap<u64, usize>,
    /// For each loop and order of magnitude of an input's length, the greatest count and the member that has it.
    records: HashMap<(u32, u32), (u32, usize)>,
    /// Marks that count for more.
    pub favoured: HashSet<u64>,
    /// Whether a long run is what makes a member deserving, and not a rare feature.
    pub seeks_long_runs: bool,
}

/// In steps of a traced program. Each byte is written once, and read three or four times.
pub fn cost_of<P: Problem>(pick: &Pick<P>) -> u32 {
    let cost = pick.features.traced.steps + 40 * pick.trial.input().len() as u64 + 1000;
    cost.try_into().unwrap_or(u32::MAX)
}

impl<'a, P: Problem> GuidedPool<'a, P> {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            classes: BTreeMap::new(),
            features: Vec::new(),
            index_of_mark: HashMap::default(),
            records: HashMap::default(),
            favoured: HashSet::default(),
            seeks_long_runs: false,
        }
    }

    /// With `is_wanted`, it comes in even if it wins nothing.
    pub fn consider(&mut self, pick: &Pick<'a, P>, is_wanted: bool) -> Novelty {
        let (mut novelty, mut won, cost) = (Novelty::None, Vec::new(), cost_of(pick));
        // Only a clear saving wins a feature, or the pool would fill with near copies.
        let bar = cost.saturating_add(cost / 4);
        for &mark in &pick.features.marks {
            let index = *self
                .index_of_mark
                .entry(mark)
                .or_insert(self.features.len());
            if index == self.features.len() {
                let is_branch = Traced::is_branch(mark);
                novelty = novelty.max(if is_branch {
                    Novelty::Branch
                } else {
                    Novelty::Detail
                });
                let is_favoured = self.favoured.contains(&mark);
                self.features.push(Feature {
                    sightings: 0,
                    least_cost: u32::MAX,
                    is_branch,
                    is_favoured,
                });
            }
            let feature = &mut self.features[index];
            feature.sightings += 1;
            if bar < feature.least_cost {
                feature.least_cost = cost;
                won.push(index);
            }
        }
        let records_held = self.set_records(pick);
        if records_held > 0 {
            novelty = novelty.max(Novelty::Detail);
        }
        if !won.is_empty() || records_held > 0 || is_wanted {
            let all = pick
                .features
                .marks
                .iter()
                .map(|mark| self.index_of_mark[mark]);
            let branches = all
                .filter(|&index| self.features[index].is_branch)
                .collect();
            let mut pick = pick.clone();
            // They would take most of the pool's memory.
            (pick.features.marks, pick.features.traced.loops) = (Vec::new(), Vec::new());
            let spent = self
                .classes
                .values()
                .map(|class| class.spent)
                .min()
                .unwrap_or(0);
            let class = self.classes.entry(cost.ilog2()).or_insert(Class {
                members: Vec::new(),
                spent,
            });
            class.members.push(self.members.len());
            self.members.push(Member {
                pick,
                cost,
                won: self.rarest(won),
                branches: self.rarest(branches),
                records_held,
                times_chosen: 0,
            });
        }
        novelty
    }

    fn rarest(&self, mut indices: Vec<usize>) -> Vec<usize> {
        indices.sort_by_key(|&index| {
            (
                !self.features[index].is_favoured,
                self.features[index].sightings,
            )
        });
        indices.iter().copied().take(JUDGED_MARKS).collect()
    }

    /// Returns how many it set, for the member that is about to be added.
    fn set_records(&mut self, pick: &Pick<P>) -> u32 {
        let (length, mut held) = (pick.trial.input().len().max(1).ilog2(), 0);
        for &(site, count) in &pick.features.traced.loops {
            let (record, holder) = self
                .records
                .entry((site, length))
                .or_insert((0, usize::MAX));
            let margin = if self.seeks_long_runs { 0 } else { *record / 4 };
            if count > record.saturating_add(margin) {
                if let Some(member) = self.members.get_mut(*holder) {
                    member.records_held -= 1;
                }
                (*record, *holder) = (count, self.members.len());
                held += 1;
            }
        }
        held
    }

    fn merit(&self, member: &Member<P>) -> f64 {
        if self.seeks_long_runs {
            return member.pick.steps_for_a_byte() * f64::from(member.records_held.min(1));
        }
        // Without this, a feature that every mutation destroys would stay rare for ever.
        let wear = f64::from(member.times_chosen) / 4.0;
        let rarity = |feature: &Feature| {
            let weight = if feature.is_favoured { 8.0 } else { 1.0 };
            weight / (f64::from(feature.sightings) + wear)
        };
        let held = member.won.iter().map(|&index| &self.features[index]);
        let held = held.filter(|feature| feature.least_cost == member.cost);
        let least = if member.records_held > 0 { 0.25 } else { 0.002 } / (4.0 + wear);
        let own = held.map(rarity).fold(least, f64::max);
        // What happens on a rare branch is worth more than the same on a common one.
        let branches = member
            .branches
            .iter()
            .map(|&index| rarity(&self.features[index]));
        own * branches.fold(1e-9, f64::max).sqrt() / f64::from(member.cost)
    }

    /// A member to mutate.
    pub fn choose(&mut self, choices: &mut Choices) -> Option<usize> {
        let rivals = if self.seeks_long_runs {
            4 * RIVALS
        } else {
            RIVALS
        };
        let (&order, class) = self.classes.iter().min_by_key(|(_, class)| class.spent)?;
        let merits = (0..rivals).map(|_| {
            let index = match self.seeks_long_runs {
                true => choices.below(self.members.len()),
                false => choices.pick(&class.members),
            };
            (index, self.merit(&self.members[index]))
        });
        let (index, _) = merits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let member = &mut self.members[index];
        member.times_chosen += 1;
        let class = self.classes.get_mut(&order)?;
        class.spent += u64::from(member.cost);
        Some(index)
    }

    pub fn get(&self, index: usize) -> &Pick<'a, P> {
        &self.members[index].pick
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }
}
