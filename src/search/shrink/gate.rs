//! The one gate that every shrink candidate passes through.

use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::evidence::Evidence;
use crate::model::tape::{self, Recorder};
use crate::model::{Case, Choices, Cost, Error, Gate, Plan, Shrinker, Size, interrupt};
use crate::probe::OwnObserver;
use crate::problem::Trial;
use crate::search::space::Space;
use crate::search::statistics::PassCount;
use crate::subject::{Failure, Outcome, Purpose, Subject};

#[derive(Clone, Copy)]
pub struct Budget {
    pub runs: u64,
    pub time: Option<Duration>,
}

/// How much of a size counts for now. Lowering values is wasted on a case that a shorter one then replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// The first two items, which are the case's main dimensions.
    Dimensions,
    /// Also the third, which is how much the case holds.
    Content,
    Everything,
    /// Any case that is no larger counts, since the choices behind it are known to be simpler.
    Choices,
}

impl Focus {
    pub fn is_smaller(self, size: &Size, than: &Size) -> bool {
        let items = match self {
            Self::Dimensions => 2,
            Self::Content => 3,
            Self::Everything => usize::MAX,
            Self::Choices => return size <= than,
        };
        size.iter().take(items).lt(than.iter().take(items))
    }
}

/// Most edits destroy what happens in a case, and the results share a few right answers, such as 0.
#[derive(Default)]
struct AnswerHistory {
    passes: HashMap<String, u32>,
    failed: HashSet<String>,
}

impl AnswerHistory {
    /// An input of up to so many bytes has so few edits that all are worth a run.
    const SHORT: usize = 100;

    fn has_only_passed(&self, answer: &str) -> bool {
        self.passes.get(answer).is_some_and(|&passes| passes >= 10) && !self.failed.contains(answer)
    }
}

pub struct ShrinkGate<'s, 'a> {
    pub space: &'s Space<'a>,
    pub subject: &'s dyn Subject,
    pub best: Failure<'a>,
    pub size: Size,
    pub focus: Focus,
    tried: HashSet<u64>,
    answers: AnswerHistory,
    pub evidence: Evidence,
    pass: &'static str,
    pub passes: Vec<PassCount>,
    runs: u64,
    most_runs: u64,
    deadline: Option<Instant>,
    /// What ended the shrinking early.
    pub error: Option<Error>,
    progress: &'s dyn Fn(u64),
}

impl<'s, 'a> ShrinkGate<'s, 'a> {
    pub fn new(
        space: &'s Space<'a>,
        subject: &'s dyn Subject,
        first: Failure<'a>,
        budget: Budget,
        progress: &'s dyn Fn(u64),
    ) -> Self {
        let mut gate = Self {
            space,
            subject,
            size: first.trial.size(),
            best: first,
            focus: Focus::Dimensions,
            tried: HashSet::default(),
            answers: AnswerHistory::default(),
            evidence: Evidence::default(),
            pass: "simplify",
            passes: Vec::new(),
            runs: 0,
            most_runs: budget.runs,
            deadline: budget
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            error: None,
            progress,
        };
        gate.error = space
            .features(&gate.best.trial)
            .and_then(|features| gate.note_failure(&features.marks))
            .err();
        gate
    }

    /// Counts the runs of an earlier try against the budget.
    pub fn carry_on_from(&mut self, passes: Vec<PassCount>) {
        self.runs = passes.iter().map(|pass| pass.runs).sum();
        self.passes = passes;
    }

    /// Runs the problem's passes until they change nothing.
    pub fn simplify(&mut self, focus: Focus) {
        self.focus = focus;
        loop {
            let (before, problem) = (self.size.clone(), self.space.problem);
            problem.source.simplify(&mut Shrinker(self));
            if self.size == before {
                break;
            }
        }
    }

    /// The few features that best explain the failure, in words.
    pub fn suspect_features(&self) -> Vec<String> {
        let marks = self.evidence.common_to_failures();
        marks
            .into_iter()
            .take(3)
            .filter_map(|mark| OwnObserver::explain(&self.best.trial, mark))
            .collect()
    }

    fn count(&mut self) -> &mut PassCount {
        let index = self
            .passes
            .iter()
            .position(|pass| pass.name == self.pass)
            .unwrap_or_else(|| {
                self.passes.push(PassCount {
                    name: self.pass,
                    ..PassCount::default()
                });
                self.passes.len() - 1
            });
        &mut self.passes[index]
    }

    /// Whether asking the reference costs less than the run that it may save.
    fn reference_is_free(&self) -> bool {
        self.space.problem.jury.cost_of_answering() == Some(Cost::Free)
    }

