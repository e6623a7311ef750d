//! Reads a judge package, as a folder or a zip. Nothing in it is ever changed.

mod archive;
mod kattis;
mod library_checker;
mod polygon;
mod root;
mod settings;
mod testcase_ac;

use std::fs;
use std::path::Path;
use std::sync::Arc;

pub use self::archive::unpack;
use self::root::Root;
pub use self::settings::yaml;
use super::parts::Parts;
use super::statement;
use crate::model::{Error, entries};

type Read = fn(&Root) -> Result<Parts, Error>;

/// What marks each kind of package. A legacy Kattis package needs no settings file.
const KINDS: [(&str, Read); 5] = [
    ("problem.yaml", kattis::read),
    ("problem.xml", polygon::read),
    ("info.toml", library_checker::read),
    ("domjudge-problem.ini", kattis::read),
    ("data/secret", kattis::read),
];

/// Where each kind keeps a statement that may be in English or Korean.
const STATEMENTS: [&str; 8] = [
    "statement/problem.en.tex",
    "statement/problem.en.md",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.en.md",
    "problem_statement/problem.tex",
    "statements/english/problem.tex",
    "statements/korean/problem.tex",
    "description.md",
];

fn reader_for(folder: &Path) -> Option<Read> {
    KINDS
        .iter()
        .find(|(mark, _)| folder.join(mark).exists())
        .map(|(_, read)| *read)
        .or(testcase_ac::is_one(folder).then_some(testcase_ac::read))
}

fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["zip", "kpp"]
            .iter()
            .any(|own| extension.eq_ignore_ascii_case(own))
}

pub fn is_package(path: &Path) -> bool {
    is_zip(path) || reader_for(path).is_some()
}

/// The name of a folder, however the path to it is written, or that of a zip without its extension.
pub fn name_of(path: &Path) -> String {
    let whole = fs::canonicalize(path).unwrap_or_default();
    let name = if is_zip(path) {
        whole.file_stem()
    } else {
        whole.file_name()
    };
    name.unwrap_or_default()
        .to_string_lossy()
        .trim_start_matches('.')
        .to_owned()
}

pub fn read(path: &Path) -> Result<Parts, Error> {
    let (mut root, mut warnings) = (
        Root {
            folder: path.to_owned(),
            shown: path.to_owned(),
        },
        Vec::new(),
    );
    let scratch = is_zip(path)
        .then(|| unpack(path, &mut warnings))
        .transpose()?;
    if let Some(scratch) = &scratch {
        root.folder = scratch.path().to_owned();
        // People zip the folder as often as they zip its files.
        if let ([inner], None) = (&entries(&root.folder)[..], reader_for(&root.folder)) {
            root.folder = inner.clone();
        }
    }
    let read = reader_for(&root.folder).ok_or_else(|| {
        root.refusal(
            "it has no problem.yaml, problem.xml or info.toml; is it one problem's package?",
        )
    })?;
    let mut parts = read(&root)?;
    parts.name = name_of(path);
    for name in STATEMENTS {
        statement::add_if_readable(&mut parts, &root.folder.join(name));
    }
    parts.warnings.append(&mut warnings);
    parts.scratches.extend(scratch.map(Arc::new));
    Ok(parts)
}

/// Reads `text` as each kind of settings file. It is the oracle of a fuzz target, for which only a panic counts.
pub fn read_settings(text: &str) {
    if let Ok(value) = yaml(text) {
        settings::constants(&value["constants"]);
        let _ = kattis::comparison(&settings::words(&value["validator_flags"]));
        let _ = settings::number(&value["limits"]["time_limit"], "")
            .and_then(|seconds| settings::limits(seconds, 1.0));
    }
    let _ = settings::toml::<library_checker::Info>(text);
    let _ = settings::xml(text);
}
