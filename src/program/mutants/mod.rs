//! Mutants: a program with one small edit. `finder.rs` lists them, and `switch.rs` puts them all into one build.

mod build;
mod drops;
mod edit;
mod finder;
mod grammar;
mod mutable;
mod names;
mod numbers;
mod python;
mod set;
mod site;
mod switch;
#[cfg(test)]
mod tests;
mod words;

pub use edit::{Change, Edit};
pub use finder::edits;
pub use mutable::Mutable;
pub use set::{MutantRun, Mutants};
pub use switch::Switched;
