//! `problem.toml`, with each fault shown at its line and column.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::groups::{GroupTable, MOST_GROUPS};
use super::parts::Subtask;
use crate::format;
use crate::jury::Layout;
use crate::jury::programs::TokenRules;
use crate::model::message::clip;
use crate::model::{BuildRules, Choices, Illegal, Limits, NamedFiles, Place, Plan, Scale, Tools};
use crate::program::{check_key, split_flags};
use crate::source::Described;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Option<Spanned<String>>,
    pub input: Option<Spanned<String>>,
    #[serde(default)]
    pub guess: bool,
    pub reference: Option<Spanned<String>>,
    pub validator: Option<Spanned<String>>,
    pub generator: Option<Spanned<String>>,
    pub generator_args: Option<String>,
    pub checker: Option<Spanned<String>>,
    pub tolerance: Option<Spanned<f64>>,
    #[serde(default)]
    exact_integers: bool,
    #[serde(default)]
    ignore_case: bool,
    spaces_count: Option<bool>,
    #[serde(default)]
    first_line_only: bool,
    #[serde(default)]
    several_answers: bool,
    input_file: Option<Spanned<String>>,
    output_file: Option<Spanned<String>>,
    #[serde(default)]
    build: BTreeMap<Spanned<String>, Build>,
    time_limit: Option<Spanned<f64>>,
    pub memory_limit: Option<Spanned<u64>>,
    #[serde(default)]
    pub hunt: BTreeMap<Spanned<String>, i64>,
    #[serde(default, alias = "groups")]
    pub group: Vec<GroupTable>,
    pub title: Option<String>,
    pub statement: Option<Spanned<String>>,
    #[serde(alias = "licence")]
    pub license: Option<String>,
    pub rights_owner: Option<String>,
}

/// How one file, or the files of one language, are built.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Build {
    compiler: Option<String>,
    flags: Option<Spanned<String>>,
}

impl File {
    /// `None` if it has no key about that.
    pub fn comparison(&self) -> Option<TokenRules> {
        let rules = TokenRules {
            ignores_case: self.ignore_case,
            first_line_only: self.first_line_only,
            verdicts_only: self.several_answers,
            exact_integers: self.exact_integers,
            layout: match self.spaces_count {
                None => Layout::Unknown,
                Some(true) => Layout::Lines,
                Some(false) => Layout::Free,
            },
            ..TokenRules::default()
        };
        Some(rules.within(self.tolerance.as_ref().map(|own| *own.get_ref())))
            .filter(|own| *own != TokenRules::default())
    }

    /// `text` is this file's, which is in `folder`.
    pub fn build_rules(&self, text: &str, folder: &Path) -> Result<BuildRules, Illegal> {
        let name_of = |name: &Option<Spanned<String>>| match name {
            Some(name) if !NamedFiles::is_plain_name(name.get_ref()) => {
                Err(place_of(text, name.span()).illegal(NamedFiles::WANTED))
            }
            _ => Ok(name.as_ref().map(|own| own.get_ref().clone())),
        };
        let files = NamedFiles {
            input: name_of(&self.input_file)?,
            output: name_of(&self.output_file)?,
        };
        let mut tools = Vec::new();
        for (key, build) in &self.build {
            check_key(key.get_ref()).map_err(|why| place_of(text, key.span()).illegal(why))?;
            let split = |flags: &Spanned<String>| {
                split_flags(flags.get_ref(), folder)
                    .map_err(|why| place_of(text, flags.span()).illegal(why.to_string()))
            };
            let flags = build.flags.as_ref().map(split).transpose()?;
            tools.push((
                key.get_ref().clone(),
                Tools::new(build.compiler.clone(), flags),
            ));
        }
        // A rule for one file overrules that for its language.
        tools.sort_by_key(|(key, _)| key.contains('.'));
        Ok(BuildRules { tools, files })
    }
}

pub struct Settings {
    pub file: File,
    pub described: Option<Described>,
    pub subtasks: Vec<Subtask>,
    pub limits: Limits,
}

pub fn place_of(text: &str, span: Range<usize>) -> Place {
    Place::after(text.get(..span.start).unwrap_or_default())
}

