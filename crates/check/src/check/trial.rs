//! One run of a check's functions on one input: the calls, and what is compared.

use std::any::type_name;
use std::fmt::Debug;

use super::fault::{Fault, Outcome, Side, Symptom};
use super::placement::Placement;
use super::printed;
use crate::assume::take_discard;
use crate::base::{Panic, catch_panic, take_backtrace};

/// Is told whose code is about to run, so that a hang or a crash can be put down to it.
pub type Announce<'a> = &'a mut dyn FnMut(Side);

/// An `Err` ends the trial early, with that outcome.
pub type Step<T = ()> = Result<T, Outcome>;

pub type Property<'a, T> = &'a mut dyn FnMut(&T, &mut Trial) -> Step;

/// What counts as agreement, beyond `==`.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    pub tolerance: f64,
    pub both_panic: bool,
}

impl Agreement {
    /// For two values that `==` tells apart: whether only NaNs, or floats within the tolerance, are to blame.
    pub fn excuses(self, expected: &dyn Debug, actual: &dyn Debug) -> bool {
        let (expected, actual) = (format!("{expected:?}"), format!("{actual:?}"));
        printed::differ_only_in_floats(&expected, &actual, self.tolerance)
    }

    #[expect(clippy::eq_op, reason = "a value that holds a NaN differs from itself")]
    pub fn equal<O: PartialEq + Debug>(self, expected: &O, actual: &O) -> bool {
        actual == expected
            || self.excuses(expected, actual)
            || (expected != expected && format!("{expected:?}") == format!("{actual:?}"))
    }
}

/// What the closure given to `holds` may return: a `bool`, nothing, or a `Result` of either.
#[diagnostic::on_unimplemented(
    message = "a property cannot return `{Self}`",
    note = "return a `bool`, or a `Result` whose error has `Debug`, or assert and return nothing"
)]
pub trait Holds {
    /// The error is the reason, if there is one.
    #[doc(hidden)]
    fn holds(self) -> Result<(), Option<String>>;
}

impl Holds for bool {
    fn holds(self) -> Result<(), Option<String>> {
        if self { Ok(()) } else { Err(None) }
    }
}

impl Holds for () {
    fn holds(self) -> Result<(), Option<String>> {
        Ok(())
    }
}

/// Stable Rust can name `!` only as what a function returns.
#[doc(hidden)]
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

/// That of a closure such as `|_| unreachable!()`.
#[doc(hidden)]
impl Holds for <fn() -> ! as Returns>::Output {
    fn holds(self) -> Result<(), Option<String>> {
        self
    }
}

impl<T: Holds, E: Debug> Holds for Result<T, E> {
    fn holds(self) -> Result<(), Option<String>> {
        self.map_err(|error| Some(format!("{error:?}")))?.holds()
    }
}

/// A constructor, and a function that applies one operation to what it made.
pub struct Machine<New, Apply>(pub New, pub Apply);

pub struct Trial<'a> {
    pub announce: Announce<'a>,
    pub placement: Placement,
    pub agreement: Agreement,
    /// Whether a panic gets its backtrace, which takes too long for every step of shrinking.
    pub is_traced: bool,
}

