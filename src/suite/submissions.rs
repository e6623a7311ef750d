//! Runs a package's own submissions on its tests, to see whether each gets what is expected of it.
//!
//! A limit that is to be inferred comes from the runs that must end in time, so those go first. A package's limit is the
//! same for every language, so it gets no allowance.

use std::collections::BTreeMap;
use std::time::Duration;

use super::checked::{Checked, NotRun};
use super::judge::{Judgement, TestResult, run_test_within};
use super::test::Test;
use crate::jury::{Cause, Disputes};
use crate::model::{
    Bound, Error, ErrorKind, Group, Submission, Submissions, Timing, Verdict, interrupt,
};
use crate::problem::Problem;
use crate::program::{BuildError, Options, Program, packaged, tools_for};
use crate::subject::Mismatch;
use crate::subject::external::Judge;

/// What a run gets while the limit is still to be inferred from it.
const GENEROUS: Duration = Duration::from_secs(30);

/// Why a submission has no more runs to make.
enum Stop {
    NotRun(NotRun),
    Rejected(BuildError),
}

struct Running<'s> {
    submission: &'s Submission,
    program: Result<Program, Stop>,
    /// By the index of the test.
    results: BTreeMap<usize, TestResult>,
}

/// Tells `done` of each submission, the accepted ones first. Returns the time limit.
pub fn check_submissions<'s>(
    problem: &Problem,
    submissions: &'s Submissions,
    tests: &[Test],
    options: &Options,
    done: &mut dyn FnMut(Checked<'s>) -> Result<(), Error>,
) -> Result<Duration, Error> {
    let (mut list, groups) = (
        Vec::from_iter(&submissions.list),
        submissions.groups.as_ref(),
    );
    list.sort_by_key(|own| !own.expected.is_accepted());
    let mut limit = options.time_limit.unwrap_or(options.limits.time);
    let mut begun = Vec::new();
    if let Some(timing) = submissions
        .timing
        .filter(|own| own.is_inferred && options.time_limit.is_none())
    {
        for &submission in &list {
            let mut running = Running::start(problem, submission, options, GENEROUS)?;
            let must_end =
                |test: &Test| submission.expected.is_bounded_by(Bound::Lower, &test.name);
            running.run(tests, groups, GENEROUS, &|test| {
                must_end(test).then_some(GENEROUS)
            })?;
            // Its program is dropped, as each holds processes.
            begun.push(running.results);
        }
        limit = inferred(timing, begun.iter().flat_map(BTreeMap::values)).unwrap_or(limit);
    }
    let mut begun = begun.into_iter();
    for submission in list {
        let margin = submissions.timing.map_or(1.0, |own| own.margin_above);
        let expected = &submission.expected;
        // The legacy format's own tool lets a wrong submission run into the safety margin, and only warns of that.
        let may_be_late = submissions.timing.is_some_and(|own| !own.margins_are_rules)
            && !expected.is_accepted()
            && expected
                .rules
                .iter()
                .all(|rule| !rule.permitted.contains(&Verdict::TimeLimit));
        let longer = limit.mul_f64(margin);
        let own_limit = if may_be_late { longer } else { limit };
        let patience = |test: &Test| {
            Some(if expected.is_bounded_by(Bound::Upper, &test.name) {
                longer
            } else {
                own_limit
            })
        };
        let mut running = Running::start(problem, submission, options, limit)?;
        running.results = begun.next().unwrap_or_default();
        running.run(tests, groups, own_limit, &patience)?;
        done(Checked::new(
            submission,
            running.into_judgement(tests.len()),
            submissions,
            limit,
        ))?;
    }
    Ok(limit)
}

/// The limit that the package would have if it stated none.
pub fn proposed_limit(timing: Timing, all: &[Checked]) -> Option<Duration> {
    let results = all.iter().flat_map(|checked| {
        let results = checked
            .judgement
            .iter()
            .flat_map(|judgement| &judgement.results);
        results.filter(|result| {
            checked
                .submission
                .expected
                .is_bounded_by(Bound::Lower, &result.test)
        })
    });
    inferred(timing, results)
}

/// The least multiple of the resolution that leaves its margin above every run that has ended.
fn inferred<'r>(timing: Timing, results: impl Iterator<Item = &'r TestResult>) -> Option<Duration> {
    let ended = results.filter(|result| result.verdict() != Verdict::TimeLimit);
    let least = ended.map(|result| result.cpu).max()?.as_secs_f64() * timing.margin_below;
    let steps = (least / timing.resolution).ceil().max(1.0);
    Some(Duration::from_secs_f64(steps * timing.resolution))
}

