//! A test, and a suite of them.

use std::fmt;
use std::path::PathBuf;

use super::spool::Held;
use crate::contest::Contest;
use crate::model::{Error, Problem, Scale, Trial, interrupt};
use crate::subject::{MistakeSubject, Outcome, Purpose, SolverSubject, Subject};

/// How many tests each catalogued mistake should fail.
pub const KILLS_WANTED: usize = 3;

/// Why a test is in its suite.
#[derive(Clone)]
pub enum Reason {
    SlowestOfAll,
    SlowestWide,
    Smallest,
    Extreme {
        gauge: &'static str,
        value: u64,
    },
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
            Self::SlowestWide => f.write_str("limits: the slowest on the largest board"),
            Self::Smallest => f.write_str("limits: the smallest input"),
            Self::Extreme { gauge, value } => write!(f, "extreme: {gauge}, {value}"),
            Self::Coverage { scale, shape } => write!(f, "coverage: {} {shape}", scale.name()),
            Self::Mistake(name) => write!(f, "mistake: {name}"),
            Self::Against(file) => write!(f, "against: {file}"),
            Self::Given(_) => f.write_str("given"),
        }
    }
}

pub struct Test<'a, P: Problem> {
    pub name: String,
    pub held: Held<'a, P>,
    pub reason: Reason,
    /// The catalogued mistakes that fail it.
    pub catches: Vec<&'static str>,
    /// Whether it may make way for a test that a mistake needs.
    pub(super) is_spare: bool,
}

impl<'a, P: Contest> Test<'a, P> {
    pub fn given(name: String, trial: Trial<'a, P>, file: Option<PathBuf>) -> Result<Self, Error> {
        Ok(Self {
            name,
            held: Held::answered(trial)?,
            reason: Reason::Given(file),
            catches: Vec::new(),
            is_spare: false,
        })
    }

    /// Fails if the reference does, or if one of the problem's own solvers disagrees with it.
    pub(super) fn checked(trial: Trial<'a, P>, reason: Reason) -> Result<Self, Error> {
        interrupt::check()?;
        for solver in trial.problem.solvers() {
            if let Outcome::Failed(mismatch) =
                SolverSubject(&solver).test(&trial, Purpose::Replay)?
            {
                let (name, detail, input) = (&solver.name, mismatch.detail, trial.input());
                return Err(Error::new(format!(
                    "the solver {name} disagrees with the reference ({detail}) on:\n{input}"
                )));
            }
        }
        trial.required_answer()?;
        let mut catches = Vec::new();
        for mistake in &trial.problem.mistakes() {
            if (MistakeSubject {
                mistake,
                strict: false,
            })
            .mismatch(&trial)?
            .is_some()
            {
                catches.push(mistake.name);
            }
        }
        let is_spare = matches!(reason, Reason::Coverage { .. });
        Ok(Self {
            name: String::new(),
            held: Held::answered(trial)?,
            reason,
            catches,
            is_spare,
        })
    }
}

pub struct Suite<'a, P: Problem> {
    pub seed: u64,
    pub tests: Vec<Test<'a, P>>,
    pub mistakes: Vec<&'static str>,
    /// How many of them failed some test before any was chosen for them.
    pub caught_blind: usize,
    pub notes: Vec<String>,
    /// How many tests there is room for.
    pub(super) count: usize,
}

impl<'a, P: Contest> Suite<'a, P> {
    /// How many tests a mistake fails.
    pub fn kills(&self, mistake: &str) -> usize {
        self.tests
            .iter()
            .filter(|test| test.catches.contains(&mistake))
            .count()
    }

    pub(super) fn holds(&self, held: &Held<P>) -> bool {
        self.tests
            .iter()
            .any(|test| test.held.digest == held.digest)
    }

    /// Drops the last spare test that no mistake depends on, if the suite is full. Says whether there is room.
    pub(super) fn make_room(&mut self) -> bool {
        if self.tests.len() < self.count {
            return true;
        }
        let can_go = |test: &Test<P>| {
            test.is_spare
                && test
                    .catches
                    .iter()
                    .all(|name| self.kills(name) > KILLS_WANTED)
        };
        let Some(index) = self.tests.iter().rposition(can_go) else {
            return false;
        };
        self.tests.remove(index);
        true
    }

    /// Adds a test that must be there, beyond the count if nothing can make way for it.
    pub(super) fn insist_on(&mut self, test: Test<'a, P>) {
        if !self.holds(&test.held) {
            self.make_room();
            self.tests.push(test);
        }
    }

    pub(super) fn put_in_order(&mut self) {
        self.tests.sort_by_cached_key(|test| test.held.sort_key());
        for (index, test) in self.tests.iter_mut().enumerate() {
            test.name = (index + 1).to_string();
        }
    }
}
