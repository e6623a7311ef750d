//! Builds C and C++, with the hosts linked in.

use std::fs;
use std::path::Path;

use super::cache::{DEPENDENCIES, Scratch};
use super::commands::{Builder, Commands, Words, words, write_files};
use super::linked::{self, Hosts};
use super::precompiled::Precompiled;
use super::source;
use super::sync::both;
use super::toolchain::BuildError;
use crate::model::Error;

pub fn build(builder: &Builder) -> Result<Commands, BuildError> {
    let (name, none) = (builder.copy_name(), Words::new());
    let files = linked::files_with(&name, &builder.sources.main.text);
    let built = builder.make(&variant(builder, &none), &files, |folder| {
        let (_, compiled) = both(
            || Hosts::Rewind.object(builder),
            || compile_object(builder, folder, &name, &none),
        );
        compiled?;
        // Not every system takes the first ways.
        let link = |hosts, more| linked::link(builder, folder, "program.o", hosts, more);
        link(Hosts::Rewind, Words::new())
            .or_else(|_| link(Hosts::Fork, words!["-static"]))
            .or_else(|_| link(Hosts::Fork, Words::new()))
            .or_else(|_| link(Hosts::None, Words::new()))
    })?;
    Ok(linked::commands(built))
}

/// Makes `program.o` of the file `name`.
pub fn compile_object(
    builder: &Builder,
    folder: &Path,
    name: &str,
    more: &Words,
) -> Result<(), BuildError> {
    compile(builder, folder, name, more, words!["-c", "-o", "program.o"]).map(drop)
}

/// What a build with the flags `more` depends on, besides its files. The cache itself watches the headers that it reads.
pub fn variant(builder: &Builder, more: &Words) -> String {
    let own_headers: Vec<_> = builder.sources.beside.iter().map(|own| &own.name).collect();
    let origin = own_headers.first().map(|_| &builder.origin);
    let folders = &builder.options.header_folders;
    // A library that the flags name is no header, and would go unwatched.
    let libraries = builder
        .options
        .tools
        .flags
        .iter()
        .flatten()
        .filter_map(|flag| {
            fs::metadata(flag.strip_prefix("-L").unwrap_or(flag))
                .and_then(|own| own.modified())
                .ok()
        });
    let libraries: Vec<_> = libraries.collect();
    format!("{more:?} {own_headers:?} {origin:?} {folders:?} {libraries:?}")
}

fn source_arguments(builder: &Builder, name: &str) -> Words {
    let mut arguments = Words::new();
    for folder in [&builder.origin]
        .into_iter()
        .chain(&builder.options.header_folders)
    {
        let folder = std::path::absolute(folder).unwrap_or_default();
        arguments.extend(words!["-idirafter", &folder, "-iquote", &folder]);
    }
    [arguments, words![name]].concat()
}

/// Compiles the user's file, or an edited copy of it, with the flags `more`.
pub fn compile(
    builder: &Builder,
    folder: &Path,
    name: &str,
    more: &Words,
    outputs: Words,
) -> Result<String, BuildError> {
    // No precompiled header can follow one that a flag brings in.
    let header = Precompiled::of(builder, more).filter(|_| !more.contains(&"-include".into()));
    let arguments = [
        header
            .as_ref()
            .map(Precompiled::arguments)
            .unwrap_or_default(),
        source_arguments(builder, name),
        more.clone(),
        outputs,
        words!["-MD", "-MT", "x", "-MF", DEPENDENCIES],
    ];
    let said = builder.compile(folder, arguments.concat())?;
    header.into_iter().for_each(Precompiled::order);
    Ok(said)
}

/// The source, with the lines blanked that the preprocessor leaves out.
pub fn compiled_lines(builder: &Builder) -> Result<String, Error> {
    let (scratch, name) = (Scratch::for_building()?, builder.copy_name());
    let (text, result) = (
        &builder.sources.main.text,
        scratch.path().join("counterspell.i"),
    );
    write_files(scratch.path(), &[(&name, text)])?;
    let arguments = [
        source_arguments(builder, &name),
        words!["-E", "-o", &result],
    ];
    builder.compile(scratch.path(), arguments.concat())?;
    let bytes = fs::read(&result).map_err(|cause| Error::io("read", &result, cause))?;
    Ok(source::compiled_lines(
        text,
        &String::from_utf8_lossy(&bytes),
        &name,
    ))
}

/// Line numbers stay.
pub fn without_optimization_pragmas(source: &str) -> String {
    let is_pragma =
        |line: &str| line.trim_start().starts_with("#pragma") && line.contains("optimize");
    source
        .lines()
        .flat_map(|line| [if is_pragma(line) { "" } else { line }, "\n"])
        .collect()
}
