//! Keeps `bits/stdc++.h` precompiled, which is most of the time that a contest program takes to build.
//!
//! That takes longer than an easy hunt does. So it is done by a process of its own, this binary started again, which goes on
//! at a low priority after the hunt has ended. Later builds use the result.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use super::cache::{DEPENDENCIES, cached, home_of, look_up};
use super::commands::{Builder, Words, words, write_files};
use super::language::Kind;
use super::toolchain::run_tool;
use super::unix;
use crate::model::Error;

/// The first argument that turns this binary into that process.
pub const FLAG: &str = "--precompile-header";
const HEADER: &str = "bits/stdc++.h";

/// A header for the builds that have one set of flags.
pub struct Precompiled {
    key: String,
    /// The compiler and its flags.
    command: Words,
    folder: Option<PathBuf>,
}

impl Precompiled {
    /// `None` if the program could not use one. `more` are this build's own flags.
    pub fn of(builder: &Builder, more: &Words) -> Option<Self> {
        // A macro or a pragma before it may change what the header means.
        let (before, _) = builder.sources.main.text.split_once(HEADER)?;
        let suits = builder.language.kind == Kind::Cpp
            && builder.options.tools.flags.is_none()
            && !["define", "pragma", "undef"]
                .iter()
                .any(|word| before.contains(word))
            && !builder.is_clang().ok()?;
        let key = format!("precompiled {} {more:?}", builder.identity());
        let flags = builder.all_flags().into_iter().map(OsString::from);
        suits.then(|| Self {
            folder: look_up(&key).map(|built| built.folder),
            command: [words![&builder.tool], flags.collect(), more.clone()].concat(),
            key,
        })
    }

    /// GCC takes a precompiled header from a folder that it searches, and passes over one that does not fit.
    pub fn arguments(&self) -> Words {
        let folders = self.folder.iter();
        folders.flat_map(|folder| words!["-I", folder]).collect()
    }

    /// Has it made for the next time, unless it is there.
    pub fn order(self) {
        let (None, Ok(own)) = (&self.folder, std::env::current_exe()) else {
            return;
        };
        let mut command = Command::new(own);
        command.args([FLAG, &self.key]).args(self.command);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        unix::in_own_session(&mut command);
        // If it cannot start, later builds only take the usual time.
        let _ = command.spawn();
    }
}

pub fn serve() -> Result<(), Error> {
    let arguments: Words = std::env::args_os().skip(2).collect();
    let [key, tool, flags @ ..] = &arguments[..] else {
        return Err(Error::new("this is not for direct use"));
    };
    let key = key.to_string_lossy();
    // One that is being made already, or that has no cache to go to, is not made.
    let lock = home_of(&key).and_then(|home| File::create(home.with_extension("lock")).ok());
    let Some(_lock) = lock.filter(|file| file.try_lock().is_ok()) else {
        return Ok(());
    };
    unix::lower_priority();
    let make = |folder: &Path| {
        let result = format!("{HEADER}.gch");
        write_files(
            folder,
            &[("all.h", &format!("#include <{HEADER}>\n")), (&result, "")],
        )?;
        let own = words![
            "-x",
            "c++-header",
            "all.h",
            "-o",
            result,
            "-MD",
            "-MF",
            DEPENDENCIES
        ];
        let never = AtomicBool::new(false);
        run_tool(tool.as_ref(), [flags, &own].concat(), Some(folder), &never).map(drop)
    };
    Ok(cached(&key, make).map(drop)?)
}
