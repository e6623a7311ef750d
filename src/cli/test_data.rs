//! The tests that `judge`, `audit` and `check` run, and those that they write.

use std::fs;
use std::path::{Path, PathBuf};

use super::registry::Opened;
use super::{console, progress};
use crate::model::{Error, Group, atomic};
use crate::problem::{Problem, Trial};
use crate::problems::folder::{Folder, OwnTest};
use crate::suite::{self, Test};

/// A checker that accepts junk on so many tests is not trusted.
const TESTS_FOR_A_CHECKER: usize = 8;

pub struct TestData<'a> {
    pub tests: Vec<Test<'a>>,
    /// How many more could not be used.
    pub left_out: usize,
    pub groups: Option<Group>,
}

/// Those in `data`, or else a package's own, or else the suite. Prints `notes`, after adding to them.
pub fn tests<'a>(
    opened: &Opened,
    problem: &'a Problem,
    data: Option<&Path>,
    seed: u64,
    notes: &mut Vec<String>,
) -> Result<TestData<'a>, Error> {
    let (mut tests, mut left_out, mut groups) = (Vec::new(), 0, None);
    match (data, opened.as_package()) {
        (Some(folder), _) => (tests, left_out) = suite::read_folder(problem, folder, notes)?,
        (None, Some(package)) => {
            let _bar = progress::bar("reading the tests", None);
            tests = own_tests(package, problem)?;
            left_out = problem.about.missing_tests;
            groups = problem
                .submissions
                .as_ref()
                .and_then(|own| own.groups.clone());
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
                suite::choose(problem, seed, None, &mut |_, _, _| Ok(()))
            })?;
            notes.extend(suite.notes);
            (tests, groups) = (suite.tests, suite.groups);
        }
    }
    notes.iter().for_each(console::note);
    if tests.is_empty() {
        return Err(Error::new("no test is usable"));
    }
    Ok(TestData {
        tests,
        left_out,
        groups,
    })
}

pub fn own_tests<'a>(package: &Folder, problem: &'a Problem) -> Result<Vec<Test<'a>>, Error> {
    let tests = package.own_tests().map(|test| {
        let OwnTest { name, case, file } = test?;
        problem.jury.lasting_answer(&case)?;
        Test::given(name, Trial::new(problem, case), file)
    });
    tests.collect()
}

/// As `gap-1.in` and so on, past any such names that are taken. Returns the inputs' paths.
pub fn write_tests(
    problem: &Problem,
    folder: &Path,
    trials: &[Trial],
) -> Result<Vec<PathBuf>, Error> {
    let extension = if problem.is_package() { "ans" } else { "out" };
    fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
    let is_free = |input: &PathBuf| {
        ["in", "out", "ans"]
            .iter()
            .all(|any| input.with_extension(any).symlink_metadata().is_err())
    };
    let inputs: Vec<PathBuf> = (1u64..)
        .map(|number| folder.join(format!("gap-{number}.in")))
        .filter(is_free)
        .take(trials.len())
        .collect();
    for (trial, input) in trials.iter().zip(&inputs) {
        atomic::create(
            &input.with_extension(extension),
            trial.required_answer()?.as_bytes(),
        )?;
        atomic::create(input, trial.input().as_bytes())?;
    }
    Ok(inputs)
}
