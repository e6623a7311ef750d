//! An optimized function in this process.

use std::fmt;
use std::sync::Arc;

use super::trace::Trace;

pub type Play<C> = Arc<dyn Fn(&C, &mut Trace) -> String + Send + Sync>;

/// An optimized function to check against the reference.
pub struct Solver<C> {
    pub(crate) name: String,
    pub(crate) about: &'static str,
    /// `None` if only its answer is compared.
    pub(crate) stages: Option<Stages<C>>,
    /// One for each instruction set that this CPU runs, fastest first. Never empty.
    pub(crate) paths: Vec<(&'static str, Play<C>)>,
}

impl<C> fmt::Debug for Solver<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// The stages that a solver must report exactly as the reference does.
pub struct Stages<C> {
    pub names: &'static [&'static str],
    pub reference: Play<C>,
}

impl<C> Solver<C> {
    /// A solver that is judged by its answer, written as a judge expects it.
    pub fn new(name: &str, answer: impl Fn(&C) -> String + Send + Sync + 'static) -> Self {
        let play: Play<C> = Arc::new(move |case, _| answer(case));
        Self {
            name: name.to_owned(),
            about: "",
            stages: None,
            paths: vec![("portable", play)],
        }
    }

    pub(crate) fn traced(
        name: &str,
        about: &'static str,
        stages: Stages<C>,
        play: impl Fn(&C, &mut Trace) -> String + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            about,
            stages: Some(stages),
            paths: vec![("portable", Arc::new(play))],
        }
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

    /// How a built-in solver works, in a line.
    pub fn about(&self) -> &str {
        self.about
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
