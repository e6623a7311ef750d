//! Notices that a check has hung or crashed in this process, and moves its functions to a child process.
//!
//! A check runs in its test's own thread, which is quick, and lets closures use whatever the test has set up. When a call
//! crashes, or a watchdog thread finds it stuck, the thread leaves that call. The same input then goes to a child, and so
//! does every later one. The test fails like any other, and the other tests go on.
//!
//! A call cannot be left if it has called `exit`, if the crash is on another thread, or if it holds the lock of the
//! allocator or of the output. Then the watchdog has the test run again by itself, and ends the process.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use super::child::{Isolated, crash};
use super::limits::{MOST_MEMORY, TICK, resident_memory};
use super::rerun::{is_rerun, rerun};
use super::signals::{self, CHECKS, ENDS_IN_CALL, INTERRUPT, IS_ENDING, Thread};
use crate::base::{Error, stop_catching};
use crate::check::fault::{Fault, Outcome, Side, Symptom};
use crate::check::report::warn;
use crate::check::runner::{Here, LazyRequest, Runner};
use crate::check::settings::Settings;

/// How long a thread may take to get out of a call, before it is taken to wait for a lock that the call holds.
const TIME_TO_LEAVE: Duration = Duration::from_secs(3);

static WATCHED: Mutex<Vec<(Arc<Watched>, Seen)>> = Mutex::new(Vec::new());

/// What a check and the watchdog share.
struct Watched {
    test: String,
    turn: usize,
    seed: u64,
    timeout: Duration,
    thread: Thread,
    /// The number of the running call; 0 between calls.
    call: AtomicU64,
    request: Mutex<Option<LazyRequest<'static>>>,
    is_out_of_memory: AtomicBool,
}

/// The call that the watchdog saw last.
#[derive(Default)]
struct Seen {
    call: u64,
    waited: Duration,
    /// The memory in use when it first did.
    memory: u64,
    /// After how long the thread was told to leave the call.
    interrupted: Option<Duration>,
}

#[derive(Debug, PartialEq)]
enum State {
    Fine,
    Hung,
    OutOfMemory,
    CannotLeave,
}

