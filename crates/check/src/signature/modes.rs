//! How a function takes each argument: by value, by `&` or by `&mut`.

use std::borrow::{Borrow, BorrowMut};
use std::ffi::{CStr, CString, OsStr, OsString};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::arity::{Arguments, Of, of};
use crate::check::{
    ExclusiveCopy, Inputs, Place, SharedCopy, Step, Symptom, Trial, difference, is_placed,
};

pub struct Moved<T>(PhantomData<fn(T)>);
pub struct Shared<T: ?Sized>(PhantomData<fn(&T)>);
pub struct Exclusive<T: ?Sized>(PhantomData<fn(&T)>);

// These methods give an argument's mode. Their name is all that the compiler shows if its type is generic.
impl<T: ?Sized> Of<&T> {
    pub fn needs_a_concrete_type_so_wrap_a_generic_function_in_a_closure(self) -> Of<Shared<T>> {
        of()
    }
}

impl<T: ?Sized> Of<&mut T> {
    pub fn needs_a_concrete_type_so_wrap_a_generic_function_in_a_closure(self) -> Of<Exclusive<T>> {
        of()
    }
}

/// For every type that has no such method of its own.
pub trait ByValue<T>: Sized {
    fn needs_a_concrete_type_so_wrap_a_generic_function_in_a_closure(self) -> Of<Moved<T>> {
        of()
    }
}

impl<T> ByValue<T> for Of<T> {}

/// The type that is drawn for an argument that is borrowed as `Self`.
#[diagnostic::on_unimplemented(
    message = "`same!` cannot draw a `{Self}`",
    note = "wrap the function in a closure that takes a type that can be drawn, and makes this of it"
)]
pub trait Borrowed {
    type Owner;
}

impl<T> Borrowed for T {
    type Owner = T;
}

impl<T> Borrowed for [T] {
    type Owner = Vec<T>;
}

macro_rules! owners {
    ($($borrowed:ty => $owner:ty),*) => {$(
        impl Borrowed for $borrowed {
            type Owner = $owner;
        }
    )*};
}

owners!(str => String, Path => PathBuf, OsStr => OsString, CStr => CString);

pub trait Drawn {
    type Owner;
}

impl<T> Drawn for Moved<T> {
    type Owner = T;
}

impl<T: Borrowed + ?Sized> Drawn for Shared<T> {
    type Owner = T::Owner;
}

impl<T: Borrowed + ?Sized> Drawn for Exclusive<T> {
    type Owner = T::Owner;
}

/// Makes an argument of a drawn `O`.
pub trait Mode<O> {
    /// What one function has to itself while it runs.
    type Held;
    type Lent<'a>
    where
        O: 'a,
        Self: 'a;

    fn is_placed() -> bool {
        false
    }

    fn hold(owner: &O, place: Place) -> Self::Held;
    fn lend<'a>(owner: &'a O, shared: &'a SharedCopy, held: &'a mut Self::Held) -> Self::Lent<'a>;

    /// What the function has left in the argument, if it could change it.
    fn state(_: Self::Held) -> Option<O> {
        None
    }

    fn compare(_expected: O, _actual: O, _number: usize, _: &Trial) -> Step {
        Ok(())
    }
}

impl<T: Clone> Mode<T> for Moved<T> {
    type Held = ();
    type Lent<'a>
        = T
    where
        T: 'a;

    fn hold(_: &T, _: Place) {}

    fn lend<'a>(owner: &'a T, _: &'a SharedCopy, (): &'a mut ()) -> T {
        owner.clone()
    }
}

impl<O: Borrow<T>, T: ?Sized> Mode<O> for Shared<T> {
    type Held = ();
    type Lent<'a>
        = &'a T
    where
        O: 'a,
        Self: 'a;

    fn is_placed() -> bool {
        is_placed::<T>()
    }

    fn hold(_: &O, _: Place) {}

    fn lend<'a>(owner: &'a O, shared: &'a SharedCopy, (): &'a mut ()) -> &'a T {
        shared.lend(owner.borrow())
    }
}

impl<O: BorrowMut<T> + Clone + PartialEq + Debug, T: ?Sized> Mode<O> for Exclusive<T> {
    type Held = ExclusiveCopy<O, T>;
    type Lent<'a>
        = &'a mut T
    where
        O: 'a,
        Self: 'a;

    fn is_placed() -> bool {
        is_placed::<T>()
    }

    fn hold(owner: &O, place: Place) -> Self::Held {
        ExclusiveCopy::at(owner.clone(), place)
    }

    fn lend<'a>(_: &'a O, _: &'a SharedCopy, held: &'a mut Self::Held) -> &'a mut T {
        held.lend()
    }

    fn state(held: Self::Held) -> Option<O> {
        Some(held.into_owner())
    }

    fn compare(expected: O, actual: O, number: usize, trial: &Trial) -> Step {
        match trial.agreement.equal(&expected, &actual) {
            true => Ok(()),
            false => Err(difference(
                Symptom::ArgumentDiffers(number),
                &expected,
                &actual,
            )),
        }
    }
}

/// A function's number of arguments, and their modes.
pub struct Signature<N, M>(pub N, pub PhantomData<fn(M)>);

