//! `corpus list`, `add`, `remove` and `replay`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::status::Status;
use super::subjects::SubjectArgs;
use super::{console, input, progress, registry};
use crate::corpus::{self, Corpus, Record};
use crate::model::message::{count, escape};
use crate::model::{Error, interrupt};
use crate::problem::{Problem, Trial};
use crate::problems::folder::Need;
use crate::program::Program;
use crate::search::Replaying;
use crate::subject::external::Budget;

/// Look after the regression corpus
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  counterspell corpus list\n  counterspell corpus add blizzard failing.txt\n  counterspell corpus replay blizzard main.cpp"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Where stored cases live
    #[arg(long, value_name = "DIR", default_value = "corpus", global = true)]
    corpus: PathBuf,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the stored cases, and what each broke
    #[command(after_help = "Examples:\n  counterspell corpus list blizzard")]
    List {
        /// blizzard, firestorm, a problem folder or a package [default: every built-in problem]
        problem: Option<PathBuf>,
    },
    /// Store inputs, with the reference's answers
    #[command(
        after_help = "Examples:\n  counterspell corpus add firestorm failing.txt --broke main.py --origin \"from a forum post\""
    )]
    Add {
        /// blizzard, firestorm, a problem folder or a package
        problem: PathBuf,
        /// Files [default: standard input]
        #[arg(value_name = "INPUT")]
        inputs: Vec<PathBuf>,
        /// What these inputs broke
        #[arg(long, value_name = "NAME")]
        broke: Option<String>,
        /// Where they came from [default: each file's name]
        #[arg(long, value_name = "TEXT")]
        origin: Option<String>,
    },
    /// Delete stored cases, with their records
    #[command(
        after_help = "Examples:\n  counterspell corpus remove corpus/my-problem/00012-3f5a0c9e41b7.in"
    )]
    Remove {
        /// Stored inputs, by their paths; or a PROBLEM, and then their names
        #[arg(value_name = "INPUT", required = true)]
        inputs: Vec<PathBuf>,
    },
    /// Run a program or the solvers on every stored case
    #[command(
        after_help = "Examples:\n  counterspell corpus replay\n  counterspell corpus replay blizzard main.cpp"
    )]
    Replay {
        /// blizzard, firestorm, a problem folder or a package [default: every built-in problem]
        problem: Option<PathBuf>,
        #[command(flatten)]
        subject: SubjectArgs,
    },
}

/// A damaged entry is an input that cannot be read.
fn name_damage(damage: &[String]) -> Status {
    for damage in damage.iter() {
        console::error(&Error::new(damage));
    }
    if damage.is_empty() {
        Status::Fine
    } else {
        Status::NotDone
    }
}

impl Args {
    pub(super) fn start(&self) -> Result<Status, Error> {
        if let Action::Replay {
            problem: None,
            subject,
        } = &self.action
        {
            subject.check_without_problem()?;
        }
        if let Action::Remove { inputs } = &self.action {
            return self.remove(inputs);
        }
        registry::with_one_or_all(self.problem(), |mut opened| match &self.action {
            Action::List { .. } | Action::Remove { .. } => self.list(&opened.problem(Need::Rules)?),
            Action::Add {
                inputs,
                broke,
                origin,
                ..
            } => self.add(
                &opened.problem(Need::Rules)?,
                inputs,
                broke.as_deref(),
                origin.as_deref(),
            ),
            Action::Replay { subject, .. } => {
                opened.lend(&subject.tools()?);
                let (problem, program) = subject.prepare(&opened)?;
                self.replay(&problem, subject, program.as_ref())
            }
        })
    }

    fn problem(&self) -> Option<&Path> {
        match &self.action {
            Action::List { problem } | Action::Replay { problem, .. } => problem.as_deref(),
            Action::Add { problem, .. } => Some(problem),
            Action::Remove { .. } => None,
        }
    }

    fn remove(&self, words: &[PathBuf]) -> Result<Status, Error> {
        let (folder, inputs) = match words {
            [first, rest @ ..]
                if !rest.is_empty() && first.extension().is_none_or(|own| own != "in") =>
            {
                (
                    self.corpus
                        .join(registry::open(first)?.problem(Need::Settings)?.name),
                    rest,
                )
            }
            _ => (PathBuf::new(), words),
        };
        let path_of = |input: &PathBuf| match input.exists() {
            true => input.clone(),
            false => folder.join(input).with_extension("in"),
        };
        let paths: BTreeSet<PathBuf> = inputs.iter().map(path_of).collect();
        paths
            .iter()
            .try_for_each(|path| corpus::check_removable(&self.corpus, path))?;
        for path in &paths {
            corpus::remove(&self.corpus, path)?;
            console::print(&escape(&format!("Removed {}.\n", path.display())))?;
        }
        Ok(Status::Fine)
    }

