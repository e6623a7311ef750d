//! `check`: everything about a package, a problem folder, or a folder of them.

mod steps;

use std::path::{Path, PathBuf};
use std::time::Duration;

use steps::Steps;

use super::console;
use super::status::Status;
use super::subjects::seconds;
use crate::model::{Error, interrupt, visible_entries};
use crate::problems::folder::{FILE, is_package};
use crate::report::check::{Checkup, table};
use crate::suite;

/// A contest may keep its problems in a folder for each round, and those in one for each year.
const MOST_DEPTH: usize = 3;

/// Check a package, or all in a folder: its tests, submissions, checker, validators and time limit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell check .
  counterspell check package.zip --time 300 --out new-tests/

Exit status: 0 no flaw, whatever the advice; 1 a flaw; 2 some step could not be done.")]
pub struct Args {
    /// Packages, problem folders, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Hunt and audit for about this long in each problem, once all its tests have run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
    /// Write the tests that close what was found below this folder; no file there is replaced
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed of the hunts
    #[arg(long, value_name = "S", default_value_t = suite::USUAL_SEED)]
    seed: u64,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
}

fn problems_in(path: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    if is_package(path) || path.join(FILE).is_file() || path.ends_with(FILE) {
        found.push(path.to_owned());
    } else if depth > 0 {
        // A zip beside the problems is mostly an export of one of them.
        for own in visible_entries(path)?
            .into_iter()
            .filter(|own| own.is_dir())
        {
            problems_in(&own, depth - 1, found)?;
        }
    }
    Ok(())
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let mut problems = Vec::new();
        for path in &self.paths {
            let before = problems.len();
            problems_in(path, MOST_DEPTH, &mut problems)?;
            if problems.len() == before {
                return Err(Error::io(
                    "check",
                    path,
                    "it holds no package and no problem.toml",
                ));
            }
        }
        let mut all = Vec::new();
        for path in &problems {
            let mut checkup = Checkup {
                problem: path
                    .strip_prefix(".")
                    .ok()
                    .filter(|rest| *rest != Path::new(""))
                    .unwrap_or(path)
                    .display()
                    .to_string(),
                ..Checkup::default()
            };
            let out = self.out.as_ref().map(|out| match problems.len() {
                1 => out.clone(),
                _ => out.join(path.file_stem().unwrap_or_default()),
            });
            let result = Steps::new(&mut checkup, self.time, self.seed, out).run(path);
            interrupt::check()?;
            checkup.error = result.err().map(|error| error.to_string());
            checkup.findings.sort_by_key(|finding| finding.kind);
            match self.json {
                true => console::print_json(&checkup.json())?,
                false => console::print(&checkup.details())?,
            }
            all.push(checkup);
        }
        if !self.json {
            console::print(&table(&all))?;
        }
        let status = |own: &Checkup| match own.error {
            Some(_) => Status::NotDone,
            None => Status::wrong_if(own.flaws() > 0),
        };
        Ok(all.iter().map(status).max().unwrap_or(Status::Fine))
    }
}
