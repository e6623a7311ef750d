//! Survives a hang in one of a problem's own solvers.
//!
//! A solver runs in this process, where a thread that hangs cannot be stopped. So a watchdog replaces the process with
//! `shrink` on the same input, which runs the solver as a program, in a process of its own for each case.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::console;
use super::status::Status;
use crate::model::{Case, Cost, Error, interrupt};
use crate::problem::Trial;
use crate::program::lock;
use crate::subject::{Outcome, Purpose, Subject};

const TICK: Duration = Duration::from_millis(100);
/// Five seconds. The reference and a solver together take some milliseconds on the largest input.
const MOST_TICKS: u32 = 50;

struct Watched<'a> {
    subject: &'a dyn Subject,
    /// Each thread's running case, and for how many ticks it has run.
    running: Mutex<Vec<(ThreadId, Case, u32)>>,
}

impl Subject for Watched<'_> {
    fn name(&self) -> &str {
        self.subject.name()
    }

    fn cost(&self) -> Cost {
        self.subject.cost()
    }

    fn test(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        let (thread, case) = (thread::current().id(), trial.case.clone());
        lock(&self.running).push((thread, case, 0));
        let outcome = self.subject.test(trial, purpose);
        lock(&self.running).retain(|running| running.0 != thread);
        outcome
    }
}

impl Watched<'_> {
    /// The case that has run for too long, if one has.
    fn tick(&self) -> Option<Case> {
        let mut running = lock(&self.running);
        for (_, _, ticks) in running.iter_mut() {
            *ticks += 1;
        }
        running
            .iter()
            .find(|running| running.2 > MOST_TICKS)
            .map(|running| running.1.clone())
    }
}

/// Gives `work` the solver `subject`, watched. `shrink_words` start the command that takes over if it hangs.
pub fn watching<T>(
    subject: &dyn Subject,
    shrink_words: &[OsString],
    work: impl FnOnce(&dyn Subject) -> T,
) -> T {
    let watched = &Watched {
        subject,
        running: Mutex::default(),
    };
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if let Some(case) = watched.tick() {
                    hand_over(subject.name(), case.text(), shrink_words);
                }
            }
        });
        let _working = working;
        work(watched)
    })
}

fn hand_over(solver: &str, input: &str, shrink_words: &[OsString]) -> ! {
    if interrupt::is_raised() {
        std::process::exit(console::INTERRUPTED.into());
    }
    console::note(format!(
        "{solver} hangs, so the hunt ends here, and that input is shrunk in other processes"
    ));
    let start = || -> io::Result<()> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let mut command = Command::new(std::env::current_exe()?);
        Err(command
            .args(shrink_words)
            .args(["--solver", solver, "--isolated"])
            .stdin(file)
            .exec())
    };
    if let Err(cause) = start() {
        console::error(&Error::new(format!(
            "cannot start again: {cause}. It hangs on this input:\n{input}"
        )));
    }
    std::process::exit(Status::NotDone as i32)
}
