//! Finds the version of its language in which a program builds.
//!
//! A judge lets the author choose, and the file does not say what they chose. So each version is tried in turn. The one that
//! works is remembered for the file, and all its other builds start from that.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::cache::home_of;
use super::commands::Builder;
use super::language::{Kind, Language};
use super::options::Options;
use super::sync::lock;
use super::toolchain::{BuildError, locate};
use crate::model::{Error, Sources};

/// The flag that worked, and on a second line the compiler if it was not the usual one. This holds without a cache too.
static CHOSEN: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

fn key_of(builder: &Builder) -> String {
    let Builder {
        origin,
        sources,
        options,
        ..
    } = builder;
    format!(
        "dialect {origin:?} {} {:?}",
        sources.main.name, options.standard
    )
}

/// The flags to try, the likeliest first. There are none if the user has named one.
fn dialects(builder: &Builder) -> Vec<&'static str> {
    let names_one = |flag: &String| {
        ["-std=", "--std=", "--edition"]
            .iter()
            .any(|own| flag.starts_with(own))
    };
    if builder.flags.iter().any(names_one) {
        return Vec::new();
    }
    let preferred = builder
        .options
        .standard
        .filter(|_| builder.language.kind == Kind::Cpp);
    let mut all = builder.language.dialects.to_vec();
    all.sort_by_key(|&own| Some(own) != preferred);
    all
}

/// A builder with the version that last worked for this file, or else the likeliest.
pub fn builder<'a>(
    path: &Path,
    language: &'static Language,
    sources: &'a Sources,
    options: &'a Options,
) -> Result<Builder<'a>, Error> {
    let mut builder = Builder::new(path, language, sources, options)?;
    let (key, all) = (key_of(&builder), dialects(&builder));
    let stored = || fs::read_to_string(home_of(&key)?.with_extension("txt")).ok();
    let chosen = lock(&CHOSEN)
        .get(&key)
        .cloned()
        .or_else(stored)
        .unwrap_or_default();
    let (flag, tool) = chosen.split_once('\n').unwrap_or_default();
    builder.dialect = all
        .iter()
        .find(|&&own| own == flag)
        .or(all.first())
        .copied();
    if let Some(tool) = locate(tool).filter(|_| options.tools.compiler.is_none()) {
        builder.tool = tool;
    }
    Ok(builder)
}

/// Runs `build` with one version after another. If all fail, `builder` is left with the one that came nearest.
pub fn build_in_any<T>(
    builder: &mut Builder,
    build: impl Fn(&Builder) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    let mut nearest = match build(builder) {
        Err(BuildError::Rejected(words)) if !builder.options.is_edited => words,
        result => return result,
    };
    let mut other = builder.clone();
    let mut waiting = dialects(builder);
    let mut named_tool = PathBuf::new();
    match gnu_compiler().filter(|_| lacks(&nearest, "bits/stdc++.h")) {
        Some(tool) if builder.options.tools.compiler.is_none() => {
            (other.tool, named_tool) = (tool.clone(), tool);
            nearest.clear();
        }
        _ if lacks(&nearest, "") => waiting.clear(),
        _ => waiting.retain(|&own| Some(own) != builder.dialect),
    }
    for dialect in waiting {
        other.dialect = Some(dialect);
        match build(&other) {
            Err(BuildError::Rejected(words)) if is_nearer(&words, &nearest, dialect) => {
                (nearest, *builder) = (words, other.clone());
            }
            Err(BuildError::Rejected(_)) => {}
            result => {
                *builder = other;
                remember(builder, format!("{dialect}\n{}", named_tool.display()));
                return result;
            }
        }
    }
    if lacks(&nearest, "atcoder/") {
        nearest.insert_str(0, "It needs the AtCoder Library. Put that library's folder `atcoder` beside the file, or its parent folder in CPLUS_INCLUDE_PATH.\n");
    }
    Err(BuildError::Rejected(nearest))
}

fn remember(builder: &Builder, choice: String) {
    let key = key_of(builder);
    // Without the cache, the next hunt only tries the others again.
    let _ = home_of(&key).map(|home| fs::write(home.with_extension("txt"), &choice));
    lock(&CHOSEN).insert(key, choice);
}

/// Whether the compiler cannot find a header whose name holds `part`.
fn lacks(words: &str, part: &str) -> bool {
    let is_missing = |line: &str| line.contains("No such file") || line.contains("file not found");
    words
        .lines()
        .any(|line| is_missing(line) && line.contains(part))
}

/// The version with the fewest errors is probably the one that the author meant.
fn is_nearer(words: &str, nearest: &str, dialect: &str) -> bool {
    let errors = |words: &str| words.matches("error").count();
    let is_unknown = words
        .lines()
        .next()
        .is_some_and(|line| line.contains(dialect) && !line.contains("note"));
    nearest.is_empty() || (!is_unknown && errors(words) < errors(nearest))
}

/// On a Mac `g++` is Apple's compiler, which lacks GCC's headers. Homebrew installs GCC as `g++-15` or the like.
fn gnu_compiler() -> Option<PathBuf> {
    (5..40)
        .rev()
        .find_map(|version| locate(&format!("g++-{version}")))
}
