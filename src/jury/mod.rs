//! A reference, validators and a comparison. Only the [`Jury`] turns a run into a verdict.

mod decide;
mod decision;
mod layout;
mod parts;
#[cfg(feature = "cli")]
pub mod programs;

pub use decide::Jury;
pub use decision::{Cause, Decision, Dispute, Disputes};
pub use layout::Layout;
pub use parts::{Comparison, JuryFailure, Reference, Validator};
