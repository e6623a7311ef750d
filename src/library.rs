//! The library's ways into the engine.

use crate::adapter;
use crate::model::input::parse_typed;
use crate::model::{Error, Illegal, Problem as Definition, Solver};
use crate::search::{Hunt, Report, Space};
use crate::subject::SolverSubject;

/// Reads one case as the command line does: any white space, and a caption above or below it.
pub fn read<P: Definition>(problem: &P, input: &str) -> Result<P::Case, Illegal> {
    parse_typed(problem, input).map(|parsed| parsed.case)
}

impl Hunt {
    /// Searches for a case on which `solver` panics or differs from the reference, and shrinks it.
    ///
    /// Every case must survive [`write`](Definition::write) and [`read`](Definition::read); a generated one that does not is an error.
    pub fn run<P: Definition>(
        &self,
        problem: &P,
        solver: &Solver<P::Case>,
    ) -> Result<Report, Error> {
        #[expect(unsafe_code, reason = "the definition may borrow")]
        // SAFETY: Both end with this call, and a report holds no case.
        let (problem, solver) =
            unsafe { (adapter::borrowed(problem), adapter::solver::<P>(solver)) };
        let space = Space::reading_back(&problem)?;
        let finding = self.hunt(&space, &SolverSubject(&solver), Vec::new())?;
        Ok(finding.report)
    }
}
