//! From the word that names a problem to the problem. A new built-in one is one more item in the list.

use std::path::Path;

use super::status::Status;
use super::{console, progress};
use crate::model::message::quote;
use crate::model::{Error, Package, Tools, interrupt};
use crate::problem::Problem;
use crate::problems::BuiltIn;
use crate::problems::blizzard::BLIZZARD;
use crate::problems::firestorm::FIRESTORM;
use crate::problems::folder::{self, Folder, Given, Need};

pub const BUILT_INS: [&BuiltIn; 2] = [&BLIZZARD, &FIRESTORM];

/// A problem that has been found, and of which nothing has been built or run.
pub enum Opened {
    BuiltIn(&'static BuiltIn),
    Folder(Box<Folder>),
}

impl Opened {
    pub fn problem(&self, need: Need) -> Result<Problem, Error> {
        match self {
            Self::BuiltIn(own) => (own.problem)(),
            Self::Folder(own) => {
                progress::while_doing("preparing the problem", || own.problem(need))
            }
        }
    }

    /// The problem, checked against itself. Says what the user should know before a search starts.
    pub fn prepared(&self) -> Result<Problem, Error> {
        let problem = self.problem(Need::Verdicts)?;
        problem.about.preamble.iter().for_each(console::note);
        Ok(problem)
    }

    pub fn folder(&self) -> Option<&Folder> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Folder(own) => Some(own),
        }
    }

    /// `None` unless it is a judge package.
    pub fn as_package(&self) -> Option<&Folder> {
        self.folder().filter(|own| own.is_package())
    }

    /// Gives the subject's `tools` to those of its programs that need them to build.
    pub fn lend(&mut self, tools: &[(String, Tools)]) {
        if let Self::Folder(own) = self {
            progress::while_doing("preparing the problem", || own.lend(tools));
        }
    }

    /// What an export of `problem` needs.
    pub fn package(&self, problem: &Problem) -> Result<Package, Error> {
        match self {
            Self::BuiltIn(own) => Ok((own.package)()),
            Self::Folder(own) => own.package(problem),
        }
    }
}

pub fn open(problem: &Path) -> Result<Opened, Error> {
    open_given(Some(problem), &Given::default())
}

fn built_in(problem: &Path) -> Option<&'static BuiltIn> {
    let name = problem.to_string_lossy();
    BUILT_INS
        .into_iter()
        .find(|own| own.name.eq_ignore_ascii_case(&name) || own.alias == name)
}

/// Whether a word that stands where a problem may is a program's file.
pub fn is_program(word: &Path) -> bool {
    word.is_file() && !folder::is_problem(word) && built_in(word).is_none()
}

/// The problem that flags and the files beside `program` make.
pub fn open_beside(program: &Path, mut given: Given) -> Result<Opened, Error> {
    let taken = given.take_files_beside(program)?;
    if given.samples.is_none() && given.statement.is_none() && given.generator.is_none() {
        return Err(Error::new(format!(
            "nothing beside {} says what the inputs look like. Save the statement there as statement.html, statement.md or \
             statement.txt, or the samples in test/; or give --statement, --samples or --generator, or a problem before the program",
            quote(&program.to_string_lossy())
        )));
    }
    if !taken.is_empty() {
        console::note(format!("took {}", taken.join(", ")));
    }
    open_given(None, &given)
}

/// The problem that is named, if one is, with the parts and rules that flags name.
pub fn open_given(problem: Option<&Path>, given: &Given) -> Result<Opened, Error> {
    if let Some(path) = problem {
        if let Some(built_in) = built_in(path).filter(|_| !given.has_flags()) {
            return Ok(Opened::BuiltIn(built_in));
        }
        if !folder::is_problem(path) {
            return Err(no_problem(path, given));
        }
    }
    let folder = folder::open(problem, given)?;
    folder.warnings().iter().for_each(console::note);
    Ok(Opened::Folder(Box::new(folder)))
}

fn no_problem(path: &Path, given: &Given) -> Error {
    let name = quote(&path.to_string_lossy());
    if given.has_flags() {
        return Error::new(format!(
            "{name} is no problem folder or package, and only those take flags such as --reference and --group. With --generator or --samples, give only the program to test, and a trusted one as --reference FILE"
        ));
    }
    let hint = if path.is_file() {
        "; the problem comes before the file, and only `hunt`, `shrink` and `judge` can do without one"
    } else {
        ""
    };
    Error::new(format!(
        "{name} is not a problem: give {}, a folder with a {}, or a judge package{hint}",
        BUILT_INS.map(|own| own.name).join(", "),
        folder::FILE
    ))
}

/// Does `work` for the problem that is named, or else for every built-in one.
pub fn with_one_or_all(
    problem: Option<&Path>,
    work: impl Fn(Opened) -> Result<Status, Error>,
) -> Result<Status, Error> {
    if let Some(problem) = problem {
        return work(open(problem)?);
    }
    let mut worst = Status::Fine;
    for built_in in BUILT_INS {
        interrupt::check()?;
        worst = worst.max(work(Opened::BuiltIn(built_in))?);
    }
    Ok(worst)
}
