//! What an audit found.

use crate::model::Verdict;
use crate::probe::mutants::MutantJudge;
use crate::problem::Trial;
use crate::program::mutants::Edit;

/// A wrong program that passes every test.
pub struct Gap<'a> {
    pub(super) mutant: usize,
    pub edit: Edit,
    /// The smallest input that was found to break it.
    pub trial: Trial<'a>,
    /// The input that broke it first, which may close more gaps than the smallest does.
    pub(super) first: Trial<'a>,
    pub verdict: Verdict,
    pub actual: String,
}

/// What came of one program's mutants. Each of them is in one of the four counts.
pub struct Audited<'a> {
    pub name: String,
    pub caught: usize,
    pub gaps: Vec<Gap<'a>>,
    pub possibly_equivalent: usize,
    /// The time ended before they had run on every test, or on any generated case.
    pub undecided: usize,
    pub notes: Vec<String>,
    pub(super) judge: MutantJudge,
}

impl Audited<'_> {
    pub fn source(&self) -> &str {
        self.judge.mutants.original.text()
    }

    pub fn mutants(&self) -> usize {
        self.caught + self.gaps.len() + self.possibly_equivalent + self.undecided
    }
}
