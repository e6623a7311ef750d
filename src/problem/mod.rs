//! A problem as the engine has it: a source, a jury, and plain data.

mod catalogue;
mod trial;
mod value;

pub use catalogue::Catalogue;
pub use trial::Trial;
pub use value::{About, KnownTest, Problem, Subtask};
