//! `judge PACKAGE` with no program: all of the package's own submissions.

use super::status::Status;
use super::{console, progress};
use crate::model::{Error, Submissions, interrupt};
use crate::problem::Problem;
use crate::program::Options;
use crate::report;
use crate::suite::{self, Test};

pub fn run(
    problem: &Problem,
    submissions: &Submissions,
    tests: &[Test],
    options: &Options,
    json: bool,
) -> Result<Status, Error> {
    let validated = progress::while_doing("validating the tests", || {
        suite::illegal_tests(problem, tests)
    });
    interrupt::check()?;
    // The submissions are judged even if a validator does not work here.
    let illegal = Vec::from_iter(validated.iter().flatten().map(|(_, flaw)| flaw.clone()));
    let bar = progress::bar("judging", Some(submissions.list.len() as u64));
    if !json {
        bar.suspend(|| console::print(&report::submissions::heading()))?;
    }
    let mut all = Vec::new();
    let limit = suite::check_submissions(problem, submissions, tests, options, &mut |checked| {
        bar.inc(1);
        bar.suspend(|| match json {
            true => console::print_json(&report::json::submission(problem.name.as_str(), &checked)),
            false => console::print(&report::submissions::row(&checked)),
        })?;
        all.push(checked);
        Ok(())
    })?;
    drop(bar);
    problem.notes().iter().for_each(console::note);
    all.iter()
        .flat_map(|checked| checked.too_close.iter().chain(&checked.mixed))
        .for_each(console::note);
    if json {
        illegal.iter().for_each(console::note);
    } else {
        let is_inferred = submissions.infers_its_limit() && options.time_limit.is_none();
        let rows = all
            .iter()
            .map(|own| (own.submission.program.name.as_str(), own.grades.clone()));
        let scores = report::submissions::scores(submissions.groups.as_ref(), rows);
        let summary = report::submissions::summary(&all, &illegal, tests.len(), limit, is_inferred);
        console::print(&(scores + &summary))?;
    }
    for checked in &all {
        if let Err(not_run) = &checked.judgement
            && not_run.is_packages_fault
        {
            return Err(Error::new(format!(
                "{} could not be judged: {}",
                checked.submission.program.name, not_run.why
            )));
        }
    }
    if all.iter().all(|checked| checked.judgement.is_err()) {
        return Err(Error::new(
            "the package has no submission that can be run; name a PROGRAM to judge",
        ));
    }
    let is_wrong = !illegal.is_empty() || all.iter().any(|checked| checked.surprise.is_some());
    validated.map_err(|error| Error::new(format!("the tests could not be validated: {error}")))?;
    Ok(Status::wrong_if(is_wrong))
}
