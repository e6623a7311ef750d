//! What is tested against the reference: a solver or a mistake in this process, or a program in another.

#[cfg(feature = "cli")]
pub mod external;
mod mistake;
mod outcome;
mod solver;
mod tested;

pub use mistake::{MistakeSubject, fails_for_a_judge};
pub use outcome::{Failure, Mismatch, Outcome};
pub use solver::SolverSubject;
pub use tested::{BlackBox, Output, Preview, Purpose, SHORT_INPUT, SlowestRun, Subject};
