//! Survives a function that hangs or crashes. `guard.rs` is the place to start reading.

mod child;
mod guard;
mod limits;
mod messages;
mod rerun;
mod serve;
mod signals;

pub use child::Isolated;
pub use guard::Guarded;
pub use rerun::suspect;
pub use serve::{serve, served_turn};
