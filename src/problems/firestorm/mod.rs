//! Firestorm: blocks of a board of ice turn, and exposed ice melts.

mod case;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod draw;
mod edits;
mod features;
mod grid;
mod in_place;
#[cfg(test)]
mod laws;
#[cfg(feature = "cli")]
mod mistakes;
mod mutate;
mod patterns;
#[cfg(feature = "cli")]
mod plain;
mod problem;
mod reference;
mod shapes;
#[cfg(feature = "cli")]
mod slips;
mod tuned;

pub use case::Case;
#[cfg(feature = "cli")]
pub use contest::FIRESTORM;
pub use problem::Firestorm;
