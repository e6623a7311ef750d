//! The programs that come with a problem, and how a package judges its submissions.

use std::path::{Path, PathBuf};

use super::expectation::Expectation;
use super::group::Group;
use super::tools::{NamedFiles, Tools};

/// A program, and what its package says about building and calling it.
#[derive(Clone, Default)]
pub struct ProgramFile {
    /// A source file, an executable, a Checktestdata script, or a folder with scripts or with several files of C or C++.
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
    /// The names and texts of the files that it finds in its working directory.
    pub own_files: Vec<(String, String)>,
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
    /// `None` if its format knows no margins.
    pub timing: Option<Timing>,
    /// `None` unless it has scores, and the tests' verdicts decide them.
    pub groups: Option<Group>,
}

impl Submissions {
    pub fn infers_its_limit(&self) -> bool {
        self.timing.is_some_and(|timing| timing.is_inferred)
    }
}

/// How a package's time limit must lie between the runs of its submissions.
#[derive(Clone, Copy)]
pub struct Timing {
    /// Whether the package states no limit, so that it is the least that has its margin.
    pub is_inferred: bool,
    /// The limit is at least so many times a run that must end in time.
    pub margin_below: f64,
    /// A run that must be too slow takes at least so many times the limit.
    pub margin_above: f64,
    /// Whether the limit must keep both margins. In the legacy format they are only advice.
    pub margins_are_rules: bool,
    /// An inferred limit is a multiple of so many seconds.
    pub resolution: f64,
}
