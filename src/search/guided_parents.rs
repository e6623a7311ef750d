//! Which cases a guided search keeps, and how much each deserves to be mutated.
//!
//! Each feature belongs to the cheapest case that has shown it, since a small case runs faster and more of its mutations
//! touch what matters. A case comes in if it wins a feature, or runs a loop clearly more often than any case of its length
//! has. It is chosen the more often, the rarer its features are. Its mutants then make those common, and the search moves on.
//!
//! Large cases have the most features, and would get nearly all the time. So each order of magnitude of cost gets an equal
//! share of it.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::evolve::{Novelty, Parents};
use super::pick::Pick;
use crate::model::{Bid, Choices, Features, Traced};

/// A member is judged by no more than so many of its features, and of its branches.
const JUDGED_MARKS: usize = 4;
/// A parent is the most deserving of so many members.
const RIVALS: usize = 16;

/// What is known of one member. Each list has numbers of the pool's standings.
struct Member {
    cost: u32,
    /// The rarest of the features that it won, and of all its branches.
    won: Vec<usize>,
    branches: Vec<usize>,
    records: Vec<usize>,
    times_chosen: u32,
}

struct Class {
    members: Vec<usize>,
    /// The cost of its members, for each time that one was chosen.
    spent: u64,
}

#[derive(Default)]
pub struct Scoring {
    members: Vec<Member>,
    /// By the order of magnitude of their members' cost.
    classes: BTreeMap<u32, Class>,
    /// Marks that count for more.
    pub favoured: HashSet<u64>,
}

/// In steps of a traced program. Each byte is written once, and read three or four times.
pub fn cost_of(pick: &Pick) -> u32 {
    let cost = pick.features.traced.steps + 40 * pick.trial.input().len() as u64 + 1000;
    cost.try_into().unwrap_or(u32::MAX)
}

impl Scoring {
    pub fn bids(&self, pick: &Pick) -> Vec<Bid> {
        let (cost, length) = (cost_of(pick), pick.trial.input().len().max(1).ilog2());
        let for_mark = |&key: &u64| Bid {
            key,
            score: -f64::from(cost),
            margin: f64::from(cost / 4),
        };
        let for_loop = |&(site, count): &(u32, u32)| Bid {
            key: Features::key("loop", &[site as usize, length as usize]),
            score: count.into(),
            margin: f64::from(count) / 5.0,
        };
        let Features { marks, traced, .. } = &pick.features;
        let loops = traced.loops.iter().map(for_loop);
        marks.iter().map(for_mark).chain(loops).collect()
    }

    /// Notes the next member, which has won these standings. Says what is new in it.
    pub fn add(&mut self, pool: &Parents, pick: &Pick, won: &[usize]) -> Novelty {
        let (marks, standings, cost) = (&pick.features.marks, pool.standings(), cost_of(pick));
        let is_mark = |number: &&usize| marks.contains(&standings[**number].key);
        let (won, records): (Vec<usize>, Vec<usize>) = won.iter().partition(is_mark);
        let novelty_of = |&number: &usize| match standings[number] {
            standing if standing.first != Some(self.members.len()) => Novelty::None,
            standing if Traced::is_branch(standing.key) => Novelty::Branch,
            _ => Novelty::Detail,
        };
        let of_records = records.first().map(|_| Novelty::Detail);
        let novelty = won.iter().map(novelty_of).chain(of_records).max();

        let spent = self.classes.values().map(|class| class.spent).min();
        let class = self.classes.entry(cost.ilog2()).or_insert(Class {
            members: Vec::new(),
            spent: spent.unwrap_or(0),
        });
        class.members.push(self.members.len());
        let branches = marks.iter().filter(|&&mark| Traced::is_branch(mark));
        let branches = branches.filter_map(|&mark| pool.number_of(mark)).collect();
        self.members.push(Member {
            cost,
            won: self.rarest(pool, won),
            branches: self.rarest(pool, branches),
            records,
            times_chosen: 0,
        });
        novelty.unwrap_or(Novelty::None)
    }

    fn rarest(&self, pool: &Parents, mut numbers: Vec<usize>) -> Vec<usize> {
        numbers.sort_by_key(|&number| {
            let standing = pool.standings()[number];
            (!self.favoured.contains(&standing.key), standing.sightings)
        });
        numbers.iter().copied().take(JUDGED_MARKS).collect()
    }

    fn merit(&self, pool: &Parents, index: usize) -> f64 {
        let (member, standings) = (&self.members[index], pool.standings());
        let is_held = |number: &&usize| standings[**number].leader == Some(index);
        let holds_a_record = member.records.iter().any(|number| is_held(&number));
        // Without this, a feature that every mutation destroys would stay rare for ever.
        let wear = f64::from(member.times_chosen) / 4.0;
        let rarity = |&number: &usize| {
            let standing = &standings[number];
            let is_favoured = self.favoured.contains(&standing.key);
            let weight = if is_favoured { 8.0 } else { 1.0 };
            weight / (f64::from(standing.sightings) + wear)
        };
        let least = if holds_a_record { 0.25 } else { 0.002 } / (4.0 + wear);
        let held = member.won.iter().filter(is_held);
        let own = held.map(rarity).fold(least, f64::max);
        // What happens on a rare branch is worth more than the same on a common one.
        let branches = member.branches.iter().map(rarity).fold(1e-9, f64::max);
        own * branches.sqrt() / f64::from(member.cost)
    }

    /// A member to mutate.
    pub fn choose(&mut self, pool: &Parents, choices: &mut Choices) -> Option<usize> {
        let (&order, class) = self.classes.iter().min_by_key(|(_, class)| class.spent)?;
        let merit = |index, _: &Pick| self.merit(pool, index);
        let index = pool.tournament((0..RIVALS).map(|_| choices.pick(&class.members)), merit)?;
        let member = &mut self.members[index];
        member.times_chosen += 1;
        self.classes.get_mut(&order)?.spent += u64::from(member.cost);
        Some(index)
    }
}
