//! The programs that come with a problem, and the verdicts that a package expects of its submissions.

use std::path::{Path, PathBuf};

use super::tools::{NamedFiles, Tools};
use super::verdict::Verdict;

/// A program, and what its package says about building and calling it.
#[derive(Clone, Default)]
pub struct ProgramFile {
    /// A source file, an executable, a Checktestdata script, or a folder with a `build` or `run` script.
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
    pub header_folders: Vec<PathBuf>,
    /// The flag for the C++ standard that is tried first.
    pub standard: Option<&'static str>,
    pub tools: Tools,
    pub files: NamedFiles,
    /// Whether its judge runs Python under PyPy.
    pub prefers_pypy: bool,
    /// Parted by spaces.
    pub arguments: String,
}

impl ProgramFile {
    pub fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            name: path.display().to_string(),
            ..Self::default()
        }
    }
}

/// Every test's verdict must be among the permitted, and some test's among the required.
#[derive(Clone)]
pub struct Expectation {
    /// The package's word for it.
    pub name: String,
    pub permitted: Vec<Verdict>,
    pub required: Vec<Verdict>,
}

impl Expectation {
    pub const ANY: [Verdict; 6] = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::RuntimeError,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];

    pub fn new(name: &str, permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self {
            name: name.to_owned(),
            permitted: permitted.to_vec(),
            required: required.to_vec(),
        }
    }

    /// Its time is what a package's limit is derived from.
    pub fn is_accepted(&self) -> bool {
        self.permitted == [Verdict::Accepted]
    }

    pub fn is_met(&self, verdicts: &[Verdict]) -> bool {
        verdicts
            .iter()
            .all(|verdict| self.permitted.contains(verdict))
            && verdicts
                .iter()
                .any(|verdict| self.required.contains(verdict))
    }
}

#[derive(Clone)]
pub struct Submission {
    pub program: ProgramFile,
    pub expected: Expectation,
    /// Why it cannot be run, if that is known without trying.
    pub obstacle: Option<String>,
}

#[derive(Clone, Default)]
pub struct Submissions {
    pub list: Vec<Submission>,
    /// How the package's judge builds any other solution.
    pub like: ProgramFile,
    /// If the package states no time limit, that is so many times the slowest accepted run.
    pub time_multiplier: Option<f64>,
}
