//! A user's program as a subject.

mod advice;
mod judging;
mod program;
mod sanitizers;
mod timings;

pub use advice::local_file_line;
pub use judging::Judge;
pub use program::{Budget, ProgramSubject};
