//! A check's settings: those in the code, overruled by those in the environment.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::base::Error;
use crate::base::message::quote;

#[derive(Clone)]
pub struct Settings {
    pub cases: u64,
    pub seed: u64,
    /// For one call of a function.
    pub timeout: Duration,
    pub corpus: Option<PathBuf>,
    pub name: Option<String>,
    /// Whether the functions run in a process of their own from the start.
    pub isolate: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cases: 1000,
            // Short enough to retype.
            seed: RandomState::new().hash_one(0) % 1_000_000_000,
            timeout: Duration::from_secs(5),
            corpus: None,
            name: None,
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

impl Settings {
    pub fn with_environment(self) -> Result<Self, Error> {
        let is_seconds = |seconds: &f64| (0.001..=1e9).contains(seconds);
        let timeout = variable(
            "COUNTERSPELL_TIMEOUT",
            "a number of seconds from 0.001",
            is_seconds,
        )?;
        let isolate = variable("COUNTERSPELL_ISOLATE", "0 or 1", |switch: &u8| *switch <= 1)?;
        Ok(Self {
            cases: variable("COUNTERSPELL_CASES", "a whole number", |_| true)?
                .unwrap_or(self.cases),
            seed: variable("COUNTERSPELL_SEED", "a whole number", |_| true)?.unwrap_or(self.seed),
            timeout: timeout.map_or(self.timeout, Duration::from_secs_f64),
            isolate: isolate == Some(1),
            ..self
        })
    }
}

/// The folder of the crate under test. A fuzz target is a crate of its own, inside that one.
pub fn crate_root(is_fuzzing: bool) -> PathBuf {
    let mut root = env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env::current_dir().unwrap_or_default(), PathBuf::from);
    if is_fuzzing && root.ends_with("fuzz") {
        root.pop();
    }
    root
}

#[doc(hidden)]
pub fn corpus_root(is_fuzzing: bool) -> PathBuf {
    let given = env::var_os("COUNTERSPELL_CORPUS").filter(|folder| !folder.is_empty());
    given.map_or_else(|| crate_root(is_fuzzing).join("corpus"), PathBuf::from)
}
