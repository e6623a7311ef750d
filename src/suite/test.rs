//! A test, and a suite of them.

use std::fmt;
use std::path::PathBuf;

use super::spool::Held;
use crate::model::{Error, Group, Scale, interrupt};
use crate::problem::Trial;
use crate::subject::{Outcome, Purpose, SolverSubject, Subject, fails_for_a_judge};

/// How many tests each catalogued mistake should fail.
pub const KILLS_WANTED: usize = 3;

/// Why a test is in its suite.
#[derive(Clone)]
pub enum Reason {
    SlowestOfAll,
    SlowestWide,
    Smallest,
    AtAStep,
    Extreme {
        gauge: &'static str,
        value: u64,
    },
    /// It is of this shape.
    FullSize(&'static str),
    Coverage {
        scale: Scale,
        shape: &'static str,
    },
    Mistake(&'static str),
    /// The wrong program in this file fails it.
    Against(String),
    /// It is a sample, or is from this file in the user's own folder.
    Given(Option<PathBuf>),
}

/// As a manifest has it.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SlowestOfAll => f.write_str("limits: the slowest of the largest inputs"),
            Self::SlowestWide => f.write_str("limits: the slowest of the widest inputs"),
            Self::Smallest => f.write_str("limits: the smallest input"),
            Self::AtAStep => f.write_str("limits: next to an input with another answer"),
            Self::Extreme { gauge, value } => write!(f, "extreme: {gauge}, {value}"),
            Self::FullSize(shape) => write!(f, "coverage: largest {shape}"),
            Self::Coverage { scale, shape } => write!(f, "coverage: {} {shape}", scale.name()),
            Self::Mistake(name) => write!(f, "mistake: {name}"),
            Self::Against(file) => write!(f, "against: {file}"),
            Self::Given(_) => f.write_str("given"),
        }
    }
}

pub struct Test<'a> {
    pub name: String,
    pub held: Held<'a>,
    pub reason: Reason,
    /// The catalogued mistakes that fail it.
    pub catches: Vec<&'static str>,
}

impl<'a> Test<'a> {
    pub fn given(name: String, trial: Trial<'a>, file: Option<PathBuf>) -> Result<Self, Error> {
        Ok(Self {
            name,
            held: Held::answered(trial)?,
            reason: Reason::Given(file),
            catches: Vec::new(),
        })
    }

    /// Fails if the reference does, or if one of the problem's own solvers disagrees with it.
    pub(super) fn checked(trial: Trial<'a>, reason: Reason) -> Result<Self, Error> {
        interrupt::check()?;
        for solver in &trial.problem.catalogue.solvers {
            if let Outcome::Failed(mismatch) =
                SolverSubject(solver).test(&trial, Purpose::Replay)?
            {
                let (name, detail, input) = (&solver.name, mismatch.detail, trial.input());
                return Err(Error::new(format!(
                    "the solver {name} disagrees with the reference ({detail}) on:\n{input}"
                )));
            }
        }
        trial.required_answer()?;
        let mut catches = Vec::new();
        for mistake in &trial.problem.catalogue.mistakes {
            if fails_for_a_judge(mistake, &trial)? {
                catches.push(mistake.name);
            }
        }
        Ok(Self {
            name: String::new(),
            held: Held::answered(trial)?,
            reason,
            catches,
        })
    }
}

#[derive(Default)]
pub struct Suite<'a> {
    pub seed: u64,
    pub tests: Vec<Test<'a>>,
    /// `None` unless the problem has groups.
    pub groups: Option<Group>,
    pub mistakes: Vec<&'static str>,
    /// How many of them fail the suite that would have been chosen with no sight of them.
    pub caught_blind: usize,
    pub notes: Vec<String>,
}

impl<'a> Suite<'a> {
    /// The title of the group that a test is in.
    pub fn group_of(&self, test: &str) -> Option<&str> {
        Some(self.groups.as_ref()?.holding(test)?.title())
    }

    /// How many tests a mistake fails.
    pub fn kills(&self, mistake: &str) -> usize {
        self.tests
            .iter()
            .filter(|test| test.catches.contains(&mistake))
            .count()
    }
}
