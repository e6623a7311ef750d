//! Reads a problem folder of testcase.ac. The start of each file's name says what it is.

use std::fs;
use std::path::Path;

use super::root::{Root, references_among};
use super::settings;
use crate::model::Verdict::Accepted;
use crate::model::{Error, Expectation, ProgramFile, Protocol, Submissions, files_in};
use crate::problems::folder::parts::{Parts, StoredTest, TestInput, Validator};
use crate::program::language::Language;

/// The format has no fixed tests but the samples, so each generator's first seeds stand in for those.
const SEEDS: u32 = 8;

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub fn is_one(folder: &Path) -> bool {
    let has_solution = || {
        files_in(folder, 0).is_ok_and(|files| {
            files
                .iter()
                .any(|path| file_name(path).starts_with("correct"))
        })
    };
    folder.join("metadata.yaml").is_file()
        || (folder.join("validator.cpp").is_file()
            && !folder.join("problem.toml").exists()
            && has_solution())
}

pub fn read(root: &Root) -> Result<Parts, Error> {
    let refusal = |cause| root.refusal(format!("metadata.yaml: {cause}"));
    let metadata =
        settings::yaml(&root.text("metadata.yaml")?.unwrap_or_default()).map_err(refusal)?;
    if metadata["outputOnly"] == true {
        return Err(root.refusal("it has no input, so there is nothing to search"));
    }
    let whole = fs::canonicalize(&root.folder).map_err(|cause| root.refusal(cause))?;
    let mut places = whole
        .ancestors()
        .flat_map(|folder| [folder.to_owned(), folder.join("third_party/testlib")]);
    let testlib = places.find(|place| place.join("testlib.h").is_file());
    if testlib.is_none()
        && root
            .text("validator.cpp")?
            .is_some_and(|text| text.contains("testlib.h"))
    {
        return Err(root.refusal("its programs need testlib.h. Put that in the folder or above it; testcase.ac has it in third_party/testlib"));
    }
    let like = ProgramFile {
        header_folders: Vec::from_iter(testlib),
        standard: Some("-std=gnu++23"),
        ..ProgramFile::default()
    };
    // A limit that is not known is written as 0.
    let number = |key: &str| match metadata[key] == 0 {
        true => Ok(None),
        false => settings::number(&metadata[key], key).map_err(refusal),
    };
    let mut parts = Parts {
        limits: settings::limits(
            number("timeLimitMs")?.map(|own| own / 1000.0),
            number("memoryLimitMb")?.unwrap_or(512.0),
        )
        .map_err(refusal)?,
        ..Parts::default()
    };
    let mut list = Vec::new();
    for path in files_in(&root.folder, 0)? {
        let (name, is_source) = (file_name(&path), Language::of(&path).is_some());
        let tag = metadata["codes"][&name].as_str().unwrap_or_default();
        let like = ProgramFile {
            standard: standard(tag).or(like.standard),
            prefers_pypy: tag == "pypy3",
            ..like.clone()
        };
        let program = root.program(&path, &like);
        let mut add_test = |name: String, input, answer: Option<String>| {
            let answer = answer
                .map(|own| path.with_file_name(own))
                .filter(|own| own.is_file() && *own != path);
            parts.tests.push(StoredTest {
                is_sample: name.starts_with("sample"),
                name,
                input,
                answer,
                settings: None,
            });
        };
        if name.starts_with("correct") {
            list.push(root.submission(
                &path,
                &like,
                Expectation::new("correct", &[Accepted], &[Accepted]),
            ));
        } else if name.starts_with("rejected") {
            list.push(root.submission(
                &path,
                &like,
                Expectation::new("rejected", &Expectation::ANY, &Expectation::ANY[1..]),
            ));
        } else if name.starts_with("generator") && is_source {
            for seed in 1..=SEEDS {
                let seeded = ProgramFile {
                    arguments: seed.to_string(),
                    ..program.clone()
                };
                add_test(
                    format!("{name} {seed}"),
                    TestInput::Generated(vec![seeded]),
                    None,
                );
            }
            parts.more_generators.push(program);
        } else if name.starts_with("singlegen") && is_source {
            add_test(
                name.clone(),
                TestInput::Generated(vec![program]),
                Some(format!("{name}.out")),
            );
        } else if name == "validator.cpp" {
            parts.validators.push(Validator {
                program,
                accepts_with: &[0],
            });
        } else if name == "checker.cpp" {
            parts.checker = Some((program, Some(Protocol::Testlib)));
        } else if name.contains(".in") || (name.starts_with("testcase") && !name.contains(".out")) {
            add_test(
                name.replacen(".in", "", 1),
                TestInput::File(path.clone()),
                Some(name.replacen(".in", ".out", 1)),
            );
        }
    }
    parts.tests.sort_by_key(|test| !test.is_sample);
    parts.comparison.verdicts_only = metadata["isSpecialJudge"] == true && parts.checker.is_none();
    parts.references = references_among(&list);
    parts.about.title = metadata["title"].as_str().map(str::to_owned);
    parts.submissions = Some(Submissions {
        list,
        ..Submissions::default()
    });
    Ok(parts)
}

fn standard(tag: &str) -> Option<&'static str> {
    let flags = [
        ("cpp14", "-std=gnu++14"),
        ("cpp17", "-std=gnu++17"),
        ("cpp20", "-std=gnu++20"),
    ];
    flags
        .into_iter()
        .find(|(own, _)| *own == tag)
        .map(|(_, flag)| flag)
}
