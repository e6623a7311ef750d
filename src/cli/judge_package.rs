//! `judge PACKAGE` with no program: all of the package's own submissions.

use super::status::Status;
use super::{console, progress};
use crate::model::{Error, Submissions};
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
    if !json {
        let is_derived = submissions.time_multiplier.is_some() && options.time_limit.is_none();
        console::print(&report::submissions::summary(
            &all,
            tests.len(),
            limit,
            is_derived,
        ))?;
    }
    if all.iter().all(|checked| checked.judgement.is_err()) {
        return Err(Error::new(
            "the package has no submission that can be run; name a PROGRAM to judge",
        ));
    }
    Ok(Status::wrong_if(
        all.iter()
            .any(|checked| checked.is_as_expected() == Some(false)),
    ))
}
