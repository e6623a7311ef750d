//! One type for each kind of [`Source`](crate::model::Source) that a user's files can give.
//!
//! A problem gets one of them when it is loaded. A library user's problem has its own, in `adapter.rs` above this folder.

mod described;
mod edited;
mod generator;
mod guessed;
mod seeded;
mod steered;

pub use described::{Described, Stated};
pub use edited::Edited;
pub use generator::{prebuild, source_of_generator};
pub use guessed::Guessed;
pub use seeded::SeededAndDescribed;
pub use steered::tape_in_reply;
