//! The engine: lanes of cases, the hunt along them, and shrinking.

mod block;
mod by_count;
mod by_the_clock;
mod climb;
mod conclude;
pub mod cover;
mod evolve;
mod guide;
mod guided;
mod guided_block;
mod guided_parents;
mod hunt;
mod known;
mod lanes;
mod leads;
mod novelty;
mod pick;
mod pipeline;
mod progress;
#[cfg(all(test, feature = "cli"))]
mod quality;
mod reach;
mod replay;
mod report;
mod runner;
mod scan;
mod shape_blocks;
mod shrink;
mod space;
mod statistics;
mod steps;
mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;
#[cfg(feature = "cli")]
pub mod traced_builds;

pub use conclude::Finding;
pub use hunt::Hunt;
pub use lanes::{Lane, Scope};
pub use pick::Pick;
pub use progress::Progress;
pub use replay::Replaying;
pub use report::{Counterexample, Origin, Report};
pub use scan::Shard;
pub use space::Space;
pub use stream::Stream;
