//! Runs a package's own submissions on its tests, to see whether each gets the verdict that is expected of it.

use std::time::Duration;

use super::judge::{Judgement, TestResult, run_test};
use super::test::Test;
use crate::jury::Disputes;
use crate::model::{Error, Submission, Submissions, Verdict, interrupt};
use crate::problem::Problem;
use crate::program::{BuildError, Options, packaged, tools_for};
use crate::subject::external::Judge;

/// What the accepted submissions get while the limit is still to be derived from them.
const GENEROUS: Duration = Duration::from_secs(30);

pub struct Checked<'s> {
    pub submission: &'s Submission,
    /// Or why it was not run.
    pub judgement: Result<Judgement, String>,
}

impl Checked<'_> {
    /// `None` if it was not run.
    pub fn is_as_expected(&self) -> Option<bool> {
        let verdicts: Vec<Verdict> = self
            .judgement
            .as_ref()
            .ok()?
            .results
            .iter()
            .map(TestResult::verdict)
            .collect();
        Some(self.submission.expected.is_met(&verdicts))
    }

    /// The first result that it must not have, if there is one.
    pub fn offending(&self) -> Option<&TestResult> {
        let mut results = self.judgement.as_ref().ok()?.results.iter();
        results.find(|result| {
            !self
                .submission
                .expected
                .permitted
                .contains(&result.verdict())
        })
    }
}

/// Tells `done` of each submission, the accepted ones first. Returns the time limit.
///
/// A package's limit is the same for every language, so it gets no allowance.
pub fn check_submissions<'s>(
    problem: &Problem,
    submissions: &'s Submissions,
    tests: &[Test],
    options: &Options,
    done: &mut dyn FnMut(Checked<'s>) -> Result<(), Error>,
) -> Result<Duration, Error> {
    let (accepted, others): (Vec<_>, Vec<_>) = submissions
        .list
        .iter()
        .partition(|own| own.expected.is_accepted());
    let multiplier = submissions
        .time_multiplier
        .filter(|_| options.time_limit.is_none());
    let stated = options.time_limit.unwrap_or(options.limits.time);
    let mut slowest = None;
    for submission in accepted {
        let checked = check(
            problem,
            submission,
            tests,
            options,
            multiplier.map_or(stated, |_| GENEROUS),
        )?;
        if let (Ok(judgement), Some(true)) = (&checked.judgement, checked.is_as_expected()) {
            slowest = judgement.slowest().max(slowest);
        }
        done(checked)?;
    }
    let derived = |(multiplier, slowest): (f64, Duration)| {
        Duration::from_secs_f64((multiplier * slowest.as_secs_f64()).ceil().max(1.0))
    };
    let limit = multiplier.zip(slowest).map_or(stated, derived);
    for submission in others {
        done(check(problem, submission, tests, options, limit)?)?;
    }
    Ok(limit)
}

fn check<'s>(
    problem: &Problem,
    submission: &'s Submission,
    tests: &[Test],
    options: &Options,
    limit: Duration,
) -> Result<Checked<'s>, Error> {
    let checked = |judgement| {
        Ok(Checked {
            submission,
            judgement,
        })
    };
    if let Some(obstacle) = &submission.obstacle {
        return checked(Err(obstacle.clone()));
    }
    let built = packaged::build(
        &submission.program,
        &Options {
            time_limit: Some(limit),
            tools: options
                .tools
                .clone()
                .or(tools_for(&problem.build.tools, &submission.program.path)),
            ..options.clone()
        },
    );
    interrupt::check()?;
    let name = submission.program.name.clone();
    let program = match built {
        Ok(program) => program,
        Err(BuildError::Other(error)) => return checked(Err(error.to_string())),
        Err(rejected) => return checked(Ok(Judgement::unjudged(name, tests.len(), rejected))),
    };
    let (judge, mut results) = (Judge::new(&program, Disputes::Pass), Vec::new());
    for test in tests {
        let result = run_test(&judge, test);
        interrupt::check()?;
        // A module that one submission lacks here says nothing about the others.
        let result = match result {
            Ok(TestResult {
                failure: Some(failure),
                ..
            }) if failure.verdict == Verdict::JudgeError => return checked(Err(failure.detail)),
            Ok(result) => result,
            Err(error) => return checked(Err(error.to_string())),
        };
        // Each further test could take the whole limit again.
        let is_last = result.verdict() == Verdict::TimeLimit;
        results.push(result);
        if is_last {
            break;
        }
    }
    checked(Ok(Judgement {
        subject: name,
        results,
        total: tests.len(),
        samples: 0,
        obstacle: None,
        notes: Vec::new(),
    }))
}
