//! A hunt's settings.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::lanes::Scope;
use super::progress::{Progress, Unwatched};
use super::scan::Shard;
use crate::model::Cost;

/// Pits a solver against a problem's reference.
///
/// ```
/// use counterspell::{Blizzard, Hunt, Solver};
///
/// let lazy = Solver::new("lazy", |_| "0\n".to_owned());
/// let report = Hunt::new().seed(7).cases(1000).run(&Blizzard, &lazy)?;
/// assert!(report.counterexample.is_some_and(|found| found.input.starts_with("3 1\n")));
/// # Ok::<(), counterspell::Error>(())
/// ```
#[derive(Clone)]
pub struct Hunt {
    pub(crate) seed: u64,
    pub(crate) time: Option<Duration>,
    pub(crate) cases: Option<u64>,
    pub(crate) jobs: usize,
    pub(crate) shard: Shard,
    pub(crate) scope: Scope,
    pub(crate) corpus: Option<PathBuf>,
    pub(crate) replay: bool,
    pub(crate) shipped_corpus: bool,
    pub(crate) shrink_runs: u64,
    /// For programs only, so that a hunt in this process does not depend on the clock.
    pub(crate) shrink_time: Duration,
    pub(crate) progress: Arc<dyn Progress>,
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hunt")
            .field("seed", &self.seed)
            .field("time", &self.time)
            .field("cases", &self.cases)
            .field("corpus", &self.corpus)
            .finish_non_exhaustive()
    }
}

impl Default for Hunt {
    fn default() -> Self {
        Self {
            // Short enough to retype, and exact in any JSON reader.
            seed: RandomState::new().hash_one(0) % 1_000_000_000,
            time: None,
            cases: None,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            shard: Shard::WHOLE,
            scope: Scope::Everything,
            corpus: None,
            replay: true,
            shipped_corpus: false,
            shrink_runs: 10_000,
            shrink_time: Duration::from_secs(20),
            progress: Arc::new(Unwatched),
        }
    }
}

impl Hunt {
    /// Two seconds on all cores, with a random seed and no corpus.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes the stream of cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many cases. By itself it lifts the time limit.
    pub fn cases(self, cases: u64) -> Self {
        Self {
            cases: Some(cases),
            ..self
        }
    }

    /// Stops after searching for this long.
    pub fn time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Replays the cases in this folder first, and saves a counterexample there.
    pub fn corpus(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            corpus: Some(folder.into()),
            ..self
        }
    }

    pub(crate) fn time_budget(&self, subject: Cost) -> Option<Duration> {
        let usual = Duration::from_secs(if subject == Cost::Process { 10 } else { 2 });
        self.time.or(self.cases.is_none().then_some(usual))
    }
}
