//! Differential testing: give it a solution, and get back the smallest legal input that breaks it.
//!
//! One line in a test checks a fast function against a naive one:
//!
//! ```
//! fn naive(bytes: &[u8], wanted: u8) -> usize {
//!     bytes.iter().filter(|&&byte| byte == wanted).count()
//! }
//!
//! fn fast(bytes: &[u8], wanted: u8) -> usize {
//!     bytes.split(|&byte| byte == wanted).count() - 1
//! }
//!
//! counterspell::same!(naive, fast);
//! ```
//!
//! For that, depend on the light crate `counterspell-check`, which builds sooner. It has all but the last row below.
//!
//! A failure is shrunk, reported once, and stored under `corpus/`, from where every later run replays it first.
//! `cargo counterspell` runs the same checks for longer, guided by coverage.
//!
//! | To | Use |
//! |---|---|
//! | Compare two functions of standard types, or of those that derive serde's traits | [`same!`] |
//! | Discard an input from inside | [`assume`] |
//! | Check a property of one function | [`any`] and [`Inputs::holds`] |
//! | Draw values that depend on each other | [`inputs`] and [`Choices`] |
//! | Check a data structure against a model | [`steps`] |
//! | Reuse an `Arbitrary` type or a proptest strategy | [`arbitrary()`], `strategy` |
//! | Run the same check under `cargo fuzz` | [`fuzz`] |
//! | Test solvers of a problem whose inputs are text | [`Problem`], [`Solver`] and [`Hunt`] |
//!
//! Without the default `cli` feature, the command line's dependencies are left out.

// The engine has parts that only the command line reaches.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(all(feature = "cli", not(unix)))]
compile_error!("the command line runs on Linux and macOS; on Windows, build it inside WSL");

mod adapter;
#[cfg(feature = "cli")]
mod cli;
mod corpus;
#[cfg(feature = "cli")]
mod diagnose;
#[cfg(feature = "cli")]
mod format;
pub mod fuzzing;
mod jury;
mod library;
mod model;
mod probe;
mod problem;
mod problems;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod report;
mod search;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
mod statement;
mod subject;
#[cfg(feature = "cli")]
mod suite;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{cargo_main, main};
#[cfg(feature = "proptest")]
pub use counterspell_check::strategy;
pub use counterspell_check::{
    AsChoices, AsValue, Choices, Example, Float, Holds, Inputs, Integer, Storage, any, arbitrary,
    assume, fuzz, inputs, same, steps,
};
pub use library::read;
pub use model::{
    Error, Features, Illegal, Line, Place, Plan, Problem, Reader, Ruling, Scale, Shape, Shrinker,
    Size, Solver, Verdict,
};
pub use problems::blizzard::Case as BlizzardCase;
pub use problems::firestorm::Case as FirestormCase;
pub use problems::{Blizzard, Firestorm};
pub use search::{Counterexample, Hunt, Report};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
#[doc = include_str!("../docs/reference/rust.md")]
struct Manual;
