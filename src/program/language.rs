//! The table of languages.

use std::path::Path;
use std::time::Duration;

use crate::model::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cpp,
    C,
    Rust,
    Java,
    Python,
    JavaScript,
    Kotlin,
    Go,
}

#[derive(Debug)]
pub struct Language {
    pub kind: Kind,
    pub name: &'static str,
    /// The first is the one that its tools expect.
    pub extensions: &'static [&'static str],
    /// The compiler or interpreter: the first of these that is installed.
    pub tools: &'static [&'static str],
    pub flags: &'static [&'static str],
    /// The flag for each of its versions, in the order in which they are tried.
    pub dialects: &'static [&'static str],
    pub install: &'static str,
    /// A limit of t seconds becomes `.0 * t + .1`.
    pub time_allowance: (u32, u64),
    /// A limit of m megabytes becomes `.0 * m + .1`.
    pub memory_allowance: (u64, u64),
    /// But the language's runtime always gets this many megabytes on top of m.
    pub runtime_megabytes: u64,
}

/// What a judge defines, as macros or as Java properties, so that a program can tell that it is being judged.
pub const JUDGE_SYMBOLS: [&str; 3] = ["ONLINE_JUDGE", "BOJ", "ATCODER"];
/// Judges run on x86, where `char` has a sign. On Arm it has none unless it is told to.
const C_FLAGS: &[&str] = &[
    "-O2",
    "-fsigned-char",
    "-DONLINE_JUDGE",
    "-DBOJ",
    "-DATCODER",
];

pub const LANGUAGES: [Language; 8] = [
    Language {
        kind: Kind::Cpp,
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "clang++"],
        flags: C_FLAGS,
        // Compilers knew the two drafts by these names before they knew C++23 and C++20.
        dialects: &[
            "-std=gnu++17",
            "-std=gnu++2b",
            "-std=gnu++2a",
            "-std=gnu++14",
            "-std=gnu++11",
        ],
        install: "g++ (Debian and Ubuntu: apt install g++; macOS: xcode-select --install)",
        time_allowance: (1, 0),
        memory_allowance: (1, 0),
        runtime_megabytes: 0,
    },
    Language {
        kind: Kind::C,
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "clang"],
        flags: C_FLAGS,
        dialects: &["-std=gnu11", "-std=gnu2x", "-std=gnu89"],
        install: "gcc (Debian and Ubuntu: apt install gcc; macOS: xcode-select --install)",
        time_allowance: (1, 0),
        memory_allowance: (1, 0),
        runtime_megabytes: 0,
    },
    Language {
        kind: Kind::Rust,
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        flags: &["-O"],
        dialects: &["--edition=2021", "--edition=2024", "--edition=2015"],
        install: "Rust (see rustup.rs)",
        time_allowance: (1, 0),
        memory_allowance: (1, 0),
        runtime_megabytes: 0,
    },
    Language {
        kind: Kind::Java,
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        flags: &[],
        dialects: &[],
        install: "a JDK (Debian and Ubuntu: apt install default-jdk; macOS: brew install openjdk)",
        time_allowance: (2, 1),
        memory_allowance: (2, 16),
        runtime_megabytes: 256,
    },
    Language {
        kind: Kind::Python,
        name: "Python",
        extensions: &["py", "py3"],
        tools: &["python3", "python"],
        flags: &[],
        dialects: &[],
        install: "Python 3 (Debian and Ubuntu: apt install python3; macOS: brew install python)",
        time_allowance: (3, 2),
        memory_allowance: (2, 32),
        runtime_megabytes: 32,
    },
    Language {
        kind: Kind::JavaScript,
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        flags: &[],
        dialects: &[],
        install: "Node.js (Debian and Ubuntu: apt install nodejs; macOS: brew install node)",
        time_allowance: (3, 2),
        memory_allowance: (1, 0),
        runtime_megabytes: 128,
    },
    Language {
        kind: Kind::Kotlin,
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        flags: &[],
        dialects: &[],
        install: "Kotlin (Debian and Ubuntu: apt install kotlin default-jdk; macOS: brew install kotlin)",
        time_allowance: (2, 1),
        memory_allowance: (2, 16),
        runtime_megabytes: 256,
    },
    Language {
        kind: Kind::Go,
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        flags: &[],
        dialects: &[],
        install: "Go (Debian and Ubuntu: apt install golang-go; macOS: brew install go)",
        time_allowance: (1, 0),
        memory_allowance: (1, 0),
        runtime_megabytes: 64,
    },
];

const PYPY: Language = Language {
    name: "PyPy",
    tools: &["pypy3"],
    install: "PyPy (Debian and Ubuntu: apt install pypy3; macOS: brew install pypy3)",
    runtime_megabytes: 128,
    ..LANGUAGES[4]
};

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let with = |extension: &str| {
            LANGUAGES
                .iter()
                .find(|language| language.extensions.contains(&extension))
        };
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// With `pypy`, Python is PyPy.
    pub fn chosen(path: &Path, pypy: bool) -> Option<&'static Self> {
        let language = Self::of(path)?;
        Some(if pypy && language.kind == Kind::Python {
            &PYPY
        } else {
            language
        })
    }

    /// Whether a GCC-like driver compiles it, which can add sanitizers and tracing.
    pub fn is_c_like(&self) -> bool {
        matches!(self.kind, Kind::C | Kind::Cpp)
    }

    pub fn is_on_jvm(&self) -> bool {
        matches!(self.kind, Kind::Java | Kind::Kotlin)
    }

    /// Whether its warm runs follow each other in one process, and are not forks.
    pub fn shares_a_process(&self) -> bool {
        self.is_on_jvm() || self.kind == Kind::JavaScript
    }

    /// Whether its hosts are part of the program's own executable.
    pub fn has_linked_hosts(&self) -> bool {
        self.is_c_like() || self.kind == Kind::Rust
    }

    pub fn allow(&self, limits: Limits) -> Limits {
        let (factor, extra) = self.time_allowance;
        Limits {
            time: limits.time * factor + Duration::from_secs(extra),
            megabytes: (limits.megabytes * self.memory_allowance.0 + self.memory_allowance.1)
                .max(limits.megabytes + self.runtime_megabytes),
            ..limits
        }
    }
}
