//! The problem itself.

use std::sync::Arc;

use super::catalogue::Catalogue;
use crate::jury::Jury;
use crate::model::{BuildRules, Cap, Case, Disagreement, Legality, Limits, Source, Submissions};

pub struct Problem {
    /// Also its folder in a corpus.
    pub name: String,
    pub source: Arc<dyn Source>,
    pub jury: Jury,
    pub limits: Limits,
    /// The samples, and then as many of a package's tests as a search can use.
    pub tests: Vec<KnownTest>,
    /// `None` unless it is a judge package.
    pub submissions: Option<Submissions>,
    pub build: BuildRules,
    pub catalogue: Catalogue,
    pub about: About,
    /// The groups of its `problem.toml`.
    pub subtasks: Vec<Subtask>,
    /// The same problem with no guess that goes beyond its samples, if it has such a guess.
    pub cautious: Option<Box<Problem>>,
}

pub struct Subtask {
    pub name: String,
    pub points: u16,
    /// The same problem, in which only the group's inputs are legal.
    pub problem: Problem,
}

pub struct KnownTest {
    pub name: String,
    pub case: Case,
    pub is_sample: bool,
}

/// What the user is told of a problem.
#[derive(Clone, Default)]
pub struct About {
    /// For `info`.
    pub rules: String,
    /// Whether anything can say that an input is illegal.
    pub knows_its_rules: bool,
    /// The description, if it is made from samples, a statement or a validator.
    pub guess: Option<String>,
    /// A hash of what its cases are made from, and one of where it is kept. Both are empty unless it is a user's files.
    pub source_hash: String,
    pub place_hash: String,
    /// Whether it is narrowed to one group, so that a stored case may be legal and yet outside it.
    pub is_one_group: bool,
    /// How many of its own tests cannot be read or made.
    pub missing_tests: usize,
    /// A sentence on each test that breaks its package's format.
    pub malformed_tests: Vec<String>,
    /// Whether it has neither a description nor any validator, not even one that cannot be run.
    pub has_no_validator: bool,
    /// Where its validators do not enforce what its statement says.
    pub disagreements: Vec<Disagreement>,
    /// Says so if its package allows another error than its statement does.
    pub other_tolerance: Option<String>,
    /// The tolerance, if it is taken from the samples.
    pub guessed_tolerance: Option<f64>,
    /// Why no case can be known to be at the limits, if none can.
    pub unknown_limits: Option<String>,
    /// The statement's constraints that its cases may break.
    pub unread: Vec<String>,
    /// What is said before a search starts.
    pub preamble: Vec<String>,
    /// What is said of the problem's files at the end.
    pub notes: Vec<String>,
}

impl Problem {
    pub fn is_package(&self) -> bool {
        self.submissions.is_some()
    }

    pub fn has_reference(&self) -> bool {
        self.jury.reference.is_some()
    }

    /// Why even the largest generated cases so far stay below the limits, if they do.
    pub fn short_of_limits(&self) -> Option<String> {
        self.short_of_limits_at(Cap::Usual)
    }

    pub fn short_of_limits_at(&self, cap: Cap) -> Option<String> {
        let unknown = self.about.unknown_limits.clone();
        unknown.or_else(|| self.source.short_of_limits(cap))
    }

    /// What nobody has checked of a case: the constraints that were not read, and what it assumes beyond the samples.
    pub fn unchecked(&self, case: Option<&Case>) -> Vec<String> {
        match (self.source.legality(), case) {
            (Legality::Validated, _) => Vec::new(),
            (_, Some(case)) => [self.about.unread.clone(), self.source.assumptions(case)].concat(),
            (_, None) => self.about.unread.clone(),
        }
    }

    /// What the user should know about its files, and about its jury's work so far.
    pub fn notes(&self) -> Vec<String> {
        [self.about.notes.clone(), self.jury.notes()].concat()
    }
}
