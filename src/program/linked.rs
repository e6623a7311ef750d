//! The hosts that are linked into a compiled program.

use std::path::Path;

use super::cache::Built;
use super::commands::{Builder, Commands, Words, words, write_files};
use super::toolchain::BuildError;

const FILES: [(&str, &str); 4] = [
    ("counterspell/common.h", include_str!("hosts/common.h")),
    ("counterspell/fork.c", include_str!("hosts/fork.c")),
    ("counterspell/rewind.c", include_str!("hosts/rewind.c")),
    ("counterspell/trace.c", include_str!("hosts/trace.c")),
];
/// The file that marks a build as having the host for batches.
const REWINDS: &str = "counterspell/rewinds";
const REWIND_WRAPS: &str = "-Wl,--wrap=read,--wrap=__read,--wrap=write,--wrap=__write,--wrap=writev,\
                            --wrap=_exit,--wrap=_Exit";
const CLOCK_WRAPS: &str = "-Wl,--wrap=clock_gettime,--wrap=gettimeofday,--wrap=time,--wrap=clock,\
                           --wrap=_ZNSt13random_device9_M_getvalEv";

/// Each has those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hosts {
    Fork,
    /// This needs Linux, and a static link.
    Rewind,
    Trace {
        sites: usize,
    },
}

impl Hosts {
    /// Writes one source file that holds them all. Returns what a C compiler needs in order to link it in.
    pub fn prepare(self, folder: &Path, extension: &str) -> Result<Vec<String>, BuildError> {
        let (fork, rewind) = ("#include \"fork.c\"\n", "#include \"rewind.c\"\n");
        let (text, wraps) = match self {
            Self::Fork => (fork.to_owned(), &[][..]),
            Self::Rewind => (format!("{fork}{rewind}"), &[REWIND_WRAPS][..]),
            Self::Trace { sites } => (
                format!(
                    "#define COUNTERSPELL_TRACED\n#define COUNTERSPELL_SITES {sites}\n{fork}{rewind}#include \"trace.c\"\n"
                ),
                &[REWIND_WRAPS, CLOCK_WRAPS][..],
            ),
        };
        let name = format!("counterspell/hosts.{extension}");
        write_files(folder, &[(&name, &text)])?;
        // The hosts are not the user's code, and are not held to the user's warnings.
        let arguments = [&["-w", "-O2", &name], wraps].concat();
        Ok(arguments.into_iter().map(str::to_owned).collect())
    }

    /// Call it once the link has worked.
    pub fn record(self, folder: &Path) -> Result<(), BuildError> {
        if self != Self::Fork {
            write_files(folder, &[(REWINDS, "")])?;
        }
        Ok(())
    }
}

/// The user's file, and the hosts' sources.
pub fn files_with<'a>(name: &'a str, text: &'a str) -> Vec<(&'a str, &'a str)> {
    [&[(name, text)], &FILES[..]].concat()
}

/// Makes `program` of a C or C++ object file and `hosts`.
pub fn link(
    builder: &Builder,
    folder: &Path,
    object: &str,
    hosts: Hosts,
    more: Words,
) -> Result<String, BuildError> {
    let mut arguments = words![object];
    let linked = hosts.prepare(folder, builder.language.extensions[0])?;
    arguments.extend(linked.into_iter().map(Into::into));
    arguments.extend(words!["-o", "program", "-lm", "-pthread"]);
    if hosts != Hosts::Fork {
        arguments.push("-static".into());
    }
    let said = builder.compile(folder, [arguments, more].concat())?;
    hosts.record(folder).map(|()| said)
}

/// With the host that rewinds, or where that does not link, with the one that forks.
pub fn link_best(
    builder: &Builder,
    folder: &Path,
    object: &str,
    more: Words,
) -> Result<String, BuildError> {
    link(builder, folder, object, Hosts::Rewind, more.clone())
        .or_else(|_| link(builder, folder, object, Hosts::Fork, more))
}

/// For a build whose `program` has the fork host at least.
pub fn commands(built: Built) -> Commands {
    let program = words![built.folder.join("program")];
    Commands {
        warm: Some(program.clone()),
        batch: built.folder.join(REWINDS).exists().then(|| program.clone()),
        fresh: program,
        folders: vec![built],
        ..Commands::default()
    }
}
