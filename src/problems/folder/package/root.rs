//! A package's folder, and the programs in it.

use std::path::{Component, Path, PathBuf};

use crate::model::files::read_text;
use crate::model::message::quote;
use crate::model::{Error, Expectation, ProgramFile, Submission, files_in};
use crate::program::language::{Kind, Language};
use crate::program::{packaged, source};

#[derive(Clone)]
pub struct Root {
    pub folder: PathBuf,
    /// What the user called it. For a zip, that is not where its files are.
    pub shown: PathBuf,
}

impl Root {
    pub fn name(&self, path: &Path) -> String {
        self.shown
            .join(path.strip_prefix(&self.folder).unwrap_or(path))
            .display()
            .to_string()
    }

    /// A path that the package's settings give.
    pub fn inside(&self, path: &str) -> Result<PathBuf, Error> {
        let path = path.replace('\\', "/");
        if !Path::new(&path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(self.refusal(format!(
                "it names the file {}, which is outside it",
                quote(&path)
            )));
        }
        Ok(self.folder.join(path))
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: &str) -> Result<Option<String>, Error> {
        let path = self.folder.join(path);
        path.is_file().then(|| read_text(&path)).transpose()
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        Error::io("use the package", &self.shown, cause.to_string())
    }

    /// The program at `path`, built as `like` says. Of a folder without scripts, that is its main source file.
    pub fn program(&self, path: &Path, like: &ProgramFile) -> ProgramFile {
        let mut main = path.to_owned();
        if path.is_dir() && !has_scripts(path) {
            let mut sources = files_in(path, 0).unwrap_or_default();
            sources.retain(|file| Language::of(file).is_some());
            let named = |stem: &str| {
                sources.iter().find(|file| {
                    file.file_stem()
                        .is_some_and(|own| own.eq_ignore_ascii_case(stem))
                })
            };
            let is_script = |file: &&PathBuf| {
                Language::of(file).is_some_and(|language| {
                    matches!(language.kind, Kind::Python | Kind::JavaScript)
                })
            };
            let sole = sources.first().filter(|_| sources.len() == 1);
            main = sole
                .or(named("main").or(named("__main__")).filter(is_script))
                .cloned()
                .unwrap_or(main);
        }
        ProgramFile {
            name: self.name(path),
            path: main,
            ..like.clone()
        }
    }

    pub fn submission(&self, path: &Path, like: &ProgramFile, expected: Expectation) -> Submission {
        let program = self.program(path, like);
        Submission {
            obstacle: obstacle(&program.path).map(str::to_owned),
            program,
            expected,
        }
    }
}

fn has_scripts(folder: &Path) -> bool {
    folder.join("build").is_file() || folder.join("run").is_file()
}

/// Why a program cannot be run, if that shows without trying.
pub fn obstacle(path: &Path) -> Option<&'static str> {
    match Language::of(path) {
        _ if path.is_dir() => (!has_scripts(path) && packaged::sources_to_link(path).is_empty())
            .then_some("it is a folder without one main source file or a `run` script"),
        _ if !path.exists() => Some("its file is missing"),
        None => Some("its language is not supported"),
        Some(language) if language.kind == Kind::Python => {
            source::is_python_2(&read_text(path).ok()?).then_some("it is in Python 2")
        }
        Some(_) => None,
    }
}

/// The accepted submissions, first those that are likely to be quickest and to guide a search best.
pub fn references_among(submissions: &[Submission]) -> Vec<ProgramFile> {
    let rank = |submission: &&Submission| match Language::of(&submission.program.path)
        .map(|language| language.kind)
    {
        Some(Kind::Cpp | Kind::C) => 0,
        Some(Kind::Rust | Kind::Go) => 1,
        Some(Kind::Python | Kind::Java) => 2,
        _ => 3,
    };
    let mut usable: Vec<_> = submissions
        .iter()
        .filter(|submission| submission.expected.is_accepted() && submission.obstacle.is_none())
        .collect();
    usable.sort_by_key(rank);
    usable.into_iter().map(|own| own.program.clone()).collect()
}
