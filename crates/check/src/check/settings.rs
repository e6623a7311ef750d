//! A check's settings: those in the code, overruled by those in the environment.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::trial::Agreement;
use crate::base::Error;
use crate::base::message::quote;

/// With no budget, a search runs so many cases. Miri is about a thousand times slower.
pub const USUAL_CASES: u64 = if cfg!(miri) { 20 } else { 1000 };
/// It then goes on until this time has passed. Most faults that 1,000 cases miss fall within it, and nobody waits for it.
pub const USUAL_TIME: Duration = Duration::from_millis(if cfg!(miri) { 0 } else { 100 });
const USUAL_SHRINKING: Duration = Duration::from_secs(30);
const LEAST_SHRINKING: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Settings {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub seed: u64,
    pub is_seeded: bool,
    /// For one call of a function.
    pub timeout: Duration,
    pub agreement: Agreement,
    pub corpus: Option<PathBuf>,
    pub name: Option<String>,
    pub verbose: bool,
    /// Whether the functions run in a process of their own from the start.
    #[cfg_attr(not(isolation), expect(dead_code))]
    pub isolate: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cases: None,
            time: None,
            // Short enough to retype.
            seed: RandomState::new().hash_one(0) % 1_000_000_000,
            is_seeded: false,
            timeout: Duration::from_secs(5),
            agreement: Agreement::default(),
            corpus: None,
            name: None,
            verbose: false,
            isolate: false,
        }
    }
}

/// `None` if the variable is unset or empty.
fn variable<T: FromStr>(
    name: &str,
    wanted: &str,
    is_fit: fn(&T) -> bool,
) -> Result<Option<T>, Error> {
    let text = env::var_os(name).unwrap_or_default();
    let text = text.to_string_lossy();
    match text.trim().replace('_', "").parse().ok().filter(is_fit) {
        None if !text.trim().is_empty() => Err(Error::new(format!(
            "{name} must be {wanted}, found {}",
            quote(&text)
        ))),
        value => Ok(value),
    }
}

fn number(name: &str) -> Result<Option<u64>, Error> {
    variable(name, "a whole number", |_| true)
}

fn seconds(name: &str) -> Result<Option<Duration>, Error> {
    let is_fit = |seconds: &f64| (0.001..=1e9).contains(seconds);
    let seconds = variable(name, "a number of seconds from 0.001", is_fit)?;
    Ok(seconds.map(Duration::from_secs_f64))
}

fn switch(name: &str) -> Result<Option<bool>, Error> {
    Ok(variable(name, "0 or 1", |switch: &u8| *switch <= 1)?.map(|switch| switch == 1))
}

impl Settings {
    pub fn with_environment(self) -> Result<Self, Error> {
        let seed = number("COUNTERSPELL_SEED")?;
        let (cases, time) = match (number("COUNTERSPELL_CASES")?, seconds("COUNTERSPELL_TIME")?) {
            (None, None) => (self.cases, self.time),
            (None, Some(_)) if self.is_exact() || self.cases == Some(0) => (self.cases, None),
            budget => budget,
        };
        Ok(Self {
            cases,
            time,
            seed: seed.unwrap_or(self.seed),
            is_seeded: self.is_seeded || seed.is_some(),
            timeout: seconds("COUNTERSPELL_TIMEOUT")?.unwrap_or(self.timeout),
            verbose: switch("COUNTERSPELL_VERBOSE")?.unwrap_or(self.verbose),
            isolate: switch("COUNTERSPELL_ISOLATE")?.unwrap_or(false),
            ..self
        })
    }

    /// Whether the clock has no say in the result.
    fn is_exact(&self) -> bool {
        self.is_seeded && self.cases.is_some() && self.time.is_none()
    }

    pub fn shrinking_time(&self) -> Duration {
        match self.time {
            Some(time) => time.max(LEAST_SHRINKING),
            None if self.is_exact() => Duration::MAX,
            None => USUAL_SHRINKING,
        }
    }
}

/// The folder of the crate under test. A fuzz target is a crate of its own, inside that one or inside its workspace.
fn crate_root(is_fuzzing: bool) -> PathBuf {
    let mut root = env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env::current_dir().unwrap_or_default(), PathBuf::from);
    if is_fuzzing && root.ends_with("fuzz") {
        root.pop();
    }
    root
}

/// The folders whose `fuzz/` may test this crate: its own, and those of workspaces around it.
pub fn fuzzed_roots() -> Vec<PathBuf> {
    let root = crate_root(false);
    let has_both = |folder: &&std::path::Path| {
        folder.join("Cargo.toml").is_file() && folder.join("fuzz/Cargo.toml").is_file()
    };
    let around = root.ancestors().skip(1).filter(has_both);
    [&*root].into_iter().chain(around).map(Into::into).collect()
}

#[doc(hidden)]
pub fn corpus_root(is_fuzzing: bool) -> PathBuf {
    let given = env::var_os("COUNTERSPELL_CORPUS").filter(|folder| !folder.is_empty());
    given.map_or_else(|| crate_root(is_fuzzing).join("corpus"), PathBuf::from)
}
