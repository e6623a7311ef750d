//! The [`Problem`] trait and its vocabulary.

mod choices;
mod cost;
mod digest;
mod error;
mod features;
pub mod files;
pub mod input;
pub mod interrupt;
pub mod message;
mod number;
mod panic;
mod plan;
mod problem;
mod reader;
mod recipe;
mod shrinker;
mod solver;
mod trace;
mod trial;
mod verdict;

pub use choices::{Choices, Lengths, NoCase};
pub use cost::Cost;
pub use digest::digest;
pub use error::{Error, ErrorKind, Illegal, Place};
#[cfg(feature = "cli")]
pub use features::Gauge;
pub use features::{Features, Traced, bucket};
pub use number::{Float, Integer};
pub use panic::{Panic, catch_panic};
pub use plan::{Plan, Scale, Shape};
pub use problem::{Problem, Size};
pub use reader::{Line, Reader};
pub use recipe::Recipe;
pub use shrinker::{Gate, Shrinker};
pub use solver::{Checkpoints, Solver};
pub use trace::{Moment, Snapshot, Trace};
pub use trial::Trial;
pub use verdict::{Ruling, Verdict, first_difference, same_tokens};
