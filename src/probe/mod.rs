//! Sources of feedback. A probe turns a trial into features, and the search keeps the trials that show new ones.

#[cfg(feature = "cli")]
mod events;
#[cfg(feature = "cli")]
pub mod mutants;
mod observer;
#[cfg(feature = "cli")]
pub mod traced;

pub use observer::{OwnObserver, Probe, ShouldStop};
