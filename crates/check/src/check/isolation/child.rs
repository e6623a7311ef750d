//! Runs a check's functions in a child process, which may hang or crash without harm.
//!
//! The child is the test binary again, asked for just this test. When it gets to the check it does not search, but
//! runs the inputs that it is sent. Its standard input is a socket.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus, Stdio};
use std::time::Duration;

use super::messages::{Reply, SERVES, receive, send, this_test_alone};
use crate::base::Error;
use crate::base::message::clip;
use crate::check::fault::{Fault, Outcome, Symptom};
use crate::check::runner::{Here, LazyRequest, Patience, Runner};

const SHORTEST_PATIENCE: Duration = Duration::from_millis(50);

pub struct Isolated {
    test: String,
    turn: usize,
    timeout: Duration,
    /// The longest that any input has taken to end.
    slowest: Duration,
    child: Option<Child>,
}

struct Child {
    process: process::Child,
    socket: BufReader<UnixStream>,
    stderr: File,
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Child {
    /// How it ended, once its socket has closed. It wrote its last words from offset `start` on.
    fn crash(mut self, start: u64) -> Symptom {
        let status = self.process.wait().ok();
        let mut bytes = Vec::new();
        let end = self.stderr.metadata().map_or(0, |file| file.len());
        let _ = self.stderr.seek(std::io::SeekFrom::Start(
            start.max(end.saturating_sub(4096)),
        ));
        let _ = self.stderr.read_to_end(&mut bytes);
        crash(status, &String::from_utf8_lossy(&bytes))
    }
}

pub fn crash(status: Option<ExitStatus>, mut stderr: &str) -> Symptom {
    let how = match (status, status.and_then(|status| status.signal())) {
        _ if stderr.contains("has overflowed its stack") => {
            stderr = "";
            "overflowed its stack".to_owned()
        }
        (_, Some(libc::SIGABRT)) => "aborted".to_owned(),
        (_, Some(libc::SIGSEGV | libc::SIGBUS)) => "crashed on a bad access to memory".to_owned(),
        (Some(status), _) => format!("ended the process ({status})"),
        (None, _) => "ended the process".to_owned(),
    };
    Symptom::Crashed {
        how,
        stderr: clip(stderr.trim(), 1000),
    }
}

impl Isolated {
    pub fn new(test: String, turn: usize, timeout: Duration) -> Self {
        Self {
            test,
            turn,
            timeout,
            slowest: Duration::ZERO,
            child: None,
        }
    }

    fn start(&self) -> std::io::Result<Child> {
        let ((socket, theirs), stderr) = (UnixStream::pair()?, tempfile::tempfile()?);
        let process = this_test_alone(&self.test)?
            .env(SERVES, format!("{} {}", self.turn, self.test))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(stderr.try_clone()?)
            .spawn()?;
        let mut child = Child {
            process,
            socket: BufReader::new(socket),
            stderr,
        };
        match receive(&mut child.socket) {
            Some(Reply::Ready) => Ok(child),
            _ => Err(std::io::Error::other(
                "it did not get to the check. Call the check from the test's own thread, in the same way on every run",
            )),
        }
    }
}

impl Runner for Isolated {
    fn is_isolated(&self) -> bool {
        true
    }

    fn run(&mut self, _: Here, request: LazyRequest) -> Result<Outcome, Error> {
        let request = request();
        let limit = match request.patience {
            Patience::Full => self.timeout,
            Patience::Short => (self.slowest * 4).max(SHORTEST_PATIENCE).min(self.timeout),
        };
        let failed = |cause| {
            Error::new(format!(
                "the test `{}` could not be run in a process of its own: {cause}",
                self.test
            ))
        };
        let mut child = match self.child.take() {
            Some(child) => child,
            None => self.start().map_err(failed)?,
        };
        let start = child.stderr.stream_position().map_err(failed)?;
        send(child.socket.get_ref(), &(request, limit));
        let mut side = None;
        let symptom = loop {
            match receive(&mut child.socket) {
                Some(Reply::Calling(called)) => side = Some(called),
                Some(Reply::Done(outcome, took)) => {
                    (self.slowest, self.child) = (self.slowest.max(took), Some(child));
                    return Ok(outcome);
                }
                Some(Reply::Stuck(symptom)) => break symptom,
                Some(Reply::Refused(why)) => return Err(Error::new(why)),
                Some(Reply::Ready) | None => break child.crash(start),
            }
        };
        let side = side.ok_or_else(|| {
            failed(std::io::Error::other(
                "it ended before any function was called",
            ))
        })?;
        Ok(Outcome::Failed(Fault::new(side, symptom)))
    }
}
