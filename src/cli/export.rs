//! `export`: test data for a judge.

use std::path::PathBuf;
use std::time::Duration;

use super::status::Status;
use super::subjects::{self, ProgramFlags, seconds};
use super::{console, progress, registry};
use crate::model::message::{count, escape};
use crate::model::{Error, Legality, interrupt};
use crate::problems::folder::Need;
use crate::report;
use crate::search::Hunt;
use crate::suite;
use crate::suite::export::{Destination, Format};

/// Write judge test data that few wrong solutions can pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell export blizzard data/
  counterspell export firestorm firestorm.zip --format kattis --against wrong.cpp wrong.py")]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package
    pub problem: PathBuf,
    /// A folder, or a file whose name ends in .zip
    #[arg(value_name = "DIR")]
    destination: PathBuf,
    /// The judge's format
    #[arg(long, value_name = "F", value_enum, default_value = "plain")]
    format: Format,
    /// At most this many tests [default: 60, or 25 for each group if that is more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2000))]
    count: Option<u16>,
    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value_t = suite::USUAL_SEED)]
    seed: u64,
    /// Wrong programs: each that passes the suite is hunted, and gets a test of its own
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Hunt in each of them for this long [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "against")]
    time: Option<Duration>,
    /// Replace an earlier export; other files are kept
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: ProgramFlags,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let mut opened = registry::open(&self.problem)?;
        opened.lend(&self.flags.for_languages_of(&self.against)?);
        let problem = &opened.problem(Need::Verdicts)?;
        let (package, destination) = (
            opened.package(problem)?,
            Destination {
                path: &self.destination,
                force: self.force,
            },
        );
        self.format.check(problem, &package)?;
        destination.clear_leftovers();
        destination.replaceable()?;
        problem.about.preamble.iter().for_each(console::note);
        if problem.source.legality() == Legality::Guessed || !problem.unchecked(None).is_empty() {
            console::note(
                "the format is a guess, so some tests may be illegal; check it against the statement before a judge uses them",
            );
        }
        let options = self.flags.options(problem)?;
        let programs = self
            .against
            .iter()
            .map(|path| subjects::build(path, &subjects::as_judged(problem, path, options.clone())))
            .collect::<Result<Vec<_>, _>>()?;

        let hunt = Hunt {
            time: self.time,
            ..Hunt::new().seed(self.seed)
        };
        let mut lines = Vec::new();
        let suite = progress::while_doing("choosing tests", || {
            suite::choose(
                problem,
                self.seed,
                self.count.map(usize::from),
                &mut |problem, group, chooser| {
                    let place = group
                        .map(|name| format!("In the group {name}, "))
                        .unwrap_or_default();
                    let own = suite::add_tests_against(problem, chooser, &programs, &hunt)?;
                    lines.extend(own.into_iter().map(|line| format!("{place}{line}")));
                    Ok(())
                },
            )
        })?;

        let files = self.format.files(problem, &package, &suite, &programs)?;
        interrupt::check()?;
        destination.write(&files)?;

        let manifest = self.format.manifest_name();
        let wrote = format!(
            "Wrote {} for {} to {} (seed {}), described in its {manifest}.",
            count(suite.tests.len(), "test"),
            problem.name.as_str(),
            self.destination.display(),
            self.seed
        );
        let lines: String = lines.iter().map(|line| escape(line) + "\n").collect();
        console::print(&format!(
            "{}\n{}{lines}",
            escape(&wrote),
            report::suite::kill_matrix(&suite)
        ))?;
        let short = problem
            .short_of_limits()
            .filter(|_| suite.groups.is_none())
            .map(|why| format!("the tests do not reach the problem's limits: {why}"));
        let notes = [
            suite.notes,
            problem.notes(),
            self.format.notes(problem, &package),
        ]
        .concat();
        notes.iter().chain(&short).for_each(console::note);
        let is_plain = |name: &std::ffi::OsStr| {
            name.as_encoded_bytes()
                .iter()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        if self.format.is_kattis() && !self.destination.file_stem().is_none_or(is_plain) {
            console::note(
                "Kattis tools accept only a package name of a-z and 0-9; rename it before use",
            );
        }
        Ok(Status::Fine)
    }
}
