//! Gathers a problem's parts: from its `problem.toml` or its package, and from the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::given::Given;
use super::opened::Folder;
use super::parts::{About, Parts, StoredTest, TestInput, Validator};
use super::settings::{Settings, is_folder_name, place_of};
use super::{package, statement};
use crate::model::files::{folder_of, read_file, read_text};
use crate::model::message::point_at;
use crate::model::{BuildRules, Error, Illegal, ProgramFile, digest, entries, sample_files};
use crate::program::tools_for;

pub const FILE: &str = "problem.toml";

/// Whether [`open`] would try to read this.
pub fn is_problem(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && (path.ends_with(FILE) || package::is_package(path)))
}

/// `path` is a folder, its `problem.toml`, or a package.
pub fn open(path: Option<&Path>, given: &Given) -> Result<Folder, Error> {
    let mut parts = Parts::default();
    if let Some(path) = path {
        let folder = if path.ends_with(FILE) && path.is_file() {
            folder_of(path)
        } else {
            path
        };
        if package::is_package(folder) {
            parts = package::read(folder)?;
        }
        if !parts.is_package() || folder.join(FILE).exists() {
            add_settings(&mut parts, folder)?;
        }
    }
    given.put_into(&mut parts)?;
    if parts.stated.is_none() && parts.generator.is_none() && parts.tests.is_empty() {
        return Err(Error::new(match (path, &given.statement) {
            (_, Some(statement)) => format!("{} has no samples, and the input's layout comes from those: add --samples DIR", statement.display()),
            (None, _) => "nothing says what the inputs look like: add --statement FILE, --generator FILE or --samples DIR".to_owned(),
            (Some(path), _) => format!(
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
    if let Some(name) = &given.group {
        parts = parts.in_group(name)?;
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
        let text = match &test.input {
            TestInput::File(path) => read_text(path)?,
            TestInput::Text { input, .. } => input.clone(),
            TestInput::Generated(_) => continue,
        };
        hashes += &digest(Vec::from_iter(text.split_whitespace()).join(" "));
    }
    Ok(format!("{kind}-{}", &digest(hashes)[..8]))
}

/// In a package, each key takes the place of what the package says, and the rest stays.
fn add_settings(parts: &mut Parts, folder: &Path) -> Result<(), Error> {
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
        subtasks,
        limits,
    } = Settings::parse(&text).map_err(shown)?;
    if let Some(group) = file.group.first().filter(|_| parts.is_package()) {
        let place = place_of(&text, group.name.span());
        return Err(shown(
            place.illegal("a package's groups are those of its own tests"),
        ));
    }
    parts.subtasks = subtasks;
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
    let BuildRules { tools, files } = file.build_rules(&text, folder).map_err(shown)?;
    parts.build.tools.extend(tools);
    parts.build.files.input = files.input.or(parts.build.files.input.take());
    parts.build.files.output = files.output.or(parts.build.files.output.take());
    if let Some(comparison) = file.comparison() {
        (parts.comparison, parts.checker) = (comparison, None);
        parts.other_output_flags.clear();
    }
    if limits.is_time_stated {
        (parts.limits.time, parts.limits.is_time_stated) = (limits.time, true);
        parts
            .submissions
            .iter_mut()
            .flat_map(|own| &mut own.timing)
            .for_each(|own| own.is_inferred = false);
    }
    if file.memory_limit.is_some() {
        parts.limits.megabytes = limits.megabytes;
    }
    let arguments = file.generator_args.unwrap_or_default();
    parts.name = file
        .name
        .map_or_else(|| package::name_of(folder), Spanned::into_inner);
    (parts.stated, parts.is_guess) = (described.map(Arc::new), file.guess);
    parts.generator = program(&file.generator)?.map(|generator| ProgramFile {
        arguments,
        ..generator
    });
    if let Some(reference) = program(&file.reference)? {
        parts.references = vec![reference];
    }
    if let Some(validator) = program(&file.validator)? {
        (parts.validators, parts.lacks_a_validator) =
            (vec![Validator::of_any_kind(validator)], false);
    }
    if let Some(checker) = program(&file.checker)? {
        parts.checker = Some((checker, None));
        parts.other_output_flags.clear();
    }
    let about = std::mem::take(&mut parts.about);
    parts.about = About {
        title: file.title.or(about.title),
        statement: beside(&file.statement)?,
        licence: file.license.or(about.licence),
        rights_owner: file.rights_owner.or(about.rights_owner),
    };
    if let Some(path) = parts
        .about
        .statement
        .clone()
        .filter(|_| parts.is_guessed() && parts.stated.is_none())
    {
        statement::add_if_readable(parts, &path);
    }
    if parts.is_package() {
        return Ok(());
    }
    let is_samples = |path: &PathBuf| {
        path.is_dir()
            && path
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case("samples"))
    };
    for folder in entries(folder).into_iter().filter(is_samples) {
        let files = sample_files(&folder, &mut parts.notes)?;
        parts
            .tests
            .extend(files.into_iter().map(StoredTest::sample));
    }
    Ok(())
}
