//! Finds compilers and runs them.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::{processes, stderr, unix, watchdog};
use crate::model::{Error, interrupt};

const PATIENCE: Duration = Duration::from_secs(180);

/// Why there is no program to run.
pub(crate) enum BuildError {
    /// The compiler's words.
    Rejected(String),
    Other(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Rejected(words) => Self::new(words),
            BuildError::Other(error) => error,
        }
    }
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Where a shell would find `name`, as an absolute path.
pub fn locate(name: &str) -> Option<PathBuf> {
    let candidates = if name.contains('/') {
        vec![PathBuf::from(name)]
    } else {
        env::split_paths(&env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .collect()
    };
    std::path::absolute(candidates.into_iter().find(|path| is_executable(path))?).ok()
}

/// Java needs this to open a file whose name is not ASCII.
pub const UTF8_LOCALE: (&str, &str) = (
    "LC_ALL",
    if cfg!(target_os = "macos") {
        "en_US.UTF-8"
    } else {
        "C.UTF-8"
    },
);

/// Runs a tool to its end and returns its words. In `folder`, if given, which also takes its temporary files.
pub fn run_tool<A: AsRef<OsStr>>(
    tool: &Path,
    arguments: impl IntoIterator<Item = A>,
    folder: Option<&Path>,
    is_abandoned: &AtomicBool,
) -> Result<String, BuildError> {
    let failed = |cause| Error::io("run", tool, cause);
    let mut words = unix::stream_file().map_err(failed)?;
    let mut command = Command::new(tool);
    command
        .args(arguments)
        .env(UTF8_LOCALE.0, UTF8_LOCALE.1)
        .process_group(0)
        .stdin(Stdio::null());
    command
        .stdout(words.try_clone().map_err(failed)?)
        .stderr(words.try_clone().map_err(failed)?);
    if let Some(folder) = folder {
        command.current_dir(folder).env("TMPDIR", folder);
    }
    let (mut child, started) = (command.spawn().map_err(failed)?, Instant::now());
    let _watch = watchdog::watch_process(child.id());
    let status = loop {
        if let Some(status) = child.try_wait().map_err(failed)? {
            break status;
        }
        let is_unwanted = interrupt::is_raised() || is_abandoned.load(Ordering::Relaxed);
        if is_unwanted || started.elapsed() > PATIENCE {
            processes::end_child(&mut child);
            interrupt::check()?;
            return Err(Error::new(format!(
                "{} did not finish in {} s",
                tool.display(),
                PATIENCE.as_secs()
            ))
            .into());
        }
        let pause = started.elapsed() / 50;
        std::thread::sleep(pause.clamp(Duration::from_millis(1), Duration::from_millis(20)));
    };
    let mut bytes = Vec::new();
    words
        .rewind()
        .and_then(|()| words.take(1 << 20).read_to_end(&mut bytes))
        .map_err(failed)?;
    let words = String::from_utf8_lossy(&bytes).trim_end().to_owned();
    if status.success() {
        Ok(words)
    } else if status.code().is_none() || stderr::blames_the_tool(&words) {
        Err(Error::io("use", tool, format!("{status}\n{words}")).into())
    } else {
        Err(BuildError::Rejected(words))
    }
}
