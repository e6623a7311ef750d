//! Which cases a guided search keeps, and which of them it mutates.
//!
//! Each feature belongs to the cheapest case that has shown it, since a small case runs faster and more of its mutations
//! touch what matters. A case comes in if it wins a feature.
//!
//! Large cases have the most features, and would get nearly all the time. So each order of magnitude of cost gets an equal
//! share of it.

use std::collections::BTreeMap;

use super::evolve::{Novelty, Parents};
use super::pick::Pick;
use crate::model::{Bid, Choices, Traced};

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

struct Class {
    /// The number of each in the pool, and its cost.
    members: Vec<(usize, u32)>,
    /// The cost of its members, for each time that one was chosen.
    spent: u64,
}

/// The pool's members, by the order of magnitude of their cost.
#[derive(Default)]
pub struct CostClasses(BTreeMap<u32, Class>);

impl CostClasses {
    pub fn add(&mut self, number: usize, pick: &Pick) {
        let (cost, spent) = (cost_of(pick), self.0.values().map(|own| own.spent).min());
        let class = self.0.entry(cost.ilog2()).or_insert(Class {
            members: Vec::new(),
            spent: spent.unwrap_or(0),
        });
        class.members.push((number, cost));
    }

    /// A member to mutate.
    pub fn choose(&mut self, choices: &mut Choices) -> Option<usize> {
        let class = self.0.values_mut().min_by_key(|class| class.spent)?;
        let (number, cost) = choices.pick(&class.members);
        class.spent += u64::from(cost);
        Some(number)
    }
}
