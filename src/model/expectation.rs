//! What a package expects of one of its submissions.

use std::collections::BTreeSet;

use super::verdict::Verdict;

/// How the runs that a rule covers bear on the time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// The limit must leave a margin above the slowest of them.
    Lower,
    /// The slowest of them must leave a margin above the limit.
    Upper,
}

/// Each test that it covers must have a verdict among the permitted, and some such test one among the required.
#[derive(Clone)]
pub struct Rule {
    /// The package's pattern, and the names of the tests that match it. `None` covers all.
    pub scope: Option<(String, BTreeSet<String>)>,
    pub permitted: Vec<Verdict>,
    pub required: Vec<Verdict>,
    pub bound: Option<Bound>,
    /// The least and the most, for the group that the pattern names.
    pub score: Option<(f64, f64)>,
}

impl Rule {
    pub fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self {
            scope: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            bound: None,
            score: None,
        }
    }

    pub fn covers(&self, test: &str) -> bool {
        self.scope
            .as_ref()
            .is_none_or(|(_, tests)| tests.contains(test))
    }
}

#[derive(Clone)]
pub struct Expectation {
    /// The package's word for it.
    pub name: String,
    pub rules: Vec<Rule>,
    /// Whether the rules are about the verdict that the graders give the whole run, as in a legacy package with scores.
    pub is_graded: bool,
    /// Whether its first failure may be taken for its verdict, as in a legacy package without scores.
    pub may_stop_early: bool,
    /// Whether it must get less than the full score.
    pub is_partial: bool,
}

impl Expectation {
    pub const ANY: [Verdict; 6] = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::RuntimeError,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];

    pub fn new(name: &str, permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self {
            name: name.to_owned(),
            rules: vec![Rule::new(permitted, required)],
            is_graded: false,
            may_stop_early: false,
            is_partial: false,
        }
    }

    /// Whether it must pass every test.
    pub fn is_accepted(&self) -> bool {
        let passes_all =
            |rule: &Rule| rule.scope.is_none() && rule.permitted == [Verdict::Accepted];
        !self.is_graded && self.rules.iter().any(passes_all)
    }

    pub fn is_bounded_by(&self, bound: Bound, test: &str) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.bound == Some(bound) && rule.covers(test))
    }
}
