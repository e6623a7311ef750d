//! `corpus list`, `add` and `replay`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::subjects::SubjectArgs;
use super::{Status, Task, console, input, progress, registry};
use crate::corpus::{self, Corpus, Record};
use crate::model::text::{count, escape};
use crate::model::{Error, Problem, interrupt};
use crate::subject::{Outcome, Purpose};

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
        /// blizzard, firestorm or a problem folder [default: every built-in problem]
        problem: Option<PathBuf>,
    },
    /// Store inputs, with the reference's answers
    #[command(
        after_help = "Examples:\n  counterspell corpus add firestorm failing.txt --broke main.py --origin \"from a forum post\""
    )]
    Add {
        /// blizzard, firestorm or a problem folder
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
    /// Run a subject on every stored case
    #[command(after_help = "Examples:\n  counterspell corpus replay\n  counterspell corpus replay blizzard main.cpp")]
    Replay {
        /// blizzard, firestorm or a problem folder [default: every built-in problem]
        problem: Option<PathBuf>,
        #[command(flatten)]
        subject: SubjectArgs,
    },
}

impl Task for Args {
    fn run<P: Problem>(&self, problem: &P) -> Result<Status, Error> {
        match &self.action {
            Action::List { .. } => self.list(problem),
            Action::Add { inputs, broke, origin, .. } => self.add(problem, inputs, broke.as_deref(), origin.as_deref()),
            Action::Replay { subject, .. } => self.replay(problem, subject),
        }
    }
}

/// A damaged entry is an input that cannot be read.
fn name_damage(damage: &[String]) -> Status {
    damage.iter().for_each(|damage| console::error(&Error::new(damage)));
    if damage.is_empty() { Status::Fine } else { Status::NotDone }
}

impl Args {
    pub(super) fn start(&self) -> Result<Status, Error> {
        if let Action::Replay { problem: None, subject } = &self.action {
            subject.check_without_problem()?;
        }
        registry::with_one_or_all(self.problem(), self)
    }

    fn problem(&self) -> Option<&Path> {
        match &self.action {
            Action::List { problem } | Action::Replay { problem, .. } => problem.as_deref(),
            Action::Add { problem, .. } => Some(problem),
        }
    }

    fn list<P: Problem>(&self, problem: &P) -> Result<Status, Error> {
        let (mut lines, mut cases, mut damage) = (String::new(), 0, Vec::new());
        let corpus = Corpus::open(problem, Some(&self.corpus), true)?;
        for entry in corpus.entries().filter_map(|stored| stored.map_err(|why| damage.push(why)).ok()) {
            let broke: BTreeSet<&str> = entry.records.iter().filter_map(|record| record.broke.as_deref()).collect();
            let broke =
                if broke.is_empty() { String::new() } else { format!("  broke {}", Vec::from_iter(broke).join(", ")) };
            lines += &format!("  {}  {}{broke}\n", entry.label, problem.dimensions(&entry.case));
            cases += 1;
        }
        console::print(&escape(&format!("{}: {}\n{lines}", problem.name(), count(cases, "case"))))?;
        Ok(name_damage(&damage))
    }

    fn add<P: Problem>(
        &self,
        problem: &P,
        inputs: &[PathBuf],
        broke: Option<&str>,
        origin: Option<&str>,
    ) -> Result<Status, Error> {
        let paths = input::paths_or_stdin(inputs);
        let cases = paths.iter().map(|path| input::legal_case(problem, path)).collect::<Result<Vec<_>, _>>()?;
        for (path, case) in paths.iter().zip(cases) {
            let added = format!(
                "added from {}",
                path.file_name().filter(|name| *name != "-").unwrap_or("standard input".as_ref()).display()
            );
            let record = Record::new(&problem.answer(&case)?, broke, None, origin.unwrap_or(&added));
            console::print(&escape(&format!("{}\n", corpus::save(problem, &self.corpus, &case, &record)?.display())))?;
        }
        Ok(Status::Fine)
    }

    fn replay<P: Problem>(&self, problem: &P, subjects: &SubjectArgs) -> Result<Status, Error> {
        if self.problem().is_none() && !subjects.suits(problem) {
            return Ok(Status::Fine);
        }
        let corpus = Corpus::open(problem, Some(&self.corpus), true)?;
        let (mut cases, mut damage, mut illegal, mut failed) = (0, Vec::new(), BTreeSet::new(), false);
        for stored in corpus.entries() {
            interrupt::check()?;
            let Ok(entry) = stored.map_err(|why| damage.push(why)) else { continue };
            if let Some(objection) = problem.objection(&entry.case)? {
                damage.push(format!("{}: {objection}", entry.label));
                illegal.insert(entry.label);
            } else {
                damage.extend(entry.stale_answer(problem)?);
                cases += 1;
            }
        }
        let damaged = name_damage(&damage);
        if cases == 0 {
            return Err(Error::new(format!("no case ran: {} has none for {}", self.corpus.display(), problem.name())));
        }
        subjects.each(problem, false, &mut |subject| {
            let (mut text, mut passed) = (String::new(), 0);
            let bar = progress::bar(subject.name(), Some(cases));
            for entry in bar.wrap_iter(corpus.entries().flatten().filter(|entry| !illegal.contains(&entry.label))) {
                interrupt::check()?;
                match subject.test(problem, &entry.case, Purpose::of_stored_case(entry.has_broken(subject.name())))? {
                    Outcome::Agreed => passed += 1,
                    Outcome::Skipped => text += &format!("  skipped {}\n", entry.label),
                    Outcome::Failed(mismatch) => {
                        failed = true;
                        text += &format!(
                            "  {} {} {}\n",
                            mismatch.verdict,
                            entry.label,
                            mismatch.detail.lines().next().unwrap_or_default()
                        );
                    }
                }
            }
            drop(bar);
            subject.notes().iter().for_each(console::note);
            console::print(&escape(&format!(
                "{} {}: passed {passed} of {cases}\n{text}",
                problem.name(),
                subject.name()
            )))
        })?;
        Ok(if failed { Status::Wrong } else { damaged })
    }
}
