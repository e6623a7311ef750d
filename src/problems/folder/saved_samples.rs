//! Reads samples where tools leave them: in a folder, in a zip, or in the file of an editor or of cargo-compete.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::package::{unpack, yaml};
use super::parts::{Parts, StoredTest};
use crate::model::files::read_text;
use crate::model::{Error, TestFiles, sample_files};

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The files in which CPH or cargo-compete keeps the samples of `program`, or of any program.
pub fn suites_in(folder: &Path, program: Option<&Path>) -> Vec<PathBuf> {
    let is_own = |path: &PathBuf| match (extension(path).as_str(), program) {
        ("prob" | "yml", None) => true,
        // CPH has `.a.cpp_HASH.prob`, and some of its versions leave out the first dot.
        ("prob", Some(program)) => {
            let name = program
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            stem(path)
                .trim_start_matches('.')
                .rsplit_once('_')
                .is_some_and(|(own, _)| own == name)
        }
        ("yml", Some(program)) => stem(path) == stem(program),
        _ => false,
    };
    // CPH's files are hidden, so `entries` would leave them out.
    let listings = [".cph", "testcases"].map(|name| fs::read_dir(folder.join(name)));
    let files = listings.into_iter().flatten().flatten().flatten();
    let mut suites = Vec::from_iter(files.map(|entry| entry.path()).filter(is_own));
    suites.sort();
    suites
}

/// The samples in a folder. If it is a contest's, with names such as `A_1.in` and `B/1.in`, only those of `program`.
pub fn files_for(
    folder: &Path,
    program: Option<&Path>,
    is_deep: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<TestFiles>, Error> {
    let mut files = sample_files(folder, notes)?;
    let Some(own) = program.map(stem) else {
        return Ok(files);
    };
    let problem = |test: &TestFiles| {
        let name = test
            .input
            .strip_prefix(folder)
            .unwrap_or(&test.input)
            .to_string_lossy()
            .to_lowercase();
        let is_own = name.strip_prefix(&own).is_some_and(|rest| {
            !rest.starts_with(char::is_alphabetic)
                && (!rest.starts_with(char::is_numeric) || own.len() == 1)
        });
        let letters = name.chars().take_while(char::is_ascii_alphabetic).count();
        (is_own, letters == 1 && !name.starts_with("i."))
    };
    if files.iter().any(|test| problem(test).0) {
        files.retain(|test| problem(test).0);
    } else {
        let has_a_letter = own.trim_end_matches(char::is_numeric).len() == 1;
        files.retain(|test| {
            !(has_a_letter
                && problem(test).1
                && test.input.parent() == Some(folder)
                && stem(&test.input).len() > 1)
                && (is_deep || test.input.parent() == Some(folder))
        });
    }
    Ok(files)
}

/// They take the place of the problem's own samples.
pub fn put_into(parts: &mut Parts, place: &Path, program: Option<&Path>) -> Result<(), Error> {
    let refused = |cause: &str| Error::io("read samples from", place, cause);
    let samples = match extension(place).as_str() {
        _ if !place.is_file() => in_folder(parts, place, program)?,
        "prob" | "json" | "yml" | "yaml" => in_suite(parts, place)?,
        "zip" => {
            let scratch = Arc::new(unpack(place, &mut parts.warnings)?);
            parts.scratches.push(scratch.clone());
            in_folder(parts, scratch.path(), program)?
        }
        _ => {
            return Err(refused(
                "it is a file; give the folder that holds them, or a zip",
            ));
        }
    };
    if samples.is_empty() {
        return Err(Error::new(format!(
            "{} holds no samples: expected names such as 1.in and 1.out, or input1.txt and output1.txt",
            place.display()
        )));
    }
    parts.tests.retain(|test| !test.is_sample);
    parts.tests.splice(..0, samples);
    Ok(())
}

fn in_folder(
    parts: &mut Parts,
    folder: &Path,
    program: Option<&Path>,
) -> Result<Vec<StoredTest>, Error> {
    let files = files_for(folder, program, true, &mut parts.notes)?;
    let suites = suites_in(folder, program);
    match &suites[..] {
        [suite] if files.is_empty() || program.is_some() => in_suite(parts, suite),
        [first, second, ..] if files.is_empty() => Err(Error::new(format!(
            "both {} and {} hold samples; give one of them as --samples",
            first.display(),
            second.display()
        ))),
        _ => Ok(files.into_iter().map(StoredTest::sample).collect()),
    }
}

/// CPH's JSON is YAML too, so one parser reads both kinds.
fn in_suite(parts: &mut Parts, path: &Path) -> Result<Vec<StoredTest>, Error> {
    let suite =
        yaml(&read_text(path)?).map_err(|cause| Error::io("read samples from", path, cause))?;
    if suite["interactive"] == true || suite["type"] == "Interactive" {
        return Err(Error::io(
            "use",
            path,
            "the problem is interactive, and counterspell cannot judge such problems",
        ));
    }
    // cargo-compete writes `2s 500ms`.
    let milliseconds = |word: &str| match word.strip_suffix("ms") {
        Some(number) => number.parse::<f64>().ok(),
        None => Some(word.strip_suffix('s')?.parse::<f64>().ok()? * 1000.0),
    };
    let time = suite["timeLimit"].as_f64().or_else(|| {
        suite["timelimit"]
            .as_str()?
            .split(' ')
            .map(milliseconds)
            .sum()
    });
    if let Some(time) =
        time.filter(|own| (1.0..=3.6e6).contains(own) && !parts.limits.is_time_stated)
    {
        (parts.limits.time, parts.limits.is_time_stated) =
            (Duration::from_secs_f64(time / 1000.0), true);
        parts.limits.megabytes = suite["memoryLimit"]
            .as_u64()
            .filter(|own| (1..=1 << 20).contains(own))
            .unwrap_or(parts.limits.megabytes);
    }
    let error = |key: &str| {
        suite["match"]["Float"][key]
            .as_f64()
            .filter(|own| (0.0..=1.0).contains(own))
    };
    if let Some(tolerance) = error("absolute_error").or(error("relative_error")) {
        parts.comparison = parts.comparison.within(Some(tolerance));
    }
    let text = |case: &Value, keys: [&str; 2]| {
        keys.iter()
            .find_map(|key| case[key].as_str())
            .filter(|own| !own.trim().is_empty())
            .map(str::to_owned)
    };
    let cases = suite["tests"]
        .as_array()
        .or(suite["cases"].as_array())
        .into_iter()
        .flatten();
    let texts = cases
        .filter_map(|case| Some((text(case, ["input", "in"])?, text(case, ["output", "out"]))));
    Ok(StoredTest::samples_in(
        &path.display().to_string(),
        texts.collect(),
    ))
}
