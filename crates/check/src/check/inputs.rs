//! The short API: where inputs come from, and what is checked on them.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::panic::Location;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::definition::Check;
use super::fault::{self, Machine, Property};
use super::search::{Case, Generator};
use super::settings::Settings;
use super::storage::{AsChoices, AsValue, Storage};
use crate::base::Error;
use crate::base::message::escape;
use crate::choices::Choices;
use crate::tape;

/// Checks that `fast` gives what `naive` gives, on inputs drawn from their type.
///
/// The type is any that implements serde's two traits, or a slice of one, or `str`. Outputs are compared with `==`.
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
    any::<Box<T>>().check(name_of(&fast), &mut |input, announce| {
        fault::same(announce, || naive(input), || fast(input))
    });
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
/// As [`same`] does.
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

/// The inputs that [`same`] uses, for a check that needs other settings.
pub fn any<'a, T: DeserializeOwned + 'a>() -> Inputs<'a, T> {
    inputs(|choices| choices.any())
}

/// Inputs that a closure draws, so that one value may depend on another. Shrinking keeps whatever the closure ensures.
///
/// ```
/// counterspell_check::inputs(|c| {
///     let numbers = c.list(1..=100, |c| c.int(-9..=9));
///     let end = c.int(0..=numbers.len());
///     (numbers, end)
/// })
/// .holds(|(numbers, end)| numbers[..*end].iter().sum::<i32>() <= 9 * *end as i32);
/// ```
pub fn inputs<'a, T>(draw: impl FnMut(&mut Choices) -> T + 'a) -> Inputs<'a, T> {
    Inputs {
        generator: Generator {
            draw: Box::new(draw),
            filters: Vec::new(),
            shrink: tape::shrink,
        },
        settings: Settings::default(),
        storage: PhantomData,
    }
}

/// Inputs of type `T`, with the settings of the check that will run on them.
///
/// `COUNTERSPELL_CASES`, `COUNTERSPELL_SEED` and `COUNTERSPELL_TIMEOUT` overrule what is set here.
#[must_use = "nothing is checked until `same`, `holds`, `steps` or `find` is called"]
pub struct Inputs<'a, T, S = AsValue> {
    pub(super) generator: Generator<'a, T>,
    settings: Settings,
    storage: PhantomData<S>,
}

impl<T, S> Debug for Inputs<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Inputs<{}>", type_name::<T>())
    }
}

fn name_of<F>(_: &F) -> &'static str {
    type_name::<F>()
}

#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{}", escape(&error.to_string())),
    }
}

impl<'a, T, S> Inputs<'a, T, S> {
    /// Tries this many fresh inputs. The default is 1,000.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = cases;
        self
    }

    /// Fixes the inputs. By default each run has a new seed, which a failure reports.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Counts one call that takes longer as a hang. The default is five seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout =
            timeout.clamp(Duration::from_millis(1), Duration::from_secs(1_000_000_000));
        self
    }

    /// Stores failing inputs under this folder, in place of the crate's `corpus/`.
    pub fn corpus(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.corpus = Some(folder.into());
        self
    }

    /// Names the check's folder in the corpus, which is otherwise named after the test.
    pub fn name(mut self, name: &str) -> Self {
        self.settings.name = Some(name.to_owned());
        self
    }

    /// Discards the inputs for which `keep` is false, stored ones too. Most inputs should be kept.
    pub fn filter(mut self, keep: impl Fn(&T) -> bool + 'a) -> Self {
        self.generator.filters.push(Box::new(keep));
        self
    }

    /// Stores a failing input as the choices behind it, for a type without serde's traits.
    pub fn stored_as_choices(self) -> Inputs<'a, T, AsChoices> {
        Inputs {
            generator: self.generator,
            settings: self.settings,
            storage: PhantomData,
        }
    }

    /// Stores a failing input as its value, which outlasts any change to the generator.
    pub fn stored_as_value(self) -> Inputs<'a, T, AsValue> {
        Inputs {
            generator: self.generator,
            settings: self.settings,
            storage: PhantomData,
        }
    }

    /// The smallest input that was found for which `is_wanted` is true. Nothing is stored or replayed.
    ///
    /// ```
    /// let odd = counterspell_check::inputs(|c| c.int(100..=999)).find(|number| number % 2 == 1);
    /// assert_eq!(odd, Some(101));
    /// ```
    ///
    /// # Panics
    /// If the generator or `is_wanted` does, or if nearly every input is discarded.
    #[track_caller]
    pub fn find(mut self, mut is_wanted: impl FnMut(&T) -> bool) -> Option<T> {
        let Settings { seed, cases, .. } = or_panic(self.settings.with_environment());
        let fails = &mut |case: &Case<T>| Ok(is_wanted(&case.input));
        let (case, _) = or_panic(self.generator.search(seed, cases, fails))?;
        Some(self.generator.shrink(case, fails).0.case.input)
    }
}

impl<T: Debug, S> Inputs<'_, T, S> {
    /// Checks that `fast` gives what `naive` gives.
    ///
    /// # Panics
    /// As [`same`] does.
    #[track_caller]
    pub fn same<O: PartialEq + Debug>(
        self,
        mut naive: impl FnMut(&T) -> O,
        mut fast: impl FnMut(&T) -> O,
    ) where
        S: Storage<T>,
    {
        self.check(name_of(&fast), &mut |input, announce| {
            fault::same(announce, || naive(input), || fast(input))
        });
    }

    /// Checks that `property` is true, and does not panic.
    ///
    /// # Panics
    /// As [`same`] does.
    #[track_caller]
    pub fn holds(self, mut property: impl FnMut(&T) -> bool)
    where
        S: Storage<T>,
    {
        self.check(name_of(&property), &mut |input, announce| {
            fault::holds(announce, || property(input))
        });
    }

    #[track_caller]
    fn check(self, function: &'static str, property: Property<T>)
    where
        S: Storage<T>,
    {
        let settings = or_panic(self.settings.with_environment());
        let check = Check {
            generator: self.generator,
            property,
            codec: S::codec(),
            settings,
            function,
        };
        or_panic(check.run(Location::caller()));
    }
}

impl<Op: Debug, S> Inputs<'_, Vec<Op>, S> {
    /// As [`steps`], on these lists of operations.
    ///
    /// # Panics
    /// As [`same`] does.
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
        self.check(function, &mut |operations, announce| {
            fault::steps(announce, operations, &mut model, &mut fast)
        });
    }
}
