//! Reads `submissions/`: what is expected of each, and what it is built with.

use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use serde_json::Value;

use super::reader::Reader;
use crate::model::Verdict::{
    Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::model::{
    Bound, Error, Expectation, ProgramFile, Rule, Submission, Verdict, entries, files_in,
};
use crate::problems::folder::package::settings::words;
use crate::program::language::{Kind, Language};

const ANY: &str = "AC WA TLE RTE";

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

fn rule_of_folder(folder: &str, is_legacy: bool) -> Rule {
    let (permitted, required) = match folder {
        "accepted" => ("AC", "AC"),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" if is_legacy => ("AC WA TLE", "TLE"),
        "time_limit_exceeded" => ("AC TLE", "TLE"),
        "run_time_error" if is_legacy => (ANY, "RTE"),
        "run_time_error" => ("AC RTE", "RTE"),
        "rejected" => (ANY, "WA TLE RTE"),
        "brute_force" => ("AC TLE RTE", "TLE RTE"),
        "partially_accepted" if is_legacy => (ANY, "AC"),
        _ => (ANY, ANY),
    };
    Rule::new(&verdicts(permitted), &verdicts(required))
}

/// `rule`, with what `stated` says in place of its own.
fn restated(mut rule: Rule, stated: &Value) -> Rule {
    for (key, own) in [
        ("permitted", &mut rule.permitted),
        ("required", &mut rule.required),
    ] {
        let stated = verdicts(&words(&stated[key]).join(" "));
        if !stated.is_empty() {
            *own = stated;
        }
    }
    let scores: Vec<f64> = words(&stated["score"])
        .iter()
        .filter_map(|word| word.parse().ok())
        .collect();
    rule.score = scores.first().copied().zip(scores.last().copied());
    rule.bound = match &stated["use_for_time_limit"] {
        Value::Bool(false) => None,
        wanted if wanted == "lower" => {
            rule.permitted.retain(|&verdict| verdict != TimeLimit);
            Some(Bound::Lower)
        }
        wanted if wanted == "upper" => {
            rule.required = vec![TimeLimit];
            Some(Bound::Upper)
        }
        _ if rule.required == [TimeLimit] => Some(Bound::Upper),
        _ => (!rule.permitted.contains(&TimeLimit)).then_some(Bound::Lower),
    };
    rule
}

/// A pattern matches a path if it matches that, or a folder that it is in.
fn matches(pattern: &str, path: &Path) -> bool {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher())
        .is_ok_and(|glob| path.ancestors().any(|path| glob.is_match(path)))
}

/// The name of the folder in `include/` for a program's language.
fn language_code(path: &Path) -> Option<&'static str> {
    Some(match Language::of(path)?.kind {
        Kind::Cpp => "cpp",
        Kind::C => "c",
        Kind::Rust => "rust",
        Kind::Java => "java",
        Kind::Python => "python3",
        Kind::JavaScript => "javascript",
        Kind::Kotlin => "kotlin",
        Kind::Go => "go",
    })
}