/// Runs a check in this process, and has it watched for as long as this lives.
pub struct Guarded {
    watched: Arc<Watched>,
    calls: u64,
    /// What takes over. Without one, a hang or a crash is reported as it was seen here.
    child: Option<Isolated>,
    has_left: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Guarded {
    pub fn new(test: &str, turn: usize, settings: &Settings, child: Option<Isolated>) -> Self {
        static START: Once = Once::new();
        START.call_once(|| {
            if thread::Builder::new().spawn(watch).is_ok() {
                signals::install_handlers();
            }
        });
        let watched = Arc::new(Watched {
            test: test.to_owned(),
            turn,
            seed: settings.seed,
            timeout: settings.timeout,
            thread: Thread::current(),
            call: AtomicU64::new(0),
            request: Mutex::new(None),
            is_out_of_memory: AtomicBool::new(false),
        });
        lock(&WATCHED).push((watched.clone(), Seen::default()));
        CHECKS.fetch_add(1, Relaxed);
        Self {
            watched,
            calls: 0,
            child,
            has_left: false,
        }
    }

    /// The error is what has made the thread leave a call.
    fn run_here(&mut self, here: Here, request: LazyRequest) -> Result<Outcome, Box<Fault>> {
        #[expect(unsafe_code, reason = "the watchdog's list cannot name a lifetime")]
        // SAFETY: It is taken back below, under the lock that the watchdog holds while it uses it. Nothing between unwinds.
        let request = unsafe { std::mem::transmute::<LazyRequest, LazyRequest<'static>>(request) };
        *lock(&self.watched.request) = Some(request);
        let side = std::cell::Cell::new(Side::Reference);
        let result = signals::leavable(&mut || {
            here(&mut |called| {
                side.set(called);
                self.calls += 1;
                self.watched.call.store(self.calls, Relaxed);
            })
        });
        if result.is_err() {
            stop_catching();
            wait_for_common_locks();
        }
        self.watched.call.store(0, Relaxed);
        *lock(&self.watched.request) = None;
        result.map_err(|signal| {
            let symptom = match signal {
                INTERRUPT if self.watched.is_out_of_memory.load(Relaxed) => Symptom::OutOfMemory,
                INTERRUPT => Symptom::Hung(self.watched.timeout.as_millis() as u64),
                _ => crash(Some(ExitStatus::from_raw(signal)), ""),
            };
            Fault::new(side.get(), symptom)
        })
    }
}

/// Never returns if the call that was left holds one of them. The watchdog then takes over.
fn wait_for_common_locks() {
    drop(std::hint::black_box(vec![0u8; 8192]));
    // The locks of the output let their holder in again, so another thread must try them.
    let print = || {
        print!("");
        drop(io::stdout().lock());
        drop(io::stderr().lock());
    };
    let _ = thread::Builder::new()
        .spawn(print)
        .map(|other| other.join());
}

impl Drop for Guarded {
    fn drop(&mut self) {
        CHECKS.fetch_sub(1, Relaxed);
        lock(&WATCHED).retain(|(check, _)| !Arc::ptr_eq(check, &self.watched));
    }
}

impl Runner for Guarded {
    fn run(&mut self, here: Here, request: LazyRequest) -> Result<Outcome, Error> {
        if let Some(child) = self.child.as_mut().filter(|_| self.has_left) {
            return child.run(here, request);
        }
        let fault = match self.run_here(here, request) {
            Ok(outcome) => return Ok(outcome),
            Err(fault) => fault,
        };
        self.has_left = true;
        let Some(child) = &mut self.child else {
            return Ok(Outcome::Failed(fault));
        };
        let has_crashed = matches!(fault.symptom, Symptom::Crashed { .. });
        warn(&format!(
            "{} {}; its check goes on in a process of its own",
            self.watched.test,
            if has_crashed {
                "crashed"
            } else {
                "seems to hang"
            }
        ));
        Ok(match child.run(here, request)? {
            // A busy machine or another test can make a call seem stuck, but a crash is no such mistake.
            Outcome::Passed | Outcome::Discarded(_) if has_crashed => Outcome::Failed(fault),
            outcome => outcome,
        })
    }

    fn is_isolated(&self) -> bool {
        self.has_left && self.child.is_some()
    }
}

impl Seen {
    /// Time is counted in ticks and not by the clock, so that a process that a debugger has stopped is not late.
    fn tick(&mut self, call: u64, timeout: Duration) -> State {
        if call == 0 || call != self.call {
            *self = Self {
                call,
                ..Self::default()
            };
            return State::Fine;
        }
        if self.waited.is_zero() {
            self.memory = resident_memory();
        }
        self.waited += TICK;
        let state = match self.interrupted {
            Some(at) if self.waited > at + TIME_TO_LEAVE => return State::CannotLeave,
            None if resident_memory() > self.memory + MOST_MEMORY => State::OutOfMemory,
            None if self.waited > timeout => State::Hung,
            _ => return State::Fine,
        };
        self.interrupted = Some(self.waited);
        state
    }
}

fn watch() {
    loop {
        thread::sleep(TICK);
        let mut checks = lock(&WATCHED);
        for (check, seen) in checks.iter_mut() {
            match seen.tick(check.call.load(Relaxed), check.timeout) {
                State::Fine => {}
                State::CannotLeave => {
                    fails_by_itself(check, "is stuck");
                    signals::end_as_failed();
                }
                state => {
                    (check.is_out_of_memory).store(state == State::OutOfMemory, Relaxed);
                    check
                        .thread
                        .interrupt(|| check.call.load(Relaxed) != seen.call);
                }
            }
        }
        if IS_ENDING.load(Relaxed) {
            // If none of them fails by itself, some other test is to blame, and ends the process as it would have.
            let suspects = checks.iter().map(|(check, _)| check);
            let failed = suspects.filter(|check| {
                fails_by_itself(check, "was running when the process began to end")
            });
            if failed.count() > 0 || ENDS_IN_CALL.load(Relaxed) {
                signals::end_as_failed();
            }
            IS_ENDING.store(false, Relaxed);
        }
    }
}

fn fails_by_itself(check: &Watched, what: &str) -> bool {
    // A stuck call may hold the lock of the standard error.
    let say = |text: String| {
        let stderr = io::stderr().as_fd().try_clone_to_owned();
        let _ = stderr.and_then(|stderr| writeln!(File::from(stderr), "\ncounterspell: {text}"));
    };
    if is_rerun() {
        return false;
    }
    say(format!(
        "{} {what}. It runs again by itself; the other tests are cut short, and their reports are lost",
        check.test
    ));
    let request = || lock(&check.request).map(|request| request());
    match rerun(&check.test, check.turn, check.seed, request) {
        Ok(has_passed) => !has_passed,
        Err(cause) => {
            say(format!("it could not run again: {cause}"));
            false
        }
    }
}

#[test]
fn only_one_call_that_lasts_is_stuck_and_not_many_short_ones() {
    let mut seen = Seen::default();
    for call in [0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5] {
        assert_eq!(seen.tick(call, 3 * TICK), State::Fine, "{call}");
    }
    assert_eq!(seen.tick(5, 3 * TICK), State::Hung);
    let later = (0..1000).map(|_| seen.tick(5, 3 * TICK));
    assert_eq!(later.take_while(|state| *state == State::Fine).count(), 300);
    assert_eq!(seen.tick(5, 3 * TICK), State::CannotLeave);
}
