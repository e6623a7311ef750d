//! Strengthens a suite with the user's own wrong programs.

use std::path::PathBuf;

use super::{Suite, Test};
use crate::model::{Error, Problem, Verdict, interrupt};
use crate::search::Hunt;
use crate::subject::program::{Program, ProgramSubject};
use crate::subject::{Kind, Outcome, Purpose, Subject};

/// A subject that is spared the cases which test data must not hold.
struct Undisputed<'a>(ProgramSubject<'a>);

impl<P: Problem> Subject<P> for Undisputed<'_> {
    fn name(&self) -> &str {
        Subject::<P>::name(&self.0)
    }

    fn kind(&self) -> Kind {
        Kind::Program
    }

    fn test(&self, problem: &P, case: &P::Case, purpose: Purpose) -> Result<Outcome, Error> {
        Ok(match self.0.test(problem, case, purpose)? {
            Outcome::Failed(mismatch) if problem.is_disputed(&mismatch.expected) => Outcome::Agreed,
            outcome => outcome,
        })
    }

    fn output(&self, problem: &P, case: &P::Case) -> Result<Result<String, Verdict>, Error> {
        self.0.output(problem, case)
    }
}

/// Hunts in each program that passes the suite, and adds what breaks it. Returns a line about each.
pub fn add_tests_against<P: Problem>(
    problem: &P,
    suite: &mut Suite<P::Case>,
    programs: &[Program],
    hunt: &Hunt,
) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for program in programs {
        let subject = ProgramSubject::new(program, false, true);
        let mut failure = None;
        for test in &mut suite.tests {
            if let Some(mismatch) = super::judge::mark(problem, program, &subject, test)?.failure {
                test.spare = false;
                failure = Some(mismatch.verdict);
                lines.push(format!("{} already fails the suite ({})", program.name, mismatch.verdict));
                break;
            }
        }
        if failure.is_none() {
            let finding = hunt.hunt(problem, &Undisputed(subject))?;
            interrupt::check()?;
            if let Some((case, found)) = finding.case.zip(finding.report.counterexample) {
                let file = program.name.rsplit('/').next().unwrap_or_default();
                suite.insist_on(Test::new(problem, case, format!("against: {file}"), false)?);
                failure = Some(found.verdict);
                lines.push(format!(
                    "{} passed the suite; added a test that it fails ({}, {})",
                    program.name, found.verdict, found.dimensions
                ));
            } else {
                lines.push(format!(
                    "{} passed the suite and a hunt of {} cases; it may be right",
                    program.name, finding.report.cases
                ));
            }
        }
        suite.beaten.extend(failure.map(|verdict| (PathBuf::from(&program.name), verdict)));
    }
    suite.put_in_order(problem);
    Ok(lines)
}