    fn list(&self, problem: &Problem) -> Result<Status, Error> {
        let (mut lines, mut cases, mut damage) = (String::new(), 0, Vec::new());
        let corpus = Corpus::open(problem, Some(&self.corpus), true)?;
        for entry in corpus
            .entries(None)
            .filter_map(|stored| stored.map_err(|why| damage.push(why)).ok())
        {
            let broke: BTreeSet<&str> = entry
                .records
                .iter()
                .filter_map(|record| record.broke.as_deref())
                .collect();
            let broke = if broke.is_empty() {
                String::new()
            } else {
                format!("  broke {}", Vec::from_iter(broke).join(", "))
            };
            let source = if entry.is_foreign() {
                "  from another source"
            } else {
                ""
            };
            lines += &format!(
                "  {}  {}{broke}{source}\n",
                entry.label,
                entry.trial.case.dimensions()
            );
            cases += 1;
        }
        console::print(&escape(&format!(
            "{}: {}\n{lines}",
            problem.name.as_str(),
            count(cases, "case")
        )))?;
        Ok(name_damage(&damage))
    }

    fn add(
        &self,
        problem: &Problem,
        inputs: &[PathBuf],
        broke: Option<&str>,
        origin: Option<&str>,
    ) -> Result<Status, Error> {
        let paths = input::paths_or_stdin(inputs);
        let cases = paths
            .iter()
            .map(|path| input::legal_case(problem, path))
            .collect::<Result<Vec<_>, _>>()?;
        for (path, case) in paths.iter().zip(cases) {
            let added = format!(
                "added from {}",
                path.file_name()
                    .filter(|name| *name != "-")
                    .unwrap_or("standard input".as_ref())
                    .display()
            );
            let trial = Trial::new(problem, case);
            let record = Record::new(trial.answer()?, broke, None, origin.unwrap_or(&added))
                .brought_to(problem);
            console::print(&escape(&format!(
                "{}\n",
                corpus::save(&self.corpus, &trial, &record)?.display()
            )))?;
        }
        Ok(Status::Fine)
    }

    fn replay(
        &self,
        problem: &Problem,
        subjects: &SubjectArgs,
        program: Option<&Program>,
    ) -> Result<Status, Error> {
        if self.problem().is_none() && !subjects.suits(problem) {
            return Ok(Status::Fine);
        }
        let corpus = Corpus::open(problem, Some(&self.corpus), true)?;
        let (mut damaged, mut failed) = (None, false);
        subjects.each(problem, program, Budget::Cases, &mut |subject| {
            let bar = progress::bar(subject.name(), None);
            let replay = Replaying::default().run(&corpus, subject, &mut |_| {
                bar.inc(1);
                bar.set_message(count(bar.position() as usize, "case"));
            })?;
            drop(bar);
            interrupt::check()?;
            damaged.get_or_insert_with(|| name_damage(&replay.damage));
            replay.note_on_foreign().iter().for_each(console::note);
            let (passed, problem, name) = (replay.passed, problem.name.as_str(), subject.name());
            let cases = passed + (replay.skipped.len() + replay.failed.len()) as u64;
            if cases == 0 {
                return Err(Error::new(format!(
                    "no case ran: {} has none for {problem}",
                    self.corpus.display()
                )));
            }
            let mut text = format!("{problem} {name}: passed {passed} of {cases}\n");
            for (label, failure) in &replay.failed {
                let detail = failure.mismatch.detail.lines().next().unwrap_or_default();
                text += &format!("  {} {label} {detail}\n", failure.mismatch.verdict);
                failed = true;
            }
            for label in &replay.skipped {
                text += &format!("  skipped {label}\n");
            }
            subject.notes().iter().for_each(console::note);
            console::print(&escape(&text))
        })?;
        Ok(if failed {
            Status::Wrong
        } else {
            damaged.unwrap_or(Status::Fine)
        })
    }
}
