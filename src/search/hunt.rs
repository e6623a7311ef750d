//! The pipeline: replay, search, shrink, save.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::guide::LONGEST;
use super::replay::{Until, replay};
use super::report::{Counterexample, Origin, Report};
use super::scan::{Scan, Shard};
use super::shrink::{Budget, Shrunk, shrink};
use super::space::Space;
use super::statistics::Statistics;
use super::stream::Stream;
use super::tally::Tally;
use crate::corpus::{self, Corpus, Record};
use crate::model::{Cost, Error, interrupt};
use crate::problem::{Problem, Trial};
use crate::subject::{Failure, Outcome, Purpose, Subject};

/// Hears where a hunt has got to.
pub trait Progress: Send + Sync {
    fn replaying(&self) {}
    fn searched(&self, _more_cases: u64) {}
    fn shrinking(&self, _runs: u64) {}
}

struct Unwatched;

impl Progress for Unwatched {}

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
    pub(crate) small_only: bool,
    pub(crate) corpus: Option<PathBuf>,
    pub(crate) replay: bool,
    pub(crate) shipped_corpus: bool,
    pub(crate) shrink_runs: u64,
    /// For programs only, so that a hunt in this process does not depend on the clock.
    pub(crate) shrink_time: Duration,
    pub(crate) progress: Arc<dyn Progress>,
}

