//! Blizzard: marbles on a spiral are struck, explode in waves and regroup.

mod cascade;
mod case;
mod closed_form;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod draw;
mod edits;
mod features;
#[cfg(test)]
mod laws;
mod line;
#[cfg(feature = "cli")]
mod mistakes;
mod mutate;
#[cfg(feature = "cli")]
mod plain;
mod problem;
mod reference;
mod run_length;
mod shapes;
mod spiral;
mod tuned;

pub use case::Case;
#[cfg(feature = "cli")]
pub use contest::BLIZZARD;
pub use problem::Blizzard;
