//! Standard output, standard error and signals.

use std::ffi::OsStr;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::status::Status;
use crate::model::message::escape;
use crate::model::{Error, interrupt};
use crate::program::is_ignored;
use crate::report::style::{BAD, NOTE, paint};

pub const INTERRUPTED: u8 = 130;
/// Time to save the best case and clean up. Only a solver that hangs inside this process needs more.
const GRACE: Duration = Duration::from_secs(8);

pub fn watch_for_interrupts() -> Result<(), Error> {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)).map_err(Error::new)?;
    let watch = move || {
        if signals.forever().next().is_some() {
            interrupt::raise();
            std::thread::sleep(GRACE);
            std::process::exit(INTERRUPTED.into());
        }
    };
    std::thread::Builder::new()
        .spawn(watch)
        .map(drop)
        .map_err(Error::new)
}

pub fn exit_code(result: Result<Status, Error>) -> ExitCode {
    if interrupt::is_raised() {
        note("interrupted");
        return ExitCode::from(INTERRUPTED);
    }
    ExitCode::from(result.inspect_err(error).unwrap_or(Status::NotDone) as u8)
}

fn written(result: std::io::Result<()>) -> Result<(), Error> {
    match result {
        // A reader that has seen enough is no reason to change the exit status.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints styled text, which must already be escaped.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = anstream::stdout().lock();
    written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Prints an input or an answer, byte for byte unless a terminal would obey it.
pub fn print_data(text: &str) -> Result<(), Error> {
    let mut out = std::io::stdout().lock();
    if std::io::IsTerminal::is_terminal(&out) {
        return print(&escape(text));
    }
    written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Error> {
    // JSON leaves the controls from U+007F up as they are.
    let safe = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    print(&(value.to_string().chars().map(safe).collect::<String>() + "\n"))
}

pub fn note(text: impl AsRef<str>) {
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(NOTE, "note:"),
        escape(text.as_ref())
    );
}

pub fn error(error: &Error) {
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(BAD, "error:"),
        escape(error.to_string().trim_end())
    );
}

/// A command that can be pasted into a shell.
pub fn command_line<A: AsRef<OsStr>>(arguments: impl IntoIterator<Item = A>) -> String {
    ["counterspell".to_owned()]
        .into_iter()
        .chain(arguments.into_iter().map(quoted))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn quoted(word: impl AsRef<OsStr>) -> String {
    shlex::try_quote(&word.as_ref().to_string_lossy())
        .map(String::from)
        .unwrap_or_default()
}

/// The words for those flags that have a value, and those switches that are on.
pub fn flags<const V: usize, const S: usize>(
    valued: [(&str, Option<String>); V],
    switches: [(&str, bool); S],
) -> Vec<String> {
    let valued = valued
        .into_iter()
        .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
    let switches = switches.into_iter().filter(|&(_, is_on)| is_on);
    valued
        .flatten()
        .chain(switches.map(|(flag, _)| flag.to_owned()))
        .collect()
}
