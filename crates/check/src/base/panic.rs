//! Catches a panic without printing it, since shrinking repeats it hundreds of times.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panic {
    /// The file, line and column.
    pub place: String,
    pub message: String,
}

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "panicked at {}:\n{}", self.place, self.message)
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
    static BACKTRACE: Cell<Option<Backtrace>> = const { Cell::new(None) };
}

/// Runs `work`. Panics on other threads, and outside this function, are printed as usual.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() {
                PLACE.set(info.location().map(ToString::to_string).unwrap_or_default());
                BACKTRACE.set(Some(Backtrace::capture()));
            } else {
                usual(info);
            }
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);
    result.map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Panic {
            place: PLACE.take(),
            message: message.unwrap_or("(the payload is not text)").to_owned(),
        }
    })
}

pub fn is_catching() -> bool {
    CATCHING.get()
}

/// For a thread that has left [`catch_panic`] by a jump.
pub fn stop_catching() {
    CATCHING.set(false);
}

/// The calls between [`catch_panic`] and the last panic that it caught, if `RUST_BACKTRACE` asks for them.
pub fn take_backtrace() -> Option<String> {
    let is_captured = |backtrace: &Backtrace| backtrace.status() == BacktraceStatus::Captured;
    let whole = BACKTRACE.take().filter(is_captured)?.to_string();
    let lines: Vec<&str> = whole.lines().collect();
    // The standard library marks where its own frames end. Without symbols, all frames are shown.
    let marker = lines
        .iter()
        .position(|line| line.contains("__rust_end_short_backtrace"));
    let frames = lines[marker.map_or(0, |marker| marker + 1)..]
        .iter()
        .skip_while(|line| line.trim_start().starts_with("at "))
        .take_while(|line| !line.contains("counterspell_check::"));
    Some(frames.copied().collect::<Vec<_>>().join("\n"))
}

/// In that process, a caught panic keeps its backtrace, and the panic that carries a report prints none.
pub fn trace_only_caught_panics(command: &mut std::process::Command) {
    let wanted = std::env::var_os("RUST_LIB_BACKTRACE").or(std::env::var_os("RUST_BACKTRACE"));
    command.env("RUST_LIB_BACKTRACE", wanted.unwrap_or("0".into()));
    command.env("RUST_BACKTRACE", "0");
}
