//! Shrinking: one gate that every candidate passes through, and the order in which passes take turns.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use foldhash::HashSet;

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

/// The board and the number of steps.
pub fn frame(size: &Size) -> &[u64] {
    &size[..size.len().min(2)]
}

pub struct Descent<'a, P: Problem> {
    pub problem: &'a P,
    subject: &'a dyn Subject<P>,
    best: P::Case,
    pub size: Size,
    mismatch: Mismatch,
    tried: HashSet<u64>,
    pub evidence: Evidence,
    /// While set, only a smaller board or fewer steps is worth a run.
    frame_only: bool,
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
        let smaller = if self.frame_only { frame(&size) < frame(&self.size) } else { size < self.size };
        if !smaller
            || !self.tried.insert(fingerprint(self.problem, &candidate))
            || self.problem.objection(&candidate)?.is_some()
        {
            return Ok(false);
        }
        self.runs += 1;
        (self.progress)(self.runs);
        let failure = match self.subject.test(self.problem, &candidate, Purpose::Shrink(&self.mismatch))? {
            Outcome::Failed(mismatch) if mismatch.is_like(&self.mismatch) => Some(mismatch),
            _ => None,
        };
        self.evidence.add(&features_of(self.problem, &candidate).marks, failure.is_some());
        let Some(mismatch) = failure else { return Ok(false) };
        (self.best, self.size, self.mismatch) = (candidate, size, mismatch);
        Ok(true)
    }

    /// Runs the problem's passes until they change nothing.
    fn simplify(&mut self, frame_only: bool) {
        self.frame_only = frame_only;
        loop {
            let (before, problem) = (self.size.clone(), self.problem);
            problem.simplify(&mut Shrinker(self));
            if self.size == before {
                break;
            }
        }
        self.frame_only = false;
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
        evidence: Evidence::default(),
        frame_only: false,
        runs: 0,
        most_runs: budget.runs,
        deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
        error: None,
        progress,
    };
    descent.evidence.add(&features_of(problem, &first).marks, true);

    // Polishing a case is wasted if a smaller board turns up, so the frame comes first.
    descent.simplify(true);
    afresh::search(&mut descent, afresh::Goal::SmallerFrame);
    descent.simplify(false);
    while afresh::search(&mut descent, afresh::Goal::AnythingSmaller) {
        descent.simplify(false);
    }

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
