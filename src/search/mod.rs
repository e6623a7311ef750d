//! The engine: a stream of cases, the hunt along it, and shrinking.

#[cfg(feature = "cli")]
mod climb;
mod cover;
#[cfg(feature = "cli")]
mod guidance;
mod guide;
mod guided;
mod guided_block;
mod hunt;
mod parents;
mod pool;
#[cfg(all(test, feature = "cli"))]
mod quality;
mod replay;
mod report;
mod runner;
mod scan;
mod schedule;
mod shrink;
mod slot;
#[cfg(feature = "cli")]
mod slow;
mod space;
mod statistics;
mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;

pub use hunt::Hunt;
pub use report::{Counterexample, Report};
pub use space::Space;
#[cfg(feature = "cli")]
pub use statistics::SlowestRun;
#[cfg(feature = "cli")]
pub use {
    guidance::Guidance,
    hunt::{Finding, Progress},
    pool::Pick,
    replay::{Until, replay},
    report::Origin,
    scan::Shard,
    stream::Stream,
};
