//! Strengthens a suite with the user's own wrong programs.

use super::judge::mark;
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
        if let Some(verdict) = first_failure(problem, program, &subject, suite)? {
            lines.push(format!("{} already fails the suite ({verdict})", program.name));
            continue;
        }
        let finding = hunt.hunt(problem, &Undisputed(subject))?;
        interrupt::check()?;
        let outcome = match finding.case.zip(finding.report.counterexample) {
            Some((case, found)) => {
                let file = program.name.rsplit('/').next().unwrap_or_default();
                suite.insist_on(Test::new(problem, case, format!("against: {file}"), false)?);
                format!("; added a test that it fails ({}, {})", found.verdict, found.dimensions)
            }
            None => format!(" and a hunt of {} cases; it may be right", finding.report.cases),
        };
        lines.push(format!("{} passed the suite{outcome}", program.name));
    }
    suite.put_in_order(problem);
    Ok(lines)
}

/// The test that it fails stays in the suite from then on.
fn first_failure<P: Problem>(
    problem: &P,
    program: &Program,
    subject: &ProgramSubject,
    suite: &mut Suite<P::Case>,
) -> Result<Option<Verdict>, Error> {
    for test in &mut suite.tests {
        if let Some(mismatch) = mark(problem, program, subject, test)?.failure {
            test.spare = false;
            return Ok(Some(mismatch.verdict));
        }
    }
    Ok(None)
}

/// WA or RE, if that is the only way in which `program` fails the suite. A package files its wrong submissions by
/// verdict, and the others depend on the judge's machine.
pub fn sole_verdict<P: Problem>(
    problem: &P,
    suite: &Suite<P::Case>,
    program: &Program,
) -> Result<Option<Verdict>, Error> {
    let (subject, mut sole) = (ProgramSubject::new(program, false, false), None);
    for test in &suite.tests {
        match mark(problem, program, &subject, test)?.failure.map(|mismatch| mismatch.verdict) {
            None => {}
            Some(verdict @ (Verdict::WrongAnswer | Verdict::RuntimeError))
                if *sole.get_or_insert(verdict) == verdict => {}
            Some(_) => return Ok(None),
        }
    }
    Ok(sole)
}
