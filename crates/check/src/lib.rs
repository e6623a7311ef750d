//! Checks a fast function against a naive one, and gives back the smallest input on which they differ.
//!
//! ```
//! fn naive(bytes: &[u8]) -> usize {
//!     bytes.iter().filter(|&&byte| byte == 0).count()
//! }
//!
//! fn fast(bytes: &[u8]) -> usize {
//!     bytes.split(|&byte| byte == 0).count() - 1
//! }
//!
//! counterspell_check::same(naive, fast);
//! ```
//!
//! A failure is shrunk, reported once, and stored under `corpus/`, from where every later run replays it first.
//!
//! | To | Use |
//! |---|---|
//! | Compare two functions of a standard type, or of one that derives serde's traits | [`same`], [`any`] |
//! | Draw values that depend on each other | [`inputs`] and [`Choices`] |
//! | Check a data structure against a model | [`steps`] |
//! | Reuse an `Arbitrary` type or a proptest strategy | [`arbitrary()`], `strategy` |
//! | Run the same check under `cargo fuzz` | [`fuzz`] |
//!
//! The crate `counterspell` has all of this too, and adds contest problems and the command line.

#[expect(
    missing_docs,
    reason = "its items are public only for the crate `counterspell`"
)]
mod base;
mod check;
mod choices;
mod number;
#[expect(
    missing_docs,
    reason = "its items are public only for the crate `counterspell`"
)]
mod pool;
#[expect(
    missing_docs,
    unnameable_types,
    reason = "its items are public only for the crate `counterspell`"
)]
mod tape;

#[cfg(feature = "proptest")]
pub use check::strategy;
pub use check::{AsChoices, AsValue, Inputs, Storage, any, arbitrary, fuzz, inputs, same, steps};
pub use choices::Choices;
pub use number::{Float, Integer};

/// What the crate `counterspell` builds on. Any version may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::*;
    pub use crate::check::{Codec, Stored, corpus_root, from_ron, to_ron};
    pub use crate::choices::{Lengths, NoCase};
    pub use crate::pool::{Bid, Pool, Standing};

    pub mod tape {
        pub use crate::tape::*;
    }
}
