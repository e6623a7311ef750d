//! The engine: a stream of cases, the hunt along it, shrinking and diagnosis.

mod afresh;
mod diagnosis;
mod hunt;
mod novelty;
#[cfg(test)]
mod quality;
mod report;
mod scan;
mod shrink;
mod stream;
#[cfg(test)]
mod tests;

pub use diagnosis::Diagnosis;
pub use hunt::{Finding, Hunt, Progress};
pub use novelty::{Pick, cover};
pub use report::{Counterexample, Report};
pub use scan::Shard;
pub use stream::Stream;
