//! Shrinking: the order in which the problem's passes and the restart take turns.

mod evidence;
mod gate;
mod restart;

pub use gate::Budget;
use gate::{Focus, ShrinkGate};

use super::space::Space;
use super::statistics::PassCount;
use crate::model::{ErrorKind, Gate};
use crate::subject::{Failure, Outcome, Purpose, Subject};

pub struct Shrunk<'a> {
    pub failure: Failure<'a>,
    pub converged: bool,
    pub passes: Vec<PassCount>,
    pub suspect_features: Vec<String>,
    pub notes: Vec<String>,
}

impl<'a> Shrunk<'a> {
    fn as_found(failure: Failure<'a>) -> Self {
        Self {
            failure,
            converged: false,
            passes: Vec::new(),
            suspect_features: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Never fails: whatever goes wrong on the way becomes a note, and the best case so far is kept.
pub fn shrink<'a>(
    space: &Space<'a>,
    subject: &dyn Subject,
    first: &Failure<'a>,
    budget: Budget,
    progress: &dyn Fn(u64),
) -> Shrunk<'a> {
    let mut shrunk = Shrunk::as_found(first.clone());
    if first.mismatch.flaky {
        return shrunk;
    }
    // A subject that finds its quick runs to have misled it gives them up, so a second try can do better.
    for _ in 0..2 {
        let mut gate = ShrinkGate::new(space, subject, first.clone(), budget, progress);
        gate.carry_on_from(std::mem::take(&mut shrunk.passes));
        descend(&mut gate, &mut shrunk.notes);
        let converged = !gate.is_spent();
        shrunk.suspect_features = gate.suspect_features();
        shrunk.passes = gate.passes;
        match subject.test(&gate.best.trial, Purpose::Confirm(&gate.best.mismatch)) {
            Ok(Outcome::Failed(mismatch)) => {
                return Shrunk {
                    failure: Failure {
                        trial: gate.best.trial,
                        mismatch,
                    },
                    converged,
                    ..shrunk
                };
            }
            Ok(_) => {}
            Err(error) => {
                shrunk.notes.push(format!(
                    "the shrunk case could not be confirmed in a fresh process: {error}"
                ));
                return Shrunk {
                    failure: gate.best,
                    ..shrunk
                };
            }
        }
    }
    shrunk
        .notes
        .push("smaller cases seemed to fail, but did not in a fresh process".to_owned());
    shrunk
}

fn descend<'a>(gate: &mut ShrinkGate<'_, 'a>, notes: &mut Vec<String>) {
    let mut can_restart = true;
    let mut restart = |gate: &mut ShrinkGate<'_, 'a>| {
        can_restart
            && restart::find_smaller(gate).unwrap_or_else(|error| {
                // The passes need no generator, so they go on.
                can_restart = false;
                if error.kind() != ErrorKind::Interrupted {
                    notes.push(format!("shrinking could not try fresh cases: {error}"));
                }
                false
            })
    };
    gate.simplify(Focus::Dimensions);
    while restart(gate) {
        gate.simplify(Focus::Dimensions);
    }
    gate.simplify(Focus::Content);
    while restart(gate) {}
    gate.simplify(Focus::Everything);
    if let Some(error) = gate
        .error
        .as_ref()
        .filter(|error| error.kind() != ErrorKind::Interrupted)
    {
        notes.push(format!("shrinking stopped early: {error}"));
    }
}
