//! Finds among many capped cases the few kinds that are worth a case at the limits.
//!
//! A hunt has time for a dozen of the largest cases, and for hundreds with a few thousand values. One of those is a lead if it
//! sets a record that stands out: in the subject's time, in the largest number of the answer, or in the answer's length.
//! The same choices are then given to the source again under the next cap, which makes a larger case of the same kind. So a
//! quadratic loop that took 10 ms, or a sum that neared 2^31, is followed up to where it fails.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use foldhash::HashMap;

use super::climb::largest_number;
use super::lanes::Lane;
use crate::model::Recipe;
use crate::problem::Trial;

/// A record stands out if it is so many times what is usual in its lane.
const STANDS_OUT: f64 = 1.7;

#[derive(Default)]
struct Goal {
    sum_of_logarithms: f64,
    record: f64,
    lead: Option<Recipe>,
}

#[derive(Default)]
struct Records {
    cases: u32,
    goals: [Goal; 3],
    /// The goal whose lead is given out next, if it has one.
    turn: usize,
}

#[derive(Default)]
pub struct Leads(Mutex<HashMap<Lane, Records>>);

impl Leads {
    fn lanes(&self) -> MutexGuard<'_, HashMap<Lane, Records>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a case that the subject has passed in `cpu`.
    pub fn note(&self, lane: Lane, trial: &Trial, cpu: Duration) {
        let answer = trial.case.known_answer().unwrap_or_default();
        let scores = [
            cpu.as_micros() as f64,
            largest_number(answer),
            answer.len() as f64,
        ];
        let mut lanes = self.lanes();
        let records = lanes.entry(lane).or_default();
        for (goal, score) in records.goals.iter_mut().zip(scores) {
            let usual = (goal.sum_of_logarithms / f64::from(records.cases.max(1))).exp();
            if score > goal.record && records.cases > 0 && score > STANDS_OUT * usual {
                goal.lead = trial.recipe.clone();
            }
            goal.record = goal.record.max(score);
            goal.sum_of_logarithms += score.max(1.0).ln();
        }
        records.cases += 1;
    }

    /// A lead from the capped lane `below`. The goals take turns.
    pub fn take(&self, below: Lane) -> Option<Recipe> {
        let mut lanes = self.lanes();
        let Records { goals, turn, .. } = lanes.get_mut(&below)?;
        (0..goals.len()).find_map(|_| {
            let goal = std::mem::replace(turn, (*turn + 1) % goals.len());
            goals[goal].lead.take()
        })
    }
}
