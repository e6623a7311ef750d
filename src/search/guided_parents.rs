//! Which cases a guided search keeps, and which of them it mutates.
//!
//! Each feature belongs to the cheapest case that has shown it, since a small case runs faster and more of its mutations
//! touch what matters. A case comes in if it wins a feature.
//!
//! A fault may lie behind several conditions, each of which few cases meet. So a member is chosen the more often, the rarer
//! its features are. Its mutants then make those common, and the search moves on.
//!
//! Large cases have the most features, and would get nearly all the time. So each order of magnitude of cost gets an equal
//! share of it.

use std::collections::BTreeMap;

use super::evolve::{Novelty, Parents};
use super::pick::Pick;
use crate::model::{Bid, Choices, Traced};

/// A member is judged by no more than so many of its features, and of its branches.
const JUDGED_MARKS: usize = 4;
/// A parent is the most deserving of so many members.
const RIVALS: usize = 16;

/// In steps of a traced program. Each byte is written once, and read three or four times.
pub fn cost_of(pick: &Pick) -> u32 {
    let cost = pick.features.traced.steps + 40 * pick.trial.input().len() as u64 + 1000;
    cost.try_into().unwrap_or(u32::MAX)
}

pub fn bids(pick: &Pick) -> Vec<Bid> {
    let cost = cost_of(pick);
    let for_mark = |&key: &u64| Bid {
        key,
        score: -f64::from(cost),
        margin: f64::from(cost / 4),
    };
    pick.features.marks.iter().map(for_mark).collect()
}

/// What is new in the next member, which has won these standings.
pub fn novelty(pool: &Parents, won: &[usize]) -> Novelty {
    let novelty_of = |&number: &usize| match pool.standings()[number] {
        standing if standing.first != Some(pool.members.len()) => Novelty::None,
        standing if Traced::is_branch(standing.key) => Novelty::Branch,
        _ => Novelty::Detail,
    };
    won.iter().map(novelty_of).max().unwrap_or(Novelty::None)
}

struct Member {
    cost: u32,
    /// The rarest of the features that it won, and of all its branches.
    won: Vec<u64>,
    branches: Vec<u64>,
    times_chosen: u32,
}

impl Member {
    /// `number` is its own in the pool.
    fn merit(&self, pool: &Parents, number: usize) -> f64 {
        // Without this, a feature that every mutation destroys would stay rare for ever.
        let wear = f64::from(self.times_chosen) / 4.0;
        let rarity = |&mark: &u64| 1.0 / (f64::from(pool.sightings(mark)) + wear);
        let is_held = |&&mark: &&u64| pool.leader(mark) == Some(number);
        let held = self.won.iter().filter(is_held);
        let own = held.map(rarity).fold(0.002 / (4.0 + wear), f64::max);
        // What happens on a rare branch is worth more than the same on a common one.
        let branches = self.branches.iter().map(rarity).fold(1e-9, f64::max);
        own * branches.sqrt() / f64::from(self.cost)
    }
}

fn rarest(pool: &Parents, marks: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut marks = Vec::from_iter(marks);
    marks.sort_by_cached_key(|&mark| pool.sightings(mark));
    marks.iter().copied().take(JUDGED_MARKS).collect()
}

struct Class {
    members: Vec<usize>,
    /// The cost of its members, for each time that one was chosen.
    spent: u64,
}

/// The pool's members, by the order of magnitude of their cost.
#[derive(Default)]
pub struct CostClasses {
    /// In the pool's order.
    members: Vec<Member>,
    classes: BTreeMap<u32, Class>,
}

impl CostClasses {
    /// Notes the pool's next member, which has won these standings.
    pub fn add(&mut self, pool: &Parents, pick: &Pick, won: &[usize]) {
        let cost = cost_of(pick);
        let spent = self.classes.values().map(|own| own.spent).min();
        let class = self.classes.entry(cost.ilog2()).or_insert(Class {
            members: Vec::new(),
            spent: spent.unwrap_or(0),
        });
        let marks = pick.features.marks.iter().copied();
        class.members.push(self.members.len());
        self.members.push(Member {
            cost,
            won: rarest(pool, won.iter().map(|&number| pool.standings()[number].key)),
            branches: rarest(pool, marks.filter(|&mark| Traced::is_branch(mark))),
            times_chosen: 0,
        });
    }

    /// A member to mutate.
    pub fn choose(&mut self, pool: &Parents, choices: &mut Choices) -> Option<usize> {
        let class = self.classes.values_mut().min_by_key(|class| class.spent)?;
        let rivals = (0..RIVALS).map(|_| choices.pick(&class.members));
        let merit = |number: usize, _: &Pick| self.members[number].merit(pool, number);
        let number = pool.tournament(rivals, merit)?;
        let member = &mut self.members[number];
        member.times_chosen += 1;
        class.spent += u64::from(member.cost);
        Some(number)
    }
}
