//! `problem.toml`, with each fault shown at its line and column.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use crate::format;
use crate::model::message::clip;
use crate::model::{Choices, Illegal, Limits, Place, Plan, Scale};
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
    time_limit: Option<Spanned<f64>>,
    memory_limit: Option<Spanned<u64>>,
    #[serde(default)]
    pub hunt: BTreeMap<Spanned<String>, i64>,
    pub title: Option<String>,
    pub statement: Option<Spanned<String>>,
    #[serde(alias = "licence")]
    pub license: Option<String>,
    pub rights_owner: Option<String>,
}

pub struct Settings {
    pub file: File,
    pub described: Option<Described>,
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
            let in_table = text
                .get(..span.start)
                .is_some_and(|before| before.contains("[hunt]"));
            let hint = if in_table {
                "; every key below `[hunt]` belongs to it, so put that table last"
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

        let described = file
            .input
            .as_ref()
            .map(|input| described(&file, input, text))
            .transpose()?;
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
            limits,
        })
    }
}

fn described(file: &File, input: &Spanned<String>, text: &str) -> Result<Described, Illegal> {
    let in_file = |illegal| relocated(illegal, text, input);
    let mut description = format::parse(input.get_ref()).map_err(in_file)?;
    for (name, &cap) in &file.hunt {
        if !description.cap(name.get_ref(), cap) {
            return Err(place_of(text, name.span()).illegal("the description has no such name"));
        }
    }
    let described = Described::new(input.get_ref(), description).map_err(in_file)?;
    if file.generator.is_none() {
        let plan = Plan {
            shape: 0,
            scale: Scale::Tiny,
        };
        format::Case::generate(
            &described.description,
            plan,
            &mut Choices::seeded(0),
            &Default::default(),
        )
        .map_err(in_file)?;
    }
    Ok(described)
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
