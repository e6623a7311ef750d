//! Says why a subject fails.

mod catalogue;
mod locate;
#[cfg(test)]
mod tests;

pub use catalogue::{Diagnosis, diagnose};
pub use locate::{Fix, Location, Locator, Suspect, Values};
