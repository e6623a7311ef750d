//! Reads a Kattis package, in the legacy format or that of 2025-09. DOMjudge's and BAPCtools' are such packages too.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use globset::GlobBuilder;
use serde_json::Value;

use super::root::{Root, obstacle, references_among};
use super::settings::{self, number, words};
use crate::jury::Layout;
use crate::jury::programs::TokenRules;
use crate::model::Verdict::{
    Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::model::files::read_file;
use crate::model::message::quote;
use crate::model::{
    Error, Expectation, ProgramFile, Protocol, Submission, Submissions, Verdict, files_in,
    test_files,
};
use crate::problems::folder::parts::{About, Parts, StoredTest, TestInput, Validator};
use crate::program::language::Language;
use crate::program::{Scratch, packaged};

const PROGRAM_FOLDERS: [&str; 5] = [
    "submissions",
    "input_validators",
    "input_format_validators",
    "output_validators",
    "output_validator",
];
/// What compilers and editors leave beside the sources.
const LITTER: [&str; 8] = ["bin", "exe", "out", "o", "class", "pyc", "md", "txt"];

struct Reader<'a> {
    root: &'a Root,
    /// Where the programs are. It is a copy if they have constants in them.
    programs: Root,
    settings: Value,
    constants: BTreeMap<String, String>,
    parts: Parts,
}

pub fn read(root: &Root) -> Result<Parts, Error> {
    let mut reader = Reader {
        root,
        programs: root.clone(),
        settings: Value::Null,
        constants: BTreeMap::new(),
        parts: Parts::default(),
    };
    reader.settings = reader.yaml("problem.yaml")?;
    reader.refuse_other_types()?;
    reader.put_in_constants()?;
    reader.read_tests()?;
    reader.read_validators()?;
    reader.read_checker()?;
    reader.read_submissions()?;
    let text = |key: &str| {
        Some(
            reader.settings[key]
                .as_str()
                .or(reader.settings[key]["en"].as_str())?
                .to_owned(),
        )
    };
    reader.parts.about = About {
        title: text("name"),
        licence: text("license"),
        rights_owner: text("rights_owner"),
        statement: None,
    };
    Ok(reader.parts)
}

