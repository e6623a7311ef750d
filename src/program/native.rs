//! Builds C and C++: plain, and with sanitizers, each with its hosts linked in.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::thread;

use super::cache::{Built, Scratch};
use super::commands::{Builder, Commands, Words, words, write_files};
use super::linked::Hosts;
use super::toolchain::{BuildError, locate};
use super::{linked, source};
use crate::model::{Error, digest};

const CHECKS: [&str; 5] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Blocks from a program's own allocator look invalid to these checks, however rightly it uses them.
const WITHOUT_MEMORY_CHECKS: &str = "-fno-sanitize=address,alignment,object-size,vptr";
/// The file that marks a sanitized build as being without them.
const OWN_ALLOCATOR: &str = "counterspell-own-allocator";

pub fn build(mut builder: Builder) -> Result<Commands, BuildError> {
    anchor_paths(&mut builder.flags);
    let (headers, compiled_source) = preprocess(&builder)?;
    let (builder, headers) = (&builder, &headers);
    let (plain, checked) = thread::scope(|scope| {
        let checked = builder
            .options
            .sanitize
            .then(|| scope.spawn(|| link(builder, headers, true)));
        (
            link(builder, headers, false),
            checked.and_then(|thread| thread.join().ok()),
        )
    });
    let plain = plain?;
    let mut commands = Commands {
        compiled_source: Some(compiled_source),
        ..linked::commands(plain)
    };
    match checked {
        Some(Ok(checked)) => {
            if checked.folder.join(OWN_ALLOCATOR).exists() {
                let note = "it has an allocator of its own, so AddressSanitizer was left out of the checks";
                commands.notes.push(note.to_owned());
            }
            commands.sanitized = Some(words![checked.folder.join("program")]);
            commands.folders.push(checked);
            let options =
                "detect_leaks=0:handle_abort=1:print_legend=0:allocator_may_return_null=1";
            commands.environment.push(("ASAN_OPTIONS", options.into()));
        }
        Some(Err(error)) => {
            let words = Error::from(error).to_string();
            let cause = words.lines().next().unwrap_or_default();
            commands.notes.push(format!(
                "it does not build with sanitizers, so undefined behaviour was not checked: {cause}"
            ));
        }
        None => {}
    }
    Ok(commands)
}

pub fn source_arguments(builder: &Builder, name: &str) -> Words {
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

/// Asks the compiler what it reads. Returns a hash of all that, and the lines of the source that it keeps.
pub fn preprocess(builder: &Builder) -> Result<(String, String), BuildError> {
    let (scratch, name, text) = (
        Scratch::for_building()?,
        builder.copy_name(),
        &builder.sources.main.text,
    );
    let folder = scratch.path();
    write_files(folder, &[(&name, text)])?;
    let outputs = words![
        "-E",
        "-o",
        "counterspell.i",
        "-MD",
        "-MT",
        "x",
        "-MF",
        "counterspell.d"
    ];
    builder.compile(folder, [source_arguments(builder, &name), outputs].concat())?;
    let read =
        |name: &Path| fs::read(folder.join(name)).map_err(|cause| Error::io("read", name, cause));
    let read_text =
        |name: &str| read(name.as_ref()).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let mut hashes = String::new();
    for file in source::dependencies(&read_text("counterspell.d")?) {
        hashes += &digest(read(&file)?);
    }
    Ok((
        digest(hashes),
        source::compiled_lines(text, &read_text("counterspell.i")?, &name),
    ))
}

fn link(builder: &Builder, headers: &str, sanitized: bool) -> Result<Built, BuildError> {
    let name = builder.copy_name();
    let mut checks = if sanitized {
        CHECKS.map(OsString::from).into()
    } else {
        Vec::new()
    };
    builder.make(
        &format!("{checks:?} {headers}"),
        &linked::files_with(&name, &builder.sources.main.text),
        |folder| {
            let compile = |checks: &Words| {
                builder.compile(
                    folder,
                    [
                        source_arguments(builder, &name),
                        words!["-c", "-o", "program.o"],
                        checks.clone(),
                    ]
                    .concat(),
                )
            };
            compile(&checks)?;
            if sanitized && has_own_allocator(builder, folder) {
                checks.push(WITHOUT_MEMORY_CHECKS.into());
                write_files(folder, &[(OWN_ALLOCATOR, "")])?;
                compile(&checks)?;
            }
            let link = |hosts: Hosts, more: Words| {
                linked::link(
                    builder,
                    folder,
                    "program.o",
                    hosts,
                    [checks.clone(), more].concat(),
                )
            };
            // Not every system takes the first. Without PIE, old ASan runtimes also start under wide address randomization.
            match sanitized {
                true => link(Hosts::Fork, words!["-no-pie"]),
                false => link(Hosts::Rewind, Vec::new())
                    .or_else(|_| link(Hosts::Fork, words!["-static"])),
            }
            .or_else(|_| link(Hosts::Fork, Vec::new()))
        },
    )
}

/// Whether the object file replaces `operator new`, `operator delete`, `malloc` or `free`.
fn has_own_allocator(builder: &Builder, folder: &Path) -> bool {
    let Some(Ok(symbols)) =
        locate("nm").map(|nm| builder.run(&nm, folder, words!["-P", "-g", "program.o"]))
    else {
        return false;
    };
    symbols.lines().any(|line| {
        let mut fields = line.split_whitespace();
        let name = fields.next().unwrap_or_default().trim_start_matches('_');
        // Placement `new` and `delete` come from the standard headers, and allocate nothing.
        let is_placement = name.ends_with("mPv") || name.ends_with("PvS_");
        let is_operator = ["Znw", "Zna", "Zdl", "Zda"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
            && !is_placement;
        (is_operator || ["malloc", "free"].contains(&name))
            && matches!(fields.next(), Some("T" | "W"))
    })
}

/// Makes the paths after `-I` and its kin absolute, since the compiler runs in the cache.
pub fn anchor_paths(flags: &mut [String]) {
    const OPTIONS: [&str; 6] = ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include"];
    let mut is_path = false;
    for flag in flags {
        let option = OPTIONS.into_iter().find(|option| flag.starts_with(option));
        let prefix = if is_path { Some("") } else { option };
        is_path = option == Some(flag);
        // After `-include`, a name that is no file here is a header for the compiler to find.
        if let Some(prefix) = prefix
            && let Ok(path) = std::path::absolute(&flag[prefix.len()..])
            && path.exists()
        {
            *flag = format!("{prefix}{}", path.display());
        }
    }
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