impl Trial<'_> {
    /// A panic outside the calls, as in `==` or `Debug`, is put down to the fast function, whose output it concerns.
    pub fn run<T: ?Sized>(mut self, property: Property<T>, input: &T) -> Outcome {
        match catch_panic(|| property(input, &mut self)) {
            Ok(step) => step.err().unwrap_or(Outcome::Passed),
            Err(panic) => self.panicked(Side::Fast, panic),
        }
    }

    fn panicked(&self, side: Side, Panic { place, message }: Panic) -> Outcome {
        if let Some(why) = take_discard() {
            return Outcome::Discarded(why);
        }
        let mut fault = Fault::new(side, Symptom::Panicked { place, message });
        fault.backtrace = self.is_traced.then(take_backtrace).flatten();
        Outcome::Failed(fault)
    }

    fn call<O>(&mut self, side: Side, work: impl FnOnce() -> O) -> Step<O> {
        (self.announce)(side);
        let output = catch_panic(work).map_err(|panic| self.panicked(side, panic))?;
        take_discard().map_or(Ok(output), |why| Err(Outcome::Discarded(why)))
    }

    pub fn holds<H: Holds>(&mut self, property: impl FnOnce() -> H) -> Step {
        let result = self.call(Side::Property, || property().holds())?;
        result.map_err(|reason| {
            let mut fault = Fault::new(Side::Property, Symptom::IsFalse);
            fault.reason = reason;
            Outcome::Failed(fault)
        })
    }

    pub fn same<A: Debug, B: Debug>(
        &mut self,
        naive: impl FnOnce() -> A,
        fast: impl FnOnce() -> B,
        agree: impl FnOnce(&A, &B) -> bool,
    ) -> Step {
        let expected = match self.call(Side::Reference, naive) {
            Err(Outcome::Failed(panic)) if self.agreement.both_panic => {
                return Err(self.panics_too(&panic, fast));
            }
            expected => expected?,
        };
        match self.call(Side::Fast, fast) {
            Ok(actual) if agree(&expected, &actual) => Ok(()),
            Ok(actual) => Err(difference(Symptom::Differs, &expected, &actual)),
            Err(Outcome::Failed(mut fault)) => {
                fault.expected = Some(format!("{expected:?}"));
                Err(Outcome::Failed(fault))
            }
            Err(discarded) => Err(discarded),
        }
    }

    /// Either way the trial ends, since what a panic leaves behind need not agree.
    fn panics_too<B: Debug>(&mut self, panic: &Fault, fast: impl FnOnce() -> B) -> Outcome {
        match (self.call(Side::Fast, fast), &panic.symptom) {
            (Ok(actual), Symptom::Panicked { message, .. }) => {
                let expected = format_args!("a panic: {message}");
                difference(Symptom::Differs, &expected, &actual)
            }
            (Err(Outcome::Discarded(why)), _) => Outcome::Discarded(why),
            _ => Outcome::Passed,
        }
    }

    pub fn steps<Op: Debug, O: PartialEq + Debug, M, F>(
        &mut self,
        operations: &[Op],
        model: &mut Machine<impl FnMut() -> M, impl FnMut(&mut M, &Op) -> O>,
        fast: &mut Machine<impl FnMut() -> F, impl FnMut(&mut F, &Op) -> O>,
    ) -> Step {
        let mut model_state = self.call(Side::Reference, &mut model.0)?;
        let mut fast_state = self.call(Side::Fast, &mut fast.0)?;
        let (agreement, mut step) = (self.agreement, Ok(()));
        for (index, operation) in operations.iter().enumerate() {
            step = self.same(
                || model.1(&mut model_state, operation),
                || fast.1(&mut fast_state, operation),
                |expected, actual| agreement.equal(expected, actual),
            );
            if let Err(Outcome::Failed(fault)) = &mut step {
                fault.step = Some((index + 1, format!("{operation:?}")));
            }
            if step.is_err() {
                break;
            }
        }
        // Dropping a data structure runs its code too.
        let model_dropped = self.call(Side::Reference, || drop(model_state));
        let fast_dropped = self.call(Side::Fast, || drop(fast_state));
        step.and(model_dropped).and(fast_dropped)
    }
}

pub fn difference<A: Debug, B: Debug>(symptom: Symptom, expected: &A, actual: &B) -> Outcome {
    let mut fault = Fault::new(Side::Fast, symptom);
    fault.expected = Some(format!("{expected:?}"));
    fault.actual = Some(format!("{actual:?}"));
    fault.has_bytes = printed::names_bytes(type_name::<B>());
    Outcome::Failed(fault)
}