impl Reader<'_> {
    fn with_constants(&self, text: &str) -> String {
        self.constants
            .iter()
            .fold(text.to_owned(), |text, (name, value)| {
                text.replace(name, value)
            })
    }

    fn yaml(&self, path: &str) -> Result<Value, Error> {
        let text = self.with_constants(&self.root.text(path)?.unwrap_or_default());
        settings::yaml(&text).map_err(|cause| self.root.refusal(format!("{path}: {cause}")))
    }

    fn is_legacy(&self) -> bool {
        self.settings["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    fn refuse_other_types(&self) -> Result<(), Error> {
        let kinds = [
            words(&self.settings["type"]),
            words(&self.settings["validation"]),
        ]
        .concat();
        if !self
            .root
            .entries(&self.root.folder.join("include"))
            .is_empty()
        {
            return Err(self.root.refusal(
                "its submissions are built with the files in include/, which is not supported",
            ));
        }
        match ["interactive", "multi-pass", "submit-answer"].into_iter().find(|kind| kinds.iter().any(|own| own == kind)) {
            Some(kind) => Err(self.root.refusal(format!("{kind} problems are not supported, only those that read one input and print one output"))),
            None => Ok(()),
        }
    }

    fn put_in_constants(&mut self) -> Result<(), Error> {
        self.constants = settings::constants(&self.settings["constants"]);
        if self.constants.is_empty() {
            return Ok(());
        }
        let scratch =
            Scratch::new_in(&std::env::temp_dir()).map_err(|cause| self.root.refusal(cause))?;
        for folder in PROGRAM_FOLDERS
            .map(|name| self.root.folder.join(name))
            .iter()
            .filter(|folder| folder.is_dir())
        {
            for path in files_in(folder, 8)? {
                let bytes = String::from_utf8(read_file(&path)?).map_or_else(
                    |other| other.into_bytes(),
                    |text| self.with_constants(&text).into_bytes(),
                );
                let copy = scratch
                    .path()
                    .join(path.strip_prefix(&self.root.folder).unwrap_or(&path));
                fs::create_dir_all(copy.parent().unwrap_or(&copy))
                    .and_then(|()| fs::write(&copy, bytes))
                    .map_err(|cause| Error::io("write", &copy, cause))?;
            }
        }
        self.programs.folder = scratch.path().to_owned();
        self.parts.scratches.push(Arc::new(scratch));
        Ok(())
    }

    fn read_tests(&mut self) -> Result<(), Error> {
        let data = self.root.folder.join("data");
        for group in ["sample", "secret"]
            .into_iter()
            .filter(|group| data.join(group).is_dir())
        {
            for files in test_files(&data.join(group), 8, &mut self.parts.notes)? {
                let name = files
                    .input
                    .strip_prefix(&data)
                    .unwrap_or(&files.input)
                    .with_extension("")
                    .display()
                    .to_string();
                // An `.out` beside it is only for the statement.
                let answer = Some(files.input.with_extension("ans"))
                    .filter(|path| path.is_file())
                    .or(files.answer);
                self.parts.tests.push(StoredTest {
                    name,
                    input: TestInput::File(files.input),
                    answer,
                    is_sample: group == "sample",
                });
            }
        }
        Ok(())
    }

    /// The setting that holds for the secret tests. One that a smaller group has for itself is named, and not used.
    fn group_setting(&mut self, keys: [&str; 2]) -> Result<Value, Error> {
        let (data, mut setting, mut others) =
            (self.root.folder.join("data"), Value::Null, Vec::new());
        let mut files = if data.is_dir() {
            files_in(&data, 8)?
        } else {
            Vec::new()
        };
        files.retain(|path| path.ends_with("testdata.yaml") || path.ends_with("test_group.yaml"));
        files.sort_by_key(|path| path.components().count());
        for path in files {
            let name = path
                .strip_prefix(&self.root.folder)
                .unwrap_or(&path)
                .to_string_lossy();
            let group = self.yaml(&name)?;
            let Some(own) = keys
                .iter()
                .map(|&key| &group[key])
                .find(|own| !own.is_null())
            else {
                continue;
            };
            match path.parent() {
                Some(folder) if folder == data || folder == data.join("secret") => {
                    setting = own.clone()
                }
                _ => others.push((name.into_owned(), own.clone())),
            }
        }
        if let Some((name, _)) = others.iter().find(|(_, own)| *own != setting) {
            self.parts.warnings.push(format!("{name} has {} of its own, which are not used; those of data/secret hold for all tests", keys[0]));
        }
        Ok(setting)
    }

    fn like(&self) -> ProgramFile {
        ProgramFile {
            standard: Some("-std=gnu++2b"),
            ..ProgramFile::default()
        }
    }

    /// The programs in these folders of the package.
    fn programs_in(&self, folders: &[&str]) -> Vec<std::path::PathBuf> {
        let mut paths: Vec<_> = folders
            .iter()
            .flat_map(|name| self.programs.entries(&self.programs.folder.join(name)))
            .collect();
        let is_other = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            path.is_file()
                && (extension.is_empty()
                    || ["h", "hpp", "yaml"]
                        .iter()
                        .chain(&LITTER)
                        .any(|own| extension == *own))
        };
        paths.retain(|path| !is_other(path) && !path.ends_with("__pycache__"));
        paths
    }

    fn read_validators(&mut self) -> Result<(), Error> {
        let setting = self.group_setting(["input_validator_args", "input_validator_flags"])?;
        for path in self.programs_in(&["input_validators", "input_format_validators"]) {
            let mut program = self.programs.program(&path, &self.like());
            let is_script =
                Language::of(&path).is_none() && path.extension().is_some_and(|own| own == "ctd");
            let obstacle = match packaged::missing_tool(&path) {
                Some(tool) => Some(format!("it needs {tool}")),
                None => obstacle(&program.path)
                    .filter(|_| !is_script)
                    .map(str::to_owned),
            };
            if let Some(obstacle) = obstacle {
                self.parts.warnings.push(format!("the validator {} cannot be run: {obstacle}. So an input that is made here may be illegal", program.name));
                self.parts.lacks_a_validator = true;
                continue;
            }
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let own = match &setting {
                Value::Object(_) if setting["name"] == *stem => &setting["flags"],
                Value::Object(_) => &setting[&*stem],
                all => all,
            };
            program.arguments = if is_script {
                String::new()
            } else {
                words(own).join(" ")
            };
            self.parts.validators.push(Validator {
                program,
                accepts_with: if is_script { &[0, 42] } else { &[42] },
            });
        }
        Ok(())
    }

    fn read_checker(&mut self) -> Result<(), Error> {
        let setting = self.group_setting(["output_validator_args", "output_validator_flags"])?;
        let flags = [
            words(&self.settings["validator_flags"]),
            words(setting.get("flags").unwrap_or(&setting)),
        ]
        .concat();
        let is_custom = words(&self.settings["validation"])
            .iter()
            .any(|word| word == "custom");
        let own_folder = self.programs.folder.join("output_validator");
        let paths = match self.programs_in(&["output_validators"]) {
            _ if own_folder.is_dir() && (is_custom || !self.is_legacy()) => vec![own_folder],
            _ if !is_custom && self.is_legacy() => Vec::new(),
            paths => paths,
        };
        match &paths[..] {
            [] if is_custom => {
                return Err(self
                    .root
                    .refusal("its validation is `custom`, but it has no output validator"));
            }
            [] => {
                self.parts.comparison =
                    comparison(&flags).map_err(|cause| self.root.refusal(cause))?
            }
            [path] => {
                let program = ProgramFile {
                    arguments: flags.join(" "),
                    ..self.programs.program(path, &self.like())
                };
                if let Some(obstacle) = obstacle(&program.path) {
                    return Err(self.root.refusal(format!(
                        "its output validator {} cannot be run: {obstacle}",
                        program.name
                    )));
                }
                self.parts.checker = Some((program, Some(Protocol::Kattis)));
            }
            _ => {
                return Err(self
                    .root
                    .refusal("it has several output validators, and only one is supported"));
            }
        }
        if words(&self.settings["type"])
            .iter()
            .any(|word| word == "scoring")
        {
            self.parts.warnings.push(
                "it is a scoring problem; each test counts only as right or wrong here".to_owned(),
            );
        }
        Ok(())
    }

    /// Also reads the limits, since the time limit may depend on the submissions.
    fn read_submissions(&mut self) -> Result<(), Error> {
        let (like, mut list) = (
            ProgramFile {
                prefers_pypy: true,
                ..self.like()
            },
            Vec::new(),
        );
        let overrides = self.yaml("submissions/submissions.yaml")?;
        let top = self.programs.folder.join("submissions");
        for folder in self
            .programs
            .entries(&top)
            .iter()
            .filter(|folder| folder.is_dir())
        {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            for path in self.programs_in(&[&format!("submissions/{name}")]) {
                let mut submission =
                    self.programs
                        .submission(&path, &like, expectation(&name, self.is_legacy()));
                apply(
                    &overrides,
                    path.strip_prefix(&top).unwrap_or(&path),
                    &mut submission,
                );
                list.push(submission);
            }
        }
        let (seconds, multiplier, megabytes) =
            self.limits().map_err(|cause| self.root.refusal(cause))?;
        self.parts.limits =
            settings::limits(seconds, megabytes).map_err(|cause| self.root.refusal(cause))?;
        self.parts.references = references_among(&list);
        self.parts.submissions = Some(Submissions {
            list,
            like,
            time_multiplier: seconds.is_none().then_some(multiplier),
        });
        Ok(())
    }

    fn limits(&self) -> Result<(Option<f64>, f64, f64), String> {
        let limits = &self.settings["limits"];
        let text = |path| self.root.text(path).ok().flatten();
        let in_ini = text("domjudge-problem.ini").and_then(|ini| {
            let value = ini.lines().find_map(|line| {
                line.trim()
                    .strip_prefix("timelimit")?
                    .trim()
                    .strip_prefix('=')
            })?;
            Some(value.trim().trim_matches(['"', '\'']).to_owned())
        });
        let beside = text(".timelimit")
            .or(in_ini)
            .map_or(Value::Null, Value::String);
        let seconds =
            number(&limits["time_limit"], "time limit")?.or(number(&beside, "time limit")?);
        let multiplier = match self.is_legacy() {
            true => number(&limits["time_multiplier"], "time multiplier")?.unwrap_or(5.0),
            false => number(
                &limits["time_multipliers"]["ac_to_time_limit"],
                "time multiplier",
            )?
            .unwrap_or(2.0),
        };
        Ok((
            seconds,
            multiplier.min(1000.0),
            number(&limits["memory"], "memory limit")?.unwrap_or(2048.0),
        ))
    }
}