    fn note_failure(&mut self, marks: &[u64]) -> Result<(), Error> {
        self.evidence.add(marks, true);
        if self.reference_is_free() {
            self.answers
                .failed
                .insert(self.best.trial.required_answer()?.to_owned());
        }
        Ok(())
    }

    pub fn offer_trial(&mut self, trial: Trial<'a>) -> bool {
        !self.is_spent()
            && self.admit(trial).unwrap_or_else(|error| {
                self.error = Some(error);
                false
            })
    }

    /// Takes a candidate that is smaller, not tried before, legal, and fails in the same way.
    fn admit(&mut self, mut trial: Trial<'a>) -> Result<bool, Error> {
        trial.is_unanswered = self.best.trial.is_unanswered;
        self.count().offered += 1;
        let size = trial.size();
        if !self.focus.is_smaller(&size, &self.size)
            || !self.tried.insert(trial.fingerprint())
            || !self.space.is_legal(&trial)?
            || !(trial.is_unanswered || trial.is_answered_soon()?)
        {
            return Ok(false);
        }
        let goes_by_answer = self.focus != Focus::Dimensions
            && self.reference_is_free()
            && self.subject.cost() > Cost::Free
            && trial.input().len() > AnswerHistory::SHORT;
        if goes_by_answer && self.answers.has_only_passed(trial.required_answer()?) {
            return Ok(false);
        }

        let marks = self.space.features(&trial)?.marks;
        self.runs += 1;
        self.count().runs += 1;
        (self.progress)(self.runs);
        match self
            .subject
            .test(&trial, Purpose::Shrink(&self.best.mismatch))?
        {
            Outcome::Failed(mismatch) if mismatch.is_like(&self.best.mismatch) => {
                (self.best, self.size) = (Failure { trial, mismatch }, size);
                self.count().accepted += 1;
                self.note_failure(&marks)?;
                Ok(true)
            }
            _ => {
                self.evidence.add(&marks, false);
                if goes_by_answer {
                    *self
                        .answers
                        .passes
                        .entry(trial.required_answer()?.to_owned())
                        .or_default() += 1;
                }
                Ok(false)
            }
        }
    }
}

impl Gate<Case> for ShrinkGate<'_, '_> {
    fn best(&self) -> &Case {
        &self.best.trial.case
    }

    fn offer(&mut self, candidate: Case) -> bool {
        self.offer_trial(Trial::new(self.space.problem, candidate))
    }

    fn is_spent(&self) -> bool {
        self.runs >= self.most_runs
            || self.error.is_some()
            || interrupt::is_raised()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn begin_pass(&mut self, name: &'static str) -> &'static str {
        std::mem::replace(&mut self.pass, name)
    }

    fn counts_values(&self) -> bool {
        self.focus != Focus::Dimensions
    }

    fn simplify_choices(&mut self) {
        let Some(recipe) = self.best.trial.recipe.take() else {
            return;
        };
        let (problem, plan) = (self.space.problem, recipe.plan);
        if let Ok((_, recorder)) = recipe
            .recorded_choices()
            .record(|choices| problem.source.generate(plan, choices))
        {
            let (focus, pass) = (
                std::mem::replace(&mut self.focus, Focus::Choices),
                self.pass,
            );
            tape::shrink(
                recorder.tape,
                &mut Regenerated {
                    gate: self,
                    plan,
                    case: None,
                },
            );
            (self.focus, self.pass) = (focus, pass);
        }
    }
}

/// Offers the gate the cases that the generator makes of edited choices.
struct Regenerated<'g, 's, 'a> {
    gate: &'g mut ShrinkGate<'s, 'a>,
    plan: Plan,
    case: Option<Case>,
}

impl tape::Test for Regenerated<'_, '_, '_> {
    fn generate(&mut self, recorder: Recorder<'static>) -> Option<Recorder<'static>> {
        let problem = self.gate.space.problem;
        let (case, recorder) = Choices::of(recorder)
            .record(|choices| problem.source.generate(self.plan, choices))
            .ok()?;
        self.case = Some(case.ok()?);
        Some(recorder)
    }

    fn fails(&mut self, _: &[tape::Entry]) -> bool {
        let Some(case) = self.case.take() else {
            return false;
        };
        let trial = Trial::new(self.gate.space.problem, case);
        // Simpler choices that give the same case are progress too, and need no run.
        trial.input() == self.gate.best.trial.input() || self.gate.offer_trial(trial)
    }

    fn is_spent(&self) -> bool {
        self.gate.is_spent()
    }

    fn begin_pass(&mut self, name: &'static str) {
        self.gate.pass = name;
    }
}
