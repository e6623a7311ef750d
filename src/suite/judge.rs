//! Runs a program on tests as a judge would: a fresh process each, under the problem's limits.

use std::time::Duration;

use super::test::Test;
use crate::jury::Disputes;
use crate::model::{Error, Grades, Group, Verdict};
use crate::program::{BuildError, Mode, Program};
use crate::subject::Mismatch;
use crate::subject::external::Judge;

/// One program's result on one test.
pub struct TestResult {
    pub test: String,
    pub failure: Option<Mismatch>,
    pub cpu: Duration,
    pub kilobytes: u64,
    /// Whether it was ended at a limit, so that it would have taken longer.
    pub was_stopped: bool,
}

impl TestResult {
    pub fn verdict(&self) -> Verdict {
        let failure = self.failure.as_ref();
        failure.map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

pub struct Judgement {
    pub subject: String,
    pub results: Vec<TestResult>,
    pub total: usize,
    /// The samples that it passed. One that it fails is among the results, and counts in the total.
    pub samples: usize,
    /// Why it lacks results, if it does: CE, or JE for a missing file or toolchain, or a test that was left out.
    pub obstacle: Option<Verdict>,
    pub notes: Vec<String>,
}

impl Judgement {
    /// The most CPU time that any test took.
    pub fn slowest(&self) -> Option<Duration> {
        self.results.iter().map(|result| result.cpu).max()
    }

    pub fn unjudged(subject: String, total: usize, cause: BuildError) -> Self {
        let obstacle = if matches!(cause, BuildError::Rejected(_)) {
            Verdict::CompileError
        } else {
            Verdict::JudgeError
        };
        Self {
            subject,
            results: Vec::new(),
            total,
            samples: 0,
            obstacle: Some(obstacle),
            notes: vec![Error::from(cause).to_string()],
        }
    }

    /// Counts tests that could not be used. It may fail any of them, so it cannot be accepted.
    pub fn leave_out(&mut self, tests: usize) {
        if tests > 0 {
            self.total += tests;
            self.obstacle.get_or_insert(Verdict::JudgeError);
        }
    }

    pub fn passed(&self) -> usize {
        self.results
            .iter()
            .filter(|result| result.failure.is_none())
            .count()
    }

    /// Empty if there are no groups, or it was not run.
    pub fn grades(&self, whole: Option<&Group>) -> Grades {
        // A test is left out only after another of its group was too slow.
        let verdict_of = |test: &str| {
            let result = self.results.iter().find(|own| own.test == test);
            result.map_or(Verdict::TimeLimit, TestResult::verdict)
        };
        let whole = whole.filter(|_| self.obstacle.is_none());
        whole.map(|own| own.grades(&verdict_of)).unwrap_or_default()
    }

    pub fn first_failure(&self) -> Option<(&TestResult, &Mismatch)> {
        self.results
            .iter()
            .find_map(|result| Some((result, result.failure.as_ref()?)))
    }

    pub fn verdict(&self) -> Verdict {
        let failure = self.first_failure().map(|(result, _)| result.verdict());
        failure.or(self.obstacle).unwrap_or(Verdict::Accepted)
    }
}

pub(super) fn run_test(judge: &Judge, test: &Test) -> Result<TestResult, Error> {
    run_test_within(judge, test, judge.program.caps.cpu)
}

pub(super) fn run_test_within(
    judge: &Judge,
    test: &Test,
    limit: Duration,
) -> Result<TestResult, Error> {
    let (run, failure) = judge.run(&*test.held.trial()?, Mode::Fresh, limit)?;
    Ok(TestResult {
        test: test.name.clone(),
        failure,
        cpu: run.cpu,
        kilobytes: run.kilobytes,
        was_stopped: run.end.is_by_limit(),
    })
}

/// `done` hears of each result as it comes.
pub fn judge(
    program: &Program,
    samples: &[Test],
    tests: &[Test],
    disputes: Disputes,
    done: &mut dyn FnMut(&TestResult) -> Result<(), Error>,
) -> Result<Judgement, Error> {
    let (judge, mut results) = (Judge::new(program, disputes), Vec::new());
    for sample in samples {
        let result = run_test(&judge, sample)?;
        if result.failure.is_some() {
            done(&result)?;
            results.push(result);
        }
    }
    let samples = samples.len() - results.len();
    for test in tests {
        let result = run_test(&judge, test)?;
        done(&result)?;
        results.push(result);
    }
    Ok(Judgement {
        subject: program.name.clone(),
        total: results.len(),
        results,
        samples,
        obstacle: None,
        notes: judge.notes(),
    })
}