/// What the default output validator makes of these flags.
pub fn comparison(flags: &[String]) -> Result<TokenRules, String> {
    let (mut comparison, mut flags) = (
        TokenRules {
            ignores_case: true,
            ..TokenRules::default()
        },
        flags.iter(),
    );
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags
                .next()
                .and_then(|value| value.parse::<f64>().ok())
                .filter(|value| *value >= 0.0);
            value
                .map(Some)
                .ok_or_else(|| format!("its flag {} needs a number", quote(flag)))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_absolute_tolerance" => comparison.absolute = tolerance()?,
            "float_relative_tolerance" => comparison.relative = tolerance()?,
            "float_tolerance" => {
                (comparison.absolute, comparison.relative) = tolerance().map(|both| (both, both))?
            }
            _ => {
                return Err(format!(
                    "the default output validator has no flag {}",
                    quote(flag)
                ));
            }
        }
    }
    Ok(comparison)
}

/// Kattis counts too much memory as a crash, and too much output as a wrong answer.
fn verdicts(words: &str) -> Vec<Verdict> {
    let ours = |word| match word {
        "AC" => &[Accepted][..],
        "WA" => &[WrongAnswer, OutputLimit],
        "TLE" => &[TimeLimit],
        "RTE" => &[RuntimeError, MemoryLimit],
        _ => &[],
    };
    words.split(' ').flat_map(ours).copied().collect()
}

