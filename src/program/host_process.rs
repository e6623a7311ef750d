//! Starts a host, and holds the files and pipes that it shares with this process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{Child, Command};
use std::time::Duration;

use super::cache::Scratch;
use super::run::Caps;
use super::watchdog::{self, Watch};
use super::{confine, processes, unix};
use crate::model::NamedFiles;

pub const SETTING: &str = "COUNTERSPELL_HOST";
pub const TICK: Duration = Duration::from_millis(20);
pub const START_UP: Duration = Duration::from_secs(30);
pub const LARGEST_FILE: u64 = Caps::MOST_OUTPUT + 1;

/// How to start a host.
#[derive(Clone)]
pub struct Recipe {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub stack_bytes: u64,
    pub backstop: Duration,
    pub is_traced: bool,
    pub is_confined: bool,
    pub files: NamedFiles,
}

pub enum Protocol<'a> {
    /// That of `host.rs`.
    Single,
    /// That of `batch.rs`, through this file.
    Batches(&'a File),
}

pub struct HostProcess {
    child: Child,
    pub requests: PipeWriter,
    pub replies: PipeReader,
    pub input: File,
    pub output: File,
    pub errors: File,
    pub trace: Option<File>,
    pub scratch: Scratch,
    _watch: Watch,
}

impl Drop for HostProcess {
    fn drop(&mut self) {
        processes::end_child(&mut self.child);
    }
}

impl HostProcess {
    pub fn start(recipe: &Recipe, protocol: Protocol) -> io::Result<Self> {
        unix::adopt_orphans();
        unix::allow_many_files();
        let scratch = Scratch::new_in(&std::env::temp_dir())?;
        let (input, output, errors) = (
            unix::stream_file()?,
            unix::stream_file()?,
            unix::stream_file()?,
        );
        let trace = recipe.is_traced.then(unix::stream_file).transpose()?;
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(&recipe.command[0]);
        command
            .args(&recipe.command[1..])
            .envs(recipe.environment.iter().cloned())
            .env("TMPDIR", scratch.path())
            .current_dir(scratch.path())
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);

        let mut channels = Vec::new();
        let mut pass = |channel: OwnedFd| {
            let number = channel.as_raw_fd();
            channels.push(channel);
            number
        };
        let pipes = format!(
            "{} {}",
            pass(their_requests.into()),
            pass(their_replies.into())
        );
        match protocol {
            Protocol::Single => {
                let backstop = recipe.backstop.as_secs().min(i32::MAX as u64);
                command.env(SETTING, format!("{pipes} {backstop}"))
            }
            Protocol::Batches(file) => {
                let file = pass(file.try_clone()?.into());
                command.env("COUNTERSPELL_BATCHES", format!("{pipes} {file}"))
            }
        };
        if let Some(trace) = &trace {
            let file = pass(trace.try_clone()?.into());
            command.env("COUNTERSPELL_TRACE", file.to_string());
            unix::with_fixed_addresses(&mut command);
        }
        unix::as_host(&mut command, channels, recipe.stack_bytes, LARGEST_FILE);
        let child = match recipe.is_confined {
            true => confine::spawn(&mut command, scratch.path())?,
            false => command.spawn()?,
        };
        Ok(Self {
            _watch: watchdog::watch_process(child.id()),
            child,
            requests,
            replies,
            input,
            output,
            errors,
            trace,
            scratch,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn streams(&self) -> impl Iterator<Item = &File> {
        [&self.input, &self.output, &self.errors]
            .into_iter()
            .chain(&self.trace)
    }
}
