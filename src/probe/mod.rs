//! Sources of feedback. A probe turns a trial into features, and the search keeps the trials that show new ones.

#[cfg(feature = "cli")]
mod events;
#[cfg(feature = "cli")]
mod mutants;
mod observer;
#[cfg(feature = "cli")]
mod traced;

#[cfg(feature = "cli")]
pub use mutants::{Baseline, Fate, MutantJudge, Usual};
pub use observer::{OwnObserver, Probe, ShouldStop};
#[cfg(feature = "cli")]
pub use traced::{Role, TracedProbe};
