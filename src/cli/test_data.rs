//! The tests that `judge` and `audit` run.

use std::path::Path;

use super::{console, progress};
use crate::contest::Contest;
use crate::model::Error;
use crate::suite::{self, Chooser, Test};

/// Those in `data`, or else a package's own, or else the suite. Prints `notes`, after adding to them.
pub fn tests<'a, P: Contest>(
    problem: &'a P,
    data: Option<&Path>,
    seed: u64,
    notes: &mut Vec<String>,
) -> Result<Vec<Test<'a, P>>, Error> {
    let mut tests = Vec::new();
    match (data, problem.submissions()) {
        (Some(folder), _) => tests = suite::read_folder(problem, folder, notes)?,
        (None, Some(_)) => progress::while_doing("reading the tests", || {
            problem.each_own_test(&mut |test| {
                Test::given(test.name, test.trial, test.file).map(|test| tests.push(test))
            })
        })?,
        (None, None) => {
            notes.extend(problem.preamble());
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
    Ok(tests)
}
