//! The engine: a stream of cases, the hunt along it, and shrinking.

#[cfg(feature = "cli")]
mod climb;
mod cover;
mod guide;
mod guided_block;
mod guided_pool;
mod guided_search;
mod hunt;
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
#[cfg(feature = "cli")]
mod traced_builds;

pub use hunt::Hunt;
pub use report::{Counterexample, Report};
pub use space::Space;
#[cfg(feature = "cli")]
pub use statistics::SlowestRun;
#[cfg(feature = "cli")]
pub use {
    hunt::{Finding, Progress},
    pool::Pick,
    replay::{Until, replay},
    report::Origin,
    scan::Shard,
    stream::Stream,
    traced_builds::Guidance,
};
