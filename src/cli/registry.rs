//! From a problem's name to its type. A new built-in problem is one more line in the list.

use std::path::{Path, PathBuf};

use super::console;
use super::task::{Status, Task};
use crate::model::message::quote;
use crate::model::{Error, Problem, interrupt};
use crate::problems::folder::{self, Given};
use crate::problems::{Blizzard, Firestorm};

pub struct BuiltIn<T> {
    pub name: &'static str,
    /// Its number on Baekjoon Online Judge, where it comes from.
    pub alias: &'static str,
    pub run: fn(&T) -> Result<Status, Error>,
}

pub fn built_ins<T: Task>() -> [BuiltIn<T>; 2] {
    [
        BuiltIn {
            name: Blizzard.name(),
            alias: "21611",
            run: |task| task.run(&Blizzard),
        },
        BuiltIn {
            name: Firestorm.name(),
            alias: "20058",
            run: |task| task.run(&Firestorm),
        },
    ]
}

fn built_in_named<T: Task>(problem: &Path) -> Option<BuiltIn<T>> {
    let name = problem.to_string_lossy();
    built_ins()
        .into_iter()
        .find(|known| known.name.eq_ignore_ascii_case(&name) || known.alias == name)
}

pub fn with<T: Task>(problem: &Path, task: &T) -> Result<Status, Error> {
    with_example(problem, None, task)
}

/// If the problem's format is guessed, it must also fit the input in the file `example`.
pub fn with_example<T: Task>(
    problem: &Path,
    example: Option<PathBuf>,
    task: &T,
) -> Result<Status, Error> {
    if let Some(built_in) = built_in_named(problem) {
        return (built_in.run)(task);
    }
    if folder::is_problem(problem) {
        return with_parts(
            Some(problem),
            &Given {
                example,
                ..Given::default()
            },
            task,
        );
    }
    let name = problem.to_string_lossy();
    let names: Vec<&str> = built_ins::<T>().iter().map(|known| known.name).collect();
    let hint = if problem.is_file() {
        "; the problem comes before the file, unless --reference and --generator or --samples take its place"
    } else {
        ""
    };
    Err(Error::new(format!(
        "{} is not a problem: give {}, a folder with a {}, or a judge package{hint}",
        quote(&name),
        names.join(", "),
        folder::FILE
    )))
}

/// For a folder or a package, if there is one, with the parts that flags name.
pub fn with_parts<T: Task>(
    problem: Option<&Path>,
    given: &Given,
    task: &T,
) -> Result<Status, Error> {
    if let Some(path) = problem.filter(|path| !folder::is_problem(path)) {
        return Err(Error::new(format!(
            "{} is no problem folder or package; with --reference, --generator or --samples, give only the program to test, and a trusted one as --reference FILE",
            quote(&path.to_string_lossy())
        )));
    }
    let folder = folder::open(problem, given)?;
    folder.warnings().iter().for_each(console::note);
    task.run(&folder)
}

pub fn with_one_or_all<T: Task>(problem: Option<&Path>, task: &T) -> Result<Status, Error> {
    if let Some(problem) = problem {
        return with(problem, task);
    }
    let mut worst = Status::Fine;
    for built_in in built_ins() {
        interrupt::check()?;
        worst = worst.max((built_in.run)(task)?);
    }
    Ok(worst)
}
