//! What the command line needs to know of a problem, beyond what the engine does.

mod film;
mod limits;
mod mistake;
mod package;
mod problem;
mod sample_files;
mod span;
mod submission;
mod test_files;

pub use film::{Film, Frame, Ink};
pub use limits::Limits;
pub use mistake::{Crash, Mistake, Variant};
pub use package::{Judging, Package, Protocol, SourceFile, Sources};
pub use problem::{Contest, Doubt, OwnTest, Strictness};
pub use sample_files::sample_files;
pub use span::Span;
pub use submission::{Expectation, ProgramFile, Submission, Submissions};
pub use test_files::{TestFiles, files_in, test_files};
