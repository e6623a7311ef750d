//! In-process subjects: optimized solvers and catalogued mistakes.

use std::sync::Arc;

use super::{Trace, Verdict};

type Play<C, T> = Arc<dyn Fn(&C, &mut Trace) -> T + Send + Sync>;

/// An optimized function to check against the reference.
pub struct Solver<C> {
    pub(crate) name: String,
    pub(crate) about: &'static str,
    /// The stages that it must report exactly as the reference does.
    pub(crate) stages: &'static [&'static str],
    /// One for each instruction set that this CPU runs, fastest first. Never empty.
    pub(crate) paths: Vec<(&'static str, Play<C, String>)>,
}

impl<C> Solver<C> {
    /// A solver that is judged by its answer, written as a judge expects it.
    pub fn new(name: &str, answer: impl Fn(&C) -> String + Send + Sync + 'static) -> Self {
        Self::traced(name, "", &[], move |case, _| answer(case))
    }

    pub(crate) fn traced(
        name: &str,
        about: &'static str,
        stages: &'static [&'static str],
        play: impl Fn(&C, &mut Trace) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), about, stages, paths: vec![("portable", Arc::new(play))] }
    }

    pub(crate) fn with_faster_path(
        mut self,
        name: &'static str,
        play: impl Fn(&C, &mut Trace) -> String + Send + Sync + 'static,
    ) -> Self {
        self.paths.insert(0, (name, Arc::new(play)));
        self
    }

    /// The name that `--solver` takes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Solves `case` by the fastest path that this CPU runs.
    pub fn answer(&self, case: &C) -> String {
        (self.paths[0].1)(case, &mut Trace::off())
    }

    /// Solves `case` as a CPU with no optional instructions would. For the benchmark.
    #[doc(hidden)]
    pub fn answer_portably(&self, case: &C) -> String {
        (self.paths[self.paths.len() - 1].1)(case, &mut Trace::off())
    }
}

/// How a mistake stands in for a program that would not have finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub verdict: Verdict,
    pub cause: &'static str,
}

impl Crash {
    pub const fn error(cause: &'static str) -> Self {
        Self { verdict: Verdict::RuntimeError, cause }
    }

    pub const fn hang(cause: &'static str) -> Self {
        Self { verdict: Verdict::TimeLimit, cause }
    }
}

/// A wrong solver of the kind that people write.
pub struct Mistake<C> {
    pub name: &'static str,
    pub about: &'static str,
    pub hint: &'static str,
    pub play: Play<C, Result<String, Crash>>,
}

impl<C> Mistake<C> {
    pub fn answer(&self, case: &C) -> Result<String, Crash> {
        (self.play)(case, &mut Trace::off())
    }
}
