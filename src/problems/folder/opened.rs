//! A folder or a package that has been read, and of which nothing has been built or run.

use std::path::{Path, PathBuf};

use super::assemble::{Need, assemble};
use super::known::{ReadTest, TestReader};
use super::parts::{Parts, TestInput};
use crate::format;
use crate::jury::Layout;
use crate::jury::programs::TokenRules;
use crate::model::files::read_text;
use crate::model::{Case, Error, Judging, Package, ProgramFile, Sources, Tools};
use crate::problem::{Problem, Subtask};
use crate::program::language::Language;
use crate::program::{Options, packaged, source, tools_for};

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
        let mut whole = assemble(&self.parts, self.example.as_deref(), need)?;
        for own in self.parts.subtasks.iter().filter(|_| need >= Need::Cases) {
            let narrow = assemble(&self.parts.in_group(&own.name)?, None, need)?;
            whole.subtasks.push(Subtask {
                name: own.name.clone(),
                points: own.points,
                // One jury keeps the notes and the times of all.
                problem: Problem {
                    jury: whole.jury.clone(),
                    ..narrow
                },
            });
        }
        Ok(whole)
    }

    /// Gives `tools` to each of its programs that builds only with them, and has no settings of its own.
    ///
    /// They are the subject's, and may be meant for it alone. So a program that builds as it is stays as it is.
    pub fn lend(&mut self, tools: &[(String, Tools)]) {
        let options = Options::for_jury(self.parts.limits);
        for program in self.parts.programs_mut() {
            let lent = ProgramFile {
                tools: tools_for(tools, &program.path),
                ..program.clone()
            };
            let builds = |file| packaged::build(file, &options).is_ok();
            let is_free = program.tools == Tools::default() && lent.tools != program.tools;
            if is_free && !builds(program) && builds(&lent) {
                *program = lent;
            }
        }
    }

    pub fn in_group(&self, name: &str) -> Result<Self, Error> {
        Ok(Self {
            parts: self.parts.in_group(name)?,
            example: None,
        })
    }

    pub fn warnings(&self) -> &[String] {
        &self.parts.warnings
    }

    /// How it compares outputs if it has no checker.
    pub fn comparison(&self) -> TokenRules {
        self.parts.comparison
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
            let case = Case::new(input).with_settings(stored.settings.as_ref());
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
        let mut rules = parts.comparison;
        if problem.about.guessed_tolerance.is_some() {
            rules = rules.within(problem.about.guessed_tolerance);
            rules.exact_integers = true;
        }
        if rules.verdicts_only && !rules.first_line_only && parts.checker.is_none() {
            return Err(Error::new(
                "the problem has several right answers, so a judge needs a `checker` for it",
            ));
        }
        // The formats have no settings for these.
        let is_unusual = rules.ignores_case
            || rules.first_line_only
            || rules.exact_integers
            || rules.layout == Layout::Lines;
        let judging = match (&parts.checker, rules.tolerance()) {
            (Some((checker, _)), _) => Judging::Checker(sources(checker)?),
            _ if is_unusual && !parts.is_package() => Judging::Checker(rules.as_checker()),
            (_, Some(tolerance)) => Judging::Tolerance(tolerance),
            _ => Judging::Tokens,
        };
        let public_domain = about.licence.clone().filter(|own| own == "public domain");
        let owner = about.rights_owner.clone().or(public_domain);
        let reference = problem.jury.reference_file();
        let accepted = reference.filter(|file| Language::of(&file.path).is_some());
        let validator = parts.validators.first().map(|own| sources(&own.program));
        let groups = parts
            .subtasks
            .iter()
            .map(|own| (own.name.as_str(), &own.described.description));
        let groups = Vec::from_iter(groups);
        Ok(Package {
            title: about.title.clone().unwrap_or_else(|| parts.name.clone()),
            statement: about.statement.as_deref().map(read_text).transpose()?,
            licence: about.licence.as_deref().map(str::to_lowercase).zip(owner),
            layout: (parts.stated.as_ref())
                .map(|own| format::validator_body(&own.description, &groups)),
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
