//! How the user wants a program built and run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::language::Language;
use crate::model::{Error, Limits, NamedFiles, Tools};

/// Judges give a stack of hundreds of megabytes, where a shell gives 8.
pub const STACK_MEGABYTES: u64 = 512;

#[derive(Clone, Default)]
pub struct Options {
    pub tools: Tools,
    /// Where C and C++ also look for headers.
    pub header_folders: Vec<PathBuf>,
    /// The flag for the C++ standard that is tried first.
    pub standard: Option<&'static str>,
    pub files: NamedFiles,
    pub cold: bool,
    pub sanitize: bool,
    /// Whether it has edits of ours. Then it may write no file outside its own folder.
    pub is_edited: bool,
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

/// What `rules` say of the program at `path`. Each rule is for a file, or for the language of an extension.
pub fn tools_for(rules: &[(String, Tools)], path: &Path) -> Tools {
    let kind_of = |path: &Path| Language::of(path).map(|language| language.kind);
    let applies = |key: &str| match kind_of(format!("any.{key}").as_ref()) {
        Some(kind) if !key.contains('.') => kind_of(path) == Some(kind),
        _ => {
            path.ends_with(key)
                || path
                    .canonicalize()
                    .is_ok_and(|own| Path::new(key).canonicalize().is_ok_and(|key| own == key))
        }
    };
    let applying = rules.iter().filter(|(key, _)| applies(key));
    applying.fold(Tools::default(), |earlier, (_, own)| {
        own.clone().or(earlier)
    })
}

/// Refuses a rule that could be for no program.
pub fn check_key(key: &str) -> Result<(), &'static str> {
    match Language::of(format!("any.{key}").as_ref()) {
        Some(_) => Ok(()),
        None => Err("expected a source file such as \"brute.cpp\", or an extension such as cpp"),
    }
}

/// Splits flags as a shell would. Their paths are taken from `folder`, since the compiler runs in the cache.
pub fn split_flags(text: &str, folder: &Path) -> Result<Vec<String>, Error> {
    const OPTIONS: [&str; 6] = ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include"];
    let mut flags = shlex::split(text)
        .ok_or_else(|| Error::new("the flags have a quote that is not closed"))?;
    for flag in &mut flags {
        let option = OPTIONS.into_iter().find(|option| flag.starts_with(option));
        let prefix = option.unwrap_or_default();
        // After `-include`, a name that is no file here is a header for the compiler to find.
        if flag.len() > prefix.len()
            && let Ok(path) = std::path::absolute(folder.join(&flag[prefix.len()..]))
            && path.exists()
        {
            *flag = format!("{prefix}{}", path.display());
        }
    }
    Ok(flags)
}
