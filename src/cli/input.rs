//! The inputs that a user names: files, or standard input.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::console;
use crate::model::files::{read_file, read_limited, to_text};
use crate::model::input::{Parsed, parse};
use crate::model::{Case, Error, Illegal, Source, interrupt};
use crate::problem::Problem;

type Parse = fn(&dyn Source, &str) -> Result<Parsed<Case>, Illegal>;

pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// No path at all means standard input.
pub fn paths_or_stdin(paths: &[PathBuf]) -> Vec<&Path> {
    if paths.is_empty() {
        vec![Path::new("-")]
    } else {
        paths.iter().map(PathBuf::as_path).collect()
    }
}

/// A terminal or a pipe can keep a reader waiting, so it waits on another thread.
fn unless_interrupted(
    read: impl FnOnce() -> Result<Vec<u8>, Error> + Send + 'static,
) -> Result<Vec<u8>, Error> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .spawn(move || sender.send(read()))
        .map_err(Error::new)?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Err(RecvTimeoutError::Timeout) => interrupt::check()?,
            done => return done.map_err(Error::new)?,
        }
    }
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let is_stdin = path == Path::new("-");
        if is_stdin && io::stdin().is_terminal() {
            console::note("reading the input from the terminal; end it with Ctrl-D");
        }
        let name = if is_stdin {
            "<stdin>".to_owned()
        } else {
            path.display().to_string()
        };
        let bytes = if is_stdin {
            let unreadable = |cause| Error::io("read", "<stdin>".as_ref(), cause);
            unless_interrupted(move || read_limited(io::stdin().lock()).map_err(unreadable))?
        } else if path.is_file() {
            read_file(path)?
        } else {
            let path = path.to_owned();
            unless_interrupted(move || read_file(&path))?
        };
        Ok(Self { name, bytes })
    }

    /// The case, or the rule that it breaks and where.
    pub fn examine(&self, problem: &Problem, parse: Parse) -> Result<Result<Case, String>, Error> {
        let text = match to_text(&self.bytes) {
            Ok(text) => text,
            Err(cause) => return Ok(Err(format!("{}: {cause}", self.name))),
        };
        let parsed = match parse(&*problem.source, &text) {
            Ok(parsed) => parsed,
            Err(illegal) => return Ok(Err(format!("{}:{illegal}", self.name))),
        };
        parsed
            .notes
            .iter()
            .for_each(|note| console::note(format!("{}: {note}", self.name)));
        Ok(problem
            .jury
            .objection(&parsed.case)?
            .map_or(Ok(parsed.case), |objection| {
                Err(format!("{}: {objection}", self.name))
            }))
    }
}

/// For commands that cannot go on with an illegal input.
pub fn legal_case(problem: &Problem, path: &Path) -> Result<Case, Error> {
    Input::read(path)?
        .examine(problem, parse)?
        .map_err(Error::new)
}
