//! What is tested against the reference: a solver or a mistake in this process, or a program in another.

#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "cli")]
mod judging;
#[cfg(feature = "cli")]
mod mistake;
mod outcome;
#[cfg(feature = "cli")]
mod pace;

#[cfg(feature = "cli")]
mod program;
mod solver;
mod tested;

#[cfg(feature = "cli")]
pub use advice::local_file_line;
#[cfg(feature = "cli")]
pub use judging::Judge;
#[cfg(feature = "cli")]
pub use mistake::{MistakeSubject, fails_for_a_judge};
#[cfg(any(test, feature = "cli"))]
pub use outcome::Cause;
pub use outcome::{Failure, Mismatch, Outcome};

#[cfg(feature = "cli")]
pub use program::ProgramSubject;
pub use solver::SolverSubject;
#[cfg(feature = "cli")]
pub use tested::{BlackBox, Output};
pub use tested::{Preview, Purpose, Subject};
