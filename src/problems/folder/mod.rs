//! A user's own problem: a format, which says what inputs there are, and a jury of programs for the rest.
//!
//! `problem.toml`, a judge package and the command line's flags each give [`Parts`], and those make a [`Folder`]. Its
//! format is the description if one is stated, or else the generator, or else a guess from the samples and tests.

mod assembled;
mod case;
mod checker;
mod comparison;
mod contest;
mod described;
mod generator;
mod jury;
mod known;
mod load;
mod package;
mod parts;
mod problem;
mod settings;
#[cfg(test)]
mod tests;

pub use assembled::Folder;
pub use generator::tape_in_reply;
pub use load::{FILE, Given, is_problem, open};
pub use package::{is_package, read_settings};
pub use settings::Settings;
