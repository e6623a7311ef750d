//! What can be wrong with one input, and the three kinds of check that find out.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::base::{Panic, catch_panic};

/// Whose code is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Reference,
    Fast,
    /// The closure given to `holds`.
    Property,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symptom {
    Differs,
    IsFalse,
    Panicked {
        place: String,
        message: String,
    },
    /// It was still running after so many milliseconds.
    Hung(u64),
    OutOfMemory,
    /// The process ended like this, and these were its last words.
    Crashed {
        how: String,
        stderr: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub side: Side,
    pub symptom: Symptom,
    /// The operation that failed, counted from 1, and what it was.
    pub step: Option<(usize, String)>,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Fault {
    pub fn new(side: Side, symptom: Symptom) -> Self {
        Self {
            side,
            symptom,
            step: None,
            expected: None,
            actual: None,
        }
    }

    /// Whether both may have one cause. Shrinking must not slip from one fault to another.
    pub fn is_like(&self, other: &Self) -> bool {
        self.side == other.side
            && match (&self.symptom, &other.symptom) {
                (Symptom::Panicked { place, .. }, Symptom::Panicked { place: other, .. }) => {
                    place == other
                }
                (Symptom::Crashed { how, .. }, Symptom::Crashed { how: other, .. }) => how == other,
                // A loop that allocates meets whichever limit comes first.
                (
                    Symptom::Hung(_) | Symptom::OutOfMemory,
                    Symptom::Hung(_) | Symptom::OutOfMemory,
                ) => true,
                (symptom, other) => symptom == other,
            }
    }

    /// Whether it would take the process with it.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self.symptom,
            Symptom::Hung(_) | Symptom::OutOfMemory | Symptom::Crashed { .. }
        )
    }
}

pub type Outcome = Result<(), Box<Fault>>;

/// Is told whose code is about to run, so that a hang or a crash can be put down to it.
pub type Announce<'a> = &'a mut dyn FnMut(Side);

pub type Property<'a, T> = &'a mut dyn FnMut(&T, Announce) -> Outcome;

fn call<O>(side: Side, announce: Announce, work: impl FnOnce() -> O) -> Result<O, Box<Fault>> {
    announce(side);
    catch_panic(work).map_err(|Panic { place, message }| {
        Box::new(Fault::new(side, Symptom::Panicked { place, message }))
    })
}

pub fn holds(announce: Announce, property: impl FnOnce() -> bool) -> Outcome {
    match call(Side::Property, announce, property)? {
        true => Ok(()),
        false => Err(Box::new(Fault::new(Side::Property, Symptom::IsFalse))),
    }
}

pub fn same<O: PartialEq + Debug>(
    announce: Announce,
    naive: impl FnOnce() -> O,
    fast: impl FnOnce() -> O,
) -> Outcome {
    let expected = call(Side::Reference, announce, naive)?;
    let mut fault = match call(Side::Fast, announce, fast) {
        Ok(actual) if actual == expected => return Ok(()),
        Ok(actual) => {
            let actual = format!("{actual:?}");
            // An output that holds a NaN does not even equal itself, so only its text can be compared.
            #[expect(clippy::eq_op)]
            if expected != expected && actual == format!("{expected:?}") {
                return Ok(());
            }
            Box::new(Fault {
                actual: Some(actual),
                ..Fault::new(Side::Fast, Symptom::Differs)
            })
        }
        Err(fault) => fault,
    };
    fault.expected = Some(format!("{expected:?}"));
    Err(fault)
}

/// A constructor, and a function that applies one operation to what it made.
pub struct Machine<New, Apply>(pub New, pub Apply);

pub fn steps<Op: Debug, O: PartialEq + Debug, M, F>(
    announce: Announce,
    operations: &[Op],
    model: &mut Machine<impl FnMut() -> M, impl FnMut(&mut M, &Op) -> O>,
    fast: &mut Machine<impl FnMut() -> F, impl FnMut(&mut F, &Op) -> O>,
) -> Outcome {
    let mut model_state = call(Side::Reference, announce, &mut model.0)?;
    let mut fast_state = call(Side::Fast, announce, &mut fast.0)?;
    let outcome = operations
        .iter()
        .enumerate()
        .try_for_each(|(index, operation)| {
            same(
                announce,
                || model.1(&mut model_state, operation),
                || fast.1(&mut fast_state, operation),
            )
            .map_err(|mut fault| {
                fault.step = Some((index + 1, format!("{operation:?}")));
                fault
            })
        });
    // Dropping a data structure runs its code too.
    let dropped = call(Side::Reference, announce, || drop(model_state)).and(call(
        Side::Fast,
        announce,
        || drop(fast_state),
    ));
    outcome.and(dropped)
}
