//! Everything in a Kattis package but its tests.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::adapter::{self, Role};
use super::files::{Files, output_limit, yaml};
use super::statement;
use crate::model::{Error, Group, Judging, Limits, Package, Protocol, Sources, digest};
use crate::program::language::{Kind, Language};
use crate::program::{java, source};
use crate::suite::spool::Spooled;

const LICENCES: [&str; 6] = [
    "public domain",
    "cc0",
    "cc by",
    "cc by-sa",
    "educational",
    "permission",
];

/// Whether it can be filed in a package. A judge runs Java's class `Main`, and may not find one with another script.
fn can_be_submitted(sources: &Sources) -> bool {
    let text = &sources.main.text;
    let is_plain = || {
        java::java_names(text)
            .main_class
            .rsplit('.')
            .next()
            .is_some_and(str::is_ascii)
    };
    Language::of(sources.main.name.as_ref()).is_none_or(|language| language.kind != Kind::Java)
        || (is_plain() && java::as_main_class(text).is_some())
}

pub fn check(package: &Package, samples: usize) -> Result<(), Error> {
    let needs = [
        (
            package.statement.is_none(),
            "`statement = \"FILE\"` in problem.toml".to_owned(),
        ),
        (
            package
                .licence
                .as_ref()
                .is_none_or(|(licence, _)| !LICENCES.contains(&licence.as_str())),
            format!(
                "`license` ({}) and `rights_owner` in problem.toml",
                LICENCES.join(", ")
            ),
        ),
        (
            package.layout.is_none() && package.validator.is_none(),
            "`input` or `validator` in problem.toml".to_owned(),
        ),
        (samples == 0, "an input in samples/".to_owned()),
        (
            package.accepted.is_empty(),
            "a `reference` that is a source file".to_owned(),
        ),
        (
            !package.accepted.iter().all(can_be_submitted),
            "a `reference` whose main class is Main, or has an ASCII name while no class is Main"
                .to_owned(),
        ),
    ];
    let missing: Vec<String> = needs
        .into_iter()
        .filter_map(|(lacks, what)| lacks.then_some(what))
        .collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(Error::new(format!(
            "a Kattis package needs {}",
            missing.join("; ")
        )))
    }
}

/// Reads what the jury's `answers` have in common: so many lines of so many numbers or words. No submission meets it.
fn answer_layout<'a>(answers: impl Iterator<Item = &'a Spooled>) -> Result<String, Error> {
    let (mut heights, mut widths, mut are_whole) = (BTreeSet::new(), BTreeSet::new(), true);
    for answer in answers {
        let answer = answer.read()?;
        heights.insert(answer.lines().count());
        for line in answer.lines() {
            let words: Vec<&str> = line.split_ascii_whitespace().collect();
            if words.join(" ") != line {
                return Ok("    any_text();\n".to_owned());
            }
            widths.insert(words.len());
            are_whole &= words.iter().all(|word| {
                word.parse::<i64>()
                    .is_ok_and(|number| number.to_string() == *word)
            });
        }
    }
    let [height, words] = [heights, widths].map(|counts| {
        format!(
            "{}, {}",
            counts.first().unwrap_or(&0),
            counts.last().unwrap_or(&0)
        )
    });
    let read = if are_whole {
        "number(INT64_MIN, INT64_MAX)"
    } else {
        "word()"
    };
    Ok(format!(
        "    for (long long row = 0; another(row, {height}); row++) {{\n        line_of({words}, [] {{ {read}; }});\n    }}\n"
    ))
}

pub struct Packer<'a> {
    /// Version 2025-09, not legacy.
    pub modern: bool,
    pub package: &'a Package,
    pub groups: Option<&'a Group>,
    pub limits: Limits,
    /// The checker's, if there is one.
    pub protocol: Protocol,
    pub files: &'a mut Files,
}

