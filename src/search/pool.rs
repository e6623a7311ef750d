//! The pool: the cases in which something new happens.

use foldhash::HashMap;

use super::cover::cover;
use crate::model::{Choices, Features, Plan, Problem, Trial};

/// A trial, where it came from, and what happens in it.
pub struct Pick<'a, P: Problem> {
    pub trial: Trial<'a, P>,
    /// A mutant has its ancestor's.
    pub plan: Plan,
    pub is_mutated: bool,
    pub features: Features,
}

impl<P: Problem> Clone for Pick<'_, P> {
    fn clone(&self) -> Self {
        Self {
            trial: self.trial.clone(),
            features: self.features.clone(),
            ..*self
        }
    }
}

impl<P: Problem> Pick<'_, P> {
    /// How hard the traced programs worked, for the length of the input. A very short one is not favoured.
    pub fn steps_for_a_byte(&self) -> f64 {
        self.features.traced.steps as f64 / (self.trial.input().len() + 100) as f64
    }
}

/// One block's memory of what it has seen.
pub struct Pool<'a, P: Problem> {
    /// How many candidates showed each feature.
    sightings: HashMap<u64, u32>,
    /// For each gauge at each value of the first dimension, the highest value and the member that has it.
    records: HashMap<u64, (u64, usize)>,
    members: Vec<Pick<'a, P>>,
}

impl<'a, P: Problem> Pool<'a, P> {
    pub fn new() -> Self {
        Self {
            sightings: HashMap::default(),
            records: HashMap::default(),
            members: Vec::new(),
        }
    }

    /// Counts a candidate's features, and returns how many had not been seen.
    pub fn count_new(&mut self, features: &Features) -> usize {
        let mut new = 0;
        for &mark in &features.marks {
            let sightings = self.sightings.entry(mark).or_default();
            new += usize::from(*sightings == 0);
            *sightings += 1;
        }
        new
    }

    /// Keeps `pick` if it shows a new feature, or sets a record among the cases of its first dimension. Otherwise gives
    /// it back.
    pub fn consider(&mut self, pick: Pick<'a, P>) -> Option<Pick<'a, P>> {
        let mut is_new = self.count_new(&pick.features) > 0;
        let dimension = pick.trial.size().first().copied().unwrap_or(0) as usize;
        for gauge in &pick.features.gauges {
            let record = self
                .records
                .entry(Features::key(gauge.name, &[dimension]))
                .or_insert((0, usize::MAX));
            if gauge.value > record.0 {
                *record = (gauge.value, self.members.len());
                is_new = true;
            }
        }
        if !is_new {
            return Some(pick);
        }
        self.members.push(pick);
        None
    }

    /// A member to mutate. The latest are the rarest, so they come up most.
    pub fn parent(&self, choices: &mut Choices) -> Option<&Pick<'a, P>> {
        self.members.get(
            choices
                .below(self.members.len())
                .max(choices.below(self.members.len())),
        )
    }

    /// Up to `count` members that add the most to `chosen`, rare features and records weighing most.
    pub fn select(&mut self, chosen: &[Pick<P>], count: usize) -> Vec<Pick<'a, P>> {
        // Holding a record weighs as much as a feature that only this many candidates showed.
        const RECORD_SIGHTINGS: u32 = 4;
        let mut marks: Vec<Vec<u64>> = self
            .members
            .iter()
            .map(|member| member.features.marks.clone())
            .collect();
        for (&key, &(_, holder)) in &self.records {
            if let Some(marks) = marks.get_mut(holder) {
                marks.push(key);
                self.sightings.insert(key, RECORD_SIGHTINGS);
            }
        }
        let covered = chosen
            .iter()
            .flat_map(|pick| &pick.features.marks)
            .copied()
            .collect();
        let sets: Vec<&[u64]> = marks.iter().map(Vec::as_slice).collect();
        let order = cover(&sets, covered, count, |mark| {
            (1 << 20) / u64::from(self.sightings[&mark] + 2)
        });
        order
            .into_iter()
            .map(|index| self.members[index].clone())
            .collect()
    }
}