pub fn signature<N, MA, MB, MC, MD>(
    arity: N,
    _: Of<MA>,
    _: Of<MB>,
    _: Of<MC>,
    _: Of<MD>,
) -> Signature<N, (MA, MB, MC, MD)> {
    Signature(arity, PhantomData)
}

/// That of a closure whose arguments have no types.
pub struct Untyped<N>(pub N);

impl<N: Copy> Untyped<N> {
    pub fn or<M>(&self, other: &Signature<N, M>) -> Signature<N, M> {
        Signature(other.0, PhantomData)
    }
}

impl<N: Copy, M> Signature<N, M> {
    pub fn or<S>(&self, _: &S) -> Self {
        Signature(self.0, PhantomData)
    }
}

pub type Owners<A, B, C, D> = (Of<A>, Of<B>, Of<C>, Of<D>);

impl<N, MA: Drawn, MB: Drawn, MC: Drawn, MD: Drawn> Signature<N, (MA, MB, MC, MD)> {
    pub fn owners(&self) -> Owners<MA::Owner, MB::Owner, MC::Owner, MD::Owner> {
        (of(), of(), of(), of())
    }
}

/// One function's way to its arguments, where the drawn ones are of the types `O`.
pub struct Lender<N, M, O>(PhantomData<fn(N, M, O)>);

/// A signature whose arguments can be made of an input `I`, which holds the types `O`.
#[diagnostic::on_unimplemented(
    message = "`same!` cannot pass an input of the type `{I}` to both functions",
    note = "both must take the same number and types of arguments, each by value, `&` or `&mut`; wrap one in a closure if they do not",
    note = "an argument that is taken by value needs `Clone`, and one that is taken by `&mut` needs `PartialEq` too"
)]
pub trait Takes<I, O> {}

#[diagnostic::do_not_recommend]
impl<N, I, A, B, C, D, MA, MB, MC, MD> Takes<I, (A, B, C, D)> for Signature<N, (MA, MB, MC, MD)>
where
    N: Arguments<A, B, C, D, Input = I>,
    MA: Mode<A>,
    MB: Mode<B>,
    MC: Mode<C>,
    MD: Mode<D>,
{
}

pub fn input_of<I, S>(_: &Inputs<I, S>) -> Of<I> {
    of()
}

impl<I> Of<I> {
    pub fn lender<N, M, O>(self, _: &Signature<N, M>) -> Lender<N, M, O>
    where
        Signature<N, M>: Takes<I, O>,
    {
        Lender(PhantomData)
    }
}

pub type States<A, B, C, D> = (Option<A>, Option<B>, Option<C>, Option<D>);

impl<N, A, B, C, D, MA, MB, MC, MD> Lender<N, (MA, MB, MC, MD), (A, B, C, D)>
where
    N: Arguments<A, B, C, D>,
    MA: Mode<A>,
    MB: Mode<B>,
    MC: Mode<C>,
    MD: Mode<D>,
{
    pub fn placed(&self) -> [bool; 4] {
        [
            MA::is_placed(),
            MB::is_placed(),
            MC::is_placed(),
            MD::is_placed(),
        ]
    }

    pub fn hold(
        &self,
        input: &N::Input,
        trial: &Trial,
    ) -> (MA::Held, MB::Held, MC::Held, MD::Held) {
        let ((a, b, c, d), at) = (N::split(input), trial.placement);
        (
            MA::hold(a, at[0]),
            MB::hold(b, at[1]),
            MC::hold(c, at[2]),
            MD::hold(d, at[3]),
        )
    }

    pub fn lend<'a>(
        &self,
        input: &'a N::Input,
        shared: &'a [SharedCopy; 4],
        held: &'a mut (MA::Held, MB::Held, MC::Held, MD::Held),
    ) -> (MA::Lent<'a>, MB::Lent<'a>, MC::Lent<'a>, MD::Lent<'a>) {
        let (a, b, c, d) = N::split(input);
        (
            MA::lend(a, &shared[0], &mut held.0),
            MB::lend(b, &shared[1], &mut held.1),
            MC::lend(c, &shared[2], &mut held.2),
            MD::lend(d, &shared[3], &mut held.3),
        )
    }

    pub fn states(&self, held: (MA::Held, MB::Held, MC::Held, MD::Held)) -> States<A, B, C, D> {
        (
            MA::state(held.0),
            MB::state(held.1),
            MC::state(held.2),
            MD::state(held.3),
        )
    }

    /// Compares the arguments that both functions have taken by `&mut`.
    pub fn compare(
        &self,
        expected: States<A, B, C, D>,
        actual: States<A, B, C, D>,
        trial: &Trial,
    ) -> Step {
        (expected.0.zip(actual.0)).map_or(Ok(()), |(a, b)| MA::compare(a, b, 1, trial))?;
        (expected.1.zip(actual.1)).map_or(Ok(()), |(a, b)| MB::compare(a, b, 2, trial))?;
        (expected.2.zip(actual.2)).map_or(Ok(()), |(a, b)| MC::compare(a, b, 3, trial))?;
        (expected.3.zip(actual.3)).map_or(Ok(()), |(a, b)| MD::compare(a, b, 4, trial))
    }
}

pub fn shared_copies(trial: &Trial) -> [SharedCopy; 4] {
    trial.placement.map(SharedCopy::at)
}

pub fn either(first: [bool; 4], second: [bool; 4]) -> [bool; 4] {
    std::array::from_fn(|at| first[at] || second[at])
}
