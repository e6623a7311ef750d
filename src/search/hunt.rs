//! The pipeline: replay, search, shrink, save, diagnose.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::report::{Counterexample, Coverage, Report};
use super::scan::{Scan, Shard, Tally};
use super::shrink::{Budget, shrink};
use super::{Stream, diagnosis};
use crate::corpus::{self, Corpus, Record};
use crate::model::{Error, Problem, Solver, Verdict, interrupt};
use crate::subject::{Kind, Mismatch, Outcome, Purpose, SolverSubject, Subject, Vetted};

/// Where a hunt has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    Replaying,
    Searching { more_cases: u64 },
    Shrinking { runs: u64 },
    Diagnosing,
}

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
    pub(crate) progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// A report, with the case that it is about.
pub struct Finding<C> {
    pub report: Report,
    pub case: Option<C>,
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
            progress: Arc::new(|_| {}),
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
        Self { cases: Some(cases), ..self }
    }

    /// Stops after searching for this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Replays the cases in this folder first, and saves a counterexample there.
    pub fn corpus(self, folder: impl Into<PathBuf>) -> Self {
        Self { corpus: Some(folder.into()), ..self }
    }

    /// Searches for a case on which `solver` panics or differs from the reference, and shrinks it.
    ///
    /// Every case must survive [`write`](Problem::write) and [`read`](Problem::read); a generated one that does not is an error.
    pub fn run<P: Problem>(&self, problem: &P, solver: &Solver<P::Case>) -> Result<Report, Error> {
        Ok(self.hunt(problem, &Vetted(SolverSubject(solver)))?.report)
    }

    pub(crate) fn time_budget(&self, kind: Kind) -> Option<Duration> {
        let usual = Duration::from_secs(if kind == Kind::Program { 10 } else { 2 });
        self.time.or(self.cases.is_none().then_some(usual))
    }

    pub(crate) fn hunt<P: Problem>(&self, problem: &P, subject: &dyn Subject<P>) -> Result<Finding<P::Case>, Error> {
        let mut report = self.blank_report(problem, subject);
        if let Some((failure, entry)) = self.replay(problem, subject, &mut report)? {
            let mut finding = self.conclude(problem, subject, report, Some(failure), "shrunk from a stored case")?;
            finding.report.counterexample.iter_mut().for_each(|found| found.replayed_from = Some(entry.clone()));
            return Ok(finding);
        }

        let started = Instant::now();
        let scan = Scan {
            problem,
            subject,
            stream: Stream::new(problem, self.seed)?.limited(self.small_only),
            shard: self.shard,
            cases: self.cases,
            deadline: self.time_budget(subject.kind()).and_then(|budget| started.checked_add(budget)),
            progress: &|more_cases| (self.progress)(Progress::Searching { more_cases }),
        };
        let tally = scan.run(self.jobs);
        report.seconds = started.elapsed().as_secs_f64();
        report.notes.extend(generator_notes(&tally).into_iter().chain(problem.notes()));
        (report.cases, report.skipped, report.coverage) = (tally.cases, report.skipped + tally.skipped, tally.coverage);
        let failure = tally.end.transpose()?;
        if report.cases == 0 && !interrupt::is_raised() {
            let causes: Vec<String> = report.notes.into_iter().chain(subject.notes()).collect();
            let cause = if causes.is_empty() { "the budget ended first".to_owned() } else { causes.join("; ") };
            return Err(Error::new(format!("no case ran: {cause}")));
        }
        self.conclude(problem, subject, report, failure, &format!("hunt with seed {}", self.seed))
    }

    /// The same pipeline, from one given case.
    pub(crate) fn shrink<P: Problem>(
        &self,
        problem: &P,
        subject: &dyn Subject<P>,
        case: &P::Case,
    ) -> Result<Finding<P::Case>, Error> {
        let started = Instant::now();
        let failure = match subject.test(problem, case, Purpose::Given)? {
            Outcome::Failed(mismatch) => Some((case.clone(), mismatch)),
            Outcome::Agreed => None,
            Outcome::Skipped => return Err(Error::new(format!("no case ran: {}", subject.notes().join("; ")))),
        };
        let report =
            Report { cases: 1, seconds: started.elapsed().as_secs_f64(), ..self.blank_report(problem, subject) };
        self.conclude(problem, subject, report, failure, "shrunk from a given input")
    }

    fn blank_report<P: Problem>(&self, problem: &P, subject: &dyn Subject<P>) -> Report {
        let blind = "the problem has no reference, so only crashes and hangs can be found, not wrong answers";
        Report {
            problem: problem.name().to_owned(),
            subject: subject.name().to_owned(),
            seed: self.seed,
            cases: 0,
            replayed: 0,
            counterexample: None,
            notes: (!problem.has_reference()).then(|| blind.to_owned()).into_iter().collect(),
            skipped: 0,
            seconds: 0.0,
            coverage: Coverage::default(),
            diagnosis: None,
        }
    }

    /// The first stored case that fails, and its name.
    fn replay<P: Problem>(
        &self,
        problem: &P,
        subject: &dyn Subject<P>,
        report: &mut Report,
    ) -> Result<Option<(Failure<P>, String)>, Error> {
        if !self.replay {
            return Ok(None);
        }
        (self.progress)(Progress::Replaying);
        let corpus = Corpus::open(problem, self.corpus.as_deref(), self.shipped_corpus)?;
        report.notes.extend(corpus.entries().filter_map(Result::err).map(|damage| format!("corpus: {damage}")));
        // What broke this subject last time is the likeliest to break it now.
        let part = |broke| corpus.entries().flatten().filter(move |entry| entry.has_broken(subject.name()) == broke);
        for entry in part(true).chain(part(false)).take_while(|_| !interrupt::is_raised()) {
            if let Some(objection) = problem.objection(&entry.case)? {
                report.notes.push(format!("corpus: {}: {objection}", entry.label));
                continue;
            }
            report.notes.extend(entry.stale_answer(problem)?.map(|stale| format!("corpus: {stale}")));
            match subject.test(problem, &entry.case, Purpose::of_stored_case(entry.has_broken(subject.name())))? {
                Outcome::Skipped => report.skipped += 1,
                Outcome::Agreed => report.replayed += 1,
                Outcome::Failed(mismatch) => {
                    report.replayed += 1;
                    return Ok(Some(((entry.case, mismatch), entry.label)));
                }
            }
        }
        Ok(None)
    }

    fn conclude<P: Problem>(
        &self,
        problem: &P,
        subject: &dyn Subject<P>,
        mut report: Report,
        failure: Option<Failure<P>>,
        origin: &str,
    ) -> Result<Finding<P::Case>, Error> {
        let Some((first, mismatch)) = failure else {
            report.notes.extend(subject.notes());
            return Ok(Finding { report, case: None });
        };
        let budget =
            Budget { runs: self.shrink_runs, time: (subject.kind() == Kind::Program).then_some(self.shrink_time) };
        let shrunk_from = problem.dimensions(&first);
        let shrunk =
            shrink(problem, subject, (first, mismatch), budget, &|runs| (self.progress)(Progress::Shrinking { runs }));
        let (case, mismatch) = (shrunk.case, shrunk.mismatch);
        report.notes.extend(mismatch.advice.iter().cloned().chain(shrunk.note));

        // A failure to save must not cost the user the counterexample itself.
        let record = Record::new(&mismatch.expected, Some(subject.name()), Some(mismatch.verdict), origin);
        let saved = self.corpus.as_ref().and_then(|root| {
            corpus::save(problem, root, &case, &record)
                .map_err(|error| report.notes.push(format!("not saved: {error}")))
                .ok()
        });

        if subject.kind() != Kind::Solver && !mismatch.flaky && mismatch.way.is_empty() && !interrupt::is_raised() {
            (self.progress)(Progress::Diagnosing);
            let seen = if mismatch.verdict == Verdict::WrongAnswer {
                Ok(mismatch.actual.clone())
            } else {
                Err(mismatch.verdict)
            };
            match diagnosis::diagnose(problem, subject, &case, &seen) {
                Ok(diagnosis) => report.diagnosis = diagnosis,
                Err(error) => report.notes.push(format!("no diagnosis: {error}")),
            }
        }
        report.notes.extend(subject.notes());
        report.counterexample = Some(Counterexample {
            input: problem.write(&case),
            expected: mismatch.expected,
            actual: mismatch.actual,
            verdict: mismatch.verdict,
            detail: mismatch.detail,
            converged: shrunk.converged,
            saved,
            shrink_runs: shrunk.runs,
            flaky: mismatch.flaky,
            advice: mismatch.advice,
            dimensions: problem.dimensions(&case),
            shrunk_from,
            replayed_from: None,
        });
        Ok(Finding { report, case: Some(case) })
    }
}

type Failure<P> = (<P as Problem>::Case, Mismatch);

fn generator_notes<C>(tally: &Tally<C>) -> Vec<String> {
    let Tally { cases, repeats, rejected, last_objection, .. } = tally;
    let mut notes = Vec::new();
    if *rejected > 0 && rejected * 10 >= *cases {
        notes.push(format!(
            "most generated cases are illegal ({last_objection}); state the rule in the description, or add a generator"
        ));
    }
    if tally.end.is_none() && *cases >= 10 && repeats * 2 > *cases {
        notes.push(format!("the generator keeps giving the same cases: {repeats} of {cases} were repeats"));
    }
    notes
}
