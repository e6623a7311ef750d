//! The engine: a stream of cases, the hunt along it, and shrinking.

mod climb;
pub mod cover;
mod evolve;
mod guide;
mod guided;
mod guided_block;
mod guided_parents;
mod hunt;
mod novelty;
mod pick;
#[cfg(all(test, feature = "cli"))]
mod quality;
mod replay;
mod report;
mod runner;
mod scan;
mod schedule;
mod shrink;
mod slot;
mod slow;
mod space;
mod statistics;
mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;
#[cfg(feature = "cli")]
pub mod traced_builds;

pub use hunt::{Finding, Hunt, Progress};
pub use pick::Pick;
pub use replay::{Until, replay};
pub use report::{Counterexample, Origin, Report};
pub use scan::Shard;
pub use space::Space;
pub use statistics::SlowestRun;
pub use stream::Stream;
