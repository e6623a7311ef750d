//! The end of a hunt: its failure is shrunk, saved and reported.

use super::hunt::Hunt;
use super::known::FirstFailure;
use super::report::{Counterexample, Origin, Report};
use super::shrink::{Budget, shrink};
use super::space::Space;
use crate::corpus::{self, Record};
use crate::model::{Cost, Error, Verdict};
use crate::problem::Trial;
use crate::subject::{Failure, SHORT_INPUT, Subject};

/// A report, with the cases that it is about.
pub struct Finding<'a> {
    pub report: Report,
    /// The case that failed first.
    pub first: Option<Trial<'a>>,
    pub shrunk: Option<Failure<'a>>,
}

impl Hunt {
    pub(super) fn conclude<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        mut report: Report,
        failure: FirstFailure<'a>,
    ) -> Result<Finding<'a>, Error> {
        let (mut first, mut shrunk) = (None, None);
        if let Some((origin, failure)) = failure {
            shrunk = Some(self.shrink_and_save(space, subject, &mut report, origin, &failure)?);
            first = Some(failure.trial);
        }
        report.notes.extend(subject.notes());
        report.statistics.runs = subject.usual_way();
        Ok(Finding {
            report,
            first,
            shrunk,
        })
    }

    fn shrink_and_save<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        report: &mut Report,
        origin: Origin,
        first: &Failure<'a>,
    ) -> Result<Failure<'a>, Error> {
        let is_program = subject.cost() == Cost::Process;
        // A long input that is too slow would shrink to one that is only just so, and that may pass on the next run.
        let stays = is_program
            && first.mismatch.verdict == Verdict::TimeLimit
            && first.trial.input().len() > SHORT_INPUT
            && origin != Origin::Given;
        let budget = Budget {
            runs: if stays { 0 } else { self.shrink_runs },
            time: is_program.then_some(self.shrink_time),
        };
        let mut shrunk = shrink(space, subject, first, budget, &|runs| {
            self.progress.shrinking(runs)
        });
        let Failure { trial, mismatch } = &mut shrunk.failure;
        report
            .notes
            .extend(mismatch.advice.iter().cloned().chain(shrunk.notes));
        report.statistics.passes = shrunk.passes;
        report.statistics.suspect_features = shrunk.suspect_features;

        if trial.is_unanswered && !trial.is_beyond_reference() {
            let answered = trial.is_answered_soon();
            report.notes.extend(
                answered
                    .as_ref()
                    .err()
                    .map(|error| format!("this input has no answer: {error}")),
            );
            trial.is_unanswered = answered != Ok(true);
        }
        let expected = mismatch.corrected_answer.as_deref().or(trial.answer()?);
        let mut record = Record::new(
            expected,
            Some(subject.name()),
            Some(mismatch.verdict),
            &origin.to_string(),
        );
        record.is_unanswered = trial.is_unanswered;
        let record = match origin {
            Origin::Given => record.brought_to(space.problem),
            _ => record.made_by(space.problem),
        };
        // A failure to save must not cost the user the counterexample itself.
        let saved = self.corpus.as_ref().and_then(|root| {
            let saved = corpus::save(root, trial, &record);
            saved
                .map_err(|error| report.notes.push(format!("not saved: {error}")))
                .ok()
        });
        report.counterexample = Some(Counterexample {
            input: trial.input().to_owned(),
            expected: expected.unwrap_or_default().to_owned(),
            actual: mismatch.actual.clone(),
            verdict: mismatch.verdict,
            detail: mismatch.detail.clone(),
            converged: shrunk.converged,
            saved,
            origin,
        });
        Ok(shrunk.failure)
    }
}
