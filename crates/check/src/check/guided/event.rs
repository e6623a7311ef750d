//! What `cargo counterspell` and its workers tell each other. Each event is one line of a worker's standard error.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Makes a test's process a worker. It holds its [`Orders`] in RON.
pub const GUIDED: &str = "COUNTERSPELL_GUIDED";

const MARK: &str = "\u{1f}counterspell ";

#[derive(Serialize, Deserialize)]
pub struct Orders {
    /// It has a folder for each check.
    pub pools: PathBuf,
    /// For each check, whatever that asks for.
    pub time: Duration,
    /// It is added to the seed.
    pub worker: u64,
}

impl Orders {
    pub fn given() -> Option<Self> {
        ron::from_str(&std::env::var(GUIDED).ok()?).ok()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// A check begins its search.
    Started,
    /// The totals of the running check.
    Progress { cases: u64, edges: usize },
    /// A case has failed, and is about to be shrunk.
    Found,
}

impl Event {
    pub fn tell(&self) {
        let text = ron::to_string(self).unwrap_or_default();
        let _ = std::io::stderr().write_all(format!("{MARK}{text}\n").as_bytes());
    }

    /// The test may have left a line unfinished before it.
    pub fn find_in(line: &str) -> Option<Self> {
        ron::from_str(line.split_once(MARK)?.1).ok()
    }
}
