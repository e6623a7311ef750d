//! The search that a problem's own features guide. It keeps the cases in which something new happens.

use super::cover::{Worth, cover};
use super::evolve::{Candidate, Novelty, Parents, Strategy};
use super::pick::Pick;
use super::space::Space;
use crate::model::{Bid, Choices, Error, Features, Plan, Scale};

/// Holding a record weighs as much as a feature that only this many candidates showed.
const RECORD_SIGHTINGS: u32 = 4;

/// A feature that a chosen case has is worth so little that it only decides once all have been covered.
const REPEAT_WORTH: f64 = 0.001;

pub struct NoveltySearch<'s, 'a> {
    space: &'s Space<'a>,
    turn: usize,
    turns: usize,
}

impl<'s, 'a> NoveltySearch<'s, 'a> {
    pub fn new(space: &'s Space<'a>, turns: usize) -> Self {
        Self {
            space,
            turn: 0,
            turns,
        }
    }
}

/// Each gauge has a record for each value of the first dimension.
fn record_bids(pick: &Pick) -> impl Iterator<Item = Bid> {
    let dimension = pick.trial.size().first().copied().unwrap_or(0) as usize;
    let gauges = pick.features.gauges.iter().filter(|gauge| gauge.value > 0);
    gauges.map(move |gauge| Bid::new(Features::key(gauge.name, &[dimension]), gauge.value as f64))
}

impl<'a> Strategy<'a> for NoveltySearch<'_, 'a> {
    /// The first eighth is fresh cases, which fill the pool. After that, two in three are mutants.
    fn propose(
        &mut self,
        parents: &Parents<'a>,
        choices: &mut Choices,
    ) -> Result<Option<Candidate<'a>>, Error> {
        let (space, turn) = (self.space, self.turn);
        self.turn += 1;
        // The latest members are the rarest.
        let rivals = [(); 2].map(|()| choices.below(parents.members.len()));
        if let Some(index) = parents.tournament(rivals, |index, _| index as f64)
            && turn > self.turns / 8
            && !turn.is_multiple_of(3)
            && let parent = &parents.members[index]
            && let Some(trial) = space.mutate(&parent.trial, choices)?
        {
            return Ok(Some(Ok(space.observed(parent.child(trial))?).into()));
        }
        let scale = choices.pick(&[Scale::Tiny, Scale::Small, Scale::Small]);
        let plan = Plan::new(choices.below(space.shapes), scale);
        Ok(Some(space.pick(plan, choices)?.into()))
    }

    fn bids(&self, _: &Parents<'a>, pick: &Pick<'a>) -> Vec<Bid> {
        let marks = pick.features.marks.iter().copied();
        marks.map(Bid::if_unseen).chain(record_bids(pick)).collect()
    }

    fn admit(
        &mut self,
        _: &Parents<'a>,
        pick: &Pick<'a>,
        won: &[usize],
    ) -> (Novelty, Option<Pick<'a>>) {
        match won {
            [] => (Novelty::None, None),
            _ => (Novelty::Detail, Some(pick.clone())),
        }
    }
}

/// Up to `count` members that add the most to `chosen`, rare features and records weighing most.
pub fn select<'a>(pool: &Parents<'a>, chosen: &[Pick], count: usize) -> Vec<Pick<'a>> {
    let mut records = foldhash::HashSet::default();
    let keys_of = |(index, member): (usize, &Pick)| {
        let leads = |key: &u64| pool.leader(*key) == Some(index);
        let held: Vec<u64> = record_bids(member)
            .map(|bid| bid.key)
            .filter(leads)
            .collect();
        records.extend(held.iter().copied());
        [member.features.marks.clone(), held].concat()
    };
    let keys: Vec<Vec<u64>> = pool.members.iter().enumerate().map(keys_of).collect();
    let covered = foldhash::HashSet::from_iter(chosen.iter().flat_map(|pick| &pick.features.marks));
    let at_first = |key| {
        let sightings = match records.contains(&key) {
            true => RECORD_SIGHTINGS,
            false => pool.sightings(key),
        };
        let left = if covered.contains(&key) {
            REPEAT_WORTH
        } else {
            1.0
        };
        left / f64::from(sightings + 2)
    };
    let worth = Worth {
        at_first: &at_first,
        after_a_case: REPEAT_WORTH,
    };
    let order = cover(&[], &keys, &worth, count).into_iter();
    order.map(|(own, _)| pool.members[own].clone()).collect()
}
