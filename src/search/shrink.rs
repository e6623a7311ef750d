//! Shrinking: one gate that every candidate passes through, and the order in which passes take turns.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::afresh::{self, Evidence};
use super::novelty::features_of;
use crate::model::{Error, Gate, Problem, Shrinker, Size, interrupt};
use crate::subject::{Mismatch, Outcome, Purpose, Subject};

#[derive(Clone, Copy)]
pub struct Budget {
    pub runs: u64,
    pub time: Option<Duration>,
}

pub struct Shrunk<C> {
    pub case: C,
    pub mismatch: Mismatch,
    pub runs: u64,
    pub converged: bool,
    pub note: Option<String>,
}

pub fn fingerprint<P: Problem>(problem: &P, case: &P::Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    problem.write(case).hash(&mut hasher);
    hasher.finish()
}

/// How many leading items of a size count for now. Polish is wasted on a case that a smaller board replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The board and the number of steps.
    Frame = 2,
    /// Also how much is on the board.
    Content = 3,
    Everything = 64,
}

impl Depth {
    pub fn is_smaller(self, size: &Size, than: &Size) -> bool {
        size.iter().take(self as usize).lt(than.iter().take(self as usize))
    }
}

/// Most edits wreck what happens in a case, and the wrecks share a few right answers, such as 0.
#[derive(Default)]
struct Wrecks {
    passes: HashMap<String, u32>,
    failed: HashSet<String>,
}

impl Wrecks {
    /// An input of up to so many bytes has so few edits that all are worth a run.
    const SHORT: usize = 100;

    /// Whether cases with this answer have often passed, and never failed.
    fn is_known(&self, answer: &str) -> bool {
        self.passes.get(answer).is_some_and(|&passes| passes >= 10) && !self.failed.contains(answer)
    }
}

pub struct Descent<'a, P: Problem> {
    pub problem: &'a P,
    subject: &'a dyn Subject<P>,
    best: P::Case,
    pub size: Size,
    mismatch: Mismatch,
    tried: HashSet<u64>,
    wrecks: Wrecks,
    pub evidence: Evidence,
    depth: Depth,
    runs: u64,
    most_runs: u64,
    deadline: Option<Instant>,
    error: Option<Error>,
    progress: &'a dyn Fn(u64),
}

impl<P: Problem> Descent<'_, P> {
    /// Legal, smaller, not tried, and failing in the same way.
    fn admit(&mut self, candidate: P::Case) -> Result<bool, Error> {
        let size = self.problem.size(&candidate);
        if !self.depth.is_smaller(&size, &self.size)
            || !self.tried.insert(fingerprint(self.problem, &candidate))
            || self.problem.objection(&candidate)?.is_some()
        {
            return Ok(false);
        }
        let marks = features_of(self.problem, &candidate).marks;
        // Features mean that the reference is in this process, and costs next to nothing.
        let is_polish =
            self.depth != Depth::Frame && !marks.is_empty() && self.problem.write(&candidate).len() > Wrecks::SHORT;
        let answer = is_polish.then(|| self.problem.answer(&candidate)).transpose()?;
        if answer.as_ref().is_some_and(|answer| self.wrecks.is_known(answer)) {
            return Ok(false);
        }
        self.runs += 1;
        (self.progress)(self.runs);
        let failure = match self.subject.test(self.problem, &candidate, Purpose::Shrink(&self.mismatch))? {
            Outcome::Failed(mismatch) if mismatch.is_like(&self.mismatch) => Some(mismatch),
            _ => None,
        };
        self.evidence.add(&marks, failure.is_some());
        let Some(mismatch) = failure else {
            answer.into_iter().for_each(|answer| *self.wrecks.passes.entry(answer).or_default() += 1);
            return Ok(false);
        };
        self.wrecks.failed.insert(mismatch.expected.clone());
        (self.best, self.size, self.mismatch) = (candidate, size, mismatch);
        Ok(true)
    }

    /// Runs the problem's passes until they change nothing.
    fn simplify(&mut self, depth: Depth) {
        self.depth = depth;
        loop {
            let (before, problem) = (self.size.clone(), self.problem);
            problem.simplify(&mut Shrinker(self));
            if self.size == before {
                break;
            }
        }
    }
}

impl<P: Problem> Gate<P::Case> for Descent<'_, P> {
    fn best(&self) -> &P::Case {
        &self.best
    }

    fn offer(&mut self, candidate: P::Case) -> bool {
        !self.is_spent() && self.admit(candidate).map_err(|error| self.error = Some(error)).unwrap_or(false)
    }

    fn is_spent(&self) -> bool {
        self.runs >= self.most_runs
            || self.error.is_some()
            || interrupt::is_raised()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Never fails: whatever goes wrong on the way, the best case so far is kept.
pub fn shrink<P: Problem>(
    problem: &P,
    subject: &dyn Subject<P>,
    (first, first_mismatch): (P::Case, Mismatch),
    budget: Budget,
    progress: &dyn Fn(u64),
) -> Shrunk<P::Case> {
    let unshrunk =
        |runs, note| Shrunk { case: first.clone(), mismatch: first_mismatch.clone(), runs, converged: false, note };
    if first_mismatch.flaky {
        return unshrunk(0, None);
    }
    let mut descent = Descent {
        problem,
        subject,
        best: first.clone(),
        size: problem.size(&first),
        mismatch: first_mismatch.clone(),
        tried: HashSet::default(),
        wrecks: Wrecks::default(),
        evidence: Evidence::default(),
        depth: Depth::Frame,
        runs: 0,
        most_runs: budget.runs,
        deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
        error: None,
        progress,
    };
    descent.evidence.add(&features_of(problem, &first).marks, true);
    descent.wrecks.failed.insert(first_mismatch.expected.clone());

    descent.simplify(Depth::Frame);
    while afresh::search(&mut descent, Depth::Frame) {
        descent.simplify(Depth::Frame);
    }
    descent.simplify(Depth::Content);
    while afresh::search(&mut descent, Depth::Content) {}
    descent.simplify(Depth::Everything);

    let (converged, runs) = (!descent.is_spent(), descent.runs);
    let note =
        descent.error.filter(|_| !interrupt::is_raised()).map(|error| format!("shrinking stopped early: {error}"));
    match subject.test(problem, &descent.best, Purpose::Confirm(&descent.mismatch)) {
        Ok(Outcome::Failed(mismatch)) => Shrunk { case: descent.best, mismatch, runs, converged, note },
        Ok(_) => unshrunk(
            runs,
            Some("the shrunk case did not fail in a fresh process, so this is the case as found".to_owned()),
        ),
        Err(_) => Shrunk { case: descent.best, mismatch: descent.mismatch, runs, converged: false, note },
    }
}
