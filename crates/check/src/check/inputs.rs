//! Where a check's inputs come from, and its settings.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::generator::Generator;
use super::settings::Settings;
use super::storage::{AsChoices, AsValue, Storage};
use crate::choices::Choices;

/// Inputs drawn from their type, which may be a slice or `str`.
pub fn any<'a, T: ?Sized + 'a>() -> Inputs<'a, T>
where
    Box<T>: DeserializeOwned,
{
    Inputs::typed(|choices| choices.any())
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
pub fn inputs<'a, T>(mut draw: impl FnMut(&mut Choices) -> T + 'a) -> Inputs<'a, T> {
    Inputs::of(Generator::new(Box::new(move |choices| {
        Box::new(draw(choices))
    })))
}

/// What can be given to [`Inputs::examples`] for inputs of type `T`: a `T`, or a literal for a text or a list.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an example of `{T}`",
    note = "give a value of that type; inside a tuple, write `\"text\".to_owned()` and `vec![…]`"
)]
pub trait Example<T: ?Sized> {
    #[doc(hidden)]
    fn boxed(self) -> Box<T>;
}

impl<T> Example<T> for T {
    fn boxed(self) -> Box<T> {
        Box::new(self)
    }
}

macro_rules! examples {
    ($([$($generics:tt)*] $given:ty => $input:ty: $convert:expr;)*) => {$(
        impl<$($generics)*> Example<$input> for $given {
            fn boxed(self) -> Box<$input> {
                $convert(self).into()
            }
        }
    )*};
}

examples! {
    [] &str => String: String::from;
    [] &str => str: String::from;
    [] String => str: String::from;
    [] &str => Vec<u8>: Vec::from;
    [] &str => [u8]: Vec::from;
    [T: Clone] &[T] => Vec<T>: Vec::from;
    [T: Clone] &[T] => [T]: Vec::from;
    [T: Clone, const N: usize] &[T; N] => Vec<T>: Vec::from;
    [T: Clone, const N: usize] &[T; N] => [T]: Vec::from;
    [T] Vec<T> => [T]: Vec::from;
}

/// Inputs of type `T`, with the settings of the check that will run on them.
///
/// `COUNTERSPELL_CASES`, `COUNTERSPELL_TIME`, `COUNTERSPELL_SEED` and `COUNTERSPELL_TIMEOUT` overrule what is set here.
#[must_use = "nothing is checked until `same`, `holds`, `steps` or `find` is called"]
pub struct Inputs<'a, T: ?Sized, S = AsValue> {
    pub(super) generator: Generator<'a, T>,
    pub(super) settings: Settings,
    storage: PhantomData<S>,
}

impl<T: ?Sized, S> Debug for Inputs<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Inputs<{}>", type_name::<T>())
    }
}

impl<'a, T: ?Sized, S> Inputs<'a, T, S> {
    fn of(generator: Generator<'a, T>) -> Self {
        Self {
            generator,
            settings: Settings::default(),
            storage: PhantomData,
        }
    }

    /// `draw` must follow the type alone.
    pub(crate) fn typed(draw: impl FnMut(&mut Choices) -> Box<T> + 'a) -> Self {
        Self::of(Generator {
            is_typed: true,
            ..Generator::new(Box::new(draw))
        })
    }

    /// Tries exactly this many fresh inputs. By default it tries 1,000, and then goes on until 100 ms have passed.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = Some(cases);
        self
    }

    /// Searches for this long, or until [`cases`](Self::cases) are done. Shrinking gets as long again, and at least a second.
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Fixes the inputs. By default each run has a new seed, which a failure reports.
    pub fn seed(mut self, seed: u64) -> Self {
        (self.settings.seed, self.settings.is_seeded) = (seed, true);
        self
    }

    /// Counts one call that takes longer as a hang. The default is five seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout =
            timeout.clamp(Duration::from_millis(1), Duration::from_secs(1_000_000_000));
        self
    }

    /// Lets two floats agree if they differ by at most this much, or by this part of the reference's value if that is
    /// above 1. It holds for floats anywhere in an output that `Debug` prints.
    ///
    /// # Panics
    /// If it is negative or NaN.
    #[track_caller]
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        assert!(
            tolerance >= 0.0,
            "a tolerance must be 0 or more, found {tolerance}"
        );
        self.settings.agreement.tolerance = tolerance;
        self
    }

    /// Whether two functions agree if both panic. By default any panic is a failure.
    pub fn both_panic(mut self, agree: bool) -> Self {
        self.settings.agreement.both_panic = agree;
        self
    }

    /// Whether each input is printed before it runs.
    pub fn verbose(mut self, verbose: bool) -> Self {
        self.settings.verbose = verbose;
        self
    }

    /// Runs these inputs first. Where inputs are drawn from their type, the search also mutates them.
    pub fn examples(mut self, examples: impl IntoIterator<Item = impl Example<T>>) -> Self
    where
        S: Storage<T>,
    {
        self.generator
            .examples
            .extend(examples.into_iter().map(Example::boxed));
        self.generator.flatten = S::codec().map(|codec| codec.flatten);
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
}
