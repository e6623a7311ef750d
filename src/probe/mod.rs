//! Sources of feedback. A probe turns a trial into features, and the search keeps the trials that show new ones.

#[cfg(feature = "cli")]
mod events;
mod observer;
#[cfg(feature = "cli")]
mod traced;

pub use observer::{OwnObserver, Probe, ShouldStop};
#[cfg(feature = "cli")]
pub use traced::{Role, TracedProbe};
