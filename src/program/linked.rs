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
/// The files that mark a build as having the host that forks, and the one for batches.
const FORKS: &str = "counterspell/forks";
const REWINDS: &str = "counterspell/rewinds";
const REWIND_WRAPS: &str = "-Wl,--wrap=read,--wrap=__read,--wrap=write,--wrap=__write,--wrap=writev,\
                            --wrap=_exit,--wrap=_Exit";
const CLOCK_WRAPS: &str = "-Wl,--wrap=clock_gettime,--wrap=gettimeofday,--wrap=time,--wrap=clock,\
                           --wrap=_ZNSt13random_device9_M_getvalEv";

/// Each has those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hosts {
    /// Every run is a fresh process.
    None,
    Fork,
    /// This needs Linux, and a static link.
    Rewind,
    Trace {
        sites: usize,
    },
}

impl Hosts {
    /// Writes one source file that holds them all, and returns its name.
    pub fn write(self, folder: &Path, extension: &str) -> Result<String, BuildError> {
        let (fork, rewind) = ("#include \"fork.c\"\n", "#include \"rewind.c\"\n");
        let text = match self {
            Self::None => "typedef int counterspell_has_no_host;\n".to_owned(),
            Self::Fork => fork.to_owned(),
            Self::Rewind => format!("{fork}{rewind}"),
            Self::Trace { sites } => format!(
                "#define COUNTERSPELL_TRACED\n#define COUNTERSPELL_SITES {sites}\n{fork}{rewind}#include \"trace.c\"\n"
            ),
        };
        let name = format!("counterspell/hosts.{extension}");
        write_files(folder, &[&FILES[..], &[(&name, &text)]].concat())?;
        Ok(name)
    }

    /// What the linker must be told.
    pub fn wraps(self) -> &'static [&'static str] {
        match self {
            Self::None | Self::Fork => &[],
            Self::Rewind => &[REWIND_WRAPS],
            Self::Trace { .. } => &[REWIND_WRAPS, CLOCK_WRAPS],
        }
    }

    /// A folder with their `hosts.o`, which all programs with the same compiler and flags share.
    pub fn object(self, builder: &Builder) -> Result<Built, BuildError> {
        builder.make(&format!("{self:?}"), &FILES, |folder| {
            let name = self.write(folder, builder.language.extensions[0])?;
            // The hosts are not the user's code, and are not held to the user's warnings.
            builder.compile(folder, words!["-w", "-O2", "-c", name, "-o", "hosts.o"])
        })
    }

    /// Call it once the link has worked.
    pub fn record(self, folder: &Path) -> Result<(), BuildError> {
        let marks = match self {
            Self::None => &[][..],
            Self::Fork => &[(FORKS, "")],
            _ => &[(FORKS, ""), (REWINDS, "")],
        };
        Ok(write_files(folder, marks)?)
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
    // On a Mac a constructor has no priority, and that of the first file runs first.
    let built = hosts.object(builder)?;
    let mut arguments = words![built.folder.join("hosts.o"), object];
    arguments.extend(hosts.wraps().iter().map(Into::into));
    arguments.extend(words!["-w", "-o", "program", "-lm", "-pthread"]);
    if !hosts.wraps().is_empty() {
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

pub fn commands(built: Built) -> Commands {
    let program = words![built.folder.join("program")];
    Commands {
        warm: built.folder.join(FORKS).exists().then(|| program.clone()),
        batch: built.folder.join(REWINDS).exists().then(|| program.clone()),
        fresh: program,
        folders: vec![built],
        ..Commands::default()
    }
}

/// Runs `compile` with the arguments that make `rustc` link in the best hosts that it can.
pub fn link_rust(
    folder: &Path,
    compile: impl Fn(Words) -> Result<String, BuildError>,
) -> Result<String, BuildError> {
    // Its linker is a C compiler, which takes the hosts' source as it is. That comes after the C library, which must
    // therefore be named again.
    let attempt = |hosts: Hosts, mut arguments: Words, c_library: &str| {
        let source = folder.join(hosts.write(folder, "c")?).display().to_string();
        for argument in [
            &["-w", "-O2", &source],
            hosts.wraps(),
            &["-fPIE", c_library],
        ]
        .concat()
        {
            arguments.push(format!("-Clink-arg={argument}").into());
        }
        let said = compile(arguments)?;
        hosts.record(folder).map(|()| said)
    };
    match attempt(
        Hosts::Rewind,
        words!["-Ctarget-feature=+crt-static"],
        "-l:libc.a",
    ) {
        Err(BuildError::Rejected(words)) if words.contains("error[E") => {
            Err(BuildError::Rejected(words))
        }
        result => result.or_else(|_| attempt(Hosts::Fork, Words::new(), "-lc")),
    }
}

/// Marks the build in `to` as having the hosts of the one in `from`.
pub fn copy_record(from: &Path, to: &Path) -> Result<(), BuildError> {
    let hosts = if from.join(REWINDS).exists() {
        Hosts::Rewind
    } else {
        Hosts::Fork
    };
    hosts.record(to)
}
