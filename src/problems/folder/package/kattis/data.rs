//! Reads `data/`: the tests, the settings that each inherits or has, and the groups that score them.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::reader::Reader;
use crate::model::files::read_text;
use crate::model::{
    Aggregation, Error, Group, Member, TestSettings, VerdictMode, files_in, test_files,
};
use crate::problems::folder::package::settings::words;
use crate::problems::folder::parts::{StoredTest, TestInput};

/// The first is that of 2025-09.
pub const INPUT_FLAGS: [&str; 2] = ["input_validator_args", "input_validator_flags"];
pub const OUTPUT_FLAGS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

/// The value of the first of `keys` that is there.
pub fn either<'v>(settings: &'v Value, keys: [&str; 2]) -> &'v Value {
    let first = &settings[keys[0]];
    if first.is_null() {
        &settings[keys[1]]
    } else {
        first
    }
}

fn overlaid(mut base: Value, own: Value) -> Value {
    if let Value::Object(own) = own {
        own.into_iter().for_each(|(key, value)| base[key] = value);
    }
    base
}

fn number(value: &Value) -> Option<f64> {
    words(value)
        .last()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

impl Reader<'_> {
    /// What the folder `name` below `data/` itself says.
    fn own_settings(&self, name: &Path) -> Result<Value, Error> {
        let file = |file| self.yaml(&Path::new("data").join(name).join(file).to_string_lossy());
        Ok(overlaid(file("testdata.yaml")?, file("test_group.yaml")?))
    }

    /// The same, with what it inherits.
    pub(super) fn settings_of(&self, name: &Path) -> Result<Value, Error> {
        let inherited = name
            .parent()
            .map(|parent| self.settings_of(parent))
            .transpose()?;
        Ok(overlaid(
            inherited.unwrap_or_default(),
            self.own_settings(name)?,
        ))
    }

    /// The validators must have been read.
    pub(super) fn read_tests(&mut self) -> Result<(), Error> {
        let (data, mut of_folders) = (self.root.folder.join("data"), BTreeMap::new());
        let is_attached = |path: &Path| {
            let mut folders = path.strip_prefix(&data).unwrap_or(path).ancestors().skip(1);
            folders.any(|folder| folder.extension().is_some_and(|own| own == "files"))
        };
        for group in ["sample", "secret"]
            .into_iter()
            .filter(|group| data.join(group).is_dir())
        {
            let mut notes = Vec::new();
            let mut all = test_files(&data.join(group), 8, &mut notes)?;
            all.retain(|files| !is_attached(&files.input));
            notes.retain(|note| !note.contains(".files/"));
            self.parts.malformed_tests.extend(notes.clone());
            self.parts.notes.append(&mut notes);
            for files in all {
                let name = files
                    .input
                    .strip_prefix(&data)
                    .unwrap_or(&files.input)
                    .with_extension("");
                let folder = name.parent().unwrap_or(&name);
                if !of_folders.contains_key(folder) {
                    of_folders.insert(folder.to_owned(), self.settings_of(folder)?);
                }
                let own = match self.is_legacy() {
                    true => Value::Null,
                    false => self.yaml(&format!("data/{}.yaml", name.display()))?,
                };
                let settings = overlaid(of_folders[folder].clone(), own);
                let settings =
                    self.test_settings(&settings, &files.input.with_extension("files"))?;
                // An `.out` beside it is only for the statement.
                let answer = Some(files.input.with_extension("ans")).filter(|path| path.is_file());
                if answer.is_none() {
                    self.parts
                        .malformed_tests
                        .push(format!("the test {} has no .ans file", name.display()));
                }
                self.parts.tests.push(StoredTest {
                    name: name.display().to_string(),
                    input: TestInput::File(files.input),
                    answer: answer.or(files.answer),
                    is_sample: group == "sample",
                    settings: Some(Arc::new(settings)),
                });
            }
        }
        if self.parts.tests.iter().all(|test| test.is_sample) {
            self.parts
                .malformed_tests
                .push("data/secret has no tests".to_owned());
        }
        let needs_more = |test: &&StoredTest| {
            test.settings
                .as_ref()
                .is_some_and(|own| own.needs_more_than_input())
        };
        if let Some(test) = self.parts.tests.iter().find(needs_more) {
            self.parts.warnings.push(format!(
                "{0} has `args` or a {0}.files folder. `judge` gives them to a program, but a hunt makes standard input alone",
                test.name
            ));
        }
        Ok(())
    }

    fn test_settings(&self, settings: &Value, attached: &Path) -> Result<TestSettings, Error> {
        let (arguments, flags) = (words(&settings["args"]), either(settings, INPUT_FLAGS));
        let mut validator_arguments = BTreeMap::new();
        for validator in &self.parts.validators {
            let name = &validator.program.name;
            let stem = Path::new(name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let own = match flags {
                Value::Object(_) if flags["name"] == *stem => &flags["flags"],
                Value::Object(_) => &flags[&*stem],
                all => all,
            };
            // A Checktestdata script takes none.
            if !name.ends_with(".ctd") {
                validator_arguments.insert(
                    name.clone(),
                    [words(own), arguments.clone()].concat().join(" "),
                );
            }
        }
        let mut files = Vec::new();
        for path in attached
            .is_dir()
            .then(|| files_in(attached, 8))
            .transpose()?
            .unwrap_or_default()
        {
            let name = path
                .strip_prefix(attached)
                .unwrap_or(&path)
                .display()
                .to_string();
            files.push((name, read_text(&path)?));
        }
        Ok(TestSettings {
            arguments: arguments.join(" "),
            files,
            validator_arguments,
            output_flags: self.output_flags(settings).join(" "),
        })
    }

    pub(super) fn output_flags(&self, settings: &Value) -> Vec<String> {
        let own = either(settings, OUTPUT_FLAGS);
        [
            words(&self.settings["validator_flags"]),
            words(own.get("flags").unwrap_or(own)),
        ]
        .concat()
    }

    pub(super) fn is_scoring(&self) -> bool {
        words(&self.settings["type"])
            .iter()
            .any(|word| word == "scoring")
    }

    /// `None` unless the verdicts of the tests decide a score.
    pub(super) fn read_groups(&mut self) -> Result<Option<Group>, Error> {
        if !self.is_scoring() {
            return Ok(None);
        }
        let mut is_custom = words(&self.settings["validation"])
            .iter()
            .any(|word| word == "score");
        let whole = self.group(Path::new(""), &mut is_custom)?;
        if is_custom {
            self.parts.warnings.push(
                "its scores may come from a grader or an output validator of its own, so each test counts only as right or wrong here".to_owned(),
            );
        }
        Ok((!is_custom).then_some(whole))
    }

    /// Sets `is_custom` if a program of the package may have a say in the score.
    fn group(&self, name: &Path, is_custom: &mut bool) -> Result<Group, Error> {
        // In 2025-09, a folder that is no group only sorts its tests.
        let is_group = |folder: &Path| {
            let has_file = self
                .root
                .folder
                .join("data")
                .join(folder)
                .join("test_group.yaml")
                .is_file();
            self.is_legacy() || folder.parent() == Some(Path::new("")) || has_file
        };
        let mut members = BTreeMap::new();
        for test in &self.parts.tests {
            let Ok(below) = Path::new(&test.name).strip_prefix(name) else {
                continue;
            };
            let first = name.join(below.iter().next().unwrap_or_default());
            let key = first.to_string_lossy().into_owned();
            if key == test.name || !is_group(&first) {
                members.insert(test.name.clone(), Member::Test(test.name.clone()));
            } else if let Entry::Vacant(place) = members.entry(key) {
                place.insert(Member::Group(self.group(&first, is_custom)?));
            }
        }
        let mut group = Group {
            name: name.to_string_lossy().into_owned(),
            members: members.into_values().collect(),
            ..Group::default()
        };
        if self.is_legacy() {
            let settings = self.settings_of(name)?;
            *is_custom |= settings["grading"] == "custom";
            grade_as_in_legacy(
                &mut group,
                &settings,
                self.settings["grading"]["objective"] == "min",
            );
        } else {
            score_as_in_2025(&mut group, &self.own_settings(name)?);
            let scores_tests = group.groups().next().is_none()
                && !matches!(group.aggregation, Aggregation::AllOrNothing(_));
            *is_custom |= scores_tests && self.parts.checker.is_some();
        }
        Ok(group)
    }
}

fn grade_as_in_legacy(group: &mut Group, settings: &Value, is_lower_better: bool) {
    for flag in words(&settings["grader_flags"]) {
        match flag.as_str() {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "worst_error" => group.verdict_mode = VerdictMode::WorstError,
            "first_error" => group.verdict_mode = VerdictMode::FirstError,
            "always_accept" => group.verdict_mode = VerdictMode::AlwaysAccept,
            "accept_if_any_accepted" => group.accepts_if_any_is = true,
            "ignore_sample" => group.counts_only_the_last = group.name.is_empty(),
            _ => {}
        }
    }
    group.stops_at_rejection = settings["on_reject"] != "continue";
    group.accept_score = number(&settings["accept_score"]).unwrap_or(1.0);
    group.reject_score = number(&settings["reject_score"]).unwrap_or(0.0);
    let best = words(&settings["range"])
        .into_iter()
        .nth(usize::from(!is_lower_better));
    group.full_score = best.and_then(|best| number(&best.into()));
}

fn score_as_in_2025(group: &mut Group, settings: &Value) {
    let is_top = ["", "secret"].contains(&group.name.as_str());
    group.full_score = number(&settings["max_score"]).or(is_top.then_some(100.0));
    if group.name.is_empty() {
        let secret = group.groups().find(|own| own.name == "secret");
        group.full_score = secret.and_then(|secret| secret.full_score);
    }
    let full = group.full_score.unwrap_or(0.0);
    (group.aggregation, group.accept_score) = match settings["score_aggregation"].as_str() {
        Some("min") => (Aggregation::Min, full),
        Some("sum") => (Aggregation::Sum, full / group.members.len() as f64),
        None if is_top => (Aggregation::Sum, full / group.members.len() as f64),
        _ => (Aggregation::AllOrNothing(full), 0.0),
    };
    group.requires = words(&settings["require_pass"]);
}
