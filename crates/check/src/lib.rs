//! Checks a fast function against a naive one, and gives back the smallest input on which they differ.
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
//! counterspell_check::same!(naive, fast);
//! ```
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
//!
//! The crate `counterspell` has all of this too, and adds contest problems and the command line.

mod assume;
#[expect(
    missing_docs,
    reason = "its items are public only for the crate `counterspell`"
)]
mod base;
#[expect(
    missing_docs,
    unnameable_types,
    reason = "some of its items are public only for the macro, or for the crate `counterspell`"
)]
mod check;
mod choices;
mod number;
#[expect(
    missing_docs,
    reason = "its items are public only for the crate `counterspell`"
)]
mod pool;
#[expect(missing_docs, reason = "its items are public only for the macro")]
mod signature;
#[expect(
    missing_docs,
    unnameable_types,
    reason = "its items are public only for the crate `counterspell`"
)]
mod tape;

pub use assume::assume;
#[cfg(feature = "proptest")]
pub use check::strategy;
pub use check::{
    AsChoices, AsValue, Example, Holds, Inputs, Storage, any, arbitrary, fuzz, inputs, same, steps,
};
pub use choices::Choices;
pub use number::{Float, Integer};

/// What the crate `counterspell` and the macro build on. Any version may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::*;
    pub use crate::check::{
        Codec, Event, GUIDED, Orders, Stored, corpus_root, from_ron, tests_of, to_ron,
    };
    pub use crate::choices::{Lengths, NoCase};
    pub use crate::pool::{Bid, Pool, Standing};

    pub mod signature {
        pub use crate::signature::*;
    }

    pub mod tape {
        pub use crate::tape::*;
    }
}