fn expectation(folder: &str, is_legacy: bool) -> Expectation {
    const ANY: &str = "AC WA TLE RTE";
    let (permitted, required) = match folder {
        "accepted" => ("AC", "AC"),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" if is_legacy => ("AC WA TLE", "TLE"),
        "time_limit_exceeded" => ("AC TLE", "TLE"),
        "run_time_error" if is_legacy => (ANY, "RTE"),
        "run_time_error" => ("AC RTE", "RTE"),
        "rejected" => (ANY, "WA TLE RTE"),
        "brute_force" => ("AC TLE RTE", "TLE RTE"),
        _ => (ANY, ANY),
    };
    Expectation::new(folder, &verdicts(permitted), &verdicts(required))
}

/// A key of `submissions.yaml` that names a folder replaces what is expected there. Any other narrows it.
fn apply(overrides: &Value, path: &Path, submission: &mut Submission) {
    for (pattern, rules) in overrides.as_object().into_iter().flatten() {
        let Ok(glob) = GlobBuilder::new(pattern).literal_separator(true).build() else {
            continue;
        };
        let (matcher, expected) = (glob.compile_matcher(), &mut submission.expected);
        if !path.ancestors().any(|path| matcher.is_match(path)) {
            continue;
        }
        for (key, own) in [
            ("permitted", &mut expected.permitted),
            ("required", &mut expected.required),
        ] {
            match verdicts(&words(&rules[key]).join(" ")) {
                stated if stated.is_empty() => {}
                stated if *pattern == expected.name || key == "required" => *own = stated,
                stated => own.retain(|verdict| stated.contains(verdict)),
            }
        }
    }
}
