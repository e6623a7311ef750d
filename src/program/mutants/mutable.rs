//! A source file that can have mutants. The user's file is only read.

use std::path::{Path, PathBuf};

use super::edit::Edit;
use super::finder::{LONGEST_SOURCE, edits};
use crate::model::{Error, SourceFile, Sources};
use crate::program::language::{Kind, Language};
use crate::program::runner::Program;
use crate::program::toolchain::BuildError;
use crate::program::{Options, confine, source};

#[derive(Clone)]
pub struct Mutable {
    pub path: PathBuf,
    pub(super) language: &'static Language,
    pub(super) sources: Sources,
    pub(super) options: Options,
}

impl Mutable {
    pub fn suits(path: &Path) -> bool {
        Language::of(path).is_some_and(|language| {
            matches!(
                language.kind,
                Kind::C | Kind::Cpp | Kind::Python | Kind::Java
            )
        })
    }

    /// Fails with the reason if the file can have no mutants.
    pub fn read(path: &Path, options: &Options) -> Result<Self, Error> {
        let language = Language::chosen(path, options.tools.pypy)
            .filter(|_| Self::suits(path))
            .ok_or_else(|| {
                Error::new(format!(
                    "{} cannot be edited: only C, C++, Python and Java sources can",
                    path.display()
                ))
            })?;
        let mut sources = source::read(path)?;
        if sources.main.text.len() > LONGEST_SOURCE {
            let (path, most) = (path.display(), LONGEST_SOURCE >> 10);
            return Err(Error::new(format!(
                "{path} cannot be edited: it is longer than {most} KB"
            )));
        }
        let leads_out = |line: &str| {
            ["\"/", "'/", "~/", "../"]
                .iter()
                .any(|own| line.replace("/dev/", "").contains(own))
        };
        if sources.main.text.lines().any(leads_out) && !confine::is_supported() {
            return Err(Error::new(format!(
                "{} cannot be edited: it seems to name a file, and this system cannot keep an edit from writing to that",
                path.display()
            )));
        }
        if language.kind == Kind::Python {
            sources.main.text = source::without_coding_line(&sources.main.text);
        }
        Ok(Self {
            path: path.to_owned(),
            language,
            sources,
            options: Options {
                is_edited: true,
                ..options.clone()
            },
        })
    }

    pub fn text(&self) -> &str {
        &self.sources.main.text
    }

    pub fn kind(&self) -> Kind {
        self.language.kind
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: u32) -> &str {
        let line = (1..)
            .zip(self.text().lines())
            .find(|&(own, _)| own == number);
        line.map_or("", |(_, text)| text)
    }

    pub fn edits(&self) -> Vec<Edit> {
        edits(self.text(), self.language.kind)
    }

    pub(super) fn sources_with(&self, text: String) -> Sources {
        Sources {
            main: SourceFile {
                name: self.sources.main.name.clone(),
                text,
            },
            beside: self.sources.beside.clone(),
        }
    }

    /// Fails with the compiler's words if the program does not build as it is.
    pub fn build_unedited(&self) -> Result<Program, Error> {
        let options = Options {
            is_edited: false,
            ..self.options.clone()
        };
        Ok(Program::from_sources(
            &self.path,
            self.language,
            self.sources.clone(),
            &options,
        )?)
    }

    /// The program as the user would have it after this edit. `None` if that does not compile.
    pub fn build_with(&self, edit: &Edit) -> Result<Option<Program>, Error> {
        let sources = self.sources_with(edit.applied_to(self.text()));
        match Program::from_sources(&self.path, self.language, sources, &self.options) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Other(error)) => Err(error),
        }
    }
}
