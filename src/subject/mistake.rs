//! A catalogued mistake as a subject. It stands in for a program, so only its answer is judged.

use super::outcome::{Cause, Mismatch, Outcome};
use super::tested::{BlackBox, Output, Purpose, Subject};
use crate::contest::Mistake;
use crate::model::{Cost, Error, Problem, Trial};

pub struct MistakeSubject<'a, C> {
    pub mistake: &'a Mistake<C>,
    pub strict: bool,
}

/// Whether the mistake fails on the case. A disputed answer passes.
pub fn fails_for_a_judge<P: Problem>(
    mistake: &Mistake<P::Case>,
    trial: &Trial<P>,
) -> Result<bool, Error> {
    Ok(MistakeSubject {
        mistake,
        strict: false,
    }
    .mismatch(trial)?
    .is_some())
}

impl<C> MistakeSubject<'_, C> {
    pub fn mismatch<P: Problem<Case = C>>(
        &self,
        trial: &Trial<P>,
    ) -> Result<Option<Mismatch>, Error> {
        match self.mistake.answer(trial.case()) {
            Ok(actual) => {
                let expected = trial.required_answer()?;
                let ruling = trial.problem.check(trial.case(), expected, &actual)?;
                Ok(Mismatch::from_ruling(
                    ruling,
                    self.strict,
                    Some(expected),
                    &actual,
                ))
            }
            Err(crash) => Ok(Some(Mismatch::new(
                crash.verdict,
                Cause::Crash(crash.cause.to_owned()),
                "",
                crash.cause,
            ))),
        }
    }
}

impl<P: Problem> Subject<P> for MistakeSubject<'_, P::Case> {
    fn name(&self) -> &str {
        self.mistake.name
    }

    fn cost(&self) -> Cost {
        Cost::Simulated
    }

    fn test(&self, trial: &Trial<P>, _: Purpose) -> Result<Outcome, Error> {
        Ok(self.mismatch(trial)?.into())
    }

    fn as_black_box(&self) -> Option<&dyn BlackBox<P>> {
        Some(self)
    }
}

impl<P: Problem> BlackBox<P> for MistakeSubject<'_, P::Case> {
    fn output(&self, trial: &Trial<P>, _: std::time::Duration) -> Result<Output, Error> {
        Ok(self
            .mistake
            .answer(trial.case())
            .map_err(|crash| crash.verdict))
    }
}
