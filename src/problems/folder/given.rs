//! The parts of a problem that the command line names.

use std::path::PathBuf;

use super::parts::{Parts, Validator};
use super::{saved_samples, statement};
use crate::jury::Layout;
use crate::model::{BuildRules, Error, NamedFiles, ProgramFile};

/// The parts that flags name. Each takes the place of the problem's own.
#[derive(Clone, Default, PartialEq)]
pub struct Given {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub generator_arguments: Option<String>,
    pub samples: Option<PathBuf>,
    /// `-` is standard input.
    pub statement: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub spaces_count: bool,
    pub first_line_only: bool,
    pub build: BuildRules,
    /// The only group whose inputs are legal.
    pub group: Option<String>,
    /// An input that the user has brought, and that a guess must fit too.
    pub example: Option<PathBuf>,
    /// The program to test. Its name tells its samples from those of a contest's other problems.
    pub program: Option<PathBuf>,
}

impl Given {
    /// Whether it names any part or rule.
    pub fn has_flags(&self) -> bool {
        let without_flags = Self {
            example: self.example.clone(),
            program: self.program.clone(),
            ..Self::default()
        };
        *self != without_flags
    }

    /// Whether it says how outputs are compared, which leaves no place for a checker.
    pub(super) fn compares(&self) -> bool {
        self.tolerance.is_some() || self.ignores_case || self.spaces_count || self.first_line_only
    }

    pub(super) fn put_into(&self, parts: &mut Parts) -> Result<(), Error> {
        let program = |path: &Option<PathBuf>| match path {
            Some(path) if !path.is_file() => Err(Error::io("read", path, "there is no such file")),
            _ => Ok(path.as_deref().map(ProgramFile::at)),
        };
        if let Some(place) = &self.samples {
            saved_samples::put_into(parts, place, self.program.as_deref())?;
        }
        if let Some(path) = &self.statement {
            statement::put_into(parts, path)?;
        }
        if let Some(reference) = program(&self.reference)? {
            parts.references = vec![reference];
        }
        parts.generator = program(&self.generator)?.or(parts.generator.take());
        if let (Some(generator), Some(arguments)) =
            (&mut parts.generator, &self.generator_arguments)
        {
            generator.arguments = arguments.clone();
        }
        if let Some(validator) = program(&self.validator)? {
            (parts.validators, parts.lacks_a_validator) =
                (vec![Validator::of_any_kind(validator)], false);
        }
        if let Some(checker) = program(&self.checker)? {
            parts.checker = Some((checker, None));
            parts.other_output_flags.clear();
        }
        let rules = &mut parts.comparison;
        if self.tolerance.is_some() {
            *rules = rules.within(self.tolerance);
        }
        rules.ignores_case |= self.ignores_case;
        rules.first_line_only |= self.first_line_only;
        if self.spaces_count {
            rules.layout = Layout::Lines;
        }
        if self.compares() {
            parts.checker = None;
            parts.other_output_flags.clear();
        }
        let NamedFiles { input, output } = &mut parts.build.files;
        *input = self.build.files.input.clone().or(input.take());
        *output = self.build.files.output.clone().or(output.take());
        parts.build.tools.extend(self.build.tools.iter().cloned());
        Ok(())
    }
}
