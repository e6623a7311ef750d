//! `cargo counterspell`: runs a crate's checks optimized and guided.
//!
//! It starts `cargo test`, which calls this same binary back in two roles: as the wrapper of each `rustc`
//! (`instrument.rs`), and as the runner of each test binary (`runner.rs`). So cargo alone decides what a workspace holds,
//! and in which folder and environment a test runs.

mod instrument;
mod runner;
mod session;
mod workers;

use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Duration;

use clap::Parser;
use session::Session;

use super::console;
use super::status::Status;
use super::subjects::seconds;
use crate::model::message::{count, quote};
use crate::model::{Error, interrupt};

/// Run a crate's checks optimized, on all cores, guided by coverage and comparisons
#[derive(Parser)]
#[command(name = "cargo-counterspell", bin_name = "cargo counterspell", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Args {
    /// Only the tests whose names contain this
    filter: Option<String>,
    /// Search for this long in each check
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, env = "COUNTERSPELL_TIME")]
    time: Duration,
    /// How many processes search at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Only this package
    #[arg(long, short, value_name = "NAME")]
    package: Vec<String>,
    /// Every package of the workspace
    #[arg(long)]
    workspace: bool,
    /// Turn these features on
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,
    /// The Cargo.toml to use
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Further options for `cargo test`, such as --lib or --all-features
    #[arg(last = true, value_name = "CARGO OPTIONS")]
    others: Vec<OsString>,
}

const AFTER_HELP: &str = "\
A check is a call of `same!`, `same`, `holds` or `steps` in a test. What fails is shrunk and stored under corpus/, where `cargo test` replays it.

Examples:
  cargo counterspell
  cargo counterspell parse --time 60 -p my-crate

Exit status: 0 nothing found, 1 a check fails, 2 the job could not be done, 130 interrupted.";

/// It keeps the checks of the test profile, such as those for overflow. Its builds have a folder of their own.
const PROFILE: [&str; 5] = [
    "inherits = 'test'",
    "opt-level = 3",
    "debug = 'line-tables-only'",
    "incremental = false",
    "lto = 'off'",
];

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn host() -> Result<String, Error> {
    let version = cargo().arg("-vV").output();
    let version = version.map_err(|cause| Error::new(format!("cannot run cargo: {cause}")))?;
    let text = String::from_utf8_lossy(&version.stdout);
    let host = text.lines().find_map(|line| line.strip_prefix("host: "));
    host.map(str::to_owned)
        .ok_or_else(|| Error::new("`cargo -vV` names no host"))
}

impl Args {
    fn cargo_test(&self, session: &Session) -> Result<Command, Error> {
        let (own, host) = (env::current_exe().map_err(Error::new)?, host()?);
        let runner = toml::Value::from(vec![&*own.to_string_lossy(), runner::FLAG]);
        let mut command = cargo();
        // With a target named, build scripts and macros are built apart, and are left as they are.
        command.args(["test", "--profile", "counterspell", "--target", &host]);
        command.args(["--config", &format!("target.'{host}'.runner = {runner}")]);
        for setting in PROFILE {
            command.args(["--config", &format!("profile.counterspell.{setting}")]);
        }
        command.args(self.package.iter().map(|name| format!("--package={name}")));
        command.args(
            self.features
                .iter()
                .map(|list| format!("--features={list}")),
        );
        command.args(self.workspace.then_some("--workspace"));
        if let Some(path) = &self.manifest_path {
            command.arg("--manifest-path").arg(path);
        }
        // Left to itself, cargo would run the doctests too, which cannot be guided.
        let names_targets = |word: &OsString| {
            let starts = |flag| word.to_string_lossy().starts_with(flag);
            ["--lib", "--test", "--bin", "--example"]
                .into_iter()
                .any(starts)
        };
        command.args((!self.others.iter().any(names_targets)).then_some("--tests"));
        command.args(&self.others).arg("--").args(&self.filter);
        command.env("RUSTC_WRAPPER", own);
        session.pass_to(&mut command)?;
        Ok(command)
    }

    fn run(self) -> Result<Status, Error> {
        let folder = tempfile::tempdir().map_err(Error::new)?;
        let session = Session {
            folder: folder.path().to_owned(),
            time: self.time,
            jobs: self
                .jobs
                .or(std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
        };
        instrument::build_stubs(&session)?;
        let status = self.cargo_test(&session)?.status().map_err(Error::new)?;
        interrupt::check()?;
        if !status.success() {
            return Err(Error::new("cargo could not build or run the tests"));
        }
        let results = session.results();
        if results.is_empty() {
            let named = self
                .filter
                .map(|filter| format!(" whose name contains {}", quote(&filter)));
            return Err(Error::new(format!(
                "no test{} has a check to search; write `counterspell::same!(naive, fast)` in a `#[test]`",
                named.unwrap_or_default()
            )));
        }
        let failed = results.iter().filter(|&&has_passed| !has_passed).count();
        console::print(&format!(
            "{} with checks, {failed} failed\n",
            count(results.len(), "test")
        ))?;
        Ok(Status::wrong_if(failed > 0))
    }
}

/// Runs `cargo counterspell`.
pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = env::args_os().collect();
    let result = match (Session::inherited(), &words[..]) {
        (Some(session), [_, flag, binary, filter @ ..]) if flag == runner::FLAG => {
            runner::run_tests(&session, binary.as_ref(), filter).map(|()| Status::Fine)
        }
        (Some(session), [_, rustc, arguments @ ..]) => {
            Err(instrument::become_rustc(&session, rustc, arguments))
        }
        _ => {
            // Cargo passes the subcommand's name on.
            if words.get(1).is_some_and(|word| word == "counterspell") {
                words.remove(1);
            }
            let args = Args::parse_from(words);
            console::watch_for_interrupts().and_then(|()| args.run())
        }
    };
    console::exit_code(result)
}
