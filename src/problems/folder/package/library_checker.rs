//! Reads a problem of Library Checker: an `info.toml`, and generators for all tests but the examples.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::root::{Root, references_among};
use super::settings;
use crate::model::Verdict::{Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::model::{Error, Expectation, ProgramFile, Protocol, Submissions};
use crate::problems::folder::parts::{Parts, StoredTest, TestInput, Validator};
use crate::program::Scratch;

#[derive(Deserialize)]
pub struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: toml::Table,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    function: bool,
}

impl Solution {
    fn expectation(&self) -> Expectation {
        let expected = Expectation::ANY
            .into_iter()
            .find(|verdict| self.expect == Some(verdict.to_string()));
        let allowed = [
            (Accepted, true),
            (WrongAnswer, self.allow_wa),
            (RuntimeError, self.allow_re),
            (MemoryLimit, self.allow_re),
            (TimeLimit, self.allow_tle),
        ];
        let mut permitted: Vec<_> = allowed
            .into_iter()
            .filter(|(_, is_allowed)| *is_allowed)
            .map(|(verdict, _)| verdict)
            .collect();
        let named = expected
            .as_ref()
            .map_or(&permitted[..], std::slice::from_ref);
        let name = Vec::from_iter(named.iter().map(ToString::to_string)).join(" or ");
        permitted.extend(expected.filter(|verdict| *verdict != Accepted));
        Expectation::new(
            &name,
            &permitted,
            expected
                .as_ref()
                .map_or(&Expectation::ANY, std::slice::from_ref),
        )
    }
}

pub fn read(root: &Root) -> Result<Parts, Error> {
    let info: Info = settings::toml(&root.text("info.toml")?.unwrap_or_default())
        .map_err(|cause| root.refusal(format!("info.toml: {cause}")))?;
    let scratch = with_parameters(&info.params).map_err(|cause| root.refusal(cause))?;
    let absolute = fs::canonicalize(&root.folder).map_err(|cause| root.refusal(cause))?;
    let Some(common) = absolute
        .ancestors()
        .map(|folder| folder.join("common"))
        .find(|common| common.join("testlib.h").is_file())
    else {
        return Err(root.refusal("it needs the folder `common`, with testlib.h, in it or above it"));
    };
    let header_folders = vec![
        scratch.path().to_owned(),
        scratch.path().join("gen"),
        common,
    ];
    let like = ProgramFile {
        header_folders,
        ..ProgramFile::default()
    };
    let program = |path: &str| Ok::<_, Error>(root.program(&root.inside(path)?, &like));

    let mut list = Vec::new();
    let correct = Solution {
        name: "correct.cpp".to_owned(),
        ..Solution::default()
    };
    for solution in [&correct].into_iter().chain(&info.solutions) {
        let mut submission = root.submission(
            &root.inside(&format!("sol/{}", solution.name))?,
            &like,
            solution.expectation(),
        );
        if solution.function {
            submission.obstacle = Some("it is a function for a grader, and no program".to_owned());
        }
        list.push(submission);
    }
    let mut tests = Vec::new();
    for Tests { name, number } in &info.tests {
        let stem = Path::new(name).with_extension("").display().to_string();
        for index in 0..*number {
            let own_name = format!("{stem}_{index:02}");
            let input = match name.ends_with(".in") {
                true => TestInput::File(root.inside(&format!("gen/{own_name}.in"))?),
                false => TestInput::Generated(vec![ProgramFile {
                    arguments: index.to_string(),
                    ..program(&format!("gen/{name}"))?
                }]),
            };
            tests.push(StoredTest {
                name: own_name,
                input,
                answer: None,
                is_sample: stem == "example",
                settings: None,
            });
        }
    }
    let mut parts = Parts {
        references: references_among(&list[..1]),
        validators: vec![Validator {
            program: program(info.verifier.as_deref().unwrap_or("verifier.cpp"))?,
            accepts_with: &[0],
        }],
        checker: Some((
            program(info.checker.as_deref().unwrap_or("checker.cpp"))?,
            Some(Protocol::Testlib),
        )),
        limits: settings::limits(Some(info.timelimit), 1024.0)
            .map_err(|cause| root.refusal(cause))?,
        tests,
        submissions: Some(Submissions {
            list,
            ..Submissions::default()
        }),
        scratches: vec![Arc::new(scratch)],
        ..Parts::default()
    };
    parts.about.title = info.title;
    Ok(parts)
}

/// A folder with the `params.h` that the programs include, some of them as `../params.h`.
fn with_parameters(parameters: &toml::Table) -> std::io::Result<Scratch> {
    let line = |(name, value): (&String, &toml::Value)| match value {
        toml::Value::Integer(number) => format!("#define {name} (long long){number}\n"),
        toml::Value::String(text) => format!("#define {name} \"{text}\"\n"),
        other => format!("#define {name} {other}\n"),
    };
    let scratch = Scratch::new_in(&std::env::temp_dir())?;
    fs::create_dir(scratch.path().join("gen"))?;
    fs::write(
        scratch.path().join("params.h"),
        parameters.iter().map(line).collect::<String>(),
    )?;
    Ok(scratch)
}
