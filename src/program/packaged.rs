//! Builds a program in any of the forms that a judge package has.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::cache::{Built, cached};
use super::commands::{Commands, missing, words};
use super::language::{Kind, Language};
use super::options::Options;
use super::runner::Program;
use super::toolchain::{BuildError, locate, run_tool};
use crate::model::files::read_file;
use crate::model::{Error, ProgramFile, Tools, digest, files_in};

/// `options`, with what the package says of this program.
pub fn options_for(file: &ProgramFile, options: &Options) -> Options {
    Options {
        header_folders: file.header_folders.clone(),
        standard: file.standard,
        tools: options.tools.clone().or(file.tools.clone()).or(Tools {
            pypy: file.prefers_pypy && locate("pypy3").is_some(),
            ..Tools::default()
        }),
        files: match options.files.is_empty() {
            true => file.files.clone(),
            false => options.files.clone(),
        },
        ..options.clone()
    }
}

pub fn build(file: &ProgramFile, options: &Options) -> Result<Program, BuildError> {
    let options = &options_for(file, options);
    let mut program = if file.path.is_dir() {
        let built = from_folder(&file.path, options)?;
        let commands = Commands {
            fresh: words![built.folder.join("run")],
            folders: vec![built],
            ..Commands::default()
        };
        Program::new(String::new(), commands, None, options)
    } else if has_extension(&file.path, "ctd") {
        checktestdata(&file.path, options)?
    } else {
        Program::build(&file.path, options)?
    };
    program.name = file.name.clone();
    Ok(program)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

/// What a validator needs and this machine lacks, if anything.
pub fn missing_tool(validator: &Path) -> Option<&'static str> {
    if has_extension(validator, "viva") {
        return Some("VIVA, which counterspell cannot call");
    }
    (has_extension(validator, "ctd")
        && locate("pyctd")
            .or_else(|| locate("checktestdata"))
            .is_none())
    .then_some(
        "Checktestdata, which is not on the PATH (`pip install checktestdata` gives it as `pyctd`)",
    )
}

fn checktestdata(script: &Path, options: &Options) -> Result<Program, BuildError> {
    let script = std::path::absolute(script).map_err(|cause| Error::io("find", script, cause))?;
    if let Some(tool) = locate("pyctd") {
        // As a Python program it can be kept warm.
        let converted = cached(
            &format!("{tool:?} {}", digest(read_file(&script)?)),
            |folder| {
                let arguments = words![&script, "--convert", "validator.py"];
                run_tool(&tool, arguments, Some(folder), &AtomicBool::new(false)).map(drop)
            },
        )?;
        return Program::build(&converted.folder.join("validator.py"), options);
    }
    let tool = locate("checktestdata").ok_or_else(|| {
        Error::io(
            "run",
            &script,
            format!("it needs {}", missing_tool(&script).unwrap_or_default()),
        )
    })?;
    Ok(Program::of_words(
        String::new(),
        words![tool, script],
        options,
    ))
}

/// The source files in `folder`, if all are in C or C++.
pub fn sources_to_link(folder: &Path) -> Vec<PathBuf> {
    let mut sources = files_in(folder, 0).unwrap_or_default();
    sources.retain(|file| Language::of(file).is_some());
    let is_native = |file: &PathBuf| Language::of(file).is_some_and(Language::is_c_like);
    if sources.iter().all(is_native) {
        sources
    } else {
        Vec::new()
    }
}

/// Makes `run` of the sources in `folder`.
fn link(folder: &Path, options: &Options) -> Result<(), BuildError> {
    let sources = sources_to_link(folder);
    let languages = sources.iter().filter_map(|file| Language::of(file));
    let Some(language) = languages.max_by_key(|own| own.kind == Kind::Cpp) else {
        return Ok(());
    };
    let tool = language.tools.iter().find_map(|name| locate(name));
    let tool = tool.ok_or_else(|| missing(language, language.tools[0]))?;
    let standard = options.standard.filter(|_| language.kind == Kind::Cpp);
    let flags = language
        .flags
        .iter()
        .copied()
        .chain([standard.unwrap_or(language.dialects[0])]);
    let arguments = flags
        .map(PathBuf::from)
        .chain(sources)
        .chain(["-o", "run", "-lm"].map(PathBuf::from));
    run_tool(&tool, arguments, Some(folder), &AtomicBool::new(false)).map(drop)
}

/// A copy of the folder, after its `build` script has run there, or else its sources have been linked.
fn from_folder(folder: &Path, options: &Options) -> Result<Built, BuildError> {
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    for path in files_in(folder, 8)? {
        files.push((
            path.strip_prefix(folder).unwrap_or(&path).to_owned(),
            read_file(&path)?,
        ));
    }
    let key: Vec<_> = files
        .iter()
        .map(|(name, bytes)| (name, digest(bytes)))
        .collect();
    cached(&format!("scripts {key:?}"), |copy| {
        for (name, bytes) in &files {
            let path = copy.join(name);
            // A zip may have lost the permission to run.
            fs::create_dir_all(path.parent().unwrap_or(copy))
                .and_then(|()| fs::write(&path, bytes))
                .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(0o755)))
                .map_err(|cause| Error::io("write", &path, cause))?;
        }
        if copy.join("build").is_file() {
            run_tool(
                &copy.join("build"),
                [""; 0],
                Some(copy),
                &AtomicBool::new(false),
            )?;
        } else if !copy.join("run").is_file() {
            link(copy, options)?;
        }
        match copy.join("run").is_file() {
            true => Ok(()),
            false => Err(BuildError::Rejected(format!(
                "{} has no `run` script after its build",
                folder.display()
            ))),
        }
    })
}
