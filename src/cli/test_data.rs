//! The tests that `judge` and `audit` run.

use std::path::Path;

use super::registry::Opened;
use super::{console, progress};
use crate::model::Error;
use crate::problem::{Problem, Trial};
use crate::problems::folder::OwnTest;
use crate::suite::{self, Chooser, Test};

/// A checker that accepts junk on so many tests is not trusted.
const TESTS_FOR_A_CHECKER: usize = 8;

/// Those in `data`, or else a package's own, or else the suite. Prints `notes`, after adding to them.
/// Also says how many tests were left out.
pub fn tests<'a>(
    opened: &Opened,
    problem: &'a Problem,
    data: Option<&Path>,
    seed: u64,
    notes: &mut Vec<String>,
) -> Result<(Vec<Test<'a>>, usize), Error> {
    let (mut tests, mut left_out) = (Vec::new(), 0);
    match (data, opened.as_package()) {
        (Some(folder), _) => (tests, left_out) = suite::read_folder(problem, folder, notes)?,
        (None, Some(package)) => {
            let _bar = progress::bar("reading the tests", None);
            for test in package.own_tests() {
                let OwnTest { name, case, file } = test?;
                problem.jury.lasting_answer(&case)?;
                tests.push(Test::given(name, Trial::new(problem, case), file)?);
            }
            left_out = problem.about.missing_tests;
            let first = tests.iter().take(TESTS_FOR_A_CHECKER);
            problem.jury.check_on_junk(
                first.flat_map(|test| Ok::<_, Error>(test.held.trial()?.case.clone())),
            )?;
        }
        (None, None) if !problem.has_reference() && !problem.tests.is_empty() => {
            for (name, trial) in problem
                .samples()
                .into_iter()
                .filter(|(_, own)| own.case.known_answer().is_some())
            {
                tests.push(Test::given(name, trial, None)?);
            }
        }
        (None, None) => {
            notes.extend(problem.about.preamble.iter().cloned());
            let suite = progress::while_doing("choosing tests", || {
                Chooser::new(problem, seed, suite::USUAL_COUNT)?.suite()
            })?;
            notes.extend(suite.notes);
            tests = suite.tests;
        }
    }
    notes.iter().for_each(console::note);
    if tests.is_empty() {
        return Err(Error::new("no test is usable"));
    }
    Ok((tests, left_out))
}
