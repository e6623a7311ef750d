//! Progress on standard error. It draws only on a terminal.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::model::message::{clip, escape};
use crate::report::style::grouped;
use crate::search::Progress;

const STEPS: u64 = 1000;

pub fn while_doing<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let _bar = bar(what, None);
    work()
}

/// Clears itself when the last clone is dropped.
pub fn bar(what: &str, length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() {
        "{spinner} {prefix} [{bar:24}] {msg}"
    } else {
        "{spinner} {prefix} {msg}"
    };
    let style = ProgressStyle::with_template(template).map_or_else(
        |_| ProgressStyle::default_bar(),
        |style| style.progress_chars("=> "),
    );
    let bar = ProgressBar::new(length.unwrap_or(0))
        .with_style(style)
        .with_prefix(escape(&clip(what, 32)))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// A bar that fills as a hunt uses up its time or its cases.
pub struct HuntBar {
    bar: ProgressBar,
    time: Option<Duration>,
    cases: Option<u64>,
    done: AtomicU64,
    started: OnceLock<Instant>,
}

impl HuntBar {
    pub fn new(subject: &str, time: Option<Duration>, cases: Option<u64>) -> Self {
        Self {
            bar: bar(subject, Some(STEPS)),
            time,
            cases,
            done: AtomicU64::new(0),
            started: OnceLock::new(),
        }
    }
}

impl Progress for HuntBar {
    fn replaying(&self) {
        self.bar.set_message("replaying the corpus");
    }

    fn searched(&self, more_cases: u64) {
        if self.bar.is_hidden() {
            return;
        }
        let done = self.done.fetch_add(more_cases, Ordering::Relaxed) + more_cases;
        let by_time = self.time.map_or(0.0, |time| {
            self.started
                .get_or_init(Instant::now)
                .elapsed()
                .div_duration_f64(time)
        });
        let by_cases = self.cases.map_or(0.0, |cases| done as f64 / cases as f64);
        self.bar
            .set_position((by_time.max(by_cases) * STEPS as f64) as u64);
        self.bar.set_message(format!("{} cases", grouped(done)));
    }

    fn shrinking(&self, runs: u64) {
        self.bar
            .set_message(format!("found one; shrinking, run {runs}"));
    }
}

/// A bar for work in stages, which starts again with each.
pub struct ShareBar(ProgressBar);

impl ShareBar {
    pub fn new(what: &str) -> Self {
        Self(bar(what, Some(STEPS)))
    }

    pub fn show(&self, stage: &str, share: f64) {
        self.0.set_position((share * STEPS as f64) as u64);
        self.0.set_message(escape(stage));
    }
}