impl Reader<'_> {
    /// `is_graded` says that the package's groups give a grade.
    pub(super) fn submissions(
        &mut self,
        like: &ProgramFile,
        is_graded: bool,
    ) -> Result<Vec<Submission>, Error> {
        let (all_stated, mut list) = (self.yaml("submissions/submissions.yaml")?, Vec::new());
        let top = self.programs.folder.join("submissions");
        for folder in entries(&top).iter().filter(|folder| folder.is_dir()) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            for path in self.programs_in(&[&format!("submissions/{name}")]) {
                let below = path.strip_prefix(&top).unwrap_or(&path);
                let mut stated = Vec::from_iter(all_stated.as_object().into_iter().flatten());
                stated.retain(|(pattern, _)| matches(pattern, below));
                let mut expected = self.expectation(&name, &stated);
                expected.is_graded = is_graded && self.is_legacy() && name != "accepted";
                expected.may_stop_early = self.is_legacy()
                    && !is_graded
                    && stated.is_empty()
                    && ["wrong_answer", "time_limit_exceeded", "run_time_error"].contains(&&*name);
                expected.is_partial = expected.is_graded && name == "partially_accepted";

                let setting = |key| stated.iter().find_map(|(_, own)| own[key].as_str());
                let main = self.main_of(&path, setting("entrypoint"))?;
                let mut submission = self.programs.submission(&main, like, expected);
                submission.program.name = self.programs.name(&path);
                if setting("language") == Some("python2") {
                    submission.obstacle = Some("it is in Python 2".to_owned());
                }
                list.push(submission);
            }
        }
        Ok(list)
    }

    /// A key of `submissions.yaml` that is the folder's name changes the folder's rule. Any other adds its own.
    fn expectation(&self, folder: &str, stated: &[(&String, &Value)]) -> Expectation {
        let mut expected = Expectation::new(folder, &[], &[]);
        let of_folder = stated.iter().find(|(pattern, _)| *pattern == folder);
        let of_folder = of_folder.map_or(&Value::Null, |(_, own)| own);
        expected.rules = vec![restated(
            rule_of_folder(folder, self.is_legacy()),
            of_folder,
        )];
        // The legacy format takes its limit from the accepted submissions alone.
        if self.is_legacy() && !["accepted", "time_limit_exceeded"].contains(&folder) {
            expected.rules[0].bound = None;
        }
        let any = || Rule::new(&Expectation::ANY, &Expectation::ANY);
        for (pattern, own) in stated {
            if *pattern != folder {
                expected.rules.push(restated(any(), own));
            }
            for (pattern, own) in own.as_object().into_iter().flatten() {
                let names = self.parts.tests.iter().map(|test| test.name.clone());
                let tests: Vec<String> = names
                    .filter(|name| matches(pattern, name.as_ref()))
                    .collect();
                if own.is_object() && !tests.is_empty() {
                    let scope = Some((pattern.clone(), tests.into_iter().collect()));
                    expected.rules.push(restated(Rule { scope, ..any() }, own));
                }
            }
        }
        expected
    }

    /// What to build for the submission at `path`: that itself, its entry point, or a copy beside the included files.
    fn main_of(&mut self, path: &Path, entry_point: Option<&str>) -> Result<PathBuf, Error> {
        let own_files = if path.is_dir() {
            files_in(path, 8)?
        } else {
            vec![path.to_owned()]
        };
        let include = self.programs.folder.join("include");
        let codes = own_files
            .iter()
            .find_map(|file| language_code(file))
            .into_iter()
            .chain(["default"]);
        let mut folder = path.to_owned();
        if let Some(included) = codes
            .map(|code| include.join(code))
            .find(|folder| folder.is_dir())
        {
            folder = self.new_folder()?;
            let own_top = if path.is_dir() {
                path
            } else {
                path.parent().unwrap_or(path)
            };
            for (top, files) in [
                (own_top, own_files.clone()),
                (&included, files_in(&included, 8)?),
            ] {
                for file in files {
                    let copy = folder.join(file.strip_prefix(top).unwrap_or(&file));
                    fs::create_dir_all(copy.parent().unwrap_or(&copy))
                        .and_then(|()| fs::copy(&file, &copy))
                        .map_err(|cause| Error::io("write", &copy, cause))?;
                }
            }
        }
        if !folder.is_dir() {
            return Ok(folder);
        }
        let named = entry_point
            .into_iter()
            .flat_map(|name| [name.to_owned(), format!("{name}.java")]);
        let usual = ["__main__.py", "main.py", "main.js"].map(String::from);
        let mut candidates: Vec<PathBuf> =
            named.chain(usual).map(|name| folder.join(name)).collect();
        // A script that only imports the included files is its own entry point.
        let is_script = Language::of(path)
            .is_some_and(|own| matches!(own.kind, Kind::Python | Kind::JavaScript));
        candidates.extend(
            path.file_name()
                .filter(|_| is_script)
                .map(|name| folder.join(name)),
        );
        Ok(candidates
            .into_iter()
            .find(|file| file.is_file())
            .unwrap_or(folder))
    }
}
