//! What is checked on the inputs: `same`, `holds`, `steps` and `find`.

use std::any::type_name;
use std::fmt::Debug;
use std::panic::Location;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::definition::Check;
use super::inputs::{Inputs, any};
use super::judge::{Judge, Show};
use super::memory::{SharedCopy, is_placed};
use super::storage::{Codec, Storage};
use super::trial::{Holds, Machine, Property};
use crate::base::Error;
use crate::base::message::escape;

/// Checks that `fast` gives what `naive` gives, on inputs drawn from their type.
///
/// The type is any that implements serde's two traits, or a slice of one, or `str`. Outputs are compared with `==`.
/// The macro [`same!`](crate::same!) takes functions of other signatures too.
///
/// # Panics
/// With a report on the smallest failing input that was found. That input is stored, and replayed first from then on.
#[track_caller]
pub fn same<T, O>(naive: impl Fn(&T) -> O, fast: impl Fn(&T) -> O)
where
    T: Debug + ?Sized,
    Box<T>: Serialize + DeserializeOwned,
    O: PartialEq + Debug,
{
    any::<T>().same(naive, fast);
}

/// Applies a list of operations to a model and to a fast structure, and names the first step whose results differ.
///
/// ```
/// use std::collections::{BTreeSet, HashSet};
///
/// #[derive(Debug, serde::Serialize, serde::Deserialize)]
/// enum Op { Insert(u32), Remove(u32) }
///
/// counterspell_check::steps(
///     BTreeSet::new,
///     |set, op| match *op { Op::Insert(key) => set.insert(key), Op::Remove(key) => set.remove(&key) },
///     HashSet::new,
///     |set, op| match *op { Op::Insert(key) => set.insert(key), Op::Remove(key) => set.remove(&key) },
/// );
/// ```
///
/// # Panics
/// As [`same`](fn@same) does.
#[track_caller]
pub fn steps<Op, O, M, F>(
    new_model: impl FnMut() -> M,
    apply_to_model: impl FnMut(&mut M, &Op) -> O,
    new_fast: impl FnMut() -> F,
    apply_to_fast: impl FnMut(&mut F, &Op) -> O,
) where
    Op: Debug + Serialize + DeserializeOwned,
    O: PartialEq + Debug,
{
    any::<Vec<Op>>().steps(new_model, apply_to_model, new_fast, apply_to_fast);
}

#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{}", escape(&error.to_string())),
    }
}

fn name_of<F>(_: &F) -> &'static str {
    type_name::<F>()
}

fn only_argument<T: ?Sized>() -> [bool; 4] {
    [is_placed::<T>(), false, false, false]
}

impl<'a, T: ?Sized, S> Inputs<'a, T, S> {
    #[track_caller]
    fn into_check<'p>(
        self,
        function: &'static str,
        property: Property<'p, T>,
        show: Show<T>,
        codec: Option<Codec<T>>,
    ) -> Check<'a, 'p, T> {
        let settings = or_panic(self.settings.with_environment());
        Check {
            generator: self.generator,
            judge: Judge::new(property, show, &settings),
            codec,
            settings,
            function,
        }
    }
}

impl<T, S> Inputs<'_, T, S> {
    /// The smallest input that was found for which `is_wanted` is true. Nothing is stored or replayed.
    ///
    /// ```
    /// let odd = counterspell_check::inputs(|c| c.int(100..=999)).find(|number| number % 2 == 1);
    /// assert_eq!(odd, Some(101));
    /// ```
    ///
    /// # Panics
    /// If the generator or `is_wanted` does, if a call outlasts the timeout, or if nearly every input is discarded.
    #[track_caller]
    pub fn find(self, mut is_wanted: impl FnMut(&T) -> bool) -> Option<T> {
        let property: Property<T> = &mut |input, trial| trial.holds(|| !is_wanted(input));
        or_panic(self.into_check("", property, None, None).find()).map(|input| *input)
    }
}