impl<'s> Running<'s> {
    fn start(
        problem: &Problem,
        submission: &'s Submission,
        options: &Options,
        limit: Duration,
    ) -> Result<Self, Error> {
        let file = &submission.program;
        let options = Options {
            time_limit: Some(limit),
            tools: options
                .tools
                .clone()
                .or(tools_for(&problem.build.tools, &file.path)),
            ..options.clone()
        };
        let not_run = |why| {
            Stop::NotRun(NotRun {
                why,
                is_packages_fault: !file.path.exists(),
            })
        };
        let program = match &submission.obstacle {
            Some(obstacle) => Err(not_run(obstacle.clone())),
            None => packaged::build(file, &options).map_err(|error| match error {
                BuildError::Other(error) => not_run(error.to_string()),
                rejected => Stop::Rejected(rejected),
            }),
        };
        interrupt::check()?;
        Ok(Self {
            submission,
            program,
            results: BTreeMap::new(),
        })
    }

    /// Runs each test that has no result yet, for as long as `patience` says. That may be beyond `limit`.
    fn run(
        &mut self,
        tests: &[Test],
        groups: Option<&Group>,
        limit: Duration,
        patience: &dyn Fn(&Test) -> Option<Duration>,
    ) -> Result<(), Error> {
        for (index, test) in tests.iter().enumerate() {
            let (Ok(program), Some(patience)) = (&self.program, patience(test)) else {
                continue;
            };
            if self.results.contains_key(&index) || self.is_needless(test, patience, groups) {
                continue;
            }
            let result = run_test_within(&Judge::new(program, Disputes::Pass), test, patience);
            interrupt::check()?;
            let (why, is_packages_fault) = match result {
                Ok(TestResult {
                    failure: Some(failure),
                    ..
                }) if failure.verdict == Verdict::JudgeError => (failure.detail, true),
                // A module that one submission lacks here says nothing about the others.
                Err(error) => (error.to_string(), error.kind() == ErrorKind::CheckerFailed),
                Ok(mut result) => {
                    if result.cpu > limit && result.verdict() != Verdict::TimeLimit {
                        let detail = format!("it took {:.3} s", result.cpu.as_secs_f64());
                        result.failure = Some(Mismatch::new(
                            Verdict::TimeLimit,
                            Cause::Unknown,
                            "",
                            detail,
                        ));
                    }
                    self.results.insert(index, result);
                    continue;
                }
            };
            self.program = Err(Stop::NotRun(NotRun {
                why,
                is_packages_fault,
            }));
        }
        Ok(())
    }

    /// Whether it has been stopped on a test that counts for all that this one does. Each such run takes the whole limit.
    fn is_needless(&self, test: &Test, patience: Duration, groups: Option<&Group>) -> bool {
        let group_of = |name: &str| groups.and_then(|whole| whole.holding(name));
        let rules = &self.submission.expected.rules;
        let lacks_a_verdict = rules
            .iter()
            .filter(|rule| rule.covers(&test.name))
            .any(|rule| {
                let mut covered = self.results.values().filter(|own| rule.covers(&own.test));
                rule.permitted.contains(&Verdict::TimeLimit)
                    && !covered.any(|own| rule.required.contains(&own.verdict()))
            });
        let counts_alike = |other: &str| {
            let [own, others] =
                [&test.name[..], other].map(|name| group_of(name).map(|group| &group.name));
            own == others
                && rules
                    .iter()
                    .all(|rule| rule.covers(other) == rule.covers(&test.name))
        };
        let was_stopped = |own: &&TestResult| {
            own.verdict() == Verdict::TimeLimit && (own.was_stopped || own.cpu >= patience)
        };
        !lacks_a_verdict
            && !group_of(&test.name).is_some_and(Group::needs_every_test)
            && self
                .results
                .values()
                .filter(was_stopped)
                .any(|own| counts_alike(&own.test))
    }

    fn into_judgement(self, total: usize) -> Result<Judgement, NotRun> {
        let subject = self.submission.program.name.clone();
        match self.program {
            Err(Stop::NotRun(not_run)) => Err(not_run),
            Err(Stop::Rejected(error)) => Ok(Judgement::unjudged(subject, total, error)),
            Ok(_) => Ok(Judgement {
                subject,
                results: self.results.into_values().collect(),
                total,
                samples: 0,
                obstacle: None,
                notes: Vec::new(),
            }),
        }
    }
}
