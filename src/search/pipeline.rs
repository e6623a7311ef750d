//! The one driver of a hunt: known cases, the lanes, and then a look for a better failure than the first.

use std::time::Instant;

use super::conclude::Finding;
use super::hunt::Hunt;
use super::known::{FirstFailure, Known};
use super::lanes::{Lane, Scope};
use super::replay::Replaying;
use super::report::{Origin, Report};
use super::scan::Scan;
use super::space::Space;
use super::statistics::Statistics;
use super::stream::Stream;
use super::tally::Tally;
use super::{by_count, by_the_clock};
use crate::model::{Cost, Error, Scale, Verdict, interrupt};
use crate::problem::{Problem, Trial};
use crate::subject::{Failure, Outcome, Purpose, Subject};

/// The part of a program's time that known cases may take, and the least that is left for new ones.
const KNOWN_SHARE: f64 = 0.4;
const LEAST_SHARE: f64 = 0.5;
/// The part of the time, and the most cases, that go into looking for a wrong answer after a failure that says less.
const FURTHER_SHARE: f64 = 0.33;
const FURTHER_CASES: u64 = 2000;
/// A small failure shrinks faster and further than a large one, so a large one waits until so many small cases have run.
const SMALL_FIRST: u64 = 180;

impl Hunt {
    /// Runs `tests`, each with its name, and the corpus. Then it searches.
    pub(crate) fn hunt<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        tests: Vec<(String, Trial<'a>)>,
    ) -> Result<Finding<'a>, Error> {
        let (started, budget) = (Instant::now(), self.time_budget(subject.cost()));
        let after =
            |start: Instant, share| budget.and_then(|own| start.checked_add(own.mul_f64(share)));
        let is_program = subject.cost() == Cost::Process;
        let mut report = self.blank_report(space.problem, subject);
        let mut stream = Stream::new(space, self.seed, self.scope, subject.cost());
        (stream.schedule.scrutinizes, stream.checks_known_cases) = (true, self.cases.is_none());
        let known = Known {
            hunt: self,
            subject,
            replaying: Replaying {
                stops_at_a_failure: true,
                deadline: after(started, KNOWN_SHARE)
                    .filter(|_| is_program && self.cases.is_none()),
                compares_nothing: self.scope == Scope::Slow,
            },
            stream: &mut stream,
            report: &mut report,
        };
        let mut failure = known.run(tests)?;
        let deadline = match is_program {
            true => after(started, 1.0).max(after(Instant::now(), LEAST_SHARE)),
            false => after(Instant::now(), 1.0),
        };
        if failure.is_none() {
            let searching = Instant::now();
            stream.vetting = space.vetting_for_a_hunt()?;
            let tally = self.run_scan(&self.scan(&stream, subject, deadline));
            report.statistics.seconds = searching.elapsed().as_secs_f64();
            failure = self.add_to_report(tally, space.problem, subject, &mut report)?;
        }
        if let Some((_, first)) = &failure {
            let deadline = deadline.min(after(Instant::now(), FURTHER_SHARE));
            failure = self
                .look_further(first, stream, subject, deadline, &mut report)
                .or(failure);
        }
        self.conclude(space, subject, report, failure)
    }

    /// Gives `subject` the cases of a hunt until it has had enough. For one that keeps its own results.
    pub(crate) fn feed(&self, space: &Space, subject: &dyn Subject) -> Result<(), Error> {
        let mut stream = Stream::new(space, self.seed, self.scope, subject.cost());
        stream.start_from(
            space
                .problem
                .samples()
                .into_iter()
                .map(|(_, sample)| sample),
        );
        self.run_scan(&self.scan(&stream, subject, None))
            .end
            .transpose()
            .map(drop)
    }

    /// The same pipeline as a hunt's, from one given case.
    pub(crate) fn shrink<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        trial: &Trial<'a>,
    ) -> Result<Finding<'a>, Error> {
        let started = Instant::now();
        let failure = match subject.test(trial, Purpose::Given)? {
            Outcome::Failed(mismatch) => Some((
                Origin::Given,
                Failure {
                    trial: trial.clone(),
                    mismatch,
                },
            )),
            Outcome::Agreed => None,
            Outcome::Skipped | Outcome::TooSlow => {
                return Err(Error::new(format!(
                    "no case ran: {}",
                    subject.notes().join("; ")
                )));
            }
        };
        let mut report = Report {
            cases: 1,
            ..self.blank_report(space.problem, subject)
        };
        report.statistics.seconds = started.elapsed().as_secs_f64();
        self.conclude(space, subject, report, failure)
    }

    fn scan<'s, 'a>(
        &'s self,
        stream: &'s Stream<'s, 'a>,
        subject: &'s dyn Subject,
        deadline: Option<Instant>,
    ) -> Scan<'s, 'a> {
        Scan {
            subject,
            stream,
            shard: self.shard,
            jobs: self.jobs,
            cases: self.cases,
            deadline,
            excuses_slowness: false,
            progress: &*self.progress,
        }
    }

    fn run_scan<'a>(&self, scan: &Scan<'_, 'a>) -> Tally<'a> {
        match scan.is_by_the_clock() {
            true => by_the_clock::run(scan),
            false => by_count::run(scan),
        }
    }

    fn blank_report(&self, problem: &Problem, subject: &dyn Subject) -> Report {
        Report {
            problem: problem.name.clone(),
            subject: subject.name().to_owned(),
            seed: self.seed,
            cases: 0,
            replayed: 0,
            counterexample: None,
            notes: Vec::new(),
            statistics: Statistics {
                shape_names: problem
                    .source
                    .shapes()
                    .iter()
                    .map(|shape| shape.name)
                    .collect(),
                ..Statistics::default()
            },
        }
    }

    /// Fails if the search has shown nothing either way.
    fn add_to_report<'a>(
        &self,
        tally: Tally<'a>,
        problem: &Problem,
        subject: &dyn Subject,
        report: &mut Report,
    ) -> Result<FirstFailure<'a>, Error> {
        report.notes.extend(generator_notes(&tally));
        report.notes.extend(reference_note(&tally));
        report.cases = tally.cases;
        let statistics = &mut report.statistics;
        statistics.skipped += tally.skipped;
        (statistics.rejected, statistics.guided) = (tally.rejected, tally.guided);
        (statistics.unanswered, statistics.compared_largest) =
            (tally.unanswered, tally.compared_largest);
        statistics.outran_the_reference = tally.beyond_reference.is_some();
        statistics.coverage = tally.coverage;
        if let Some((lane, failure)) = tally.end.transpose()? {
            statistics.failed_in_guided_block = lane == Lane::Guided;
            return Ok(Some((Origin::Generated(self.seed), failure)));
        }
        let needs_answers = problem.has_reference() && self.scope != Scope::Slow;
        if tally.cases > if needs_answers { tally.unanswered } else { 0 } || interrupt::is_raised()
        {
            return Ok(None);
        }
        let causes = [report.notes.clone(), problem.jury.notes(), subject.notes()].concat();
        Err(Error::new(match causes.is_empty() {
            true => "no case ran: the budget ended first".to_owned(),
            false => format!("no case ran: {}", causes.join("; ")),
        }))
    }

    /// Looks for a failure that tells the user more than `first` does: a wrong answer, or a smaller case.
    fn look_further<'a>(
        &self,
        first: &Failure<'a>,
        mut stream: Stream<'_, 'a>,
        subject: &dyn Subject,
        deadline: Option<Instant>,
        report: &mut Report,
    ) -> FirstFailure<'a> {
        let by_scale = report.statistics.coverage.by_scale;
        let small_cases = by_scale[Scale::Tiny as usize] + by_scale[Scale::Small as usize];
        let is_slow =
            first.mismatch.verdict == Verdict::TimeLimit && subject.cost() == Cost::Process;
        let left = self.cases.map(|own| own.saturating_sub(report.cases));
        let (scope, cases) = match self.scope {
            Scope::Slow => return None,
            scope if first.mismatch.has_right_answer => (scope, left),
            _ if is_slow => (Scope::Small, left.map(|own| own.min(FURTHER_CASES))),
            _ if small_cases < report.cases
                && small_cases < SMALL_FIRST
                && first.trial.input().len() > 100 =>
            {
                (
                    Scope::Small,
                    Some(left.unwrap_or(u64::MAX).min(SMALL_FIRST)),
                )
            }
            _ => return None,
        };
        (stream.schedule.scope, stream.schedule.scrutinizes) = (scope, false);
        // The first stream's small cases have passed.
        stream.schedule.seed = !self.seed;
        let started = Instant::now();
        let tally = self.run_scan(&Scan {
            cases,
            excuses_slowness: true,
            ..self.scan(&stream, subject, deadline)
        });
        // An error here must not lose the failure that there is.
        let (_, better) = tally.end?.ok()?;
        report.cases += tally.cases;
        report.statistics.coverage.merge(tally.coverage);
        report.statistics.seconds += started.elapsed().as_secs_f64();
        if is_slow || first.mismatch.has_right_answer {
            let (what, dimensions) = (
                first.mismatch.detail.lines().next(),
                first.trial.case.dimensions(),
            );
            report.notes.push(format!(
                "it has another fault, on {dimensions}: {}",
                what.unwrap_or_default().trim_end_matches(':')
            ));
        }
        Some((Origin::Generated(self.seed), better))
    }
}

fn reference_note(tally: &Tally) -> Option<String> {
    let (_, case) = tally.beyond_reference.as_ref()?;
    let example = match case.text().len() {
        ..=60 => format!("`{}`", case.text().trim_end().replace('\n', " / ")),
        _ => format!("one with {}", case.dimensions()),
    };
    Some(format!(
        "the reference is too slow for some inputs, such as {example}; those were left out, or run only for crashes and time"
    ))
}

fn generator_notes(tally: &Tally) -> Vec<String> {
    let Tally {
        cases,
        repeats,
        rejected,
        last_objection,
        ..
    } = tally;
    let mut notes = Vec::new();
    if let Some(objection) = last_objection
        && rejected * 10 >= *cases
    {
        notes.push(format!(
            "most generated cases are illegal ({objection}); state the rule in the description, or add a generator"
        ));
    }
    if tally.end.is_none() && *cases >= 10 && repeats * 2 > *cases {
        notes.push(format!(
            "the generator keeps giving the same cases: {repeats} of {cases} were repeats"
        ));
    }
    notes
}
