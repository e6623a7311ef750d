//! The traced build of a program. It is made in the background, when first needed.

use std::fs;
use std::path::{Path, PathBuf};

use super::background::Background;
use super::commands::{Builder, Commands, words, write_files};
use super::language::{Kind, Language};
use super::linked::{self, Hosts};
use super::options::Options;
use super::runner::Program;
use super::toolchain::BuildError;
use super::{assembly, dialect, native, python, source};
use crate::model::Error;

/// A line for each site, which lists its lines in the source.
const SITES_FILE: &str = "counterspell-sites";

pub struct TracedProgram {
    pub program: Program,
    /// For each site, the lines of the source that run whenever it does.
    pub sites: Vec<Vec<u32>>,
}

pub struct Tracer {
    pub path: PathBuf,
    pub text: String,
    pub is_compiled: bool,
    pub build: Background<TracedProgram>,
}

impl Tracer {
    /// `None` for a language that cannot be traced here.
    pub fn new(path: &Path, options: &Options) -> Result<Option<Self>, Error> {
        let can_be_traced = |language: &&Language| {
            language.kind == Kind::Python || (language.is_c_like() && assembly::IS_SUPPORTED)
        };
        let Some(language) = Language::chosen(path, options.tools.pypy).filter(can_be_traced)
        else {
            return Ok(None);
        };
        let (own_path, sources, options) = (path.to_owned(), source::read(path)?, options.clone());
        Ok(Some(Self {
            path: path.to_owned(),
            text: sources.main.text.clone(),
            is_compiled: language.is_c_like(),
            build: Background::new(move |is_abandoned| {
                let builder = dialect::builder(&own_path, language, &sources, &options)?;
                build(
                    &own_path,
                    Builder {
                        is_abandoned,
                        ..builder
                    },
                )
            }),
        }))
    }
}

fn build(path: &Path, builder: Builder) -> Result<TracedProgram, Error> {
    let (language, options) = (builder.language, builder.options);
    let mut commands = match language.kind {
        Kind::Python => python::build_traced(builder, SITES_FILE)?,
        _ => compile(builder)?,
    };
    commands.is_traced = true;
    let listing = commands.folders[0].folder.join(SITES_FILE);
    let listing =
        fs::read_to_string(&listing).map_err(|cause| Error::io("read", &listing, cause))?;
    let lines = |site: &str| site.split(' ').flat_map(str::parse).collect();
    Ok(TracedProgram {
        sites: listing.lines().map(lines).collect(),
        program: Program::new(
            path.display().to_string(),
            commands,
            Some(language),
            options,
        ),
    })
}

fn compile(builder: Builder) -> Result<Commands, BuildError> {
    // At these levels the optimizer moves no statement from one block to another, so a line that ran is seen to.
    let tracing = match builder.is_clang()? {
        true => words![
            "-g1",
            "-O0",
            "-fsanitize-coverage=trace-pc,trace-cmp,no-prune"
        ],
        false => words!["-g1", "-Og", "-fsanitize-coverage=trace-pc,trace-cmp"],
    };
    let name = format!("counterspell-traced.{}", builder.language.extensions[0]);
    let text = native::without_optimization_pragmas(&builder.sources.main.text);
    let variant = native::variant(&builder, &tracing);
    let built = builder.make(&variant, &linked::files_with(&name, &text), |folder| {
        let outputs = words!["-w", "-fno-lto", "-S", "-o", "plain.s"];
        native::compile(&builder, folder, &name, &tracing, outputs)?;
        let plain = folder.join("plain.s");
        let bytes = fs::read(&plain).map_err(|cause| Error::io("read", &plain, cause))?;
        let numbered = assembly::number_sites(&String::from_utf8_lossy(&bytes), &name);
        let listed = |lines: &Vec<u32>| {
            let numbers: Vec<String> = lines.iter().map(u32::to_string).collect();
            numbers.join(" ") + "\n"
        };
        let listing: String = numbered.sites.iter().map(listed).collect();
        write_files(
            folder,
            &[
                ("plain.s", ""),
                ("traced.s", &numbered.assembly),
                (SITES_FILE, &listing),
            ],
        )?;
        let sites = numbered.sites.len();
        linked::link(
            &builder,
            folder,
            "traced.s",
            Hosts::Trace { sites },
            Vec::new(),
        )
    })?;
    Ok(linked::commands(built))
}
