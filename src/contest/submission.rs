//! The programs that come with a problem, and the verdicts that a package expects of its submissions.

use std::path::{Path, PathBuf};

/// A program, and what its package says about building and calling it.
#[derive(Clone, Default)]
pub struct ProgramFile {
    /// A source file, an executable, a Checktestdata script, or a folder with a `build` or `run` script.
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
    pub header_folders: Vec<PathBuf>,
    pub is_cpp20: bool,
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
    pub permitted: Vec<&'static str>,
    pub required: Vec<&'static str>,
}

impl Expectation {
    pub const ANY: [&'static str; 6] = ["AC", "WA", "TLE", "RE", "MLE", "OLE"];

    pub fn new(name: &str, permitted: &[&'static str], required: &[&'static str]) -> Self {
        Self {
            name: name.to_owned(),
            permitted: permitted.to_vec(),
            required: required.to_vec(),
        }
    }

    /// Its time is what a package's limit is derived from.
    pub fn is_accepted(&self) -> bool {
        self.permitted == ["AC"]
    }

    pub fn is_met(&self, verdicts: &[String]) -> bool {
        verdicts
            .iter()
            .all(|verdict| self.permitted.contains(&verdict.as_str()))
            && verdicts
                .iter()
                .any(|verdict| self.required.contains(&verdict.as_str()))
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
    /// If the package states no time limit, that is so many times the slowest accepted run.
    pub time_multiplier: Option<f64>,
}
