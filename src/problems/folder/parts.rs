//! All that is said of a problem, before any of it is read or built.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::jury::programs::TokenRules;
use crate::model::{
    BuildRules, Limits, ProgramFile, Protocol, Submissions, TestFiles, TestSettings,
};
use crate::program::Scratch;
use crate::source::Described;
use crate::statement::Statement;

#[derive(Clone)]
pub enum TestInput {
    File(PathBuf),
    /// What the last of these programs prints. Each reads what the one before it has printed.
    Generated(Vec<ProgramFile>),
    /// From a statement or an editor's file, which messages call `place`.
    Text {
        input: String,
        answer: Option<String>,
        place: String,
    },
}

#[derive(Clone)]
pub struct StoredTest {
    pub name: String,
    pub input: TestInput,
    pub answer: Option<PathBuf>,
    pub is_sample: bool,
    pub settings: Option<Arc<TestSettings>>,
}

impl StoredTest {
    /// `file` is where they stand.
    pub fn samples_in(file: &str, texts: Vec<(String, Option<String>)>) -> Vec<Self> {
        let sample = |((input, answer), number): (_, usize)| Self {
            name: number.to_string(),
            input: TestInput::Text {
                input,
                answer,
                place: format!("sample {number} in {file}"),
            },
            answer: None,
            is_sample: true,
            settings: None,
        };
        texts.into_iter().zip(1..).map(sample).collect()
    }

    pub fn sample(files: TestFiles) -> Self {
        let name = files
            .input
            .file_stem()
            .unwrap_or_default()
            .display()
            .to_string();
        Self {
            name,
            input: TestInput::File(files.input),
            answer: files.answer,
            is_sample: true,
            settings: None,
        }
    }
}

#[derive(Clone)]
pub struct Validator {
    pub program: ProgramFile,
    /// The exit statuses that mean legal.
    pub accepts_with: &'static [i32],
}

impl Validator {
    pub fn of_any_kind(program: ProgramFile) -> Self {
        Self {
            program,
            accepts_with: &[0, 42],
        }
    }
}

/// A group that `problem.toml` names.
#[derive(Clone)]
pub struct Subtask {
    pub name: String,
    pub points: u16,
    pub described: Arc<Described>,
    pub generator_arguments: Option<String>,
}

/// What only an export needs.
#[derive(Clone, Default)]
pub struct About {
    pub title: Option<String>,
    pub statement: Option<PathBuf>,
    pub licence: Option<String>,
    pub rights_owner: Option<String>,
}

#[derive(Clone, Default)]
pub struct Parts {
    pub name: String,
    pub stated: Option<Arc<Described>>,
    /// Whether the stated description is a guess that nobody has checked.
    pub is_guess: bool,
    pub subtasks: Vec<Subtask>,
    pub is_one_group: bool,
    pub generator: Option<ProgramFile>,
    /// A package's generators that add cases to those of its description. Each takes a seed.
    pub more_generators: Vec<ProgramFile>,
    pub statement: Option<Arc<Statement>>,
    /// The first of these that builds gives the answers. Only a package has more than one.
    pub references: Vec<ProgramFile>,
    pub validators: Vec<Validator>,
    /// Whether the problem has a further validator, which cannot be run.
    pub lacks_a_validator: bool,
    /// With its protocol, if that is known.
    pub checker: Option<(ProgramFile, Option<Protocol>)>,
    pub comparison: TokenRules,
    /// The output flags that some tests have in place of the usual ones, and how they compare if there is no checker.
    pub other_output_flags: BTreeMap<String, TokenRules>,
    pub limits: Limits,
    pub build: BuildRules,
    pub tests: Vec<StoredTest>,
    /// How many more it has, which cannot be read or made.
    pub missing_tests: usize,
    /// A sentence on each test that breaks its package's format.
    pub malformed_tests: Vec<String>,
    /// The last two parts of its path.
    pub place: String,
    /// `None` unless it is a judge package.
    pub submissions: Option<Submissions>,
    pub about: About,
    /// What the user should know before any work starts.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// The temporary folders that some of the paths lead into.
    pub scratches: Vec<Arc<Scratch>>,
}

impl Parts {
    pub fn is_package(&self) -> bool {
        self.submissions.is_some()
    }

    /// The programs of its jury, and its generator.
    pub fn programs_mut(&mut self) -> impl Iterator<Item = &mut ProgramFile> {
        let validators = self.validators.iter_mut().map(|own| &mut own.program);
        let checker = self.checker.iter_mut().map(|(own, _)| own);
        self.references
            .iter_mut()
            .chain(&mut self.generator)
            .chain(&mut self.more_generators)
            .chain(validators)
            .chain(checker)
    }

    /// Whether the cases come from a description that nobody has written or vouched for, or from edits of the samples.
    pub fn is_guessed(&self) -> bool {
        self.generator.is_none() && (self.stated.is_none() || self.is_guess)
    }
}
