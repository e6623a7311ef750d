//! What an audit found.

use crate::contest::Contest;
use crate::model::{Trial, Verdict};
use crate::probe::MutantJudge;
use crate::program::mutants::Edit;

/// A wrong program that passes every test.
pub struct Gap<'a, P: Contest> {
    pub(super) mutant: usize,
    pub edit: Edit,
    /// The smallest input that was found to break it.
    pub trial: Trial<'a, P>,
    /// The input that broke it first, which may close more gaps than the smallest does.
    pub(super) first: Trial<'a, P>,
    pub verdict: Verdict,
    pub actual: String,
}

/// What came of one program's mutants. Each of them is in one of the four counts.
pub struct Audited<'a, P: Contest> {
    pub name: String,
    pub caught: usize,
    pub gaps: Vec<Gap<'a, P>>,
    pub possibly_equivalent: usize,
    /// The time ended before they had run on every test, or on any generated case.
    pub undecided: usize,
    pub notes: Vec<String>,
    pub(super) judge: MutantJudge,
}

impl<P: Contest> Audited<'_, P> {
    pub fn source(&self) -> &str {
        self.judge.mutants.original.text()
    }

    pub fn mutants(&self) -> usize {
        self.caught + self.gaps.len() + self.possibly_equivalent + self.undecided
    }
}
