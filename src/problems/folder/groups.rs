//! Subtasks: the `[[group]]` tables of `problem.toml`, and a problem that is narrowed to one group.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::known::TestReader;
use super::parts::{Parts, Subtask};
use crate::format;
use crate::model::input::parse;
use crate::model::message::quote;
use crate::model::{Error, Illegal, Legality};
use crate::source::{Described, Stated};

pub const MOST_GROUPS: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    pub name: Spanned<String>,
    points: u16,
    #[serde(default)]
    bounds: BTreeMap<Spanned<String>, Value>,
    #[serde(default)]
    rules: Vec<Spanned<String>>,
    pub generator_args: Option<String>,
}

impl GroupTable {
    /// Every judge takes such a name for a folder, and a validator takes it as one argument.
    pub fn has_a_plain_name(&self) -> bool {
        let name = self.name.get_ref();
        name.len() <= 100
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    }

    /// `input` is the problem's description. A fault comes with its place in the file.
    pub fn subtask(
        &self,
        input: &str,
        describe: &dyn Fn(&str) -> Result<Described, Illegal>,
    ) -> Result<Subtask, (Range<usize>, String)> {
        // Each edit is parsed by itself, so that a fault is shown at its own key.
        let parsed = |text: String| match format::parse(&text) {
            Ok(_) => Ok(text),
            Err(illegal) => Err(illegal.reason),
        };
        let mut text = input.to_owned();
        for (name, bounds) in &self.bounds {
            let edited = match bounds {
                Value::Integer(most) => {
                    format::with_bounds(&text, name.get_ref(), &most.to_string())
                }
                Value::String(bounds) if !bounds.contains('\n') => {
                    format::with_bounds(&text, name.get_ref(), bounds)
                }
                _ => {
                    Err("give a whole number, or a string such as \"10^5\" or \"0..1\"".to_owned())
                }
            };
            text = edited.and_then(parsed).map_err(|why| (name.span(), why))?;
        }
        for rule in &self.rules {
            text = format::with_rule(&text, rule.get_ref())
                .and_then(parsed)
                .map_err(|why| (rule.span(), why))?;
        }
        let described = describe(&text).map_err(|illegal| {
            (
                self.name.span(),
                format!("in this group, {}", illegal.reason),
            )
        })?;
        Ok(Subtask {
            name: self.name.get_ref().clone(),
            points: self.points,
            described: Arc::new(described),
            generator_arguments: self.generator_args.clone(),
        })
    }
}

impl Parts {
    /// A package's groups by their names, each with the names of its tests. Without scores they are its folders.
    fn own_groups(&self) -> Vec<(&str, Vec<&str>)> {
        if let Some(whole) = self
            .submissions
            .as_ref()
            .and_then(|own| own.groups.as_ref())
        {
            return Vec::from_iter(whole.subtasks().map(|group| (group.title(), group.tests())));
        }
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for test in &self.tests {
            if let Some((folder, _)) = test
                .name
                .strip_prefix("secret/")
                .and_then(|rest| rest.split_once('/'))
            {
                folders.entry(folder).or_default().push(test.name.as_str());
            }
        }
        Vec::from_iter(folders)
    }

    /// The same problem, in which only the inputs of one group are legal.
    pub fn in_group(&self, name: &str) -> Result<Self, Error> {
        let mut parts = Self {
            is_one_group: true,
            subtasks: Vec::new(),
            // It has the limits of the whole problem.
            statement: None,
            ..self.clone()
        };
        let own_groups = self.own_groups();
        if let Some(subtask) = self.subtasks.iter().find(|own| own.name == name) {
            let mut reader = TestReader::new(self);
            let source = Stated::new(subtask.described.clone(), Legality::Described);
            parts.tests.clear();
            for test in &self.tests {
                let fits = parse(&source, &reader.read(test)?.input).is_ok();
                parts.tests.extend(fits.then(|| test.clone()));
            }
            parts.stated = Some(subtask.described.clone());
            if let Some((generator, arguments)) = parts
                .generator
                .as_mut()
                .zip(subtask.generator_arguments.clone())
            {
                generator.arguments = arguments;
            }
        } else if let Some((_, tests)) = own_groups.iter().find(|(own, _)| *own == name) {
            // An input is then legal only under the flags that these tests give the validators.
            parts
                .tests
                .retain(|test| tests.contains(&test.name.as_str()));
            parts
                .tests
                .iter_mut()
                .for_each(|test| test.is_sample = false);
            if let Some(submissions) = &mut parts.submissions {
                // What is expected of them is about all of the tests.
                submissions.list.clear();
                submissions.groups = None;
            }
        } else {
            let names = self.subtasks.iter().map(|own| own.name.as_str());
            let names = Vec::from_iter(names.chain(own_groups.iter().map(|own| own.0))).join(", ");
            let known = if names.is_empty() { "none" } else { &names };
            return Err(Error::new(format!(
                "there is no group {}; the problem has {known}",
                quote(name)
            )));
        }
        Ok(parts)
    }
}