pub fn is_folder_name(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= 200
        && !name.starts_with('.')
        && !name.contains(|c: char| c.is_control() || c == '/' || c == '\\')
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, Illegal> {
        let file: File = toml::from_str(text).map_err(|cause| {
            let span = cause.span().unwrap_or(0..0);
            let before = text.get(..span.start).unwrap_or_default();
            let in_table = ["[hunt]", "[build", "[[group"].iter().any(|table| before.contains(table));
            let hint = if in_table {
                "; every key below a line such as `[hunt]` belongs to that table, so put the tables last"
            } else {
                ""
            };
            place_of(text, span).illegal(format!("{}{hint}", clip(cause.message(), 300)))
        })?;
        let refuse = |span: Option<Range<usize>>, reason: &str| {
            span.map_or(Ok(()), |span| Err(place_of(text, span).illegal(reason)))
        };
        let outside = |value: &Option<Spanned<f64>>, least: f64, most: f64| {
            value
                .as_ref()
                .filter(|value| !(least..=most).contains(value.get_ref()))
                .map(Spanned::span)
        };
        refuse(
            file.name
                .as_ref()
                .filter(|name| !is_folder_name(name.get_ref()))
                .map(Spanned::span),
            "the name must be fit for a folder: no slash, and no dot in front",
        )?;
        refuse(
            outside(&file.tolerance, 0.0, 1.0),
            "the tolerance must be from 0 to 1, such as 1e-6",
        )?;
        refuse(
            outside(&file.time_limit, 0.001, 3600.0),
            "the time limit must be from 0.001 to 3600 seconds",
        )?;
        refuse(
            file.memory_limit
                .as_ref()
                .filter(|limit| !(1..=1 << 20).contains(limit.get_ref()))
                .map(Spanned::span),
            "the memory limit must be from 1 to 1048576 MB",
        )?;
        refuse(
            file.checker
                .as_ref()
                .and(file.tolerance.as_ref())
                .map(Spanned::span),
            "give a checker or a tolerance, not both",
        )?;

        let compares_tokens =
            file.ignore_case || file.first_line_only || file.spaces_count.is_some();
        refuse(
            file.checker
                .as_ref()
                .filter(|_| compares_tokens)
                .map(Spanned::span),
            "a checker has the last word, so it goes with none of `ignore_case`, `spaces_count` and `first_line_only`",
        )?;

        let described = file
            .input
            .as_ref()
            .map(|input| described_in_file(&file, input, text))
            .transpose()?;
        let subtasks = subtasks(&file, text)?;
        refuse(
            file.hunt
                .keys()
                .next()
                .filter(|_| described.is_none())
                .map(Spanned::span),
            "bounds under `hunt` need an `input` that has their names",
        )?;

        let usual = Limits::default();
        let limits = Limits {
            is_time_stated: file.time_limit.is_some(),
            time: file.time_limit.as_ref().map_or(usual.time, |seconds| {
                Duration::from_secs_f64(*seconds.get_ref())
            }),
            megabytes: file
                .memory_limit
                .as_ref()
                .map_or(usual.megabytes, |limit| *limit.get_ref()),
        };
        Ok(Self {
            file,
            described,
            subtasks,
            limits,
        })
    }
}

fn described_in_file(
    file: &File,
    input: &Spanned<String>,
    text: &str,
) -> Result<Described, Illegal> {
    let in_file = |illegal| relocated(illegal, text, input);
    let mut description = format::parse(input.get_ref()).map_err(in_file)?;
    match file
        .hunt
        .keys()
        .find(|name| !description.cap(name.get_ref(), 0))
    {
        Some(name) => Err(place_of(text, name.span()).illegal("the description has no such name")),
        None => described(file, input.get_ref()).map_err(in_file),
    }
}

/// With the file's `hunt` bounds.
fn described(file: &File, input: &str) -> Result<Described, Illegal> {
    let mut description = format::parse(input)?;
    for (name, &cap) in &file.hunt {
        description.cap(name.get_ref(), cap);
    }
    let described = Described::new(input, description)?;
    if file.generator.is_none() {
        let plan = Plan::new(0, Scale::Tiny);
        format::Case::generate(
            &described.description,
            plan,
            &mut Choices::seeded(0),
            &Default::default(),
        )?;
    }
    Ok(described)
}

fn subtasks(file: &File, text: &str) -> Result<Vec<Subtask>, Illegal> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    for group in &file.group {
        let refuse = |reason: &str| Err(place_of(text, group.name.span()).illegal(reason));
        let Some(input) = file.input.as_ref().filter(|_| !file.guess) else {
            return refuse(
                "a group narrows the problem's `input`, so that must be stated, and be no guess",
            );
        };
        if !group.has_a_plain_name() {
            return refuse(
                "a group's name must start with a-z, A-Z or 0-9, and may also have `_` and `-`",
            );
        }
        if subtasks
            .iter()
            .any(|own| own.name.eq_ignore_ascii_case(group.name.get_ref()))
        {
            return refuse("an earlier group has this name");
        }
        if subtasks.len() == MOST_GROUPS {
            return refuse(&format!("a problem may have {MOST_GROUPS} groups"));
        }
        if file.generator.is_some() != group.generator_args.is_some() {
            return refuse(
                "a group needs `generator_args` if the problem has a `generator`, and only then",
            );
        }
        let subtask = group.subtask(input.get_ref(), &|input| described(file, input));
        subtasks.push(subtask.map_err(|(span, why)| place_of(text, span).illegal(why))?);
    }
    Ok(subtasks)
}

/// Moves a fault from its place in the description to its place in the file.
fn relocated(illegal: Illegal, text: &str, input: &Spanned<String>) -> Illegal {
    let written = text.get(input.span()).unwrap_or_default();
    // A line with escapes in it is not found as it is, and is blamed where the line before it ends.
    let (mut searched, mut line_start) = (0, None);
    for line in input.get_ref().lines().take(illegal.place.line) {
        line_start = written[searched..]
            .find(line)
            .map(|offset| searched + offset);
        searched = line_start.map_or(searched, |start| start + line.len());
    }
    let start = place_of(text, input.span().start + line_start.unwrap_or(searched)..0);
    let column = start.column + line_start.map_or(0, |_| illegal.place.column - 1);
    Illegal {
        place: Place { column, ..start },
        ..illegal
    }
}
