//! Gathers a problem's parts: from its `problem.toml` or its package, and from the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::opened::Folder;
use super::package;
use super::parts::{About, Parts, StoredTest, TestInput, Validator};
use super::settings::{Settings, is_folder_name, place_of};
use crate::jury::Layout;
use crate::model::files::{folder_of, read_file, read_text};
use crate::model::message::point_at;
use crate::model::{BuildRules, Error, Illegal, NamedFiles, ProgramFile, digest, sample_files};
use crate::program::tools_for;

pub const FILE: &str = "problem.toml";

/// The parts that flags name. Each takes the place of the problem's own.
#[derive(Clone, Default, PartialEq)]
pub struct Given {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub generator_arguments: Option<String>,
    pub samples: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub spaces_count: bool,
    pub first_line_only: bool,
    pub build: BuildRules,
    /// An input that the user has brought, and that a guess must fit too.
    pub example: Option<PathBuf>,
}

/// Whether [`open`] would try to read this.
pub fn is_problem(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && (path.ends_with(FILE) || package::is_package(path)))
}

/// `path` is a folder, its `problem.toml`, or a package.
pub fn open(path: Option<&Path>, given: &Given) -> Result<Folder, Error> {
    let mut parts = match path {
        None => Parts::default(),
        Some(path) if !path.join(FILE).exists() && package::is_package(path) => {
            package::read(path)?
        }
        Some(path) => from_settings(if path.is_dir() { path } else { folder_of(path) })?,
    };
    given.put_into(&mut parts)?;
    if parts.stated.is_none() && parts.generator.is_none() && parts.tests.is_empty() {
        return Err(Error::new(match path {
            None => "nothing says what the inputs look like: add --generator FILE or --samples DIR"
                .to_owned(),
            Some(path) => format!(
                "nothing in {} says what the inputs look like: it needs tests or samples, or `input` or `generator` in {FILE}",
                path.display()
            ),
        }));
    }
    match path {
        Some(path) => parts.place = place_of_folder(path),
        None => parts.name = name_by_content(&parts)?,
    }
    let BuildRules { tools, files } = parts.build.clone();
    for program in parts.programs_mut() {
        program.tools = tools_for(&tools, &program.path);
    }
    for reference in &mut parts.references {
        reference.files = files.clone();
    }
    if !is_folder_name(&parts.name) {
        parts.name = "problem".to_owned();
    }
    let example = given.example.as_deref().map(read_text).transpose()?;
    Ok(Folder { parts, example })
}

/// Two contests may each have a problem `a`, so this has the folder above too.
fn place_of_folder(path: &Path) -> String {
    let folder = if path.ends_with(FILE) {
        folder_of(path)
    } else {
        path
    };
    let whole = fs::canonicalize(folder).unwrap_or_default();
    format!("{:?}", Vec::from_iter(whole.iter().rev().take(2)))
}

/// People use the same file names for every problem. One problem's stored cases must not be replayed on the next.
fn name_by_content(parts: &Parts) -> Result<String, Error> {
    let (kind, mut hashes) = match &parts.generator {
        Some(generator) => (
            "generator",
            digest(read_file(&generator.path)?) + &generator.arguments,
        ),
        None => ("samples", String::new()),
    };
    for test in parts.tests.iter().filter(|_| parts.generator.is_none()) {
        if let TestInput::File(path) = &test.input {
            hashes += &digest(
                read_text(path)?
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
    }
    Ok(format!("{kind}-{}", &digest(hashes)[..8]))
}

impl Given {
    fn put_into(&self, parts: &mut Parts) -> Result<(), Error> {
        let program = |path: &Option<PathBuf>| match path {
            Some(path) if !path.is_file() => Err(Error::io("read", path, "there is no such file")),
            _ => Ok(path.as_deref().map(ProgramFile::at)),
        };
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
        if self.tolerance.is_some()
            || self.ignores_case
            || self.spaces_count
            || self.first_line_only
        {
            parts.checker = None;
        }
        let NamedFiles { input, output } = &mut parts.build.files;
        *input = self.build.files.input.clone().or(input.take());
        *output = self.build.files.output.clone().or(output.take());
        parts.build.tools.extend(self.build.tools.iter().cloned());
        if let Some(folder) = &self.samples {
            if folder.is_file() {
                return Err(Error::io(
                    "read samples from",
                    folder,
                    "it is a file; give the folder that holds them",
                ));
            }
            let files = sample_files(folder, &mut parts.notes)?;
            if files.is_empty() {
                return Err(Error::new(format!(
                    "{} holds no samples: expected names such as 1.in and 1.out, or input1.txt and output1.txt",
                    folder.display()
                )));
            }
            parts.tests.retain(|test| !test.is_sample);
            parts
                .tests
                .splice(..0, files.into_iter().map(StoredTest::sample));
        }
        Ok(())
    }
}

fn from_settings(folder: &Path) -> Result<Parts, Error> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Err(Error::new(format!(
            "{} has no {FILE}, and is no judge package; `counterspell init DIR` writes one",
            folder.display()
        )));
    }
    let text = read_text(&path)?.replace(['\u{a0}', '\u{3000}'], " ");
    let shown = |illegal: Illegal| {
        let line = text.lines().nth(illegal.place.line - 1);
        let excerpt = line
            .map(|line| point_at(line, illegal.place.column))
            .unwrap_or_default();
        Error::new(format!("{}:{illegal}\n{excerpt}", path.display()))
    };
    let Settings {
        file,
        described,
        limits,
    } = Settings::parse(&text).map_err(shown)?;
    let beside = |name: &Option<Spanned<String>>| -> Result<Option<PathBuf>, Error> {
        let Some(name) = name else { return Ok(None) };
        let file = folder.join(name.get_ref());
        if !file.is_file() {
            return Err(shown(
                place_of(&text, name.span())
                    .illegal(format!("there is no file {}", file.display())),
            ));
        }
        Ok(Some(file))
    };
    let program = |name| Ok::<_, Error>(beside(name)?.as_deref().map(ProgramFile::at));
    let (comparison, build) = (
        file.comparison(),
        file.build_rules(&text, folder).map_err(shown)?,
    );
    let arguments = file.generator_args.unwrap_or_default();
    let mut parts = Parts {
        name: file
            .name
            .map_or_else(|| package::name_of(folder), Spanned::into_inner),
        stated: described.map(Arc::new),
        is_guess: file.guess,
        references: program(&file.reference)?.into_iter().collect(),
        validators: program(&file.validator)?
            .map(Validator::of_any_kind)
            .into_iter()
            .collect(),
        generator: program(&file.generator)?.map(|generator| ProgramFile {
            arguments,
            ..generator
        }),
        checker: program(&file.checker)?.map(|checker| (checker, None)),
        comparison,
        build,
        limits,
        about: About {
            title: file.title,
            statement: beside(&file.statement)?,
            licence: file.license,
            rights_owner: file.rights_owner,
        },
        ..Parts::default()
    };
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut folders: Vec<_> = listing
        .filter(|entry| entry.file_name().eq_ignore_ascii_case("samples"))
        .map(|entry| entry.path())
        .collect();
    folders.sort();
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        let files = sample_files(folder, &mut parts.notes)?;
        parts
            .tests
            .extend(files.into_iter().map(StoredTest::sample));
    }
    Ok(parts)
}
