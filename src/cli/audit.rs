//! `audit`: which wrong programs would these tests accept?

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::given::GivenArgs;
use super::registry::{self, Opened};
use super::status::Status;
use super::subjects::{self, ProgramFlags, seconds};
use super::{console, progress, test_data};
use crate::model::message::count;
use crate::model::{Error, interrupt};
use crate::problem::Problem;
use crate::problems::folder::Need;
use crate::program::Scratch;
use crate::program::mutants::Mutable;
use crate::report;
use crate::search::Hunt;
use crate::suite::{self, Auditor, Test};

/// Find wrong programs that the tests would accept, by making small edits of right ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell audit package.zip
  counterspell audit my-problem accepted.cpp --data tests/ --out tests/")]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package
    pub problem: PathBuf,
    /// Right solutions in C, C++, Python or Java [default: a package's accepted ones, or the reference]
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// A folder of NAME.in, each beside NAME.out or NAME.ans [default: a package's tests, or the suite that `export` writes]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Write a few tests that close all gaps into this folder; no file there is replaced
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run each program's mutants for about this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
    /// The seed of the hunts, and of the suite
    #[arg(long, value_name = "S", default_value_t = suite::USUAL_SEED)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: ProgramFlags,
    #[command(flatten)]
    given: GivenArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let mut opened = registry::open_given(Some(&self.problem), &self.given.parts()?)?;
        opened.lend(&self.flags.for_languages_of(&self.programs)?);
        let problem = &opened.problem(Need::Verdicts)?;
        if !problem.has_reference() {
            return Err(Error::new(
                "an audit needs answers: add `reference = \"FILE\"` to problem.toml",
            ));
        }
        if let Some(out) = self
            .out
            .as_ref()
            .filter(|out| out.exists() && !out.is_dir())
        {
            return Err(Error::io("write tests into", out, "it is not a folder"));
        }
        let (scratch, options, mut notes) = (
            Scratch::for_building()?,
            self.flags.options(problem)?,
            problem.notes(),
        );
        let mut sources = Vec::new();
        for (name, path) in self.programs(&opened, problem, scratch.path(), &mut notes)? {
            let source =
                Mutable::read(&path, &subjects::as_judged(problem, &path, options.clone()));
            // A file that the user names is refused at once.
            if !self.programs.is_empty() {
                source.as_ref().map_err(Error::clone)?;
            }
            sources.push((name, source));
        }
        let test_data::TestData { mut tests, .. } = test_data::tests(
            &opened,
            problem,
            self.data.as_deref(),
            self.seed,
            &mut notes,
        )?;
        if self.data.is_none() && !problem.is_package() {
            for (name, trial) in problem.samples() {
                tests.push(Test::given(name, trial, None)?);
            }
        }
        let (jobs, mut all, mut late_notes) = (Hunt::new().jobs, Vec::new(), Vec::new());
        for (name, source) in sources {
            let bar = progress::ShareBar::new(&name);
            let progress = &|stage: &str, share| bar.show(stage, share);
            let auditor = Auditor {
                problem,
                tests: &tests,
                seed: self.seed,
                disputes: self.flags.disputes(),
                jobs,
                time: self.time,
                progress,
            };
            match source.and_then(|source| auditor.audit(&name, source)) {
                Ok(audited) => {
                    drop(bar);
                    if !self.json {
                        console::print(&report::audit::program(&audited, tests.len()))?;
                    }
                    late_notes.extend(audited.notes.iter().cloned());
                    all.push(audited);
                }
                // One of a package's solutions may not build here, which is no reason to leave out the others.
                Err(error)
                    if self.programs.is_empty()
                        && problem.is_package()
                        && !interrupt::is_raised() =>
                {
                    late_notes.push(format!("{name} was not audited: {error}"))
                }
                Err(error) => return Err(error),
            }
        }
        if all.is_empty() {
            return Err(Error::new(format!(
                "no solution could be audited\n{}",
                late_notes.join("\n")
            )));
        }
        let limits = progress::while_doing("looking for limits", || {
            suite::unreached_limits(problem, &tests, self.seed)
        });
        let limits = limits.unwrap_or_else(|error| {
            late_notes.push(format!("the limits were not looked at: {error}"));
            Vec::new()
        });
        let has_gaps = all.iter().any(|audited| !audited.gaps.is_empty());
        if has_gaps && problem.source.legality().is_doubtful() {
            late_notes.push(
                "no validator vouches for these inputs; check each against the statement"
                    .to_owned(),
            );
        }
        // The findings are printed even if the tests cannot be written.
        let writing = match &self.out {
            Some(out) if has_gaps => progress::while_doing("choosing tests", || {
                test_data::write_tests(problem, out, &suite::closing_tests(&all, jobs)?)
            }),
            _ => Ok(Vec::new()),
        };
        let written = writing.clone().unwrap_or_default();
        late_notes.extend(
            problem
                .notes()
                .into_iter()
                .filter(|note| !notes.contains(note)),
        );
        if self.json {
            notes.extend(late_notes.iter().cloned());
            console::print_json(&report::audit::json(
                problem.name.as_str(),
                &all,
                tests.len(),
                &limits,
                &written,
                &notes,
            ))?;
        } else {
            console::print(&report::audit::ending(&all, &limits, &written))?;
        }
        late_notes.iter().for_each(console::note);
        writing.map(|_| Status::wrong_if(has_gaps))
    }
}

impl Args {
    /// Each with its name. A built-in problem's own solution is written into `scratch`.
    fn programs(
        &self,
        opened: &Opened,
        problem: &Problem,
        scratch: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(String, PathBuf)>, Error> {
        if !self.programs.is_empty() {
            return Ok(self
                .programs
                .iter()
                .map(|path| (path.display().to_string(), path.clone()))
                .collect());
        }
        let submissions = problem
            .submissions
            .as_ref()
            .into_iter()
            .flat_map(|all| &all.list);
        let mut files: Vec<_> = submissions
            .filter(|own| own.expected.is_accepted())
            .map(|own| &own.program)
            .collect();
        if files.is_empty() {
            files.extend(problem.jury.reference_file());
        }
        if files.is_empty() {
            let mut programs = Vec::new();
            for sources in opened.package(problem)?.accepted {
                let path = scratch.join(&sources.main.name);
                fs::write(&path, &sources.main.text)
                    .map_err(|cause| Error::io("write", &path, cause))?;
                programs.push((sources.main.name, path));
            }
            return Ok(programs);
        }
        let (editable, others): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| Mutable::suits(&file.path));
        if editable.is_empty() {
            return Err(Error::new(
                "the problem has no solution in C, C++, Python or Java; name a PROGRAM that is",
            ));
        }
        if !others.is_empty() {
            notes.push(format!(
                "{} in other languages cannot be edited",
                count(others.len(), "accepted solution")
            ));
        }
        Ok(editable
            .into_iter()
            .map(|file| (file.name.clone(), file.path.clone()))
            .collect())
    }
}
