//! Between a function's own number of arguments and a list of four.

use std::marker::PhantomData;

#[derive(Clone, Copy, Default)]
pub struct Arity<const N: usize>;

/// Stands for a type, so that methods can be chosen by it.
pub struct Of<T>(pub PhantomData<fn(T)>);

impl<T> Clone for Of<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Of<T> {}

pub fn of<T>() -> Of<T> {
    Of(PhantomData)
}

/// The input of a check: its only argument, or a tuple of them.
pub trait Arguments<A, B, C, D> {
    type Input;

    fn split(input: &Self::Input) -> (&A, &B, &C, &D);
}

#[diagnostic::on_unimplemented(
    message = "`same!` cannot call `{Self}`",
    label = "expected a safe function of one to four arguments",
    note = "wrap it in a closure whose arguments have types, as in `|bytes: &[u8]| unsafe {{ fast(bytes, 3) }}`",
    note = "give a closure in a variable as `&mut name` if it changes what it has captured"
)]
pub trait Function<N, Padded> {
    type Output;

    fn call_padded(&mut self, arguments: Padded) -> Self::Output;
}

macro_rules! arities {
    ($($n:literal: $($name:ident $type:ident),* ; $($unit:ty),*;)*) => {$(
        #[allow(unused_parens)]
        impl<$($type),*> Arguments<$($type,)* $($unit),*> for Arity<$n> {
            type Input = ($($type),*);

            fn split(($($name),*): &Self::Input) -> ($(&$type,)* $(&$unit),*) {
                ($($name,)* $(&() as &$unit),*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F: FnMut($($type),*) -> O, O, $($type),*> Function<Arity<$n>, ($($type,)* $($unit),*)> for F {
            type Output = O;

            fn call_padded(&mut self, ($($name,)* ..): ($($type,)* $($unit),*)) -> O {
                self($($name),*)
            }
        }
    )*};
}

arities! {
    1: a A; (), (), ();
    2: a A, b B; (), ();
    3: a A, b B, c C; ();
    4: a A, b B, c C, d D; ;
}

pub type Parameters<N, A, B, C, D> = (N, Of<A>, Of<B>, Of<C>, Of<D>);

pub fn parameters<N: Default, A, B, C, D>(
    _: &impl Function<N, (A, B, C, D)>,
) -> Parameters<N, A, B, C, D> {
    (N::default(), of(), of(), of(), of())
}

pub fn call<N, P, F: Function<N, P>>(_: N, mut function: F, arguments: P) -> F::Output {
    function.call_padded(arguments)
}

/// A closure that is written here takes one particular borrow, so its output may borrow from that.
pub fn apply<P, O>(arguments: P, closure: impl FnOnce(P) -> O) -> O {
    closure(arguments)
}

pub fn name_of<F>(_: &F) -> &'static str {
    std::any::type_name::<F>()
}
