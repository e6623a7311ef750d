//! The [`Problem`] trait and its vocabulary. Depends on nothing else in the crate.

mod choices;
mod error;
mod features;
mod film;
pub mod interrupt;
mod package;
mod plan;
mod problem;
mod reader;
mod shrinker;
mod solver;
pub mod text;
mod trace;
mod verdict;

pub use choices::Choices;
pub use error::{Error, Illegal, Place};
pub use features::{Features, bucket};
pub use film::{Film, Frame, Ink};
pub use package::{Judging, Package, SourceFile, Sources};
pub use plan::{Plan, Scale, Shape};
pub use problem::{Limits, Problem, Size, legal_case};
pub use reader::{Line, Reader};
pub use shrinker::{Gate, Shrinker};
pub use solver::{Crash, Mistake, Solver};
pub use trace::{Moment, Snapshot, Trace};
pub use verdict::{Ruling, Verdict, first_difference, same_tokens};
