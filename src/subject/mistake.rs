//! A catalogued mistake as a subject. It stands in for a program, so only its answer is judged.

use super::outcome::{Mismatch, Outcome};
use super::tested::{BlackBox, Output, Purpose, Subject};
use crate::jury::{Cause, Disputes};
use crate::model::{Cost, Error, Mistake};
use crate::problem::Trial;

pub struct MistakeSubject<'a> {
    pub mistake: &'a Mistake,
    pub disputes: Disputes,
}

/// Whether the mistake fails on the case. A disputed answer passes.
pub fn fails_for_a_judge(mistake: &Mistake, trial: &Trial) -> Result<bool, Error> {
    Ok(MistakeSubject::new(mistake).mismatch(trial)?.is_some())
}

impl<'a> MistakeSubject<'a> {
    pub fn new(mistake: &'a Mistake) -> Self {
        Self {
            mistake,
            disputes: Disputes::Pass,
        }
    }

    pub fn mismatch(&self, trial: &Trial) -> Result<Option<Mismatch>, Error> {
        Ok(match self.mistake.answer(&trial.case) {
            Ok(actual) => Mismatch::of(trial.decide(&actual, self.disputes)?, &actual),
            Err(crash) => {
                let cause = Cause::Crash(crash.cause.to_owned());
                Some(Mismatch::new(crash.verdict, cause, "", crash.cause))
            }
        })
    }
}

impl Subject for MistakeSubject<'_> {
    fn name(&self) -> &str {
        self.mistake.name
    }

    fn cost(&self) -> Cost {
        Cost::Simulated
    }

    fn test(&self, trial: &Trial, _: Purpose) -> Result<Outcome, Error> {
        Ok(self.mismatch(trial)?.into())
    }

    fn as_black_box(&self) -> Option<&dyn BlackBox> {
        Some(self)
    }
}

impl BlackBox for MistakeSubject<'_> {
    fn output(&self, trial: &Trial, _: std::time::Duration) -> Result<Output, Error> {
        Ok(self
            .mistake
            .answer(&trial.case)
            .map_err(|crash| crash.verdict))
    }
}
