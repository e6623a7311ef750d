//! The flags that name a problem's parts, for those who have no problem folder.

use std::path::PathBuf;

use super::console;
use crate::model::message::quote;
use crate::model::{BuildRules, Error, NamedFiles, Tools};
use crate::problems::folder::Given;
use crate::program::{check_key, split_flags};

#[derive(clap::Args)]
#[command(next_help_heading = "A problem without a folder")]
pub struct GivenArgs {
    /// Keep to the inputs of this group of the problem
    #[arg(long, value_name = "NAME", help_heading = None)]
    group: Option<String>,
    /// A slow or accepted solution, which gives the right answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints a random input; it gets a seed as its last argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The generator's arguments. The seed follows them, or stands where they have {seed}
    #[arg(
        long,
        value_name = "WORDS",
        allow_hyphen_values = true,
        requires = "generator"
    )]
    generator_args: Option<String>,
    /// The problem's statement: a saved page, Markdown or pasted text, or - for standard input
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A folder or a zip of sample inputs and answers. With nothing else, the format is guessed from them
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A testlib or Kattis checker, for a problem with several right answers
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Numbers in the output may be off by this much, absolutely or relatively
    #[arg(long, value_name = "X", value_parser = tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,
    /// Letter case in the output does not count
    #[arg(long, conflicts_with = "checker")]
    ignore_case: bool,
    /// Spaces and line breaks in the output count, but for those at the end of a line
    #[arg(long, conflicts_with = "checker")]
    spaces_count: bool,
    /// Compare only the first line, for a problem with several right answers
    #[arg(long, conflicts_with_all = ["checker", "spaces_count"])]
    first_line: bool,
    /// Solutions read the input from a file of this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    input_file: Option<String>,
    /// Solutions write the output to a file of this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    output_file: Option<String>,
    /// Build this file, or every file with this extension, with these flags
    #[arg(long, num_args = 2, value_names = ["FILE", "FLAGS"], allow_hyphen_values = true)]
    flags_for: Vec<String>,
    /// Likewise, with this compiler or interpreter
    #[arg(long, num_args = 2, value_names = ["FILE", "TOOL"])]
    compiler_for: Vec<String>,
}

fn file_name(text: &str) -> Result<String, &'static str> {
    NamedFiles::is_plain_name(text)
        .then(|| text.to_owned())
        .ok_or(NamedFiles::WANTED)
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|tolerance| (0.0..=1.0).contains(tolerance))
        .ok_or("expected a number from 0 to 1, such as 1e-6")
}

impl GivenArgs {
    pub fn parts(&self) -> Result<Given, Error> {
        let mut tools = Vec::new();
        for [key, flags] in self.flags_for.as_chunks().0 {
            tools.push((
                key.clone(),
                Tools::new(None, Some(split_flags(flags, ".".as_ref())?)),
            ));
        }
        for [key, compiler] in self.compiler_for.as_chunks().0 {
            tools.push((key.clone(), Tools::new(Some(compiler.clone()), None)));
        }
        for (key, _) in &tools {
            check_key(key)
                .map_err(|why| Error::new(format!("no program is {}: {why}", quote(key))))?;
        }
        tools.sort_by_key(|(key, _)| key.contains('.'));
        let files = NamedFiles {
            input: self.input_file.clone(),
            output: self.output_file.clone(),
        };
        Ok(Given {
            reference: self.reference.clone(),
            generator: self.generator.clone(),
            generator_arguments: self.generator_args.clone(),
            samples: self.samples.clone(),
            statement: self.statement.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            group: self.group.clone(),
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            spaces_count: self.spaces_count,
            first_line_only: self.first_line,
            build: BuildRules { tools, files },
            ..Given::default()
        })
    }

    /// The same flags again, for a command that is suggested to the user.
    pub fn repeated(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|own| own.display().to_string());
        let valued = [
            ("--group", self.group.clone()),
            ("--statement", path(&self.statement)),
            ("--samples", path(&self.samples)),
            ("--reference", path(&self.reference)),
            ("--generator", path(&self.generator)),
            ("--generator-args", self.generator_args.clone()),
            ("--validator", path(&self.validator)),
            ("--checker", path(&self.checker)),
            ("--tolerance", self.tolerance.map(|own| format!("{own:e}"))),
            ("--input-file", self.input_file.clone()),
            ("--output-file", self.output_file.clone()),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case),
            ("--spaces-count", self.spaces_count),
            ("--first-line", self.first_line),
        ];
        let mut words = console::flags(valued, switches);
        for (flag, values) in [
            ("--flags-for", &self.flags_for),
            ("--compiler-for", &self.compiler_for),
        ] {
            words.extend(
                values
                    .chunks(2)
                    .flat_map(|pair| [&[flag.to_owned()], pair].concat()),
            );
        }
        words
    }
}
