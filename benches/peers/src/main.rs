//! counterspell beside proptest, hegel and bolero, each with its default inputs for a type. Prints Markdown.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml 2>/dev/null`. With the argument `first`, it takes the
//! set of faults that the draws were tuned on.

#[path = "../../common/table.rs"]
mod table;

use std::fmt::Debug;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use hegel::generators::DefaultGenerator;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use table::{median, print_row};

const SEEDS: u64 = 10;
const CASES: u64 = 1000;

#[derive(Clone, Copy, Debug)]
enum Tool {
    Counterspell,
    Proptest,
    Hegel,
    Bolero,
}

const TOOLS: [Tool; 4] = [
    Tool::Counterspell,
    Tool::Proptest,
    Tool::Hegel,
    Tool::Bolero,
];

trait Input:
    Debug
    + RefUnwindSafe
    + serde::de::DeserializeOwned
    + proptest::arbitrary::Arbitrary
    + DefaultGenerator
    + bolero::TypeGenerator
{
}

impl<T> Input for T where
    T: Debug
        + RefUnwindSafe
        + serde::de::DeserializeOwned
        + proptest::arbitrary::Arbitrary
        + DefaultGenerator
        + bolero::TypeGenerator
{
}

/// A fault that a tool found.
#[derive(Clone, Copy)]
struct Found {
    /// Of the shrunk input, as `{:?}` prints it.
    characters: f64,
    /// With the shrinking.
    milliseconds: f64,
}

impl Tool {
    /// Searches for an input that `fails`, and shrinks it. Some of the tools then panic. Bolero takes no seed.
    fn check<T: Input>(self, seed: u64, fails: impl Fn(&T) -> bool + RefUnwindSafe) {
        match self {
            Self::Counterspell => {
                drop(counterspell::any::<T>().seed(seed).cases(CASES).find(fails))
            }
            Self::Proptest => {
                let config = Config {
                    cases: CASES as u32,
                    rng_seed: RngSeed::Fixed(seed),
                    failure_persistence: None,
                    ..Config::default()
                };
                let test = |input| {
                    if fails(&input) {
                        Err(TestCaseError::fail(""))
                    } else {
                        Ok(())
                    }
                };
                drop(TestRunner::new(config).run(&proptest::arbitrary::any::<T>(), test));
            }
            Self::Hegel => {
                let settings = hegel::Settings::new()
                    .test_cases(CASES)
                    .seed(Some(seed))
                    .database(hegel::Database::Disabled)
                    .suppress_health_check(hegel::HealthCheck::all());
                let test = |case: hegel::TestCase| {
                    assert!(!fails(&case.draw_silent(hegel::generators::default::<T>())))
                };
                hegel::Hegel::new(test).settings(settings).run();
            }
            Self::Bolero => bolero::check!()
                .with_iterations(CASES as usize)
                .with_type::<T>()
                .for_each(|input| !fails(input)),
        }
    }

    /// For each seed on which the functions differ or one panics. The result is the shortest failing input that was run.
    fn finds<T: Input, O: PartialEq>(self, naive: fn(&T) -> O, fast: fn(&T) -> O) -> Vec<Found> {
        let found_with = |seed: u64| {
            let (started, shortest) = (Instant::now(), Mutex::new(usize::MAX));
            let fails = |input: &T| {
                let agrees = catch_unwind(|| naive(input) == fast(input)).unwrap_or(false);
                if !agrees {
                    let mut shortest = shortest.lock().unwrap();
                    *shortest = format!("{input:?}").chars().count().min(*shortest);
                }
                !agrees
            };
            let _ = catch_unwind(AssertUnwindSafe(|| self.check(seed, fails)));
            let shortest = shortest.into_inner().unwrap();
            (shortest < usize::MAX).then(|| Found {
                characters: shortest as f64,
                milliseconds: started.elapsed().as_secs_f64() * 1e3,
            })
        };
        (0..SEEDS).filter_map(found_with).collect()
    }

    /// The tools draw lists of different lengths, so it counts values and not cases.
    fn values_a_second<T: Input>(self, values_in: fn(&T) -> usize) -> f64 {
        let (started, values) = (Instant::now(), AtomicUsize::new(0));
        for seed in 0..20 * SEEDS {
            self.check(seed, |input: &T| {
                values.fetch_add(values_in(black_box(input)), Ordering::Relaxed);
                false
            });
        }
        values.into_inner() as f64 / started.elapsed().as_secs_f64()
    }
}

type Fault = (&'static str, fn(Tool) -> Vec<Found>);

macro_rules! faults {
    ($($name:ident),*) => { &[$((stringify!($name), |tool| tool.finds($name::naive, $name::fast))),*] };
}

#[allow(warnings, clippy::all, reason = "these functions are wrong on purpose")]
#[rustfmt::skip]
#[path = "../../unseen/rust/first.rs"]
mod first;

#[allow(warnings, clippy::all, reason = "these functions are wrong on purpose")]
#[rustfmt::skip]
#[path = "../../unseen/rust/second.rs"]
mod second;

fn row(name: &str, cell: impl Fn(usize) -> String) {
    print_row(TOOLS.len(), name, cell);
}

fn main() {
    let is_first = std::env::args().any(|word| word == "first");
    let faults = if is_first {
        first::FAULTS
    } else {
        second::FAULTS
    };
    std::panic::set_hook(Box::new(|_| {}));
    let characters = |found: &[Found]| median(found.iter().map(|found| found.characters));
    let milliseconds = |found: &[Found]| median(found.iter().map(|found| found.milliseconds));

    row("Seeds that find it, characters, ms", |tool| {
        format!("{:?}", TOOLS[tool])
    });
    row("---", |_| "--:".to_owned());
    let mut all = Vec::new();
    for (name, finds) in faults {
        let found = TOOLS.map(finds);
        row(name, |tool| {
            format!(
                "{}, {}, {:.1}",
                found[tool].len(),
                characters(&found[tool]),
                milliseconds(&found[tool])
            )
        });
        all.push(found);
    }
    row("Faults found on one seed", |tool| {
        let finds: usize = all.iter().map(|found| found[tool].len()).sum();
        format!("{:.1}", finds as f64 / SEEDS as f64)
    });
    all.retain(|found| found.iter().all(|own| !own.is_empty()));
    row(
        &format!("Median characters, of the {} that all find", all.len()),
        |tool| median(all.iter().map(|found| characters(&found[tool]))).to_string(),
    );
    row("Median ms, of those", |tool| {
        format!(
            "{:.1}",
            median(all.iter().map(|found| milliseconds(&found[tool])))
        )
    });

    let speed = |name: &str, measure: fn(Tool) -> f64| {
        row(&format!("Million values a second: `{name}`"), |tool| {
            format!("{:.1}", measure(TOOLS[tool]) / 1e6)
        });
    };
    speed("(i32, i32)", |tool| {
        tool.values_a_second(|_: &(i32, i32)| 2)
    });
    speed("Vec<u8>", |tool| tool.values_a_second(Vec::<u8>::len));
    speed("String", |tool| {
        tool.values_a_second(|text: &String| text.chars().count())
    });
}