/// A report, with the cases that it is about.
pub struct Finding<'a> {
    pub report: Report,
    /// The case that failed first.
    pub first: Option<Trial<'a>>,
    pub shrunk: Option<Failure<'a>>,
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
            small_only: false,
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

    /// Runs `samples`, each with its name, then the corpus, and then searches.
    pub(crate) fn hunt<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        samples: Vec<(String, Trial<'a>)>,
    ) -> Result<Finding<'a>, Error> {
        let mut report = self.blank_report(space.problem, subject);
        let (mut failure, mut known_cases) = (None, Vec::new());
        let mut remember = |trial: &Trial<'a>| {
            const MOST: usize = 256;
            if space.guide.is_some() && known_cases.len() < MOST && trial.input().len() <= LONGEST {
                known_cases.push(trial.clone());
            }
        };
        for (name, trial) in samples {
            report.statistics.samples += 1;
            remember(&trial);
            if let Outcome::Failed(mismatch) = subject.test(&trial, Purpose::Replay)? {
                failure = Some((Origin::Sample(name), Failure { trial, mismatch }));
                break;
            }
        }
        if failure.is_none() && self.replay {
            failure = self.replay_corpus(space.problem, subject, &mut report, &mut remember)?;
        }
        if failure.is_none() {
            failure = self.search(space, subject, known_cases, &mut report)?;
        }
        self.conclude(space, subject, report, failure)
    }

    /// The same pipeline, from one given case.
    pub(crate) fn shrink<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        trial: &Trial<'a>,
    ) -> Result<Finding<'a>, Error> {
        let started = Instant::now();
        let failure = match subject.test(trial, Purpose::Given)? {
            Outcome::Failed(mismatch) => Some((
                Origin::Given,
                Failure {
                    trial: trial.clone(),
                    mismatch,
                },
            )),
            Outcome::Agreed => None,
            Outcome::Skipped => {
                return Err(Error::new(format!(
                    "no case ran: {}",
                    subject.notes().join("; ")
                )));
            }
        };
        let mut report = Report {
            cases: 1,
            ..self.blank_report(space.problem, subject)
        };
        report.statistics.seconds = started.elapsed().as_secs_f64();
        self.conclude(space, subject, report, failure)
    }

    pub(super) fn blank_report(&self, problem: &Problem, subject: &dyn Subject) -> Report {
        let shape_names = problem
            .source
            .shapes()
            .iter()
            .map(|shape| shape.name)
            .collect();
        Report {
            problem: problem.name.as_str().to_owned(),
            subject: subject.name().to_owned(),
            seed: self.seed,
            cases: 0,
            replayed: 0,
            counterexample: None,
            notes: Vec::new(),
            statistics: Statistics {
                shape_names,
                ..Statistics::default()
            },
        }
    }

    fn replay_corpus<'a>(
        &self,
        problem: &'a Problem,
        subject: &dyn Subject,
        report: &mut Report,
        ran: &mut dyn FnMut(&Trial<'a>),
    ) -> Result<FirstFailure<'a>, Error> {
        self.progress.replaying();
        let corpus = Corpus::open(problem, self.corpus.as_deref(), self.shipped_corpus)?;
        let mut replay = replay(&corpus, subject, Until::FirstFailure, ran)?;
        report.notes.extend(
            replay
                .damage
                .iter()
                .map(|damage| format!("corpus: {damage}")),
        );
        report.replayed = replay.passed + replay.failed.len() as u64;
        report.statistics.skipped += replay.skipped.len() as u64;
        Ok(replay
            .failed
            .pop()
            .map(|(label, failure)| (Origin::Stored(label), failure)))
    }

    fn search<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        known_cases: Vec<Trial<'a>>,
        report: &mut Report,
    ) -> Result<FirstFailure<'a>, Error> {
        let (started, budget) = (Instant::now(), self.time_budget(subject.cost()));
        let mut stream = Stream::for_hunt(space, self.seed, subject.cost(), self.small_only);
        stream.known_cases = known_cases;
        let scan = Scan {
            subject,
            stream,
            shard: self.shard,
            cases: self.cases,
            deadline: budget.and_then(|budget| started.checked_add(budget)),
            guided_time: budget
                .map(|budget| Mutex::new(budget.saturating_mul(self.jobs as u32) / 2)),
            progress: &|more_cases| self.progress.searched(more_cases),
        };
        let tally = scan.run(self.jobs);
        report.notes.extend(generator_notes(&tally));
        report.cases = tally.cases;
        report.statistics.seconds = started.elapsed().as_secs_f64();
        report.statistics.skipped += tally.skipped;
        report.statistics.rejected = tally.rejected;
        report.statistics.failed_in_guided_block = tally.ended_in_guided_block;
        report.statistics.guided = tally.guided;
        report.statistics.coverage = tally.coverage;
        let failure = tally.end.transpose()?;
        if report.cases == 0 && !interrupt::is_raised() {
            let causes = [report.notes.clone(), subject.notes()].concat();
            let cause = if causes.is_empty() {
                "the budget ended first".to_owned()
            } else {
                causes.join("; ")
            };
            return Err(Error::new(format!("no case ran: {cause}")));
        }
        Ok(failure.map(|failure| (Origin::Generated(self.seed), failure)))
    }

    pub(super) fn conclude<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        mut report: Report,
        failure: FirstFailure<'a>,
    ) -> Result<Finding<'a>, Error> {
        let Some((origin, first)) = failure else {
            report.notes.extend(subject.notes());
            report.statistics.runs = subject.usual_way();
            return Ok(Finding {
                report,
                first: None,
                shrunk: None,
            });
        };
        let time = (subject.cost() == Cost::Process).then_some(self.shrink_time);
        // A problem's own features serve the shrinker well for what they found, and need no build.
        let was_guided = report.statistics.failed_in_guided_block;
        let budget = Budget {
            runs: self.shrink_runs,
            time,
            uses_guide: !space.has_observer || was_guided,
        };
        let shrunk = shrink(space, subject, &first, budget, &|runs| {
            self.progress.shrinking(runs)
        });
        let Failure { trial, mismatch } = &shrunk.failure;
        let expected = mismatch
            .corrected_answer
            .as_deref()
            .or(trial.answer()?)
            .map(str::to_owned);
        Ok(self.save_and_report(subject, report, origin, first.trial, shrunk, expected))
    }

    pub(super) fn save_and_report<'a>(
        &self,
        subject: &dyn Subject,
        mut report: Report,
        origin: Origin,
        first: Trial<'a>,
        shrunk: Shrunk<'a>,
        expected: Option<String>,
    ) -> Finding<'a> {
        let Failure { trial, mismatch } = &shrunk.failure;
        report
            .notes
            .extend(mismatch.advice.iter().cloned().chain(shrunk.notes));
        report.statistics.passes = shrunk.passes;
        report.statistics.suspect_features = shrunk.suspect_features;

        let mut saved = None;
        if let Some(root) = &self.corpus {
            let record = Record::new(
                expected.as_deref(),
                Some(subject.name()),
                Some(mismatch.verdict),
                &origin.to_string(),
            );
            // A failure to save must not cost the user the counterexample itself.
            match corpus::save(root, trial, &record) {
                Ok(path) => saved = Some(path),
                Err(error) => report.notes.push(format!("not saved: {error}")),
            }
        }
        report.notes.extend(subject.notes());
        report.statistics.runs = subject.usual_way();
        report.counterexample = Some(Counterexample {
            input: trial.input().to_owned(),
            expected: expected.unwrap_or_default(),
            actual: mismatch.actual.clone(),
            verdict: mismatch.verdict,
            detail: mismatch.detail.clone(),
            converged: shrunk.converged,
            saved,
            origin,
        });
        Finding {
            report,
            first: Some(first),
            shrunk: Some(shrunk.failure),
        }
    }
}

type FirstFailure<'a> = Option<(Origin, Failure<'a>)>;

fn generator_notes(tally: &Tally) -> Vec<String> {
    let Tally {
        cases,
        repeats,
        rejected,
        last_objection,
        ..
    } = tally;
    let mut notes = Vec::new();
    if let Some(objection) = last_objection
        && rejected * 10 >= *cases
    {
        notes.push(format!(
            "most generated cases are illegal ({objection}); state the rule in the description, or add a generator"
        ));
    }
    if tally.end.is_none() && *cases >= 10 && repeats * 2 > *cases {
        notes.push(format!(
            "the generator keeps giving the same cases: {repeats} of {cases} were repeats"
        ));
    }
    notes
}
