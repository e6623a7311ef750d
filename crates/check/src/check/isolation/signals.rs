//! Gets a thread out of a call that has crashed or does not end, by a jump from a signal handler.
//!
//! The frames of that call are given up without their destructors, so what it has allocated or locked stays so. Rust
//! makes no promise about such a jump. It is taken only where the process would otherwise end, or never end.

#![allow(
    unsafe_code,
    reason = "signal handlers, exit handlers and jumps have no safe interface"
)]

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{mem, ptr, thread};

use libc::{c_int, c_void};

use super::limits::TICK;

const CRASHES: [c_int; 6] = [
    libc::SIGABRT,
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGTRAP,
];
/// Few programs use it, and it is ignored by default.
pub const INTERRUPT: c_int = libc::SIGURG;

/// How many checks are running. A handler may take no lock to find out.
pub static CHECKS: AtomicUsize = AtomicUsize::new(0);
/// Set by a thread that is about to end the process and has no call to leave. It waits until this is cleared.
pub static IS_ENDING: AtomicBool = AtomicBool::new(false);
/// Whether that thread is in a call of a check.
pub static ENDS_IN_CALL: AtomicBool = AtomicBool::new(false);
/// Whether an interrupted thread leaves its call wherever it is.
static MUST_LEAVE: AtomicBool = AtomicBool::new(false);
static PROCESS: OnceLock<u32> = OnceLock::new();
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; 6]> = OnceLock::new();

thread_local! {
    /// Where this thread's running call is left to; null between calls.
    static WAY_OUT: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod jump {
    use std::ops::ControlFlow;

    use super::{WAY_OUT, c_int, ptr};

    /// Runs `work`, which must not unwind. The error is the signal that made the thread leave it.
    pub fn leavable<T>(work: &mut dyn FnMut() -> T) -> Result<T, c_int> {
        let outer = WAY_OUT.get();
        let result = sjlj2::catch_long_jump(|point| {
            WAY_OUT.set(point.as_raw());
            let output = work();
            WAY_OUT.set(ptr::null_mut());
            output
        });
        WAY_OUT.set(outer);
        match result {
            ControlFlow::Continue(output) => Ok(output),
            ControlFlow::Break(signal) => Err(signal as c_int),
        }
    }

    /// Returns only if this thread is in no call.
    pub fn leave(signal: c_int) {
        let point = WAY_OUT.replace(ptr::null_mut());
        if !point.is_null() {
            // SAFETY: The point is this thread's, and `leavable` has not returned. The head of this file has the rest.
            unsafe { sjlj2::JumpPoint::from_raw(point).long_jump(signal as usize) }
        }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod jump {
    pub fn leavable<T>(work: &mut dyn FnMut() -> T) -> Result<T, libc::c_int> {
        Ok(work())
    }

    pub fn leave(_: libc::c_int) {}
}

pub use jump::leavable;

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// Gives the action that was there before.
fn handle(signal: c_int, handler: Handler) -> libc::sigaction {
    // SAFETY: All zeros is a valid `sigaction`, both pointers are valid, and the handlers are async-signal-safe.
    unsafe {
        let (mut action, mut earlier): (libc::sigaction, libc::sigaction) =
            (mem::zeroed(), mem::zeroed());
        action.sa_sigaction = handler as libc::sighandler_t;
        // Rust gives each thread a second stack for signals, which is still there when the first has overflowed.
        // The signal is not blocked meanwhile, since a jump would leave it so.
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER | libc::SA_RESTART;
        libc::sigaction(signal, &action, &mut earlier);
        earlier
    }
}

pub fn install_handlers() {
    let _ = PROCESS.set(std::process::id());
    let _ = EARLIER_ACTIONS.set(CRASHES.map(|signal| handle(signal, on_crash)));
    // SAFETY: The function is safe to call at any time, and does not unwind.
    unsafe { libc::atexit(wait_for_watchdog) };
}

#[derive(Clone, Copy)]
pub struct Thread(usize);

impl Thread {
    pub fn current() -> Self {
        // SAFETY: It cannot fail.
        Self(unsafe { libc::pthread_self() } as usize)
    }

    /// Makes it leave its call, and returns once `has_left` says so. The thread must still be running.
    ///
    /// Inside the C library it may hold the allocator's lock, so it is asked again until it is in the program's own code.
    /// A thread that never is waits for something, and holds no such lock.
    pub fn interrupt(self, has_left: impl Fn() -> bool) {
        const TRIES: usize = 2000;
        handle(INTERRUPT, on_interrupt);
        for tries_left in (0..TRIES).rev().take_while(|_| !has_left()) {
            MUST_LEAVE.store(tries_left == 0, Relaxed);
            // SAFETY: A check takes itself off the watchdog's list before its thread ends.
            unsafe { libc::pthread_kill(self.0 as libc::pthread_t, INTERRUPT) };
            thread::sleep(TICK / 100);
        }
    }
}

/// Where the signal has met the thread, if this system says.
fn interrupted_at(_context: *mut c_void) -> Option<usize> {
    // SAFETY: With `SA_SIGINFO`, the kernel hands over a valid context.
    #[cfg(target_os = "linux")]
    let _registers = unsafe { &(*_context.cast::<libc::ucontext_t>()).uc_mcontext };
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    return Some(_registers.gregs[libc::REG_RIP as usize] as usize);
    #[cfg(all(target_os = "linux", target_arch = "aarch64"))]
    return Some(_registers.pc as usize);
    #[allow(unreachable_code)]
    None
}

extern "C" fn on_interrupt(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // Shared libraries are mapped far from the program.
    let own_code = on_interrupt as Handler as usize;
    if MUST_LEAVE.load(Relaxed)
        || interrupted_at(context).is_none_or(|at| at.abs_diff(own_code) < 1 << 30)
    {
        jump::leave(signal);
    }
}

/// Runs `work`, and ends the process if that takes long. It may wait for a lock that a stuck call holds.
pub fn within_seconds<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: It is safe to call at any time.
    let alarm = |seconds| unsafe { libc::alarm(seconds) };
    alarm(10);
    let output = work();
    alarm(0);
    output
}

/// Ends the process as failed, past any exit handler, since another thread may be inside one.
pub fn end_as_failed() -> ! {
    // SAFETY: It is safe to call at any time.
    unsafe { libc::_exit(101) }
}

/// `exit` cannot be left: the standard library would keep the harness from ever calling it again.
extern "C" fn wait_for_watchdog() {
    // A process that the user's code has forked has no watchdog to wait for.
    if CHECKS.load(Relaxed) > 0 && PROCESS.get() == Some(&std::process::id()) {
        ENDS_IN_CALL.fetch_or(!WAY_OUT.replace(ptr::null_mut()).is_null(), Relaxed);
        IS_ENDING.store(true, Relaxed);
        while IS_ENDING.load(Relaxed) {
            thread::sleep(TICK);
        }
    }
}

extern "C" fn on_crash(signal: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    jump::leave(signal);
    wait_for_watchdog();
    let index = CRASHES.iter().position(|&known| known == signal);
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
