//! Reads a Kattis package, in the legacy format or that of 2025-09. DOMjudge's and BAPCtools' are such packages too.

mod data;
mod reader;
mod submissions;

use std::path::Path;

use reader::Reader;
use serde_json::Value;

use super::root::{Root, obstacle, references_among};
use super::settings::{self, number, words};
use crate::jury::Layout;
use crate::jury::programs::TokenRules;
use crate::model::files::read_text;
use crate::model::message::quote;
use crate::model::{Error, ProgramFile, Protocol, Submissions, Timing, entries, files_in};
use crate::problems::folder::parts::{About, Parts, Validator};
use crate::program::language::Language;
use crate::program::packaged;

/// A larger file beside a validator is not copied for each of its runs.
const MOST_OWN_BYTES: u64 = 4 << 20;

pub fn read(root: &Root) -> Result<Parts, Error> {
    let mut reader = Reader::open(root)?;
    reader.refuse_other_types()?;
    reader.read_validators()?;
    reader.read_tests()?;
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
    fn refuse_other_types(&self) -> Result<(), Error> {
        let kinds = [
            words(&self.settings["type"]),
            words(&self.settings["validation"]),
        ]
        .concat();
        match ["interactive", "multi-pass", "submit-answer"].into_iter().find(|kind| kinds.iter().any(|own| own == kind)) {
            Some(kind) => Err(self.root.refusal(format!("{kind} problems are not supported, only those that read one input and print one output"))),
            None => Ok(()),
        }
    }

    fn like(&self) -> ProgramFile {
        ProgramFile {
            standard: Some("-std=gnu++2b"),
            ..ProgramFile::default()
        }
    }

    fn read_validators(&mut self) -> Result<(), Error> {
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
            program.own_files = own_files(&path);
            self.parts.validators.push(Validator {
                program,
                accepts_with: if is_script { &[0, 42] } else { &[42] },
            });
        }
        Ok(())
    }

    fn read_checker(&mut self) -> Result<(), Error> {
        let flags = self.output_flags(&self.settings_of("secret".as_ref())?);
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
        for settings in self
            .parts
            .tests
            .iter()
            .filter_map(|test| test.settings.as_ref())
        {
            let own = &settings.output_flags;
            if *own != flags.join(" ") {
                let rules = match self.parts.checker {
                    Some(_) => TokenRules::default(),
                    None => comparison(&words(&own.as_str().into()))
                        .map_err(|cause| self.root.refusal(cause))?,
                };
                self.parts.other_output_flags.insert(own.clone(), rules);
            }
        }
        if !self.parts.other_output_flags.is_empty() {
            self.parts.warnings.push(
                "some tests have output flags of their own; an input that is made here is judged with those of data/secret".to_owned(),
            );
        }
        Ok(())
    }

    /// Also reads the limits, since the time limit may depend on the submissions.
    fn read_submissions(&mut self) -> Result<(), Error> {
        let mut like = ProgramFile {
            prefers_pypy: true,
            ..self.like()
        };
        let groups = self.read_groups()?;
        let list = self.submissions(&like, groups.is_some())?;
        let include = self.programs.folder.join("include");
        like.header_folders = ["cpp", "c", "default"]
            .map(|code| include.join(code))
            .into();
        like.header_folders.retain(|folder| folder.is_dir());
        if !entries(&include).is_empty() {
            self.parts.warnings.push(
                "its own submissions are built with the files in include/; a program from elsewhere gets only the headers there".to_owned(),
            );
        }
        let (seconds, timing, megabytes) =
            self.limits().map_err(|cause| self.root.refusal(cause))?;
        self.parts.limits =
            settings::limits(seconds, megabytes).map_err(|cause| self.root.refusal(cause))?;
        self.parts.references = references_among(&list);
        self.parts.submissions = Some(Submissions {
            list,
            like,
            timing: Some(timing),
            groups,
        });
        Ok(())
    }

    fn limits(&self) -> Result<(Option<f64>, Timing, f64), String> {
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
        let multiplier = |value, usual| {
            Ok::<_, String>(
                number(value, "time multiplier")?.map_or(usual, |own: f64| own.min(1000.0)),
            )
        };
        let (below, above) = match self.is_legacy() {
            true => (
                multiplier(&limits["time_multiplier"], 5.0)?,
                multiplier(&limits["time_safety_margin"], 2.0)?,
            ),
            false => {
                let both = &limits["time_multipliers"];
                (
                    multiplier(&both["ac_to_time_limit"], 2.0)?,
                    multiplier(&both["time_limit_to_tle"], 1.5)?,
                )
            }
        };
        let timing = Timing {
            is_inferred: seconds.is_none(),
            margin_below: below,
            margins_are_rules: !self.is_legacy(),
            margin_above: above.max(1.0),
            resolution: number(&limits["time_resolution"], "time resolution")?
                .map_or(1.0, |own| own.clamp(0.001, 3600.0)),
        };
        Ok((
            seconds,
            timing,
            number(&limits["memory"], "memory limit")?.unwrap_or(2048.0),
        ))
    }
}

/// The texts in a validator's folder that are not its source. It may read them from its working directory.
fn own_files(path: &Path) -> Vec<(String, String)> {
    let is_data = |file: &Path| {
        Language::of(file).is_none() && file.metadata().is_ok_and(|own| own.len() <= MOST_OWN_BYTES)
    };
    let is_for_the_build = |name: &str| {
        ["build", "run"].contains(&name)
            || [".h", ".hpp", ".pyc"].iter().any(|end| name.ends_with(end))
    };
    let files = files_in(path, 8)
        .unwrap_or_default()
        .into_iter()
        .filter(|file| is_data(file));
    let texts = files.filter_map(|file| {
        Some((
            file.strip_prefix(path).ok()?.to_str()?.to_owned(),
            read_text(&file).ok()?,
        ))
    });
    texts.filter(|(name, _)| !is_for_the_build(name)).collect()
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
