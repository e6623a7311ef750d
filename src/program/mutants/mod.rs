//! Mutants: a program with one small edit. `edits.rs` lists them, and `switch.rs` puts them all into one build.

mod edit;
mod edits;
mod names;
mod numbers;
mod set;
mod site;
mod switch;
#[cfg(test)]
mod tests;
mod words;

pub use edit::{Change, Edit};
pub use edits::edits;
pub use set::{Mutable, MutantRun, Mutants};
pub use switch::Switched;
