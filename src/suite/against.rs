//! Strengthens a suite with the user's own wrong programs.

use std::time::Duration;

use super::choose::Chooser;
use super::judge::judge;
use super::test::Suite;
use crate::jury::Disputes;
use crate::model::{Cost, Error, Group, Legality, Verdict, interrupt};
use crate::problem::{Problem, Trial};
use crate::program::{Mode, Program};
use crate::search::{Hunt, Space};
use crate::subject::external::{Budget, Judge, ProgramSubject};
use crate::subject::{Failure, Outcome, Purpose, Subject};

/// A subject that is spared the cases which test data must not hold.
struct Undisputed<'a>(ProgramSubject<'a>);

impl Subject for Undisputed<'_> {
    fn name(&self) -> &str {
        Subject::name(&self.0)
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn test(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        if trial.is_unanswered {
            return Ok(Outcome::Skipped);
        }
        Ok(match self.0.test(trial, purpose)? {
            Outcome::Failed(_)
                if trial
                    .answer()?
                    .is_some_and(|own| trial.problem.jury.comparison.is_disputed(own)) =>
            {
                Outcome::Agreed
            }
            outcome => outcome,
        })
    }

    fn run_batch(&self, trials: &[&Trial]) -> Result<Vec<(String, Duration)>, Error> {
        self.0.run_batch(trials)
    }
}

/// Hunts in each program that passes the suite, and adds what breaks it. Returns a line about each.
pub fn add_tests_against<'a>(
    problem: &'a Problem,
    chooser: &mut Chooser<'a>,
    programs: &[Program],
    hunt: &Hunt,
) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for program in programs {
        let file = program.name.rsplit('/').next().unwrap_or_default();
        if let Some((trial, verdict)) = first_failure(program, chooser)? {
            chooser.insist_on(trial, file)?;
            lines.push(format!(
                "{} already fails the suite ({verdict})",
                program.name
            ));
            continue;
        }
        let mut hunt = hunt.clone();
        if problem.source.legality() == Legality::PartlyDescribed {
            // Test data must be legal, and only the generator's own cases surely are.
            hunt.shrink_runs = 0;
        }
        let subject = Undisputed(ProgramSubject::new(program, Disputes::Pass, Budget::Time));
        let finding = hunt.hunt(&Space::new(problem)?, &subject, Vec::new())?;
        interrupt::check()?;
        let outcome = match finding.shrunk {
            Some(Failure { trial, mismatch }) => {
                let dimensions = trial.case.dimensions();
                chooser.insist_on(trial, file)?;
                format!(
                    "; added a test that it fails ({}, {dimensions})",
                    mismatch.verdict
                )
            }
            None => {
                let (cases, short) = (
                    finding.report.cases,
                    finding.report.short_of_limits(problem, hunt.scope),
                );
                match short {
                    Some(why) => format!(
                        " and a hunt of {cases} cases, which did not reach the limits: {why}"
                    ),
                    None => format!(" and a hunt of {cases} cases; it may be right"),
                }
            }
        };
        lines.push(format!("{} passed the suite{outcome}", program.name));
    }
    Ok(lines)
}

fn first_failure<'a>(
    program: &Program,
    chooser: &Chooser<'a>,
) -> Result<Option<(Trial<'a>, Verdict)>, Error> {
    for held in chooser.cases() {
        let trial = held.trial()?.into_owned();
        if let (_, Some(mismatch)) =
            Judge::new(program, Disputes::Pass).run(&trial, Mode::Fresh, program.caps.cpu)?
        {
            return Ok(Some((trial, mismatch.verdict)));
        }
    }
    Ok(None)
}

/// Where a Kattis package files `program`. `None` if that would depend on the judge's machine, or if it passes.
pub fn folder_for(
    suite: &Suite,
    program: &Program,
    is_legacy: bool,
) -> Result<Option<&'static str>, Error> {
    let judgement = judge(program, &[], &suite.tests, Disputes::Pass, &mut |_| Ok(()))?;
    let verdicts = Vec::from_iter(
        judgement
            .results
            .iter()
            .filter_map(|own| Some(own.failure.as_ref()?.verdict)),
    );
    let grades = judgement.grades(suite.groups.as_ref());
    let passes_a_group = grades
        .values()
        .any(|grade| grade.verdict == Verdict::Accepted);
    let mut groups = suite.groups.iter().flat_map(Group::subtasks);
    let loses_points = groups.any(|group| grades[&group.name].score < group.points());
    let is_only = |verdict| verdicts.iter().all(|&own| own == verdict);
    Ok(match verdicts.first() {
        // The legacy format accepts any submission that passes a group.
        Some(_) if is_legacy && passes_a_group => loses_points.then_some("partially_accepted"),
        Some(&first @ Verdict::WrongAnswer) if is_only(first) => Some("wrong_answer"),
        Some(&first @ Verdict::RuntimeError) if is_only(first) => Some("run_time_error"),
        _ => None,
    })
}
