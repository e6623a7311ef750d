//! What one run of a reference, a subject or a probe costs.

/// The search spends cheap runs to save dear ones, so it compares these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// A function in this process. Choosing among its cases would cost more than running them all.
    Free,
    /// A function that stands in for a program, and gets only the cases that a program would get.
    Simulated,
    /// A compiled program that takes its cases in batches.
    Batched,
    /// Another process. Its runs are also limited by the clock.
    Process,
}
