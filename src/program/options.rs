//! How the user wants a program built and run.

use std::path::PathBuf;
use std::time::Duration;

use crate::model::Limits;

/// Judges give a stack of hundreds of megabytes, where a shell gives 8.
pub const STACK_MEGABYTES: u64 = 512;

#[derive(Clone, Default)]
pub struct Options {
    pub compiler: Option<String>,
    pub flags: Option<Vec<String>>,
    /// Where C and C++ also look for headers.
    pub header_folders: Vec<PathBuf>,
    pub is_cpp20: bool,
    pub pypy: bool,
    pub cold: bool,
    pub sanitize: bool,
    /// The problem's, before any allowance for the language.
    pub limits: Limits,
    /// These hold as given, with no allowance.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

impl Options {
    /// For a reference, a validator, a generator or a checker, which is trusted with more memory.
    pub fn for_jury(limits: Limits) -> Self {
        let megabytes = limits.megabytes.max(2048);
        Self {
            limits: Limits {
                megabytes,
                ..limits
            },
            ..Self::default()
        }
    }
}
