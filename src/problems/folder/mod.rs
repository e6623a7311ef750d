//! A user's own problem: files that say what inputs there are, and programs for a jury.
//!
//! `problem.toml`, a judge package and the command line's flags each give `Parts`, and those make a problem. Its source
//! is the description if one is stated, or else the generator, or else what the tests, the statement and the
//! validator show.

mod about;
mod assemble;
mod beside;
mod given;
mod groups;
mod inference;
mod known;
mod load;
mod opened;
mod package;
mod panel;
mod parts;
mod proof;
mod samples;
mod saved_samples;
mod settings;
mod statement;
#[cfg(test)]
mod tests;

pub use assemble::Need;
pub use given::Given;
pub use load::{FILE, is_problem, open};
pub use opened::{Folder, OwnTest};
pub use package::{is_package, read_settings};
pub use settings::Settings;
