//! Runs one test in several processes at once. They share their pools through files.
//!
//! The first starts alone, and the others only once it has come to a check. So a test without one runs just once.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use counterspell_check::internal::{Event, GUIDED, Orders, to_ron, trace_only_caught_panics};

use super::session::Session;
use crate::cli::progress;
use crate::report::style::grouped;

/// So many of a worker's last lines are kept. They hold its report, with a backtrace.
const LAST_LINES: usize = 400;

pub enum Ending {
    HasNoCheck,
    Passed { cases: u64, edges: usize },
    Failed(String),
}

/// A worker's number, and a line of its standard error; `None` at the end of that.
type Said = (usize, Option<String>);

struct Worker {
    process: Child,
    last_lines: VecDeque<String>,
    /// The cases and edges of each check that it has begun.
    checks: Vec<(u64, usize)>,
}

impl Worker {
    fn start(
        session: &Session,
        binary: &Path,
        test: &str,
        number: usize,
        sender: Sender<Said>,
    ) -> io::Result<Self> {
        // The binary is in `deps/`, in the folder of this command's profile.
        let profile = binary.ancestors().nth(2).unwrap_or(binary);
        let package = std::env::var_os("CARGO_PKG_NAME").unwrap_or_default();
        let orders = Orders {
            pools: std::path::absolute(profile)?.join("pools").join(package),
            time: session.time,
            worker: number as u64,
        };
        let mut command = Command::new(binary);
        Session::hide_from(&mut command);
        trace_only_caught_panics(&mut command);
        let mut process = command
            .args(["--exact", "--nocapture", "--", test])
            .env(GUIDED, to_ron(&orders).map_err(io::Error::other)?)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let lines = process
            .stderr
            .take()
            .map(|stderr| BufReader::new(stderr).split(b'\n'));
        std::thread::Builder::new().spawn(move || {
            let lines = lines.into_iter().flatten().map_while(Result::ok);
            let lines = lines.map(|line| Some(String::from_utf8_lossy(&line).into_owned()));
            lines
                .chain([None])
                .try_for_each(|line| sender.send((number, line)))
        })?;
        Ok(Self {
            process,
            last_lines: VecDeque::new(),
            checks: Vec::new(),
        })
    }

    fn keep(&mut self, line: &str) {
        if self.last_lines.len() == LAST_LINES {
            self.last_lines.pop_front();
        }
        self.last_lines.push_back(line.to_owned());
    }

    /// The last words of a worker that has failed.
    fn failure(&mut self) -> io::Result<Option<String>> {
        let status = self.process.wait()?;
        if status.code() != Some(101) || self.last_lines.is_empty() {
            self.keep(&format!("the test ended ({status})"));
        }
        Ok((!status.success()).then(|| self.last_lines.make_contiguous().join("\n")))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn totals(workers: &[Worker]) -> (u64, usize) {
    let cases = workers
        .iter()
        .flat_map(|worker| &worker.checks)
        .map(|check| check.0);
    let edges = workers
        .iter()
        .map(|worker| worker.checks.iter().map(|check| check.1).sum());
    (cases.sum(), edges.max().unwrap_or(0))
}

pub fn search(session: &Session, binary: &Path, test: &str) -> io::Result<Ending> {
    let (sender, lines) = mpsc::channel();
    let start = |number| Worker::start(session, binary, test, number, sender.clone());
    let mut workers = vec![start(0)?];
    let bar = progress::bar(test, Some(session.time.as_millis() as u64));
    let (mut started, mut running, mut finder) = (Instant::now(), 1, None);
    while running > 0 {
        let (number, line) = lines.recv().map_err(io::Error::other)?;
        if finder.is_some_and(|finder| finder != number) {
            running -= usize::from(line.is_none());
            continue;
        }
        let worker = &mut workers[number];
        let Some(line) = line else {
            running -= 1;
            match worker.failure()? {
                _ if worker.checks.is_empty() && number == 0 => return Ok(Ending::HasNoCheck),
                Some(last_words) => return Ok(Ending::Failed(last_words)),
                None => continue,
            }
        };
        match Event::find_in(&line) {
            None => worker.keep(&line),
            Some(Event::Started) => {
                worker.checks.push((0, 0));
                started = Instant::now();
                for number in workers.len()..session.jobs {
                    workers.push(start(number)?);
                    running += 1;
                }
            }
            Some(Event::Progress { cases, edges }) => {
                worker.checks.pop();
                worker.checks.push((cases, edges));
                let (cases, edges) = totals(&workers);
                bar.set_position(started.elapsed().as_millis() as u64);
                bar.set_message(format!(
                    "{} cases, {} edges",
                    grouped(cases),
                    grouped(edges as u64)
                ));
            }
            Some(Event::Found) => {
                finder = Some(number);
                bar.set_message("shrinking");
                for other in (0..workers.len()).filter(|&other| other != number) {
                    let _ = workers[other].process.kill();
                }
            }
        }
    }
    let (cases, edges) = totals(&workers);
    Ok(Ending::Passed { cases, edges })
}
