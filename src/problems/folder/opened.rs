//! A folder or a package that has been read, and of which nothing has been built or run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assemble::{Need, assemble};
use super::known::{ReadTest, TestReader};
use super::parts::{Parts, TestInput};
use crate::format;
use crate::model::files::read_text;
use crate::model::{Case, Error, Judging, Package, ProgramFile, Sources};
use crate::problem::Problem;
use crate::program::language::Language;
use crate::program::source;
use crate::source::Described;

/// It must outlive its problems, as it holds the files of a zip.
pub struct Folder {
    pub(super) parts: Parts,
    /// An input that the user has brought.
    pub(super) example: Option<String>,
}

/// One of a package's tests, and its input's file if that stays where it is.
pub struct OwnTest {
    pub name: String,
    pub case: Case,
    pub file: Option<PathBuf>,
}

impl Folder {
    pub fn problem(&self, need: Need) -> Result<Problem, Error> {
        assemble(&self.parts, self.example.as_deref(), need)
    }

    /// The problem with cases as large as its limits allow, if it has smaller bounds for its reference's sake.
    pub fn at_its_limits(&self) -> Result<Option<Problem>, Error> {
        let Some(stated) = self.parts.stated.as_ref().filter(|own| own.reach.is_capped) else {
            return Ok(None);
        };
        let parts = Parts {
            stated: Some(Arc::new(
                Described::parse(&stated.text).map_err(Error::new)?,
            )),
            ..self.parts.clone()
        };
        assemble(&parts, None, Need::Cases).map(Some)
    }

    pub fn warnings(&self) -> &[String] {
        &self.parts.warnings
    }

    pub fn is_package(&self) -> bool {
        self.parts.is_package()
    }

    /// Each sample's input and its stated answer.
    pub fn sample_texts(&self) -> Result<Vec<(String, Option<String>)>, Error> {
        let samples = self
            .parts
            .read_tests()?
            .into_iter()
            .filter(|own| own.is_sample);
        Ok(samples.map(|test| (test.input, test.answer)).collect())
    }

    /// Each of a package's tests, in order. One is read only when its turn comes.
    pub fn own_tests(&self) -> impl Iterator<Item = Result<OwnTest, Error>> {
        let mut reader = TestReader::new(&self.parts);
        let is_lasting = |path: &Path| {
            let mut scratches = self.parts.scratches.iter();
            !scratches.any(|scratch| path.starts_with(scratch.path()))
        };
        self.parts.tests.iter().map(move |stored| {
            let ReadTest {
                name,
                input,
                answer,
                ..
            } = reader.read(stored)?;
            let case = Case::new(input);
            answer.into_iter().for_each(|own| case.set_answer(own));
            let file = match &stored.input {
                TestInput::File(path) if is_lasting(path) => Some(path.clone()),
                _ => None,
            };
            Ok(OwnTest { name, case, file })
        })
    }

    /// What an export needs. `problem` is this folder's.
    pub fn package(&self, problem: &Problem) -> Result<Package, Error> {
        let (parts, about) = (&self.parts, &self.parts.about);
        let sources = |file: &ProgramFile| match Language::of(&file.path) {
            Some(_) => source::read(&file.path),
            None => Ok(Sources::single(&file.name, "")),
        };
        let tolerance = problem.about.guessed_tolerance;
        let judging = match (&parts.checker, tolerance.or(parts.comparison.tolerance())) {
            (Some((checker, _)), _) => Judging::Checker(sources(checker)?),
            (_, Some(tolerance)) => Judging::Tolerance(tolerance),
            _ => Judging::Tokens,
        };
        let public_domain = about.licence.clone().filter(|own| own == "public domain");
        let owner = about.rights_owner.clone().or(public_domain);
        let reference = problem.jury.reference_file();
        let accepted = reference.filter(|file| Language::of(&file.path).is_some());
        let validator = parts.validators.first().map(|own| sources(&own.program));
        Ok(Package {
            title: about.title.clone().unwrap_or_else(|| parts.name.clone()),
            statement: about.statement.as_deref().map(read_text).transpose()?,
            licence: about.licence.as_deref().map(str::to_lowercase).zip(owner),
            layout: (parts.stated.as_ref()).map(|own| format::validator_body(&own.description)),
            validator: validator.transpose()?,
            judging,
            accepted: accepted
                .into_iter()
                .map(sources)
                .collect::<Result<_, _>>()?,
            wrong: Vec::new(),
        })
    }
}