impl<T: Debug + ?Sized, S> Inputs<'_, T, S> {
    /// Checks that `fast` gives what `naive` gives.
    ///
    /// # Panics
    /// As [`same`](fn@same) does.
    #[track_caller]
    pub fn same<O: PartialEq + Debug>(
        self,
        mut naive: impl FnMut(&T) -> O,
        mut fast: impl FnMut(&T) -> O,
    ) where
        S: Storage<T>,
    {
        self.check(name_of(&fast), only_argument::<T>(), &mut |input, trial| {
            let (copy, agreement) = (SharedCopy::at(trial.placement[0]), trial.agreement);
            let input = copy.lend(input);
            trial.same(
                || naive(input),
                || fast(input),
                |expected, actual| agreement.equal(expected, actual),
            )
        });
    }

    /// Checks that `fast` gives something that `agree` accepts beside what `naive` gives.
    ///
    /// ```
    /// counterspell_check::any::<str>().same_by(str::to_owned, str::to_ascii_uppercase, |a, b| a.eq_ignore_ascii_case(b));
    /// ```
    ///
    /// # Panics
    /// As [`same`](fn@same) does.
    #[track_caller]
    pub fn same_by<A: Debug, B: Debug>(
        self,
        mut naive: impl FnMut(&T) -> A,
        mut fast: impl FnMut(&T) -> B,
        mut agree: impl FnMut(&A, &B) -> bool,
    ) where
        S: Storage<T>,
    {
        self.check(name_of(&fast), only_argument::<T>(), &mut |input, trial| {
            let copy = SharedCopy::at(trial.placement[0]);
            let input = copy.lend(input);
            trial.same(|| naive(input), || fast(input), &mut agree)
        });
    }

    /// Checks that `property` does not panic, and returns neither `false` nor an `Err`.
    ///
    /// ```
    /// counterspell_check::any::<str>().holds(|text| assert!(text.trim().len() <= text.len()));
    /// counterspell_check::any::<i8>().holds(|number| number.to_string().parse().map(|read: i8| read == *number));
    /// ```
    ///
    /// # Panics
    /// As [`same`](fn@same) does.
    #[track_caller]
    pub fn holds<H: Holds>(self, mut property: impl FnMut(&T) -> H)
    where
        S: Storage<T>,
    {
        self.check(
            name_of(&property),
            only_argument::<T>(),
            &mut |input, trial| {
                let copy = SharedCopy::at(trial.placement[0]);
                let input = copy.lend(input);
                trial.holds(|| property(input))
            },
        );
    }

    #[doc(hidden)]
    #[track_caller]
    pub fn check(mut self, function: &'static str, placed: [bool; 4], property: Property<T>)
    where
        S: Storage<T>,
    {
        self.generator.placed = placed;
        self.generator.flatten = S::codec()
            .map(|codec| codec.flatten)
            .or(self.generator.flatten);
        let show: Show<T> = Some(|input| format!("{input:?}"));
        or_panic(
            self.into_check(function, property, show, S::codec())
                .run(Location::caller()),
        );
    }
}

impl<Op: Debug, S> Inputs<'_, Vec<Op>, S> {
    /// As [`steps`], on these lists of operations.
    ///
    /// # Panics
    /// As [`same`](fn@same) does.
    #[track_caller]
    pub fn steps<O: PartialEq + Debug, M, F>(
        self,
        new_model: impl FnMut() -> M,
        apply_to_model: impl FnMut(&mut M, &Op) -> O,
        new_fast: impl FnMut() -> F,
        apply_to_fast: impl FnMut(&mut F, &Op) -> O,
    ) where
        S: Storage<Vec<Op>>,
    {
        let function = name_of(&apply_to_fast);
        let (mut model, mut fast) = (
            Machine(new_model, apply_to_model),
            Machine(new_fast, apply_to_fast),
        );
        self.check(function, [false; 4], &mut |operations, trial| {
            trial.steps(operations, &mut model, &mut fast)
        });
    }
}
