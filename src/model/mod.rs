//! The vocabulary: a case, a source of cases, a verdict, and the public [`Problem`] trait.

mod case;
mod cost;
mod features;
pub mod files;
mod film;
mod illegal;
pub mod input;
pub mod interrupt;
mod limits;
mod mistake;
mod package;
mod plan;
mod problem;
mod reader;
mod recipe;
mod sample_files;
mod shrinker;
mod solver;
mod source;
mod span;
mod submission;
mod test_files;
pub mod text;
mod tools;
mod trace;
mod verdict;

pub use case::{Case, Form};
pub use cost::Cost;
pub use counterspell_check::Choices;
pub use counterspell_check::internal::{
    Bid, Error, ErrorKind, Lengths, NoCase, Pool, atomic, catch_panic, digest, message, tape,
};
pub use features::{Features, Gauge, Traced, bucket};
pub use film::{Film, Frame, Ink};
pub use illegal::{Illegal, Place};
pub use limits::Limits;
pub use mistake::{Attempt, Crash, Mistake, Variant};
pub use package::{Judging, Package, Protocol, SourceFile, Sources};
pub use plan::{Cap, Plan, Scale, Shape};
pub use problem::{Problem, Size};
pub use reader::{Line, Reader};
pub use recipe::Recipe;
pub use sample_files::{paired_files, sample_files};
pub use shrinker::{Gate, Shrinker};
pub use solver::{Play, Solver, Stages};
pub use source::{Legality, Source};
pub use span::Span;
pub use submission::{Expectation, ProgramFile, Submission, Submissions};
pub use test_files::{TestFiles, files_in, test_files};
pub use tools::{BuildRules, NamedFiles, Tools};
pub use trace::{Moment, Snapshot, Trace};
pub use verdict::{Ruling, Verdict, first_difference, same_tokens};
