//! What a hunt came to, as data.

use std::fmt;
use std::path::PathBuf;

use super::lanes::Scope;
use super::statistics::Statistics;
use crate::model::Verdict;
use crate::model::message::escape;
use crate::model::{Cap, Scale, interrupt};
use crate::problem::Problem;

/// The result of one hunt. Displays as a short text, fit for a failing test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The problem's name.
    pub problem: String,
    /// The subject's name.
    pub subject: String,
    /// Repeats the hunt.
    pub seed: u64,
    /// Fresh cases given to the subject, up to and including the first failure.
    pub cases: u64,
    /// Stored cases given to it before those.
    pub replayed: u64,
    /// The shrunk failure, if there was one.
    pub counterexample: Option<Counterexample>,
    /// Anything else worth knowing, such as damaged corpus entries.
    pub notes: Vec<String>,
    pub(crate) statistics: Statistics,
}

/// The smallest input found that breaks the subject.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// As a judge would give it.
    pub input: String,
    /// The reference's answer.
    pub expected: String,
    /// The subject's.
    pub actual: String,
    /// How the subject failed.
    pub verdict: Verdict,
    /// The first step that differs, or the panic.
    pub detail: String,
    /// Whether shrinking ran out of ideas before it ran out of budget.
    pub converged: bool,
    /// Where it is in the corpus.
    pub saved: Option<PathBuf>,
    pub(crate) origin: Origin,
}

/// Where the case that failed first came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The stream of this seed.
    Generated(u64),
    /// The corpus entry of this name.
    Stored(String),
    /// The statement's sample of this name.
    Sample(String),
    /// The user gave it.
    Given,
}

/// As a corpus record has it.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Generated(seed) => write!(f, "hunt with seed {seed}"),
            Self::Sample(name) => write!(f, "shrunk from {name}"),
            Self::Stored(_) => f.write_str("shrunk from a stored case"),

            Self::Given => f.write_str("shrunk from a given input"),
        }
    }
}

impl Report {
    /// Why a hunt that found nothing tried no case at the problem's limits, if it did not.
    pub(crate) fn short_of_limits(&self, problem: &Problem, scope: Scope) -> Option<String> {
        let statistics = &self.statistics;
        if self.counterexample.is_some() {
            return None;
        }
        let has_run_largest = statistics.coverage.by_scale[Scale::Largest as usize] > 0;
        let cap = if scope == Scope::Slow {
            Cap::Lifted
        } else {
            Cap::Usual
        };
        let why = match problem.short_of_limits_at(cap) {
            _ if scope == Scope::Small => "--small leaves the large cases out",
            Some(why) => return Some(why),
            None if statistics.compared_largest || (scope == Scope::Slow && has_run_largest) => {
                return None;
            }
            None if interrupt::is_raised() => "it was interrupted first",
            None if statistics.outran_the_reference && has_run_largest => {
                "the reference is too slow there, so only crashes and time were checked"
            }
            None if statistics.skipped > 0 => "it is too slow for the largest cases",
            None if statistics.rejected > 0 => "the validator rejected the largest cases",
            None => "the budget ended first",
        };
        Some(why.to_owned())
    }

    /// Counts the cases of a search before this one, which found nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn add_earlier(&mut self, earlier: Self) {
        self.cases += earlier.cases;
        self.statistics.seconds += earlier.statistics.seconds;
        self.statistics.skipped += earlier.statistics.skipped;
        self.statistics.coverage.merge(earlier.statistics.coverage);
    }

    /// What the search and each shrink pass did, as a few lines of text.
    pub fn statistics(&self) -> String {
        escape(&self.statistics.to_string())
    }
    /// For tests.
    ///
    /// # Panics
    /// With the counterexample, if there is one.
    #[track_caller]
    pub fn assert_agreed(&self) {
        assert!(self.counterexample.is_none(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            problem,
            subject,
            seed,
            cases,
            ..
        } = self;
        let mut text = match &self.counterexample {
            None => format!("{problem}: {subject} agreed on {cases} cases (seed {seed})\n"),
            Some(Counterexample {
                input,
                expected,
                actual,
                verdict,
                detail,
                saved,
                origin,
                ..
            }) => {
                let saved = saved
                    .as_ref()
                    .map(|path| format!("saved as {}\n", path.display()))
                    .unwrap_or_default();
                let stored = if let Origin::Stored(entry) = origin {
                    format!("replayed from {entry}\n")
                } else {
                    String::new()
                };
                let (expected, actual) = (expected.trim_end(), actual.trim_end());
                format!(
                    "{problem}: {subject} fails with {verdict} (seed {seed}) {detail}\n\
                     input:\n{input}expected: {expected}\nactual: {actual}\n{stored}{saved}"
                )
            }
        };
        for note in &self.notes {
            text += &format!("note: {note}\n");
        }
        f.write_str(&escape(&text))
    }
}
