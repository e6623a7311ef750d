//! Notices that a check has hung or crashed in this process, and starts the tests again with that check isolated.
//!
//! A check runs in its test's own thread, which is quick, and lets closures use whatever the test has set up. But a
//! thread that hangs cannot be stopped, and one that overflows its stack takes every other test with it. So a watchdog
//! thread replaces the whole process with a new run of the same test binary, and names the running checks and their
//! seeds in its environment. Those then run their functions in a child process, where they meet the same input again.
//!
//! If some other test crashed, it crashes again in the new run, with no check left to suspect, and ends it as usual.

#![allow(
    unsafe_code,
    reason = "signal and exit handlers have no safe interface that can block"
)]

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, mem, ptr, thread};

use super::fault::{Announce, Fault, Outcome};
use super::runner::{MOST_MEMORY, Patience, Portable, Runner, TICK, resident_memory};
use crate::base::Error;

/// Has a line for each suspect: its seed, a space and its key.
const SUSPECTS: &str = "COUNTERSPELL_SUSPECTS";
const SIGNALS: [libc::c_int; 6] = [
    libc::SIGABRT,
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGTRAP,
];

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());
/// The length of `WATCHED`, for handlers, which may take no lock.
static COUNT: AtomicUsize = AtomicUsize::new(0);
static HAS_CRASHED: AtomicBool = AtomicBool::new(false);
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; 6]> = OnceLock::new();

struct Watched {
    key: String,
    seed: u64,
    timeout: Duration,
    /// The number of the running call; 0 between calls.
    call: Arc<AtomicU64>,
    /// The call that the watchdog saw last, how long it has seen it, and the memory in use when it first did.
    seen: (u64, Duration, u64),
}

/// Runs a check in this process, and has it watched for as long as this lives.
pub struct Guarded {
    call: Arc<AtomicU64>,
    calls: u64,
}

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The seed with which this check hung or crashed in an earlier run of this process, if it did.
pub fn seed_of_suspect(key: &str) -> Option<u64> {
    let suspects = env::var(SUSPECTS).ok()?;
    suspects
        .lines()
        .find_map(|line| line.strip_suffix(key)?.strip_suffix(' ')?.parse().ok())
}

impl Guarded {
    pub fn new(key: String, seed: u64, timeout: Duration) -> Self {
        static START: Once = Once::new();
        START.call_once(|| {
            let folder = env::current_dir().ok();
            if thread::Builder::new().spawn(move || watch(folder)).is_ok() {
                install_handlers();
            }
        });
        let call = Arc::new(AtomicU64::new(0));
        watched().push(Watched {
            key,
            seed,
            timeout,
            call: call.clone(),
            seen: Default::default(),
        });
        COUNT.fetch_add(1, Relaxed);
        Self { call, calls: 0 }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        COUNT.fetch_sub(1, Relaxed);
        watched().retain(|check| !Arc::ptr_eq(&check.call, &self.call));
    }
}

impl Runner for Guarded {
    fn run(
        &mut self,
        here: &mut dyn FnMut(Announce) -> Outcome,
        _: &dyn Fn() -> Portable,
        _: Patience,
    ) -> Result<Option<Fault>, Error> {
        let outcome = here(&mut |_| {
            self.calls += 1;
            self.call.store(self.calls, Relaxed);
        });
        self.call.store(0, Relaxed);
        Ok(outcome.err().map(|fault| *fault))
    }
}

impl Watched {
    /// Time is counted in ticks and not by the clock, so that a process that a debugger has stopped is not late.
    fn is_stuck(&mut self) -> bool {
        let (call, (seen, waited, memory)) = (self.call.load(Relaxed), &mut self.seen);
        if call == 0 || call != *seen {
            (*seen, *waited) = (call, Duration::ZERO);
            return false;
        }
        if waited.is_zero() {
            *memory = resident_memory();
        }
        *waited += TICK;
        *waited > self.timeout || resident_memory() > *memory + MOST_MEMORY
    }
}

fn watch(folder: Option<PathBuf>) {
    loop {
        thread::sleep(TICK);
        let (mut checks, has_crashed) = (watched(), HAS_CRASHED.load(Relaxed));
        let (mut suspects, mut keys) = (env::var(SUSPECTS).unwrap_or_default(), Vec::new());
        for check in checks.iter_mut() {
            if has_crashed || check.is_stuck() {
                suspects += &format!("{} {}\n", check.seed, check.key);
                keys.push(check.key.as_str());
            }
        }
        if keys.is_empty() && !has_crashed {
            continue;
        }
        let what = if has_crashed {
            "crashed"
        } else {
            "seems to hang"
        };
        let mut stderr = std::io::stderr();
        let _ = writeln!(
            stderr,
            "\ncounterspell: {} {what}; the tests start again, with that isolated",
            keys.join(" or ")
        );
        let mut command = Command::new(env::current_exe().unwrap_or_default());
        command
            .args(env::args_os().skip(1))
            .env(SUSPECTS, suspects)
            .current_dir(folder.unwrap_or(".".into()));
        let _ = writeln!(
            stderr,
            "counterspell: the tests could not start again: {}",
            command.exec()
        );
        return;
    }
}

fn install_handlers() {
    let actions = SIGNALS.map(|signal| {
        // SAFETY: All zeros is a valid `sigaction`, both pointers are valid, and the handler is async-signal-safe.
        unsafe {
            let (mut action, mut earlier): (libc::sigaction, libc::sigaction) =
                (mem::zeroed(), mem::zeroed());
            action.sa_sigaction = on_signal as extern "C" fn(libc::c_int) as libc::sighandler_t;
            // Rust gives each thread a second stack for signals, which is still there when the first has overflowed.
            action.sa_flags = libc::SA_ONSTACK;
            libc::sigaction(signal, &action, &mut earlier);
            earlier
        }
    });
    let _ = EARLIER_ACTIONS.set(actions);
    // SAFETY: The function is safe to call at any time, and does not unwind.
    unsafe { libc::atexit(wait_for_restart) };
}

/// Returns at once if no check is running, and otherwise only if the restart fails.
extern "C" fn wait_for_restart() {
    if COUNT.load(Relaxed) > 0 {
        HAS_CRASHED.store(true, Relaxed);
        thread::sleep(Duration::from_secs(20));
    }
}

extern "C" fn on_signal(signal: libc::c_int) {
    wait_for_restart();
    let index = SIGNALS.iter().position(|&known| known == signal);
    let earlier = EARLIER_ACTIONS
        .get()
        .zip(index)
        .map(|(actions, index)| &actions[index]);
    // SAFETY: These calls are async-signal-safe, and the action is one that the system gave us.
    unsafe {
        match earlier {
            Some(action) => drop(libc::sigaction(signal, action, ptr::null_mut())),
            None => drop(libc::signal(signal, libc::SIG_DFL)),
        }
        // A bad address faults again by itself, and so reaches Rust's own handler with its details.
        if signal != libc::SIGSEGV && signal != libc::SIGBUS {
            libc::raise(signal);
        }
    }
}

#[test]
fn only_one_call_that_lasts_is_stuck_and_not_many_short_ones() {
    let mut watched = Watched {
        key: String::new(),
        seed: 0,
        timeout: 3 * TICK,
        call: Arc::default(),
        seen: Default::default(),
    };
    for call in [0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5] {
        watched.call.store(call, Relaxed);
        assert!(!watched.is_stuck(), "{call}");
    }
    assert!(watched.is_stuck());
}