impl Packer<'_> {
    fn add(&mut self, path: &str, text: impl Into<String>) {
        self.files.insert(path.to_owned(), text.into().into());
    }

    /// Each of the `beaten` programs comes with its folder.
    pub fn pack(mut self, beaten: &[(PathBuf, &str)]) -> Result<(), Error> {
        let package = self.package;
        self.settings()?;
        let text = package.statement.as_deref().unwrap_or_default();
        if self.modern {
            self.add(
                "statement/problem.en.tex",
                statement::tex(&package.title, text),
            );
        } else {
            self.add(
                "problem_statement/problem.en.tex",
                statement::tex(&package.title, text),
            );
            // DOMjudge reads these two, and neither the TeX nor problem.yaml's limits.
            self.add("problem.html", statement::html(&package.title, text));
            self.add(
                ".timelimit",
                format!("{}\n", self.limits.time.as_secs_f64()),
            );
        }

        if let Some(layout) = &package.layout {
            self.add_validator("input_validators", layout);
        }
        if let Some(validator) = &package.validator {
            adapter::wrap(
                validator,
                Role::Validator,
                "input_validators/rules/",
                self.files,
            )?;
        }
        if let Judging::Checker(checker) = &package.judging {
            let folder = if self.modern {
                "output_validator/"
            } else {
                "output_validators/checker/"
            };
            adapter::wrap(checker, Role::Checker(self.protocol), folder, self.files)?;
        }
        if self.modern {
            let answers = self
                .files
                .iter()
                .filter(|(path, _)| path.ends_with(".ans"))
                .map(|(_, answer)| answer);
            self.add_validator("answer_validators", &answer_layout(answers)?);
        }

        package
            .accepted
            .iter()
            .try_for_each(|sources| self.submit("accepted", sources))?;
        package
            .wrong
            .iter()
            .try_for_each(|sources| self.submit("wrong_answer", sources))?;
        for (path, folder) in beaten
            .iter()
            .filter(|(path, _)| Language::of(path).is_some())
        {
            let sources = source::read(path)?;
            if can_be_submitted(&sources) {
                self.submit(folder, &sources)?;
            }
        }
        Ok(())
    }

    fn add_validator(&mut self, folder: &str, body: &str) {
        self.add(
            &format!("{folder}/layout/strict.h"),
            include_str!("strict.h"),
        );
        self.add(
            &format!("{folder}/layout/layout.cpp"),
            format!("#include \"strict.h\"\n\nvoid read_input() {{\n{body}}}\n"),
        );
    }

    fn settings(&mut self) -> Result<(), Error> {
        let Package {
            title,
            licence,
            judging,
            ..
        } = self.package;
        // From the content, so that one problem keeps one id.
        let id = digest(format!(
            "{title}\n{}",
            self.package.layout.as_deref().unwrap_or_default()
        ));
        let uuid = format!(
            "{}-{}-8{}-a{}-{}",
            &id[..8],
            &id[8..12],
            &id[13..16],
            &id[17..20],
            &id[20..32]
        );
        let mut text = match (self.modern, self.groups) {
            (true, None) => "problem_format_version: 2025-09\ntype: pass-fail\n",
            (true, Some(_)) => "problem_format_version: 2025-09\ntype: scoring\n",
            (false, None) => "",
            (false, Some(_)) => "type: scoring\ngrading:\n  show_test_data_groups: true\n",
        }
        .to_owned();
        text += &format!("name: {}\nuuid: {uuid}\n", yaml(title)?);
        if let Some((licence, owner)) = licence {
            text += &format!("license: {licence}\n");
            if licence != "public domain" {
                text += &format!("rights_owner: {}\n", yaml(owner)?);
            }
        }
        text += &format!("limits:\n  memory: {}\n", self.limits.megabytes);
        if let Some(megabytes) = output_limit(self.files, judging, 8) {
            text += &format!("  output: {megabytes}\n");
        }
        if self.modern {
            let seconds = self.limits.time.as_secs_f64();
            text += &format!("  time_limit: {seconds:?}\n");
            if seconds.fract() != 0.0 {
                text += &format!("  time_resolution: {seconds:?}\n");
            }
        }
        // The default validator ignores case unless told otherwise.
        let mut flags = vec!["case_sensitive".to_owned()];
        match judging {
            Judging::Checker(_) => flags.clear(),
            Judging::Tolerance(tolerance) => {
                flags.extend(["float_tolerance".to_owned(), format!("{tolerance:e}")])
            }
            Judging::Tokens => {}
        }
        match (self.modern, flags.is_empty()) {
            (false, true) => text += "validation: custom\n",
            (false, false) => text += &format!("validator_flags: {}\n", flags.join(" ")),
            (true, false) => {
                let list = flags
                    .iter()
                    .map(|flag| yaml(flag))
                    .collect::<Result<Vec<_>, _>>()?;
                for group in ["sample", "secret"] {
                    self.add(
                        &format!("data/{group}/test_group.yaml"),
                        format!("output_validator_args: [{}]\n", list.join(", ")),
                    );
                }
            }
            (true, true) => {}
        }
        self.add("problem.yaml", text);
        self.groups.map_or(Ok(()), |whole| self.add_groups(whole))
    }

    /// Each group gives its points only if all of its tests pass, and has its name as the validators' argument.
    fn add_groups(&mut self, whole: &Group) -> Result<(), Error> {
        let total = whole.points();
        if self.modern {
            let path = "data/secret/test_group.yaml";
            let earlier = self
                .files
                .get(path)
                .map(Spooled::read)
                .transpose()?
                .unwrap_or_default()
                .into_owned();
            self.add(path, format!("{earlier}max_score: {total}\n"));
        } else {
            let settings = |most, flags| {
                format!("on_reject: continue\nrange: 0 {most}\ngrader_flags: {flags}\n")
            };
            self.add("data/testdata.yaml", settings(total, "ignore_sample"));
            self.add(
                "data/sample/testdata.yaml",
                settings(0.0, "first_error") + "accept_score: 0\n",
            );
            self.add(
                "data/secret/testdata.yaml",
                settings(total, "first_error accept_if_any_accepted"),
            );
        }
        for group in whole.subtasks() {
            let (name, points) = (group.title(), group.points());
            let (file, text) = match self.modern {
                true => (
                    "test_group",
                    format!("max_score: {points}\ninput_validator_args: ['{name}']\n"),
                ),
                false => (
                    "testdata",
                    format!(
                        "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: '{name}'\n"
                    ),
                ),
            };
            self.add(&format!("data/secret/{name}/{file}.yaml"), text);
        }
        Ok(())
    }

    /// File names in a package may hold only a few ASCII characters.
    fn submit(&mut self, verdict: &str, sources: &Sources) -> Result<(), Error> {
        let name = PathBuf::from(&sources.main.name);
        let Some(language) = Language::of(&name) else {
            return Ok(());
        };
        let plain: String = name
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || *c == '_')
            .collect();
        let stem = Some(plain.trim_matches('_'))
            .filter(|stem| stem.len() > 1)
            .unwrap_or("program");
        let is_free = |place: &String| {
            !self.files.keys().any(|path| {
                path.strip_prefix(place)
                    .is_some_and(|rest| rest.starts_with(['.', '/']))
            })
        };
        let places = (1..).map(|n: usize| {
            format!(
                "submissions/{verdict}/{stem}{}",
                if n > 1 { n.to_string() } else { String::new() }
            )
        });
        let place = places.into_iter().find(is_free).unwrap_or_default();
        let extension = language.extensions[0];
        if language.kind == Kind::Java {
            self.add(
                &format!("{place}/Main.java"),
                java::as_main_class(&sources.main.text).unwrap_or_default(),
            );
        } else if language.kind == Kind::Kotlin {
            self.add(&format!("{place}/Main.kt"), adapter::main_text(sources));
        } else if sources.beside.is_empty() {
            self.add(&format!("{place}.{extension}"), adapter::main_text(sources));
        } else {
            self.add(
                &format!("{place}/main.{extension}"),
                adapter::main_text(sources),
            );
            for file in adapter::companions(sources)? {
                self.add(&format!("{place}/{}", file.name), file.text);
            }
            if self.modern && language.kind == Kind::Python {
                // The specification starts a folder at this file, and problemtools at main.py.
                self.add(
                    &format!("{place}/__main__.py"),
                    "import runpy\n\nrunpy.run_module(\"main\", run_name=\"__main__\")\n",
                );
            }
        }
        Ok(())
    }
}

#[test]
fn the_answer_validator_is_as_narrow_as_the_answers() {
    let answer_layout = |answers: &[&str; 2]| {
        answer_layout(answers.map(|answer| answer.to_owned().into()).iter()).unwrap()
    };
    let numbers = answer_layout(&["1\n2 3\n", "-4\n"]);
    assert!(
        numbers.contains("another(row, 1, 2)") && numbers.contains("line_of(1, 2, [] { number(")
    );
    assert!(answer_layout(&["1\n", "0.5\n"]).contains("line_of(1, 1, [] { word()"));
    assert_eq!(answer_layout(&["1\n", "  *\n"]), "    any_text();\n");
}
