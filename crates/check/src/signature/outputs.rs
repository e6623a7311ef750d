//! Compares two outputs whose types may differ.
//!
//! Two `Result`s or two `Option`s are opened first. Then the first way that the types allow is taken. The ways are
//! ordered by the `&`s before the type that they are written for: the one with the most comes first.

use std::fmt::{Debug, Display};
use std::io;

pub struct Outputs<'a, A, B>(pub &'a A, pub &'a B);

/// Both values or both errors, if both outputs have one.
pub struct Values<'a, A, B>(Option<(&'a A, &'a B)>);
pub struct Errors<'a, E, F>(Option<(&'a E, &'a F)>);

/// With whether both are of one variant.
pub type Opened<'a, A, B, E, F> = (bool, Values<'a, A, B>, Errors<'a, E, F>);

impl<'a, A, B, E, F> Outputs<'a, Result<A, E>, Result<B, F>> {
    pub fn open(self) -> Opened<'a, A, B, E, F> {
        let (a, b) = (self.0.as_ref(), self.1.as_ref());
        (
            a.is_ok() == b.is_ok(),
            Values(a.ok().zip(b.ok())),
            Errors(a.err().zip(b.err())),
        )
    }
}

impl<'a, A, B> Outputs<'a, Option<A>, Option<B>> {
    pub fn open(self) -> Opened<'a, A, B, (), ()> {
        let (a, b) = (self.0.as_ref(), self.1.as_ref());
        (a.is_some() == b.is_some(), Values(a.zip(b)), Errors(None))
    }
}

/// For every pair that has no `open` of its own.
pub trait Whole<'a, A, B> {
    fn open(self) -> Opened<'a, A, B, (), ()>;
}

impl<'a, A, B> Whole<'a, A, B> for Outputs<'a, A, B> {
    fn open(self) -> Opened<'a, A, B, (), ()> {
        (true, Values(Some((self.0, self.1))), Errors(None))
    }
}

macro_rules! ways {
    ($($name:ident[$($generics:tt)*] $pair:ty => |$a:ident, $b:ident| $agree:expr;)*) => {$(
        pub trait $name {
            fn agree(&self) -> bool;
        }

        impl<$($generics)*> $name for $pair {
            fn agree(&self) -> bool {
                self.0.is_none_or(|($a, $b)| $agree)
            }
        }
    )*};
}

ways! {
    Forward[A: PartialEq<B>, B] &&Values<'_, A, B> => |a, b| a == b;
    Backward[A, B: PartialEq<A>] &Values<'_, A, B> => |a, b| b == a;
    ByKind[] &&&Errors<'_, io::Error, io::Error> => |a, b| a.kind() == b.kind();
    ByEquality[E: PartialEq<F>, F] &&Errors<'_, E, F> => |a, b| a == b;
    ByDisplay[E: Display, F: Display] &Errors<'_, E, F> => |a, b| a.to_string() == b.to_string();
    ByDebug[E: Debug, F: Debug] Errors<'_, E, F> => |a, b| format!("{a:?}") == format!("{b:?}");
}

/// No type has it. It is there for its message.
#[diagnostic::on_unimplemented(
    message = "`same!` cannot compare a `{Self}` with a `{B}`",
    note = "collect an iterator in a closure; for any other type, derive `PartialEq` or add `compare = |expected, actual| …`"
)]
pub trait Comparable<B> {}

pub trait Incomparable<A, B> {
    fn agree(&self) -> bool
    where
        A: Comparable<B>,
    {
        false
    }
}

impl<A, B> Incomparable<A, B> for Values<'_, A, B> {}

/// Gives a custom comparison the types of its arguments.
pub fn compare<A, B>(expected: &A, actual: &B, agree: impl FnOnce(&A, &B) -> bool) -> bool {
    agree(expected, actual)
}
